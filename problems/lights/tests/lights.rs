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

/// A seeded source of numbers below a bound.
fn random(mut state: u64) -> impl FnMut(usize) -> usize {
    move |bound| {
        state = state
            .wrapping_mul(6_364_136_223_846_793_005)
            .wrapping_add(1);
        (state >> 33) as usize % bound
    }
}

#[test]
fn agrees_with_the_reference() {
    let mut below = random(1);
    for round in 0..3000 {
        // A dark board after presses on none of its bulbs, on some, or on all.
        let mut board = [0; 10];
        for cell in (0..100usize).filter(|_| below(100) < round % 101) {
            let (row, bulb) = (cell / 10, 1u16 << (cell % 10));
            board[row] ^= (bulb << 1 | bulb >> 1) & 1023;
            (0..10)
                .filter(|near| row.abs_diff(*near) <= 1)
                .for_each(|near| board[near] ^= bulb);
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
    assert_eq!(
        include_str!("../../../cases/1.out"),
        include_str!("../../../cases/lights/1.out")
    );
}

#[test]
fn reads_the_sample_however_it_was_saved() {
    for input in [
        SAMPLE.replace('\n', "\r\n"),
        format!("\u{feff}{SAMPLE}"),
        format!("\n {}", SAMPLE.replace('\n', " \t\n\n  ")),
        SAMPLE.trim_end().to_owned(),
        SAMPLE.replace('O', "o"),
        SAMPLE.replace('#', " # "),
    ] {
        run(input).success().stdout("4\n").stderr("");
    }
}

#[test]
fn names_the_place_and_cause_of_bad_input() {
    for (input, message) in [
        (Vec::new(), "end of input: expected 10 rows, found 0"),
        (
            SAMPLE[11..].into(),
            "end of input: expected 10 rows, found 9",
        ),
        (SAMPLE.repeat(2).into(), "line 11: more than 10 rows"),
        (SAMPLE[1..].into(), "line 1: expected 10 bulbs, found 9"),
        (
            ("O".repeat(90) + SAMPLE).into(),
            "line 1: expected 10 bulbs, found 100",
        ),
        (
            SAMPLE.replace('O', "0").into(),
            "line 1, column 2: '0' is not O or #",
        ),
        (
            SAMPLE.replace('\n', "\r").into(),
            "line 1: lines end in CR alone; save with LF or CRLF",
        ),
        (
            b"#\xff".into(),
            "line 1, column 2: '\u{fffd}' is not O or #",
        ),
        (vec![b' '; (64 << 10) + 1], "the input is larger than 64 KB"),
    ] {
        run(input)
            .code(1)
            .stdout("")
            .stderr(format!("lights: {message}\n"));
    }
}
