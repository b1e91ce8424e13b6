//! What is generated is legal, strictly laid out, and as large as it says.

use std::collections::HashSet;

use judge::description::Shape;
use judge::support::json;

use crate::{FORKLIFT, depths, descriptions, generate, is_distinct, largest, parsed, rising, rows};

/// Checks small inputs and every shape, with code that shares nothing with the reader. The shapes
/// must also have `full_counts` as their first line.
pub fn check(text: &str, full_counts: &[i64], is_legal: impl Fn(&[Vec<i64>]) -> bool) {
    let description = parsed(text);
    for input in rising(&description, 150, 70) {
        assert!(is_legal(&rows(&input)), "{input}of {text}");
    }
    for input in largest(&description) {
        let rows = rows(&input);
        assert!(is_legal(&rows), "{input}of {text}");
        assert_eq!(rows[0], full_counts, "{text}");
    }
}

fn is_strictly_laid_out(input: &str) -> bool {
    let is_tidy = |line: &str| line.trim() == line && !line.contains('\r');
    input.ends_with('\n') && input.split('\n').all(is_tidy)
}

/// Checks so many inputs below the largest size, and the largest ones of every `step`th shape.
fn check_layouts(runs: usize, step: usize) {
    for (index, text) in descriptions().enumerate() {
        let description = parsed(text);
        let quarter = String::from_utf8(description.largest(2, 0.25).unwrap().text).unwrap();
        let seeds = (1 + index % step..=description.shapes().len()).step_by(step);
        let shapes = seeds.map(|seed| generate(&description, seed as u64, 100));
        for input in rising(&description, runs, 80)
            .chain(shapes)
            .chain([quarter])
        {
            description.read(input.as_bytes()).unwrap();
            assert!(is_strictly_laid_out(&input), "{input:?} of {text}");
            if text.starts_with("# function") {
                let is_json = input.lines().all(|line| json::parse(line).is_ok());
                assert!(is_json, "{input}");
            }
        }
    }
}

#[test]
fn inputs_read_back_and_are_strictly_laid_out() {
    check_layouts(8, 6);
}

#[test]
#[ignore = "needs a long run"]
fn every_shape_reads_back_and_is_strictly_laid_out() {
    check_layouts(20, 1);
}

#[test]
fn a_description_has_up_to_30_shapes_with_different_names() {
    for text in descriptions() {
        let shapes = parsed(text).shapes();
        let names: Vec<&str> = shapes.iter().map(|shape| &shape.name[..]).collect();
        assert!((1..=30).contains(&names.len()), "{names:?}");
        assert!(is_distinct(&names), "{names:?}");
    }
}

fn is_simple(edges: &[Vec<i64>]) -> bool {
    let unordered = |edge: &Vec<i64>| (edge[0].min(edge[1]), edge[0].max(edge[1]));
    edges.iter().all(|edge| edge[0] != edge[1]) && is_distinct(edges.iter().map(unordered))
}

/// Without a cycle, some edge always starts where no other ends, and can be taken away.
fn is_acyclic(edges: &[Vec<i64>]) -> bool {
    let mut left: Vec<&Vec<i64>> = edges.iter().collect();
    while !left.is_empty() {
        let entered: HashSet<i64> = left.iter().map(|edge| edge[1]).collect();
        let before = left.len();
        left.retain(|edge| entered.contains(&edge[0]));
        if left.len() == before {
            return false;
        }
    }
    true
}

#[test]
fn graphs_are_what_their_rules_say() {
    let graph = |n, rules| format!("n:1..{n} m:0..400\nrepeat m\n  u:1..n v:1..n\nwhere {rules}");
    let is_connected = |rows: &[Vec<i64>]| depths(rows[0][0], &rows[1..]).is_some();

    check(&graph(300, "tree(u, v)"), &[300, 299], |rows| {
        is_connected(rows) && rows.len() as i64 == rows[0][0]
    });
    check(&graph(999, "connected(u, v)"), &[401, 400], is_connected);
    check(&graph(20, "simple(u, v)"), &[20, 190], |rows| {
        is_simple(&rows[1..])
    });
    let rising = graph(90, "simple(u, v) and connected(u, v) and u < v");
    check(&rising, &[90, 400], |rows| {
        let edges = &rows[1..];
        is_simple(edges) && is_connected(rows) && edges.iter().all(|edge| edge[0] < edge[1])
    });
    let acyclic = graph(50, "acyclic(u, v) and simple(u, v)");
    check(&acyclic, &[50, 400], |rows| {
        is_simple(&rows[1..]) && is_acyclic(&rows[1..])
    });
}

/// Checks a list of up to 500 numbers, whose rules leave room for `longest` of them.
fn check_list(range: &str, rules: &str, longest: i64, is_legal: impl Fn(&[i64]) -> bool) {
    let text = format!("n:2..500\na[n]:{range}\nwhere {rules}");
    check(&text, &[longest], |rows| {
        rows[1].len() as i64 == rows[0][0] && is_legal(&rows[1])
    });
}

#[test]
fn lists_are_what_their_rules_say() {
    let sum = |a: &[i64]| a.iter().sum::<i64>();
    check_list("1..300", "distinct(a) and descending(a)", 300, |a| {
        a.is_sorted_by(|x, y| x > y)
    });
    check_list("1..n", "distinct(a) and a[2] == n", 500, |a| {
        is_distinct(a) && a[1] == a.len() as i64
    });
    check_list("1..1e9", "sum(a) == 1000 and ascending(a)", 500, |a| {
        sum(a) == 1000 && a.is_sorted()
    });
    check_list("1..1e9", "sum(a) <= 2e5 and distinct(a)", 500, |a| {
        sum(a) <= 200_000 && is_distinct(a)
    });
    check_list("1..1e9", "sum(a) <= 5050 and distinct(a)", 100, |a| {
        sum(a) <= 5050 && is_distinct(a)
    });
    check_list("0..9", "count(a, 7) == n/2 and a[1] != 7", 500, |a| {
        a.iter().filter(|&&x| x == 7).count() == a.len() / 2 && a[0] != 7
    });
}

#[test]
fn a_matrix_is_what_its_rules_say() {
    let matrix = "n:1..30
repeat n as i
  g[n]:0..1
  where g[i] == 0
where symmetric(g) and count(g, 1) == 2*n-2";
    check(matrix, &[30], |rows| {
        let n = rows[0][0] as usize;
        let g = &rows[1..];
        let is_mirrored = |r: usize| g[r][r] == 0 && (0..n).all(|c| g[r][c] == g[c][r]);
        let ones: i64 = g.iter().flatten().sum();
        (0..n).all(is_mirrored) && ones == 2 * n as i64 - 2
    });
}

#[test]
fn a_rule_takes_no_more_from_the_largest_count_than_it_must() {
    for (text, count) in [
        ("n:1..1000\nwhere n % 7 == 3\na[n]:0..9", "997"),
        ("n:1..1000\ns[n]:/[a-f]{1,2}/\nwhere distinct(s)", "42"),
        ("n:1..1000\na[n]:1..1e9\nb[n]:1..1e9\nwhere a < b", "1000"),
        (
            "n:1..1000\n{l:1..1e9 r:l+1..1e9}[n]\nwhere sum(r-l) <= 5000",
            "1000",
        ),
    ] {
        for input in largest(&parsed(text)) {
            assert_eq!(input.lines().next(), Some(count), "{text}");
        }
    }
}

#[test]
fn a_sum_of_sizes_is_spent_on_one_test_or_on_many() {
    let description = parsed("t:1..100\nrepeat t\n  n:1..2000\n  a[n]:0..9\nwhere sum(n) <= 2000");
    let tests_and_first_size = |input: String| {
        let rows = rows(&input);
        (rows[0][0], rows[1][0])
    };
    let found: HashSet<_> = largest(&description).map(tests_and_first_size).collect();
    assert_eq!(found, [(1, 2000), (100, 20)].into());
    assert!(
        description
            .shapes()
            .iter()
            .all(|shape| shape.remark.is_none())
    );
}

#[test]
fn limits_that_multiply_are_tried_one_at_a_time_and_it_says_so() {
    let description = parsed("t:1..1e5\nrepeat t\n  n:1..1e5\n  /[ab]{n}/");
    let shapes = description.shapes();
    let many = shapes.iter().position(|it| it.name == "many small parts");
    for (seed, start) in [(1, "79\n1000\n"), (many.unwrap() + 1, "1000\n76\n")] {
        let built = description.largest(seed as u64, 0.01).unwrap();
        assert!(built.text.starts_with(start.as_bytes()), "{start}");
    }
    let remark = shapes[0].remark.as_ref().unwrap();
    assert!(remark.contains("one is large at a time"));
}

#[test]
fn seeds_and_sizes_mean_what_they_say() {
    let list = parsed("n:2..1000\na[n]:-5..5");
    assert!((0..20).all(|seed| generate(&list, seed, 1) == "2\n0 0\n"));
    assert_eq!(
        generate(&parsed(FORKLIFT), 1, 1),
        "[\"AA\", \"AA\"]\n[\"A\"]\n"
    );
    assert_eq!(generate(&list, 7, 50), generate(&list, 7, 50));
    assert!(rising(&list, 300, 30).collect::<HashSet<_>>().len() > 200);
    let count = list.shapes().len() as u64;
    assert_eq!(
        list.generate(2, 100).unwrap(),
        list.largest(2, 1.0).unwrap().text
    );
    assert_eq!(generate(&list, 1, 100), generate(&list, count + 1, 100));
    for seed in [0, u64::MAX] {
        assert!(generate(&list, seed, 100).starts_with("1000\n"));
    }
}

#[test]
fn a_share_scales_the_counts_that_matter() {
    for (text, magnitude, start) in [
        (
            "n:1..1000 m:1..4000 k:1..5\nrepeat m\n  1..n\na[k]:0..0",
            250,
            "250 1000 5\n",
        ),
        (
            "t:1..20\nrepeat t\n  n:1..400\n  a[n]:0..0",
            100,
            "20\n100\n",
        ),
        (
            "t:1..2\nrepeat t\n  n:1..1e12",
            250_000_000_000_u64,
            "2\n250000000000\n",
        ),
        ("n:1..100 l:1..1e9\na[n]:0..l", 25, "25 1000000000\n"),
        ("/a{1,40}/", 10, "aaaaaaaaaa\n"),
    ] {
        let built = parsed(text).largest(1, 0.25).unwrap();
        assert_eq!(built.magnitude, magnitude as f64, "{text}");
        assert!(built.text.starts_with(start.as_bytes()), "{text}");
    }
}

fn assert_refused(text: &str, line: usize, cause: &str) {
    let fault = parsed(text).generate(1, 100).unwrap_err();
    assert_eq!(fault.line, line, "{fault}, in {text}");
    assert!(fault.cause.contains(cause), "{fault}, in {text}");
}

#[test]
fn a_rule_that_cannot_be_met_names_its_line() {
    assert_refused("n:1..9\nx:1..9\nwhere x * x == 50", 3, "meets this line");
}

/// Each of these takes all the work that the generator will spend on an input.
#[test]
#[ignore = "needs a long run"]
fn every_kind_of_dead_end_names_its_line() {
    for (text, line) in [
        ("n:1..9\nx:10..n", 2),
        ("a[0]:1..9\nwhere sum(a) >= 1", 2),
        ("repeat 0\n  x:1..9\nwhere len(x) == 1", 3),
        (
            "n:2..9\nrepeat 1e30\n  u:1..n v:1..n\nwhere simple(u, v)",
            4,
        ),
        (
            "n:99..999\na[n]:0..9\nrepeat n-1 as i\n  where a[i] * a[i+1] == 11",
            4,
        ),
    ] {
        assert_refused(text, line, "meets this line");
    }
}

#[test]
fn an_input_that_would_be_too_large_names_its_line() {
    for (text, line) in [
        ("n:1..1e9\na[n]:0..9", 2),
        ("repeat 2e7\n  1..9 1..9", 1),
        ("n:1..1e5\nrepeat n\n  /[ab]{n}/", 3),
        ("/((a{9999}){9999}){9999}/", 1),
    ] {
        assert_refused(text, line, "30 million values");
    }
}

#[test]
fn a_shape_that_the_rules_rule_out_is_no_error() {
    let description = parsed("a:1..1e9 b:1..1e9\nwhere a % b == 0");
    let shapes = description.shapes();
    let is_hopeless = |shape: &Shape| shape.name == "b at its limit, other numbers least";
    let seed = 1 + shapes.iter().position(is_hopeless).unwrap() as u64;
    let numbers = rows(&generate(&description, seed, 100)).concat();
    assert_eq!(numbers[0] % numbers[1], 0);
}

#[test]
#[ignore = "needs a long run"]
fn two_million_commands_of_six_kinds_are_not_too_large() {
    let others = ["pop", "size", "empty", "front", "back"].map(|word| format!("  or \"{word}\"\n"));
    let text = format!(
        "n:1..2e6\nrepeat n\n  either \"push\" x:1..9\n{}",
        others.concat()
    );
    let input = parsed(&text).generate(1, 100).unwrap();
    assert!(input.starts_with(b"2000000\n"));
}
