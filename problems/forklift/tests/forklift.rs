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
        let (side, count) = if round % 10 == 0 {
            (50, 100)
        } else {
            (12, 1 + below(20))
        };
        let (n, m) = (1 + below(side), 1 + below(side));
        // Few letters make chains and large holes. Many cranes would empty every yard.
        let (letters, first) = ([2, 3, 5, 26][below(4)], below(26));
        let letter = |index: usize| char::from(b'A' + ((first + index) % 26) as u8);
        let storage: Vec<String> = (0..n)
            .map(|_| (0..m).map(|_| letter(below(letters))).collect())
            .collect();
        let request = |_| {
            letter(below(letters))
                .to_string()
                .repeat(1 + usize::from(below(count + 2) < 2))
        };
        let requests: Vec<String> = (0..count).map(request).collect();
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
    for input in [
        SAMPLE.replace('\n', "\r\n"),
        SAMPLE.replace('\n', "\r"),
        format!("\u{feff}{SAMPLE}"),
        SAMPLE
            .replace(',', " \n,\t")
            .replace('[', "\n [ ")
            .replace(']', " ] \n"),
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
        (
            "['AB',\n 'A'] ['A']",
            "line 2, column 2: expected rows of letters, all of one length",
        ),
        (
            "['Aa'] ['A']",
            "line 1, column 4: expected a capital letter",
        ),
        (
            "['A가'] ['A']",
            "line 1, column 4: expected a capital letter",
        ),
        (
            "['AB']\n['AB']",
            "line 2, column 2: expected a request like A or AA",
        ),
        (
            "['AB']\r\n['AB']",
            "line 2, column 2: expected a request like A or AA",
        ),
        (
            "['AB']\r['AB']",
            "line 2, column 2: expected a request like A or AA",
        ),
        (
            "['AB']\n['AAA']",
            "line 2, column 2: expected a request like A or AA",
        ),
        (
            "['AB']\n['']",
            "line 2, column 2: expected a request like A or AA",
        ),
        ("['AB']", "line 1, column 7: expected [ to open requests"),
        ("['AB'] ['A'", "line 1, column 12: expected a comma or ]"),
        (
            "['AB'] ['A']\n['B']\n",
            "line 2, column 1: expected nothing after requests",
        ),
        (
            &" ".repeat((16 << 20) + 1),
            "the input is larger than 16 MB",
        ),
    ] {
        let result = run(input).code(1).stdout("");
        let stderr = String::from_utf8_lossy(&result.get_output().stderr);
        assert!(
            stderr.contains(message) && stderr.lines().count() == 1,
            "{stderr}"
        );
    }
}
