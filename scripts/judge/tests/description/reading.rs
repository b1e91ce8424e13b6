//! What fits a description, and where an input stops fitting.

use judge::support::random::Random;

use crate::{FORKLIFT, descriptions, generate, parsed};

/// Checks that a description takes each of the legal inputs and none of the illegal ones.
fn reads(text: &str, legal: &[&str], illegal: &[&str]) {
    let description = parsed(text);
    for input in legal {
        if let Err(misfit) = description.read(input.as_bytes()) {
            panic!("{input:?} of {text}: {misfit:?}");
        }
    }
    for input in illegal {
        assert!(
            description.read(input.as_bytes()).is_err(),
            "{input:?} of {text}"
        );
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
    reads(
        "n:0..3\na[n]:0..9",
        &legal,
        &["2 1 2\n", "2\n1\n2\n", "2\n1 2\n3\n", ""],
    );
    reads(
        "n:0..3\na[n]:0..9\nk:5..5",
        &["0\n5\n", "0\n\n5\n"],
        &["1\n5\n"],
    );
    reads(
        "1..9\nblank\n1..9",
        &["1\n\n2\n", "1\r\n\r\n\r\n2"],
        &["1\n2\n"],
    );
    reads("/a{0,2}/\n/b/", &["\nb\n", "a\nb\n"], &["b\n"]);
}

#[test]
fn each_kind_of_field_takes_its_own_values() {
    reads(
        "-2^64..2^64",
        &["-18446744073709551616", "0"],
        &["18446744073709551617", "+1", "01", "1.0", "-"],
    );
    reads(
        "-20.00..1.5",
        &["-20.00", "1.5", "1", "-0.01"],
        &["1.51", "0.001", "1.", ".5"],
    );
    reads(
        "0|2 \"a b\"|\"a\" bool",
        &["2 a b true", "0 a false"],
        &["1 a true", "0 b true", "0 a 1"],
    );
    reads("a[2]:1..9\nin(a)", &["3 5\n5"], &["3 5\n4"]);
    reads(
        "{1..2 \"x\"}[1..2]",
        &["1 x", "1 x 2 x"],
        &["1 x 2", "1 x 1 x 1 x"],
    );
    reads(
        r"/(a|bc){1,2}\d?-\1/",
        &["a-a", "abc7-bc"],
        &["abc-a", "aaa-a", "a77-a"],
    );
    reads(
        "1..9 /[가-힣 ]{3}/",
        &["1 가 나\n", "1  가 나 \r\n"],
        &["1 가나다라\n"],
    );
    reads("/[ *]{3}/", &[" * \n", "  *\n"], &["*\n"]);
    reads(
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
        ("abs(3-10)+abs(2)", 9),
        ("gcd(-12, 18, 27)", 3),
        ("gcd(0, -5)+gcd(0, 0)", 5),
    ] {
        let text = format!("{expression}..{expression}");
        reads(&text, &[&value.to_string()], &[&(value + 1).to_string()]);
    }
}

#[test]
fn counts_that_are_not_written() {
    reads(
        "repeat 1..2\n  1..9",
        &["1\n", "1\n2\n\n"],
        &["", "1\n2\n3\n"],
    );
    reads(
        "repeat 0..2 until \"0 0\"\n  0..9 0..9\n/x/",
        &["0 0\nx", "0 1\n0  0\nx"],
        &["0 1\nx"],
    );
    reads(
        "let n:1..3\na[n+1]:1..n\n/x{n}/",
        &["1 2 2\nxx"],
        &["1 3 2\nxx", "1 2 2\nx", "1\n"],
    );
    reads(
        "let n:1..3 m:n..3\nrepeat n\n  /x{m}/",
        &["xx\nxx"],
        &["x\nx", "xx\nxxx"],
    );
}

#[test]
fn rules_on_a_list() {
    let list = |rule| format!("a[3]:0..9\nwhere {rule}");
    reads(&list("distinct(a)"), &["3 1 2"], &["1 2 1"]);
    reads(&list("ascending(a)"), &["1 1 2"], &["1 2 1"]);
    reads(&list("descending(a)"), &["2 1 1"], &["1 2 1"]);
    reads(
        &list("sum(a*a) == 14 and not a[len(a)] > 1"),
        &["3 2 1"],
        &["1 2 3", "3 3 1"],
    );
    reads(
        &list("count(a, 0) == 2 or 1 < min(a) <= max(a) < 4"),
        &["0 5 0", "2 3 2"],
        &["0 0 0", "2 4 2"],
    );
}

#[test]
fn rules_on_edges() {
    let graph = |rule| format!("repeat 0..9\n  u:1..3 v:1..3\nwhere {rule}(u, v)");
    reads(&graph("distinct"), &["1 2\n2 1"], &["1 2\n1 3\n1 2"]);
    reads(&graph("simple"), &["1 2\n3 1"], &["1 2\n2 1", "2 2"]);
    reads(&graph("connected"), &["1 2\n1 2\n3 2"], &["1 2\n2 1", ""]);
    reads(
        &graph("tree"),
        &["1 2\n3 2"],
        &["1 2\n1 2\n3 2", "1 2\n2 1"],
    );
    reads(
        &graph("acyclic"),
        &["1 2\n1 3\n2 3"],
        &["1 2\n2 3\n3 1", "2 2"],
    );
}

#[test]
fn rules_on_a_grid() {
    let grid = |rule| format!("repeat 1..3\n  g:/[ab]{{2}}/\nwhere {rule}");
    reads(&grid("symmetric(g)"), &["ab\nba"], &["ab\naa", "aa"]);
    reads(
        &grid("count(g, \"ab\") == 1 and g[2][1] == \"b\""),
        &["ab\nba"],
        &["aa\nba", "ab\naa", "ab"],
    );
}

#[test]
fn a_rule_about_a_line_that_was_not_taken_holds() {
    let branches = "repeat 3\n  either x:1..5\n  or y:1..9\n  where x != 2\nwhere len(y) == 1";
    reads(branches, &["1\n9\n5"], &["1\n9\n2", "1\n9\n6"]);
}

#[test]
fn abs_and_gcd_go_item_by_item() {
    let lists = |rule| format!("a[2]:-20..20\nb[2]:-20..20\nwhere {rule}");
    reads(&lists("abs(a - b) <= 1"), &["1 -5\n2 -6"], &["1 -5\n2 -7"]);
    reads(&lists("gcd(a, b) == 1"), &["4 9\n9 4"], &["4 9\n9 6"]);
    reads(&lists("gcd(a) == 2"), &["-4 6\n0 0"], &["4 8\n0 0"]);
    reads("x:-1.0..1.0\nwhere abs(x) < 0.5", &["-0.4"], &["-0.5"]);
}

#[test]
fn len_is_of_each_text_only_where_a_sum_has_no_other_list() {
    let words = |rule| format!("w[2]:/a{{1,9}}/\nk[2]:1..9\nwhere {rule}");
    reads(&words("sum(len(w)) == 4"), &["a aaa\n1 1"], &["a aa\n1 1"]);
    reads(
        &words("sum(len(w) + 1) == 4"),
        &["a a\n1 1"],
        &["a aa\n1 1"],
    );
    reads(&words("len(w) == 2"), &["a aaa\n1 1"], &[]);
    reads(
        &words("sum(len(w) * k) == 6"),
        &["a a\n1 2"],
        &["a aa\n2 2"],
    );
}

#[test]
fn single_values_are_distinct() {
    let numbers = "a:1..9 b:1..9 c:1.0..9.0\nwhere distinct(a, b, c)";
    reads(numbers, &["1 2 2.5"], &["1 1 2", "1 2 1.0", "1 2 2"]);
    let texts = "s:/[ab]{2}/ t:/[ab]{2}/\nwhere distinct(s, t)";
    reads(texts, &["aa ab"], &["ab ab"]);
}

#[test]
fn in_takes_what_an_earlier_turn_of_this_repeat_gave() {
    let text = "repeat 2
  n:1..3
  repeat n
    either \"+\" x:1..9
    or \"-\" in(x)";
    let legal = ["3\n+ 5\n- 5\n- 5\n1\n+ 1", "1\n+ 1\n3\n+ 2\n+ 3\n- 2"];
    let illegal = ["2\n- 5\n+ 5\n1\n+ 1", "1\n+ 1\n2\n+ 2\n- 1"];
    reads(text, &legal, &illegal);

    // The value of the same turn does not count, whatever loop the field that takes it is in.
    let text = "repeat 2 as i\n  x:/[ab]/ y[i-1]:in(x)";
    reads(text, &["a\nb a"], &["a\nb b"]);
}

#[test]
fn a_sometimes_rule_is_never_required() {
    let text = "n:1..9\nsometimes n == 2\nrepeat n\n  x:1..9\n  sometimes(x < 3)";
    reads(text, &["1\n9", "2\n1 \n2"], &["2\n1"]);
}

#[test]
fn sometimes_abs_and_gcd_are_still_names() {
    let text = "sometimes:1..9 abs:1..9
sometimes..9 gcd[abs]:1..sometimes
sometimes-1..abs
where gcd[1] == abs(abs - sometimes) and gcd(gcd) == 1
sometimes sometimes > abs";
    reads(
        text,
        &["3 2\n4 1 3\n2"],
        &["3 2\n2 1 3\n2", "3 2\n4 2 3\n2"],
    );
}

#[test]
fn function_style() {
    let text = "# function
n:1..9
k:2..2 a[k]:1..9
/[a-z]{3}/ /in|out/
repeat 1..2
  text /[a-z]{3}/ 1..9
repeat 2
  1..9 bool";
    let legal = "3\n[2, 3, 1]\n[\"kim\", \"in\"]\n[\"kim 3\"]\n[[3, true], [2, false]]\n";
    let edits = [
        ("3\n", "[3]\n"),
        ("3\n", "\"3\"\n"),
        ("3, 1]", "3]"),
        ("m 3", "m 3 4"),
        ("true", "1"),
        (", [2, false]", ""),
    ];
    for (from, to) in edits {
        reads(text, &[], &[&legal.replacen(from, to, 1)]);
    }
    let with_tabs = legal.replace('\n', "\t");
    let as_a_call = legal.trim().replace('\n', ", ").replace('"', "'");
    reads(text, &[legal, &with_tabs, &as_a_call], &[]);
    let yards = [
        "[\"AB\"]\n[\"A\"]",
        "[\"AB\", \"A\"]\n[\"A\"]",
        "[\"AB\", \"AB\"]\n[\"AB\"]",
        "[\"AB\", \"AB\"]\n[]",
    ];
    reads(FORKLIFT, &["[\"AB\", \"CD\"]\n[\"A\", \"BB\"]"], &yards);
}

#[test]
fn the_cases_of_both_problems_fit() {
    let root = std::path::Path::new(env!("CARGO_MANIFEST_DIR")).join("../../cases");
    let lights = include_str!("../../../../problems/lights/input.spec");
    for (problem, text) in [("lights", lights), ("forklift", FORKLIFT)] {
        let description = parsed(text);
        let mut cases = 0;
        for entry in root.join(problem).read_dir().unwrap() {
            let path = entry.unwrap().path();
            if path.extension().is_some_and(|ending| ending == "in") {
                description.read(&std::fs::read(path).unwrap()).unwrap();
                cases += 1;
            }
        }
        assert!(cases >= 15, "{problem}");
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
        let misfit = parsed(text).read(input.as_bytes()).unwrap_err();
        assert_eq!(
            (misfit.line, misfit.column, misfit.description_line),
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
        let description = parsed(text);
        for seed in 0..60 {
            let input = random.mutate(&generate(&description, seed, 10));
            if let Err(misfit) = description.read(input.as_bytes()) {
                assert!(misfit.line <= input.split('\n').count());
                assert!(misfit.description_line <= text.lines().count());
            }
        }
    }
}
