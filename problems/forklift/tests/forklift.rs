use assert_cmd::{assert::Assert, cargo::cargo_bin_cmd};

#[allow(dead_code)]
#[path = "../examples/forklift-generate.rs"]
mod generator;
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

#[test]
fn agrees_with_the_reference() {
    for seed in 0..3000 {
        let size = if seed % 10 == 0 { 100 } else { 1 + seed as usize % 40 };
        let text = generator::generate(seed, size);
        let (storage, requests) = solution::parse(&text).unwrap();
        let expected = reference::solution(storage.clone(), requests.clone());
        assert_eq!(solution::solution(storage, requests), expected, "{text}");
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
    for input in [
        SAMPLE.replace('\n', "\r\n"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE.replace(',', " \n,\t").replace('[', "\n [ ").replace(']', " ] \n"),
        SAMPLE.replace([' ', '\n'], ""),
        SAMPLE.replace('"', "'"),
        SAMPLE.replacen('\n', "\t", 1),
        SAMPLE.replacen('\n', ", ", 1),
    ] {
        run(input).success().stdout("11\n").stderr("");
    }
}

#[test]
fn names_the_place_and_cause_of_bad_input() {
    for (input, message) in [
        ("", "line 1, column 1: expected [ to open storage"),
        ("[] ['A']", "line 1, column 2: expected a quoted string"),
        ("[''] ['A']", "line 1, column 2: expected rows of letters"),
        ("['AB',\n 'A'] ['A']", "line 2, column 2: expected rows of letters, all of one length"),
        ("['Aa'] ['A']", "line 1, column 4: expected a capital letter"),
        ("['A가'] ['A']", "line 1, column 4: expected a capital letter"),
        ("['AB']\n['AB']", "line 2, column 2: expected a request like A or AA"),
        ("['AB']\n['AAA']", "line 2, column 2: expected a request like A or AA"),
        ("['AB']\n['']", "line 2, column 2: expected a request like A or AA"),
        ("['AB']", "line 1, column 7: expected [ to open requests"),
        ("['AB'] ['A'", "line 1, column 12: expected a comma or ]"),
        ("['AB'] ['A']\n['B']\n", "line 2, column 1: expected nothing after requests"),
        (&" ".repeat((16 << 20) + 1), "the input is larger than 16 MB"),
    ] {
        let result = run(input).code(1).stdout("");
        let stderr = String::from_utf8_lossy(&result.get_output().stderr);
        assert!(stderr.contains(message) && stderr.lines().count() == 1, "{stderr}");
    }
}
