//! A description that has few legal inputs lists them all.

use crate::{parsed, rising};

fn every(text: &str, most: usize) -> Option<Vec<String>> {
    let inputs = parsed(text).every_input(most)?;
    let as_text = |input| String::from_utf8(input).unwrap();
    Some(inputs.into_iter().map(as_text).collect())
}

#[test]
fn the_inputs_come_shortest_first() {
    let numbers: Vec<String> = (1..=14).map(|n| format!("{n}\n")).collect();
    assert_eq!(every("n:1..14", 14), Some(numbers));
    assert_eq!(
        every("n:1..2\na[n]:0..1\nwhere ascending(a)", 99).unwrap(),
        ["1\n0\n", "1\n1\n", "2\n0 0\n", "2\n0 1\n", "2\n1 1\n"]
    );
}

/// Each count was worked out from the description, without the judge.
#[test]
fn none_is_missing_and_none_comes_twice() {
    for (text, count) in [
        ("n:1..10 k:1..n", 55),
        ("n:1..100\nwhere n % 7 == 0", 14),
        ("n:1..5\np[n]:1..n\nwhere distinct(p)", 1 + 2 + 6 + 24 + 120),
        ("x:-0.5..0.5 \"a\"|\"b\" bool", 11 * 2 * 2),
        ("/[ab]{1,3}/", 2 + 4 + 8),
        ("/(a|aa){1,3}/", 6),
        ("/([a-c])x?\\1/", 6),
        ("let n:1..3\ns:/[01]{n}/\nwhere count(s, \"1\") == 1", 6),
        ("a[2]:1..2\nin(a)", 1 + 2 + 2 + 1),
        ("repeat 2\n  either \"push\" 1..3\n  or \"pop\"", 4 * 4),
        ("repeat 1..2 until \"0\"\n  0..2", 2 + 4),
        ("n:4..4\np[n-1 as i]:1..i", 6),
        // Three labelled trees, with their edges in two orders and each edge in two directions.
        ("repeat 2\n  u:1..3 v:1..3\nwhere tree(u, v)", 3 * 2 * 4),
        ("# function\nrepeat 0..2\n  a[1..2]:0..1", 1 + 6 + 36),
    ] {
        let inputs = every(text, count).unwrap_or_else(|| panic!("{text}"));
        assert_eq!(inputs.len(), count, "{text}");
        assert_eq!(every(text, count - 1), None, "{text}");
        for generated in rising(&parsed(text), 30, 100) {
            assert!(inputs.contains(&generated), "{generated:?} of {text}");
        }
    }
}

#[test]
fn nothing_is_listed_unless_it_is_certainly_all() {
    for text in [
        "n:1..2e5\na[n]:-1e9..1e9",
        "n:1..1e18\nwhere n < 5",
        "a[40]:0..1\nwhere sum(a) == 40 or sum(a) == 0",
        "repeat 1e30\n  1..1",
        "/(a{0}){1e18}/",
        "/[a ]{2}/",
        "n:1..9\nwhere n > 9",
    ] {
        assert_eq!(every(text, 1000), None, "{text}");
    }
}
