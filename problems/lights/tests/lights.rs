//! The solution against its reference, and its reading of good and bad input.

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};

#[allow(dead_code)]
#[path = "../examples/lights-reference.rs"]
mod reference;
#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;

const SAMPLE: &str = include_str!("../../../cases/lights/1.in");

fn run(input: impl Into<Vec<u8>>) -> Assert {
    cargo_bin_cmd!("lights").write_stdin(input).assert()
}

/// A seeded source of numbers.
struct Random(u64);

impl Random {
    fn below(&mut self, bound: usize) -> usize {
        const MULTIPLIER: u64 = 6_364_136_223_846_793_005;
        self.0 = self.0.wrapping_mul(MULTIPLIER).wrapping_add(1);
        (self.0 >> 33) as usize % bound
    }
}

fn press(board: &mut solution::Board, row: usize, column: usize) {
    let bulb = 1 << column;
    board[row] ^= (bulb << 1 | bulb | bulb >> 1) & 1023;
    if row > 0 {
        board[row - 1] ^= bulb;
    }
    if row < 9 {
        board[row + 1] ^= bulb;
    }
}

#[test]
fn agrees_with_the_reference() {
    let mut random = Random(1);
    for round in 0..505 {
        // A dark board after presses on none of its bulbs, on some, or on all.
        let percent_pressed = round % 101;
        let mut board = [0; 10];
        for cell in 0..100 {
            if random.below(100) < percent_pressed {
                press(&mut board, cell / 10, cell % 10);
            }
        }
        let answer = Some(solution::fewest_presses(&board));
        assert_eq!(answer, reference::fewest_presses(&board), "{board:?}");
    }
}

#[test]
fn all_dark_and_all_lit() {
    run("##########\n".repeat(10)).success().stdout("0\n");
    run("OOOOOOOOOO\n".repeat(10)).success().stdout("44\n");
}

#[test]
fn the_top_level_case_is_the_sample() {
    assert_eq!(include_str!("../../../cases/1.in"), SAMPLE);
    let answer = include_str!("../../../cases/lights/1.out");
    assert_eq!(include_str!("../../../cases/1.out"), answer);
}

#[test]
fn reads_the_sample_however_it_was_saved() {
    for input in [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{SAMPLE}"),
        format!("\n {}", SAMPLE.replace('\n', " \t\n\n  ")),
        SAMPLE.trim_end().to_owned(),
        SAMPLE.replace('O', "o"),
        SAMPLE.replace('#', " # "),
    ] {
        run(input).success().stdout("4\n").stderr("");
    }
}

#[track_caller]
fn refuses(input: impl Into<Vec<u8>>, message: &str) {
    let error = format!("Error: {message:?}\n");
    run(input).code(1).stdout("").stderr(error);
}

#[test]
fn names_the_cause_of_bad_input() {
    let (_, nine_rows) = SAMPLE.split_once('\n').unwrap();
    refuses("", "expected 10 rows, found 0");
    refuses(nine_rows, "expected 10 rows, found 9");
    refuses(SAMPLE.repeat(2), "expected 10 rows, found 20");

    let bad_row = |row: &str| format!("expected 10 bulbs, each O or #, found {row}");
    for row in ["#########", "###########", "#0########", "#######가"] {
        refuses(format!("{row}\n{nine_rows}"), &bad_row(row));
    }
    refuses("O".repeat(100), &bad_row(&"O".repeat(24)));
    refuses(*b"#\xff", &bad_row("#\u{fffd}"));
    refuses(vec![b' '; (64 << 10) + 1], "the input is larger than 64 KB");
}
