//! A description is read the same however it is saved, and a bad one gets its place and cause.

use judge::language::Style;
use judge::spec::Spec;
use judge::support::random::Random;

use crate::{descriptions, generate, parse, spec};

#[test]
fn how_it_is_saved_changes_nothing() {
    for text in descriptions() {
        let expected = generate(&spec(text), 3, 20);
        for saved in [
            format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
            text.replace("\n    ", "\n\t\t")
                .replace("\n  ", "\n\t")
                .replace(" v:", "\tv:"),
            text.replace('\n', " \t\n\n   \n"),
            text.replace('\n', "  # a remark\n# 설명\n"),
        ] {
            assert_eq!(generate(&spec(&saved), 3, 20), expected, "{saved}");
        }
    }
}

#[test]
fn a_fault_has_its_place_and_says_what_to_write() {
    for (text, message) in [
        ("", "line 1, column 1: expected a line of fields"),
        (
            "n:1..100,000",
            "line 1, column 6: write a number without commas: 100000, 100_000 or 1e5",
        ),
        (
            "/a{1,2,500}/",
            "line 1, column 6: write a number without commas",
        ),
        (
            "n:1..min(100,000, 5)",
            "line 1, column 10: write a number without commas",
        ),
        (
            "n:1..9\rm:1..9\r",
            "line 1, column 7: a line ends in CR alone",
        ),
        ("n:1..m", "line 1, column 6: expected an earlier name"),
        (
            "n:1..9 n:1..9",
            "line 1, column 8: n is already declared on line 1",
        ),
        (
            "sum:1..9",
            "line 1, column 1: sum is a keyword or a function",
        ),
        ("n:9..1", "line 1, column 3: this range is empty"),
        (
            "n:1..9/0",
            "line 1, column 6: this has no value: it divides by 0",
        ),
        (
            "n:1..1e99",
            "line 1, column 6: expected a number below 10^38",
        ),
        (
            "n:1..9 m:1..n - 1",
            "line 1, column 15: expected a field; within one, spaces need",
        ),
        (
            "n:1..9 m:1..2n",
            "line 1, column 14: expected an operator, as in 2*n",
        ),
        (
            "/[a-z]+/",
            "line 1, column 7: + has no limit: write {1,100}",
        ),
        ("/a*/", "line 1, column 3: * has no limit: write {0,100}"),
        ("/a./", "line 1, column 3: write \\. for a point"),
        ("/[^a]/", "line 1, column 2: [^…] has no limit"),
        (
            "/(a\\1)/",
            "line 1, column 4: expected the number of an earlier group",
        ),
        (
            "/a b/ 1..9",
            "line 1, column 1: a pattern that can hold a space must come last",
        ),
        (
            "a[1..9]:1..9 1..9",
            "line 1, column 1: a list of unwritten length must come last",
        ),
        (
            "repeat 1..9\n  1..9\n1..9",
            "line 1, column 1: a repeat of unwritten count needs",
        ),
        (
            "repeat 2\n1..9",
            "line 1, column 1: expected an indented block",
        ),
        (
            "repeat 2\n    1..9\n  1..9",
            "line 3, column 3: expected this line to be indented like",
        ),
        (
            "repeat 2\n    1..9\n\t1..9",
            "line 3, column 2: indent with tabs or with spaces",
        ),
        ("or 1..9", "line 1, column 1: expected either"),
        (
            "let n:1..9\nx:1..n\na[n]:1..9",
            "line 2, column 1: n is not written, so its first use",
        ),
        (
            "let n:1..9\na[2*n]:1..9",
            "line 2, column 1: n is not written",
        ),
        (
            "a[2]:1..9\nb[a]:1..9",
            "line 2, column 3: expected one number, not a list",
        ),
        (
            "n:1..9\nwhere n = 2",
            "line 2, column 9: expected == to compare",
        ),
        (
            "n:1..9\nwhere n == \"a\"",
            "line 2, column 7: expected two numbers, or two texts",
        ),
        (
            "repeat 2\n  u:1..3 v:1..3\n  where tree(u, v)",
            "line 3, column 9: tree takes the names of two lists",
        ),
        (
            &format!("1..{}9", "(".repeat(500)),
            "line 1, column 17: expected at most 12 levels of nesting",
        ),
        (
            &format!("/{}", "(".repeat(500)),
            "line 1, column 15: expected at most 12 levels",
        ),
        (
            &"1..9 ".repeat(300),
            "line 1, column 1: a line has at most 1,000 characters",
        ),
        (
            &"1..9\n".repeat(1001),
            "line 1001, column 1: a description has at most 1,000 fields",
        ),
        (
            &"\n".repeat(70_000),
            "line 1, column 1: a description has at most 64 KB",
        ),
    ] {
        let fault = parse(text)
            .err()
            .unwrap_or_else(|| panic!("{text} is accepted"));
        assert!(
            fault.to_string().starts_with(message) && !fault.unfilled,
            "{fault}, in {text}"
        );
    }
    let fault = Spec::parse(b"1..9\n# \xb0\xa1", Style::Stdin)
        .err()
        .unwrap();
    assert_eq!(fault.to_string(), "line 2, column 3: expected UTF-8 text");
}

#[test]
fn a_draft_names_its_first_unknown_unless_it_has_another_fault() {
    for (text, place, unfilled) in [
        ("n:5..? m:?..?", (1, 6), true),
        ("n:1..9\n/[a-z]{1,?}b?/", (2, 10), true),
        ("repeat ?..?\n  a[?]:0.0..?", (1, 8), true),
        ("n:?..?\nm:1..k", (2, 6), false),
    ] {
        let fault = parse(text).err().unwrap();
        assert_eq!(
            ((fault.line, fault.column), fault.unfilled),
            (place, unfilled),
            "{fault}"
        );
    }
}

#[test]
fn mutations_are_refused_or_give_legal_inputs() {
    let all: Vec<&str> = descriptions().collect();
    let (mut random, mut accepted) = (Random(1), 0);
    for seed in 0..1200 {
        let (mut text, other) = (random.pick(&all).to_owned(), random.pick(&all));
        let words: Vec<&str> = other.split(|c: char| !c.is_ascii_alphanumeric()).collect();
        text = match seed % 3 {
            0 => random.mutate(&text),
            1 => {
                let [old, new] = [(); 2].map(|()| random.pick(&words));
                text.replacen(old, new, 1)
            }
            _ => format!(
                "{text}\n{}",
                random.pick(&other.lines().collect::<Vec<_>>())
            ),
        };
        let Ok(spec) = parse(&text) else { continue };
        accepted += 1;
        if let Ok(input) = spec.generate(seed, 1 + random.below(8)) {
            spec.read(&input).unwrap();
        }
    }
    assert!(accepted > 100, "{accepted}");
}

#[test]
fn the_manuals_examples_generate() {
    let manual = include_str!("../../../../docs/descriptions.md");
    let (stdin, function) = manual.split_once("## Function style").unwrap();
    let examples = |part: &'static str| part.split("```").skip(1).step_by(2);
    let inputs: Vec<String> = examples(stdin)
        .skip(1)
        .map(|text| generate(&spec(text), 1, 20))
        .collect();
    assert_eq!(inputs.len(), 7);
    let forklift = Spec::parse(
        examples(function).next().unwrap().as_bytes(),
        Style::Function,
    );
    assert_eq!(
        generate(&forklift.unwrap(), 1, 20),
        generate(&spec(crate::FORKLIFT), 1, 20)
    );
}
