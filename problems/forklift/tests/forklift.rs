//! The solution against its reference, and its reading of good and bad input.

use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};

#[allow(dead_code)]
#[path = "../examples/forklift-reference.rs"]
mod reference;
#[allow(dead_code)]
#[path = "../src/main.rs"]
mod solution;

const SAMPLE: &str = include_str!("../../../cases/forklift/1.in");

fn run(input: impl Into<Vec<u8>>) -> Assert {
    cargo_bin_cmd!("forklift").write_stdin(input).assert()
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

/// Draws a yard of up to `side` × `side` containers, and `count` requests.
fn draw(random: &mut Random, side: usize, count: usize) -> (Vec<String>, Vec<String>) {
    let rows = 1 + random.below(side);
    let columns = 1 + random.below(side);
    // Few letters make chains and large holes.
    let letters = [2, 3, 5, 26][random.below(4)];
    let first = random.below(26);
    let letter = |random: &mut Random| {
        let index = (first + random.below(letters)) % 26;
        char::from(b'A' + index as u8)
    };

    let mut storage = Vec::new();
    for _ in 0..rows {
        storage.push((0..columns).map(|_| letter(random)).collect());
    }
    let mut requests = Vec::new();
    for _ in 0..count {
        let wanted = letter(random).to_string();
        // There are about two cranes in all, as many would empty every yard.
        let is_crane = random.below(count + 2) < 2;
        requests.push(if is_crane { wanted.repeat(2) } else { wanted });
    }
    (storage, requests)
}

#[test]
fn agrees_with_the_reference() {
    let mut random = Random(1);
    for round in 0..1000 {
        let (storage, requests) = if round % 40 == 0 {
            draw(&mut random, 50, 100)
        } else {
            let count = 1 + random.below(20);
            draw(&mut random, 12, count)
        };
        let expected = reference::solution(storage.clone(), requests.clone());
        let answer = solution::solution(storage.clone(), requests.clone());
        assert_eq!(answer, expected, "{storage:?} {requests:?}");
    }
}

#[test]
fn is_not_tied_to_the_official_sizes() {
    // Each request peels one ring off.
    let input = format!("{:?}{:?}", vec!["A".repeat(400); 300], ["A"; 120]);
    run(input).success().stdout(format!("{}\n", 160 * 60));
    run(r#"["A", "B", "A"] ["A"]"#).success().stdout("1\n");
    run(r#"["A"] ["B"]"#).success().stdout("1\n");
}

#[test]
fn reads_the_sample_however_it_was_saved() {
    let spread_out = SAMPLE
        .replace(',', " \n,\t")
        .replace('[', "\n [ ")
        .replace(']', " ] \n");
    for input in [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{SAMPLE}"),
        spread_out,
        SAMPLE.replace([' ', '\n'], ""),
        SAMPLE.replace('"', "'"),
        SAMPLE.replacen('\n', "\t", 1),
        SAMPLE.replacen('\n', ", ", 1),
    ] {
        run(input).success().stdout("11\n").stderr("");
    }
}

#[track_caller]
fn refuses(input: &str, message: &str) {
    let ran = run(input).code(1).stdout("");
    let stderr = String::from_utf8_lossy(&ran.get_output().stderr);
    assert!(stderr.contains(message), "{stderr}");
    assert_eq!(stderr.lines().count(), 1, "{stderr}");
}

#[test]
fn names_the_cause_of_bad_input() {
    for (input, expected) in [
        ("", "storage"),
        ("[] ['A']", "storage"),
        ("[''] ['A']", "storage"),
        ("['] ['A']", "storage"),
        ("['A\"] ['A']", "storage"),
        ("['A' 'B'] ['A']", "storage"),
        ("['Aa'] ['A']", "storage"),
        ("['A가'] ['A']", "storage"),
        ("[가] ['A']", "storage"),
        ("['AB',\n 'A'] ['A']", "rows that are all of one length"),
        ("['AB']\n['AB']", "each request to be like A or AA"),
        ("['AB']\n['AAA']", "each request to be like A or AA"),
        ("['AB']\n['']", "requests"),
        ("['AB']", "requests"),
        ("['AB'] ['A'", "requests"),
        ("['AB'] ['A']\n['B']\n", "requests, like ['A'], and no more"),
    ] {
        refuses(input, &format!("expected {expected}"));
    }
    let too_large = " ".repeat((16 << 20) + 1);
    refuses(&too_large, "the input is larger than 16 MB");
}
