//! What fits a description, and where an input stops fitting.

use judge::support::random::Random;

use crate::{FORKLIFT, descriptions, generate, spec};

fn verdicts(text: &str, legal: &[&str], illegal: &[&str]) {
    let spec = spec(text);
    for input in legal {
        spec.read(input.as_bytes())
            .unwrap_or_else(|misfit| panic!("{input:?} of {text}: {misfit:?}"));
    }
    for input in illegal {
        assert!(spec.read(input.as_bytes()).is_err(), "{input:?} of {text}");
    }
}

#[test]
fn line_breaks_matter_and_other_blanks_do_not() {
    let legal = [
        "2\n1 2\n",
        "\u{feff}2\r\n1 2\r\n",
        "\n 2 \n\n1 \t 2\n\n",
        "2\n1 2",
        "0\n\n",
        "0\n",
    ];
    verdicts(
        "n:0..3\na[n]:0..9",
        &legal,
        &["2 1 2\n", "2\n1\n2\n", "2\n1 2\n3\n", ""],
    );
    verdicts(
        "n:0..3\na[n]:0..9\nk:5..5",
        &["0\n5\n", "0\n\n5\n"],
        &["1\n5\n"],
    );
    verdicts(
        "1..9\nblank\n1..9",
        &["1\n\n2\n", "1\r\n\r\n\r\n2"],
        &["1\n2\n"],
    );
    verdicts("/a{0,2}/\n/b/", &["\nb\n", "a\nb\n"], &["b\n"]);
}

#[test]
fn fields() {
    verdicts(
        "-2^64..2^64",
        &["-18446744073709551616", "0"],
        &["18446744073709551617", "+1", "01", "1.0", "-"],
    );
    verdicts(
        "-20.00..1.5",
        &["-20.00", "1.5", "1", "-0.01"],
        &["1.51", "0.001", "1.", ".5"],
    );
    verdicts(
        "0|2 \"a b\"|\"a\" bool",
        &["2 a b true", "0 a false"],
        &["1 a true", "0 b true", "0 a 1"],
    );
    verdicts("a[2]:1..9\nin(a)", &["3 5\n5"], &["3 5\n4"]);
    verdicts(
        "{1..2 \"x\"}[1..2]",
        &["1 x", "1 x 2 x"],
        &["1 x 2", "1 x 1 x 1 x"],
    );
    verdicts(
        r"/(a|bc){1,2}\d?-\1/",
        &["a-a", "abc7-bc"],
        &["abc-a", "aaa-a", "a77-a"],
    );
    verdicts(
        "1..9 /[가-힣 ]{3}/",
        &["1 가 나\n", "1  가 나 \r\n"],
        &["1 가나다라\n"],
    );
    verdicts("/[ *]{3}/", &[" * \n", "  *\n"], &["*\n"]);
    verdicts(
        "/(a|b){1,1e5}/",
        &[&"ab".repeat(50_000)],
        &[&"a".repeat(100_001)],
    );
}

#[test]
fn arithmetic_is_pythons() {
    for (expression, value) in [
        ("-7/2", -4),
        ("-7%3", 2),
        ("7%-3", -2),
        ("-2^2", -4),
        ("2^3^2", 512),
        ("2+3*4-10/3", 11),
        ("1.5e3+1_0", 1510),
        ("max(1, min(9, 5), 2)", 5),
    ] {
        let text = format!("{expression}..{expression}");
        verdicts(&text, &[&value.to_string()], &[&(value + 1).to_string()]);
    }
}

#[test]
fn counts_that_are_not_written() {
    verdicts(
        "repeat 1..2\n  1..9",
        &["1\n", "1\n2\n\n"],
        &["", "1\n2\n3\n"],
    );
    verdicts(
        "repeat 0..2 until \"0 0\"\n  0..9 0..9\n/x/",
        &["0 0\nx", "0 1\n0  0\nx"],
        &["0 1\nx"],
    );
    verdicts(
        "let n:1..3\na[n+1]:1..n\n/x{n}/",
        &["1 2 2\nxx"],
        &["1 3 2\nxx", "1 2 2\nx", "1\n"],
    );
    verdicts(
        "let n:1..3 m:n..3\nrepeat n\n  /x{m}/",
        &["xx\nxx"],
        &["x\nx", "xx\nxxx"],
    );
}

#[test]
fn rules() {
    let list = |rule| format!("a[3]:0..9\nwhere {rule}");
    verdicts(&list("distinct(a)"), &["3 1 2"], &["1 2 1"]);
    verdicts(&list("ascending(a)"), &["1 1 2"], &["1 2 1"]);
    verdicts(&list("descending(a)"), &["2 1 1"], &["1 2 1"]);
    verdicts(
        &list("sum(a*a) == 14 and not a[len(a)] > 1"),
        &["3 2 1"],
        &["1 2 3", "3 3 1"],
    );
    verdicts(
        &list("count(a, 0) == 2 or 1 < min(a) <= max(a) < 4"),
        &["0 5 0", "2 3 2"],
        &["0 0 0", "2 4 2"],
    );
    let graph = |rule| format!("repeat 0..9\n  u:1..3 v:1..3\nwhere {rule}(u, v)");
    verdicts(&graph("distinct"), &["1 2\n2 1"], &["1 2\n1 3\n1 2"]);
    verdicts(&graph("simple"), &["1 2\n3 1"], &["1 2\n2 1", "2 2"]);
    verdicts(&graph("connected"), &["1 2\n1 2\n3 2"], &["1 2\n2 1", ""]);
    verdicts(
        &graph("tree"),
        &["1 2\n3 2"],
        &["1 2\n1 2\n3 2", "1 2\n2 1"],
    );
    verdicts(
        &graph("acyclic"),
        &["1 2\n1 3\n2 3"],
        &["1 2\n2 3\n3 1", "2 2"],
    );
    let grid = |rule| format!("repeat 1..3\n  g:/[ab]{{2}}/\nwhere {rule}");
    verdicts(&grid("symmetric(g)"), &["ab\nba"], &["ab\naa", "aa"]);
    verdicts(
        &grid("count(g, \"ab\") == 1 and g[2][1] == \"b\""),
        &["ab\nba"],
        &["aa\nba", "ab\naa", "ab"],
    );
    let branches = "repeat 3\n  either x:1..5\n  or y:1..9\n  where x != 2\nwhere len(y) == 1";
    verdicts(branches, &["1\n9\n5"], &["1\n9\n2", "1\n9\n6"]);
}

#[test]
fn function_style() {
    let text = "# function\nn:1..9\nk:2..2 a[k]:1..9\n/[a-z]{3}/ /in|out/\nrepeat 1..2\n  text /[a-z]{3}/ 1..9\nrepeat 2\n  1..9 bool";
    let legal = "3\n[2, 3, 1]\n[\"kim\", \"in\"]\n[\"kim 3\"]\n[[3, true], [2, false]]\n";
    let edits = [
        ("3\n", "[3]\n"),
        ("3\n", "\"3\"\n"),
        ("3, 1]", "3]"),
        ("m 3", "m 3 4"),
        ("true", "1"),
        (", [2, false]", ""),
    ];
    let illegal = edits.map(|(from, to)| legal.replacen(from, to, 1));
    let others = [
        legal.replace('\n', "\t"),
        legal.trim().replace('\n', ", ").replace('"', "'"),
    ];
    verdicts(
        text,
        &[legal, &others[0], &others[1]],
        &illegal.each_ref().map(|input| &input[..]),
    );
    let yards = [
        "[\"AB\"]\n[\"A\"]",
        "[\"AB\", \"A\"]\n[\"A\"]",
        "[\"AB\", \"AB\"]\n[\"AB\"]",
        "[\"AB\", \"AB\"]\n[]",
    ];
    verdicts(FORKLIFT, &["[\"AB\", \"CD\"]\n[\"A\", \"BB\"]"], &yards);
}

#[test]
fn the_cases_of_both_problems_fit() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cases");
    let lights = include_str!("../../../../problems/lights/input.spec");
    for (problem, text) in [("lights", lights), ("forklift", FORKLIFT)] {
        let paths = root
            .join(problem)
            .read_dir()
            .unwrap()
            .map(|entry| entry.unwrap().path());
        let inputs = paths.filter(|path| path.extension().is_some_and(|ending| ending == "in"));
        let spec = spec(text);
        assert!(
            inputs
                .map(|path| spec.read(&std::fs::read(path).unwrap()).unwrap())
                .count()
                >= 15
        );
    }
}

#[test]
fn a_misfit_has_both_places_and_its_cause() {
    let list = "n:1..3\n# the list\na[n]:1..9\nwhere distinct(a)";
    for (text, input, places, cause) in [
        (
            list,
            "2\n1 10\n",
            (2, 3, 3),
            "expected a (an integer from 1 to 9), found `10`",
        ),
        (list, "2\n1\n", (2, 2, 3), "found the end of the line"),
        (
            list,
            "2\n1 2 3\n",
            (2, 5, 3),
            "expected the end of the line, found `3`",
        ),
        (list, "2\n1 1\n", (2, 1, 4), "the rule does not hold"),
        (list, "2\r1 2\r", (1, 2, 1), "CR alone"),
        (list, "2\n1 \x1b\n", (2, 3, 3), "found `\\u{1b}`"),
        (
            "# function\n1..9\ntext 1..9 /a/",
            "1\n\"2 b\"",
            (2, 4, 3),
            "expected a text like /a/, found `b`",
        ),
        (
            "# function\na[2]:1..9",
            "[1,\n 2",
            (2, 3, 2),
            "expected a comma or ]",
        ),
        (
            "n:1..1e18\nrepeat n\n  a[0]:1..9",
            "1000000000000\n",
            (2, 1, 2),
            "too many values",
        ),
    ] {
        let misfit = spec(text).read(input.as_bytes()).unwrap_err();
        assert_eq!(
            (misfit.line, misfit.column, misfit.spec_line),
            places,
            "{misfit:?}"
        );
        assert!(misfit.cause.contains(cause), "{misfit:?}");
    }
}

#[test]
fn a_damaged_input_is_placed_within_itself() {
    let mut random = Random(1);
    for text in descriptions() {
        let spec = spec(text);
        for seed in 0..60 {
            let input = random.mutate(&generate(&spec, seed, 10));
            if let Err(misfit) = spec.read(input.as_bytes()) {
                assert!(
                    misfit.line <= input.split('\n').count()
                        && misfit.spec_line <= text.lines().count()
                );
            }
        }
    }
}
