//! A description is read the same however it is saved, and a bad one gets its place and cause.

use judge::description::Description;
use judge::language::Style;
use judge::support::random::Random;

use crate::{FORKLIFT, descriptions, generate, parse, parsed};

#[test]
fn how_it_is_saved_changes_nothing() {
    for text in descriptions() {
        let expected = generate(&parsed(text), 3, 20);
        for saved in [
            format!("\u{feff}{}\r\n", text.replace('\n', "\r\n")),
            text.replace("\n    ", "\n\t\t")
                .replace("\n  ", "\n\t")
                .replace(" v:", "\tv:"),
            text.replace('\n', " \t\n\n   \n"),
            text.replace('\n', "  # a remark\n# 설명\n"),
        ] {
            assert_eq!(generate(&parsed(&saved), 3, 20), expected, "{saved}");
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
        (
            "n:1..9\nwhere prime(n)",
            "line 2, column 7: Unknown function prime: expected one of len, sum, min, max, abs, gcd,",
        ),
        (
            "x:1..9 in(x)",
            "line 1, column 11: expected the name of an earlier list, or",
        ),
        ("1..sqrt(9)", "line 1, column 4: Unknown function sqrt"),
        ("n:1..9 1..n(n-1)", "line 1, column 12: expected a space"),
        (
            "1..gcd(1.5, 3)",
            "line 1, column 4: gcd takes a list of integers",
        ),
        ("1..abs(1, 2)", "line 1, column 4: abs takes a number"),
        (
            "n:1..9 a[n]:1..9\nwhere distinct(n, a)",
            "line 2, column 7: distinct takes one or more lists, or",
        ),
        (
            "a[2]:1..9\nwhere sum(len(a)) < 3",
            "line 2, column 7: sum takes a list of numbers",
        ),
        (
            "n:1..9\nsometimes n",
            "line 2, column 11: expected a condition",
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
        let Err(fault) = parse(text) else {
            panic!("{text} is accepted");
        };
        assert!(fault.to_string().starts_with(message), "{fault}, in {text}");
        assert!(!fault.unfilled, "{text}");
    }
}

#[test]
fn a_habit_from_elsewhere_is_told_what_to_write() {
    for (text, advice) in [
        ("n: 1..9", "without spaces, as in n:1..9"),
        ("n:1 .. 9", "as in 1..(n - 1)"),
        ("n:1...9", "write a range as 1..9"),
        ("n:1..9, m:1..9", "`,`: leave it out"),
        ("n:int", "write a range"),
        ("s:string", "write a pattern"),
        ("s:[a-z]{3}", "between slashes"),
        ("c:'a'|'b'", "double quotes"),
        ("count:1..9", "write count1 or another name"),
        ("n:1..9 m:n", "n..n for n itself"),
        ("n:1..9 m:0|n", "where x == 0 or x == n"),
        ("n:1..1e100", "as a pattern"),
        ("n:1..9 where n > 2", "start a new line"),
        ("n:1..9\ng[n][n]:0..1", "repeat n, over the line g[m]:0..9"),
        ("n:1..9\nrepeat n:\n  1..9", "leave it out"),
        ("n:1..9\nfor i in 1..n\n  1..9", "write repeat n as i"),
        ("n:1..9\nif n > 2", "either and or"),
        ("n:1..9\nwhere n > 2 && n < 5", "with and or or"),
        ("n:1..9\nwhere n in (1, 2)", "x == 1 or x == 2"),
        ("n:1..9\nwhere n ≤ 5", "<= or >="),
        ("n:1..9 // the count", "# for a comment"),
        ("b:bool\nwhere b == true", "1 for true"),
        ("a[3]:1..9\nwhere a[i] > 2", "repeat n as i"),
        (
            "repeat 3 as i\n  x:1..9\n  where x[i] > 2",
            "x[i] after the repeat",
        ),
        (
            "repeat 3\n  x:1..9\n  where ascending(x)",
            "after its repeat",
        ),
        ("/(?:ab){2}/", "write (ab)"),
        (
            "# function\nrepeat 1..9 until \"0\"\n  1..9",
            "no until: leave it out",
        ),
    ] {
        let Err(fault) = parse(text) else {
            panic!("{text} is accepted");
        };
        assert!(fault.cause.contains(advice), "{fault}, in {text}");
    }
}

#[test]
fn a_description_in_another_encoding_is_refused() {
    let fault = Description::parse(b"1..9\n# \xb0\xa1", Style::Stdin).err();
    let expected = "line 2, column 3: expected UTF-8 text";
    assert_eq!(fault.unwrap().to_string(), expected);
}

#[test]
fn a_draft_names_its_first_unknown_unless_it_has_another_fault() {
    for (text, place, unfilled) in [
        ("n:5..? m:?..?", (1, 6), true),
        ("n:1..9\n/[a-z]{1,?}b?/", (2, 10), true),
        ("repeat ?..?\n  a[?]:0.0..?", (1, 8), true),
        ("s:/?{1,?}/ /?/", (1, 4), true),
        ("/a{1,2}?/", (1, 8), false),
        ("n:?..?\nm:1..k", (2, 6), false),
    ] {
        let fault = parse(text).err().unwrap();
        assert_eq!((fault.line, fault.column), place, "{fault}");
        assert_eq!(fault.unfilled, unfilled, "{fault}");
    }
}

/// Damages a few characters, swaps a word for another, or adds a line of another description.
fn mutated(all: &[&str], kind: u64, random: &mut Random) -> String {
    let text = random.pick(all);
    let other = random.pick(all);
    match kind % 3 {
        0 => random.mutate(text),
        1 => {
            let words: Vec<&str> = other.split(|c: char| !c.is_ascii_alphanumeric()).collect();
            let old = random.pick(&words);
            let new = random.pick(&words);
            text.replacen(old, new, 1)
        }
        _ => {
            let lines: Vec<&str> = other.lines().collect();
            format!("{text}\n{}", random.pick(&lines))
        }
    }
}

fn check_mutations(count: u64) {
    let all: Vec<&str> = descriptions().collect();
    let mut random = Random(1);
    let mut accepted = 0;
    for seed in 0..count {
        let Ok(description) = parse(&mutated(&all, seed, &mut random)) else {
            continue;
        };
        accepted += 1;
        if let Ok(input) = description.generate(seed, 1 + random.below(8)) {
            description.read(&input).unwrap();
        }
    }
    assert!(accepted > count / 12, "{accepted}");
}

#[test]
fn mutations_are_refused_or_give_legal_inputs() {
    check_mutations(300);
}

#[test]
#[ignore = "needs a long run"]
fn many_mutations_are_refused_or_give_legal_inputs() {
    check_mutations(1200);
}

/// What stands between the fences of each block of code.
fn code_blocks(markdown: &str) -> impl Iterator<Item = &str> {
    markdown.split("```").skip(1).step_by(2)
}

#[test]
fn the_manuals_examples_generate() {
    let manual = include_str!("../../../../docs/descriptions.md");
    let (stdin, function) = manual.split_once("## Function style").unwrap();
    // The first block has commands.
    let examples: Vec<&str> = code_blocks(stdin).skip(1).collect();
    assert_eq!(examples.len(), 7);
    for example in examples {
        assert!(!generate(&parsed(example), 1, 20).is_empty());
    }

    let forklift = code_blocks(function).next().unwrap();
    let forklift = Description::parse(forklift.as_bytes(), Style::Function).unwrap();
    assert_eq!(
        generate(&forklift, 1, 20),
        generate(&parsed(FORKLIFT), 1, 20)
    );
}
