//! Exits 0 on exactly ten lines of ten `O` or `#`, each ended by a line feed.

use std::io::Read;

fn main() {
    let mut text = String::new();
    std::io::stdin().read_to_string(&mut text).expect("text on stdin");
    let rows: Vec<&str> = text.split_terminator('\n').collect();
    assert!(rows.len() == 10 && text.ends_with('\n'), "expected ten whole lines");
    for (line, row) in (1..).zip(rows) {
        let legal = row.len() == 10 && row.chars().all(|bulb| matches!(bulb, 'O' | '#'));
        assert!(legal, "line {line}: expected ten of O and #");
    }
}
