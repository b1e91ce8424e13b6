//! What is generated is legal, strictly laid out, and as large as it says.

use std::collections::HashSet;

use judge::support::json;

use crate::{FORKLIFT, depths, descriptions, generate, largest, rising, rows, spec};

/// Checks small inputs and every shape with code that shares nothing with the reader.
fn check(text: &str, first_line: &[i64], is_legal: impl Fn(&[Vec<i64>]) -> bool) {
    let spec = spec(text);
    for input in rising(&spec, 150, 70).chain(largest(&spec)) {
        assert!(is_legal(&rows(&input)), "{input}of {text}");
    }
    assert!(
        largest(&spec).all(|input| rows(&input)[0] == first_line),
        "{text}"
    );
}

fn is_distinct<T: std::hash::Hash + Eq>(mut items: impl Iterator<Item = T>) -> bool {
    let mut seen = HashSet::new();
    items.all(|item| seen.insert(item))
}

#[test]
fn everything_reads_back_and_is_strictly_laid_out() {
    for text in descriptions() {
        let spec = spec(text);
        let quarter = String::from_utf8(spec.largest(2, 0.25).unwrap().text).unwrap();
        for input in rising(&spec, 33, 99).chain(largest(&spec)).chain([quarter]) {
            spec.read(input.as_bytes()).unwrap();
            let is_tidy = |line: &str| line.trim() == line && !line.contains('\r');
            assert!(
                input.ends_with('\n') && input.split('\n').all(is_tidy),
                "{input:?} of {text}"
            );
            if text.starts_with("# function") {
                assert!(
                    input.lines().all(|line| json::parse(line).is_ok()),
                    "{input}"
                );
            }
        }
        let names: Vec<String> = spec.shapes().into_iter().map(|shape| shape.name).collect();
        assert!(
            (1..=30).contains(&names.len()) && is_distinct(names.iter()),
            "{names:?}"
        );
    }
}

#[test]
fn graphs_are_what_their_rules_say() {
    let is_simple = |edges: &[Vec<i64>]| {
        edges.iter().all(|e| e[0] != e[1])
            && is_distinct(edges.iter().map(|e| (e[0].min(e[1]), e[0].max(e[1]))))
    };
    let is_connected = |rows: &[Vec<i64>]| depths(rows[0][0], &rows[1..]).is_some();
    let graph = |n, rules| format!("n:1..{n} m:0..400\nrepeat m\n  u:1..n v:1..n\nwhere {rules}");
    check(&graph(300, "tree(u, v)"), &[300, 299], |rows| {
        is_connected(rows) && rows.len() as i64 == rows[0][0]
    });
    check(&graph(999, "connected(u, v)"), &[401, 400], is_connected);
    check(&graph(20, "simple(u, v)"), &[20, 190], |rows| {
        is_simple(&rows[1..])
    });
    check(
        &graph(90, "simple(u, v) and connected(u, v) and u < v"),
        &[90, 400],
        |rows| {
            is_simple(&rows[1..])
                && is_connected(rows)
                && rows[1..].iter().all(|edge| edge[0] < edge[1])
        },
    );
    check(
        &graph(50, "acyclic(u, v) and simple(u, v)"),
        &[50, 400],
        |rows| {
            // Without a cycle, longest paths stop growing.
            let mut longest = [0; 51];
            for edge in rows[1..].iter().cycle().take(52 * rows.len()) {
                longest[edge[1] as usize] =
                    longest[edge[1] as usize].max(longest[edge[0] as usize] + 1);
            }
            is_simple(&rows[1..]) && longest.iter().all(|&length| length < 50)
        },
    );
}

#[test]
fn lists_are_what_their_rules_say() {
    let list = |range, rules| format!("n:2..500\na[n]:{range}\nwhere {rules}");
    let sum = |a: &[i64]| a.iter().sum::<i64>();
    check(
        &list("1..300", "distinct(a) and descending(a)"),
        &[300],
        |rows| rows[1].is_sorted_by(|a, b| a > b),
    );
    check(&list("1..n", "distinct(a) and a[2] == n"), &[500], |rows| {
        is_distinct(rows[1].iter()) && rows[1][1] == rows[0][0]
    });
    check(
        &list("1..1e9", "sum(a) == 1000 and ascending(a)"),
        &[500],
        |rows| sum(&rows[1]) == 1000 && rows[1].is_sorted(),
    );
    check(
        &list("1..1e9", "sum(a) <= 2e5 and distinct(a)"),
        &[500],
        |rows| sum(&rows[1]) <= 200_000 && is_distinct(rows[1].iter()),
    );
    check(
        &list("1..1e9", "sum(a) <= 5050 and distinct(a)"),
        &[100],
        |rows| sum(&rows[1]) <= 5050 && is_distinct(rows[1].iter()),
    );
    check(
        &list("0..9", "count(a, 7) == n/2 and a[1] != 7"),
        &[500],
        |rows| rows[1].iter().filter(|&&x| x == 7).count() == rows[1].len() / 2 && rows[1][0] != 7,
    );
    let matrix = "n:1..30\nrepeat n as i\n  g[n]:0..1\n  where g[i] == 0\nwhere symmetric(g) and count(g, 1) == 2*n-2";
    check(matrix, &[30], |rows| {
        let (n, g) = (rows[0][0] as usize, &rows[1..]);
        (0..n).all(|r| g[r][r] == 0 && (0..n).all(|c| g[r][c] == g[c][r]))
            && sum(&g.concat()) == 2 * n as i64 - 2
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
        assert!(
            largest(&spec(text)).all(|input| input.lines().next() == Some(count)),
            "{text}"
        );
    }
}

#[test]
fn a_sum_of_sizes_is_spent_on_one_test_or_on_many() {
    let spec = spec("t:1..100\nrepeat t\n  n:1..2000\n  a[n]:0..9\nwhere sum(n) <= 2000");
    let sizes = |input: String| (rows(&input)[0][0], rows(&input)[1][0]);
    assert_eq!(
        largest(&spec).map(sizes).collect::<HashSet<_>>(),
        [(1, 2000), (100, 20)].into()
    );
    assert!(spec.shapes().iter().all(|shape| shape.remark.is_none()));
}

#[test]
fn limits_that_multiply_are_tried_one_at_a_time_and_it_says_so() {
    let spec = spec("t:1..1e5\nrepeat t\n  n:1..1e5\n  /[ab]{n}/");
    let many = spec
        .shapes()
        .iter()
        .position(|shape| shape.name == "many small parts")
        .unwrap();
    for (seed, head) in [(1, "79\n1000\n"), (many + 1, "1000\n76\n")] {
        assert!(
            spec.largest(seed as u64, 0.01)
                .unwrap()
                .text
                .starts_with(head.as_bytes()),
            "{head}"
        );
    }
    assert!(
        spec.shapes()[0]
            .remark
            .as_ref()
            .unwrap()
            .contains("one is large at a time")
    );
}

#[test]
fn seeds_and_sizes_mean_what_they_say() {
    let list = spec("n:2..1000\na[n]:-5..5");
    assert!((0..20).all(|seed| generate(&list, seed, 1) == "2\n0 0\n"));
    assert_eq!(
        generate(&spec(FORKLIFT), 1, 1),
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
    assert!(
        [0, u64::MAX]
            .iter()
            .all(|&seed| generate(&list, seed, 100).starts_with("1000\n"))
    );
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
        let built = spec(text).largest(1, 0.25).unwrap();
        assert!(
            built.magnitude == magnitude as f64 && built.text.starts_with(start.as_bytes()),
            "{text}"
        );
    }
}

#[test]
fn what_cannot_be_generated_names_its_line() {
    for (text, line, cause) in [
        ("n:1..9\nx:1..9\nwhere x * x == 50", 3, "meets this line"),
        ("n:1..9\nx:10..n", 2, "meets this line"),
        ("a[0]:1..9\nwhere sum(a) >= 1", 2, "meets this line"),
        (
            "repeat 0\n  x:1..9\nwhere len(x) == 1",
            3,
            "meets this line",
        ),
        (
            "n:2..9\nrepeat 1e30\n  u:1..n v:1..n\nwhere simple(u, v)",
            4,
            "meets this line",
        ),
        (
            "n:99..999\na[n]:0..9\nrepeat n-1 as i\n  where a[i] * a[i+1] == 11",
            4,
            "meets this line",
        ),
        ("n:1..1e9\na[n]:0..9", 2, "30 million values"),
        ("repeat 2e7\n  1..9 1..9", 1, "30 million values"),
        ("n:1..1e5\nrepeat n\n  /[ab]{n}/", 3, "30 million values"),
        ("/((a{9999}){9999}){9999}/", 1, "30 million values"),
    ] {
        let fault = spec(text).generate(1, 100).unwrap_err();
        assert!(
            fault.line == line && fault.cause.contains(cause),
            "{fault}, in {text}"
        );
    }
}
