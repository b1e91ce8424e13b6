//! The usual method: pad the yard, and flood it from outside for every forklift request.
//! O(requests × n × m).

use std::io::Read;

const EMPTY: u8 = b'.';

pub fn solution(storage: Vec<String>, requests: Vec<String>) -> i32 {
    let width = storage[0].len() + 2;
    let mut yard = vec![EMPTY; width * (storage.len() + 2)];
    for (index, row) in storage.iter().enumerate() {
        let start = (index + 1) * width + 1;
        yard[start..start + row.len()].copy_from_slice(row.as_bytes());
    }
    let mut seen = vec![false; yard.len()];
    let mut stack: Vec<usize> = Vec::new();
    for request in &requests {
        let wanted = request.as_bytes()[0];
        if request.len() == 2 {
            lift(&mut yard, wanted);
            continue;
        }
        seen.fill(false);
        seen[0] = true;
        stack.push(0);
        while let Some(cell) = stack.pop() {
            // A step off either side lands on padding, which is outside too.
            let above = cell.wrapping_sub(width);
            let left = cell.wrapping_sub(1);
            for next in [above, left, cell + 1, cell + width] {
                if next >= yard.len() || seen[next] {
                    continue;
                }
                seen[next] = true;
                if yard[next] == EMPTY {
                    stack.push(next);
                } else if yard[next] == wanted {
                    yard[next] = EMPTY;
                }
            }
        }
    }
    yard.iter().filter(|&&cell| cell != EMPTY).count() as i32
}

/// The crane takes every container of one letter.
fn lift(yard: &mut [u8], wanted: u8) {
    for cell in yard {
        if *cell == wanted {
            *cell = EMPTY;
        }
    }
}

/// Split at its quotes, an array has a word in every second piece.
fn words(array: &str) -> Vec<String> {
    let pieces = array.split('"');
    pieces.skip(1).step_by(2).map(String::from).collect()
}

fn main() {
    let mut text = String::new();
    let mut stdin = std::io::stdin();
    stdin.read_to_string(&mut text).expect("text on stdin");
    let (storage, requests) = text.split_once(']').expect("two arrays");
    println!("{}", solution(words(storage), words(requests)));
}
