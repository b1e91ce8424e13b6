//! Rules that statements often give are met for every seed and at full size, and the shrinker keeps
//! them. Each is checked by code that shares nothing with the reader.

use std::collections::HashSet;

use crate::shrinking::{fails_at_random, shrink};
use crate::{depths, generate, is_distinct, largest, parsed, rising, rows};

/// Checks small inputs, every shape, and the shrinker's candidates. Returns the shapes.
fn check(text: &str, is_legal: impl Fn(&str) -> bool) -> Vec<String> {
    let description = parsed(text);
    let shapes: Vec<String> = largest(&description).collect();
    for input in rising(&description, 60, 50).chain(shapes.clone()) {
        assert!(is_legal(&input), "{input}of {text}");
    }
    // The first shape stands in for one that cannot be made.
    let stand_ins = shapes[1..].iter().filter(|shape| **shape == shapes[0]);
    assert!(stand_ins.count() <= shapes.len() / 3, "{text}");

    let input = generate(&description, 2, 28);
    shrink(&description, &input, |candidate| {
        assert!(is_legal(candidate), "{candidate}from {input}of {text}");
        fails_at_random(candidate)
    });
    let least = shrink(&description, &input, |_| true).least;
    assert!(
        least.len() <= generate(&description, 1, 1).len() + 4,
        "{least}"
    );
    shapes
}

/// The same for an input of numbers. Every shape must have `full_counts` as its first line.
fn check_numbers(text: &str, full_counts: &[i64], is_legal: impl Fn(&[Vec<i64>]) -> bool) {
    for shape in check(text, |input| is_legal(&rows(input))) {
        assert_eq!(rows(&shape)[0], full_counts, "{text}");
    }
}

fn first_lines(inputs: &[String]) -> HashSet<&str> {
    let lines = inputs.iter().filter_map(|input| input.lines().next());
    lines.collect()
}

fn letters(input: &str) -> usize {
    input.bytes().filter(u8::is_ascii_lowercase).count()
}

#[test]
fn a_total_length_is_spent_on_few_texts_or_on_many() {
    let text = "n:1..100\nrepeat n\n  w:/[a-z]{1,500}/\nwhere sum(len(w)) <= 1000";
    let shapes = check(text, |input| letters(input) <= 1000);
    assert!(shapes.iter().all(|shape| letters(shape) == 1000));
    assert_eq!(first_lines(&shapes), ["2", "100"].into());
}

#[test]
fn a_total_length_holds_beside_other_rules() {
    let distinct = "w[2..100]:/[a-z]{1,1000}/\nwhere distinct(w) and sum(len(w)) <= 1000";
    let shapes = check(distinct, |input| {
        letters(input) <= 1000 && is_distinct(input.split_whitespace())
    });
    assert!(shapes.iter().all(|shape| letters(shape) == 1000));

    let exact = "l:1..1000\nw[1..50]:/[a-z]{1,1000}/\nwhere sum(len(w)) == l";
    let shapes = check(exact, |input| {
        input.starts_with(&format!("{}\n", letters(input)))
    });
    assert_eq!(letters(&shapes[0]), 1000);

    let in_tests = "t:1..10
repeat t
  n:1..100
  w[n]:/[a-z]{1,50}/
where sum(len(w)) <= 1000";
    let shapes = check(in_tests, |input| letters(input) <= 1000);
    assert!(shapes.iter().all(|shape| letters(shape) == 1000));
}

#[test]
fn a_sentence_has_the_length_that_its_rule_allows() {
    for (rule, shortest) in [
        ("len(s) <= 300", 1),
        ("20 <= len(s) < 301", 20),
        ("len(s) == 300", 300),
    ] {
        let text = format!("s:/[a-z]{{1,30}}( [a-z]{{1,30}}){{0,1e9}}/\nwhere {rule}");
        let shapes = check(&text, |input| {
            let sentence = input.trim_end_matches('\n');
            let mut words = sentence.split(' ');
            (shortest..=300).contains(&sentence.len())
                && words.all(|word| (1..=30).contains(&word.len()))
        });
        assert!(shapes.iter().all(|shape| shape.len() == 301), "{rule}");
        let words = shapes.iter().map(|shape| shape.split(' ').count());
        assert!(words.collect::<HashSet<_>>().len() > 2, "{rule}");
    }
}

#[test]
fn a_bound_on_a_length_chooses_among_alternatives_and_limits_counts() {
    let expression = r"s:/(0|[1-9]\d{2,4})([+*](0|[1-9]\d{2,4})){0,99}/
where len(s) <= 50";
    let shapes = check(expression, |input| input.trim_end().len() <= 50);
    assert!(shapes.iter().any(|shape| shape.trim_end().len() == 50));

    let repeated = r"s:/([a-z]{1,3})(-\1){0,99}/
where len(s) <= 50";
    check(repeated, |input| input.trim_end().len() <= 50);

    let counted = "n:1..1e9\ns:/[a-z]{n} [a-z]{n}/\nwhere len(s) <= 101";
    let shapes = check(counted, |input| letters(input) <= 100);
    assert_eq!(first_lines(&shapes), ["50"].into());
}

#[test]
fn sums_of_two_lists_share_one_limit() {
    let lists = "n:1..100 m:1..100\nx[n]:1..1e9\ny[m]:1..1e9";
    let total = |input: &str| rows(input)[1..].concat().iter().sum::<i64>();
    let roomy = format!("{lists}\nwhere sum(x) + sum(y) <= 5000");
    let shapes = check(&roomy, |input| total(input) <= 5000);
    assert_eq!(total(&shapes[0]), 5000);
    assert_eq!(first_lines(&shapes), ["100 100"].into());

    let tight = parsed(&format!("{lists}\nwhere sum(x) + sum(y) <= 100"));
    let shapes: Vec<String> = largest(&tight).collect();
    assert!(shapes.iter().all(|shape| total(shape) == 100));
    assert_eq!(first_lines(&shapes), ["50 50", "99 1", "1 99"].into());

    let exact = "n:1..100
x[n]:0..1e9
m:1..100
y[m]:1..1e9
where sum(x) + sum(y) + n == 5000 and ascending(x) and y[1] == 7";
    check_numbers(exact, &[100], |rows| {
        let total: i64 = rows[1].iter().chain(&rows[3]).sum();
        total + rows[0][0] == 5000 && rows[1].is_sorted() && rows[3][0] == 7
    });
}

#[test]
fn sums_of_two_fields_of_a_line_share_one_limit() {
    for second in ["1..1e5", "x..1e5"] {
        let text =
            format!("n:1..100\nrepeat n\n  x:1..1e5 y:{second}\nwhere sum(x) + sum(y) <= 2e5");
        check_numbers(&text, &[100], |rows| {
            rows[1..].concat().iter().sum::<i64>() <= 200_000
        });
    }
}

#[test]
fn sums_of_lengths_share_one_limit() {
    let text =
        "a[1..50]:/[a-z]{1,99}/\nb[1..50]:/[a-z]{1,99}/\nwhere sum(len(a)) + sum(len(b)) <= 500";
    let shapes = check(text, |input| letters(input) <= 500);
    assert!(shapes.iter().any(|shape| letters(shape) == 500));

    let queries = "repeat 1..50
  either 1 a:/[a-z]{1,100}/
  or 2 b:/[a-z]{1,100}/
where sum(len(a)) + sum(len(b)) <= 500";
    let shapes = check(queries, |input| letters(input) <= 500);
    assert!(shapes.iter().all(|shape| letters(shape) == 500));
}

#[test]
fn len_of_a_list_bounds_its_count() {
    let text = "n:1..1e5\na[n]:0..9\nwhere len(a) <= 50";
    check_numbers(text, &[50], |rows| rows[1].len() <= 50);
}

/// Whether each edge has its lower end first, and no vertex is twice in the column `child`.
fn is_forest(rows: &[Vec<i64>], child: usize) -> bool {
    let n = rows[0][0];
    let edges = &rows[1..];
    let is_in_order = |edge: &Vec<i64>| 1 <= edge[0] && edge[0] < edge[1] && edge[1] <= n;
    edges.iter().all(is_in_order) && is_distinct(edges.iter().map(|edge| edge[child]))
}

#[test]
fn a_forest_takes_every_vertex() {
    for (edge, rules, child) in [
        ("u:1..n v:1..n", "u < v and distinct(v)", 1),
        ("u:1..n v:1..n", "u < v and distinct(u)", 0),
        ("u:1..n-1 v:u+1..n w:1..9", "distinct(v)", 1),
        ("u:1..n v:1..n", "u < v and distinct(v) and tree(u, v)", 1),
    ] {
        let text = format!("n:2..150 m:0..999\nrepeat m\n  {edge}\nwhere {rules}");
        check_numbers(&text, &[150, 149], |rows| is_forest(rows, child));
    }
}

#[test]
fn a_forest_may_have_any_labels() {
    let text = "n:2..150 m:0..99\nrepeat m\n  u:1..n v:1..n\nwhere acyclic(u, v) and distinct(v)";
    check_numbers(text, &[150, 99], |rows| {
        let edges = &rows[1..];
        let mut parents = vec![None; rows[0][0] as usize + 1];
        for edge in edges {
            parents[edge[1] as usize] = Some(edge[0] as usize);
        }
        let has_root = |vertex| {
            let mut ancestors = std::iter::successors(Some(vertex), |&at: &usize| parents[at]);
            ancestors.nth(parents.len()).is_none()
        };
        is_distinct(edges.iter().map(|edge| edge[1])) && (1..parents.len()).all(has_root)
    });
}

#[test]
fn a_tree_keeps_a_fixed_edge() {
    let tree =
        |edge, rules| format!("n:3..150\nrepeat n-1\n  {edge}\nwhere tree(u, v) and {rules}");
    let is_tree = |rows: &[Vec<i64>]| {
        rows.len() as i64 == rows[0][0] && depths(rows[0][0], &rows[1..]).is_some()
    };

    let first_edge = tree("u:1..n v:1..n", "u[1] == 1 and v[1] == 3");
    check_numbers(&first_edge, &[150], |rows| {
        is_tree(rows) && rows[1] == [1, 3]
    });
    let ordered = tree("u:1..n v:u+1..n", "u[1] == 1 and v[n-1] == n");
    check_numbers(&ordered, &[150], |rows| {
        is_tree(rows) && rows[1][0] == 1 && rows[rows.len() - 1][1] == rows[0][0]
    });
    let rooted = tree("u:1..n v:2..n", "distinct(v) and u[1] == 1 and u[2] == 1");
    check_numbers(&rooted, &[150], |rows| {
        is_tree(rows) && rows[1][0] == 1 && rows[2][0] == 1
    });
}

#[test]
fn a_grid_keeps_a_fixed_row() {
    let zeros = "n:1..15 m:1..15\nrepeat n\n  g[m]:0..1e9\nwhere g[1] == 0";
    check_numbers(zeros, &[15, 15], |rows| rows[1].iter().all(|&x| x == 0));

    let given = "n:3..15 m:1..15
a[m]:0..2
repeat n
  g[m]:0..3
where g[1] == a and g[n] == 1 and count(g, 3) == 1";
    check_numbers(given, &[15, 15], |rows| {
        let threes = rows[2..].iter().flatten().filter(|&&x| x == 3);
        rows[2] == rows[1] && rows[rows.len() - 1].iter().all(|&x| x == 1) && threes.count() == 1
    });
}

#[test]
fn a_count_or_a_sum_may_change_the_cells_that_a_rule_only_limits() {
    let grid = |range, rule| {
        format!("n:2..15 m:2..15\nrepeat n\n  g[m]:{range}\nwhere {rule} and count(g, 3) == 1")
    };
    let has_one_three =
        |rows: &[Vec<i64>]| rows[1..].iter().flatten().filter(|&&x| x == 3).count() == 1;
    check_numbers(&grid("0..3", "g[n] != 0"), &[15, 15], |rows| {
        has_one_three(rows) && !rows[rows.len() - 1].contains(&0)
    });
    check_numbers(&grid("0..1e9", "g[n] <= 3"), &[15, 15], |rows| {
        has_one_three(rows) && rows[rows.len() - 1].iter().all(|&x| x <= 3)
    });
    let summed = "n:2..15 m:2..15\nrepeat n\n  g[m]:0..1e9\nwhere g[n] != 0 and sum(g) <= 100";
    check_numbers(summed, &[15, 15], |rows| {
        rows[1..].concat().iter().sum::<i64>() <= 100 && !rows[rows.len() - 1].contains(&0)
    });
}

#[test]
fn pairs_from_two_lists_are_distinct() {
    let text = "n:1..100\nx[n]:1..10\ny[n]:1..10\nwhere distinct(x, y)";
    check_numbers(text, &[100], |rows| {
        is_distinct(rows[1].iter().zip(&rows[2]))
    });
}

#[test]
fn single_numbers_are_distinct_even_where_they_take_every_value() {
    let five = "a:1..5 b:1..5 c:1..5 d:1..5 e:1..5\nwhere distinct(a, b, c, d, e)";
    check(five, |input| is_distinct(&rows(input)[0]));

    let queries = "n:1..99 q:1..99\nrepeat q\n  a:1..n b:1..n c:1..n\n  where distinct(a, b, c)";
    check_numbers(queries, &[99, 99], |rows| rows[1..].iter().all(is_distinct));
}

const ADD_AND_REMOVE: &str = "q:1..150\nrepeat q\n  either 1 x:1..1e9\n  or 2 y:in(x)";

/// Whether each query of kind 2 has a number that one of kind 1 had before.
fn removes_what_was_added(queries: &[Vec<i64>]) -> bool {
    let mut added = HashSet::new();
    for query in queries {
        if query[0] == 1 {
            added.insert(query[1]);
        } else if !added.contains(&query[1]) {
            return false;
        }
    }
    true
}

#[test]
fn a_number_is_removed_only_after_it_was_added() {
    check_numbers(ADD_AND_REMOVE, &[150], |rows| {
        removes_what_was_added(&rows[1..])
    });

    let once = format!("{ADD_AND_REMOVE}\nwhere distinct(x) and distinct(y)");
    check_numbers(&once, &[150], |rows| {
        removes_what_was_added(&rows[1..]) && is_distinct(&rows[1..])
    });
    let removals = |input: String| input.matches("\n2 ").count();
    assert!(largest(&parsed(&once)).map(removals).max() >= Some(70));
}

#[test]
fn few_inputs_with_removals_are_all_listed() {
    let description =
        parsed("repeat 2\n  either \"+\" x:/[ab]/\n  or \"-\" in(x)\nwhere distinct(x)");
    let expected = ["+ a\n+ b\n", "+ a\n- a\n", "+ b\n+ a\n", "+ b\n- b\n"];
    assert_eq!(
        description.every_input(9).unwrap(),
        expected.map(str::as_bytes)
    );
}

#[test]
fn a_failure_at_a_removal_shrinks_to_two_queries() {
    let input = "5\n1 70\n1 9\n1 800\n2 9\n2 70\n";
    let has_removal = |input: &str| input.contains("\n2 ");
    let shrunk = shrink(&parsed(ADD_AND_REMOVE), input, has_removal);
    assert_eq!(shrunk.least, "2\n1 1\n2 1\n");
}

fn gcd(a: i64, b: i64) -> i64 {
    if b == 0 { a.abs() } else { gcd(b, a % b) }
}

/// Checks a rule on each of many pairs of large numbers.
fn check_pairs(rule: &str, is_legal: impl Fn(i64, i64) -> bool) {
    let text = format!("n:1..40\nrepeat n\n  a:-1e9..1e9 b:-1e9..1e9\n  where {rule}");
    check_numbers(&text, &[40], |rows| {
        rows[1..].iter().all(|pair| is_legal(pair[0], pair[1]))
    });
}

#[test]
fn rules_with_abs_and_gcd_are_met() {
    check_pairs("gcd(a, b) == 1", |a, b| gcd(a, b) == 1);
    check_pairs("1 <= abs(a - b) <= 5", |a, b| {
        (1..=5).contains(&a.abs_diff(b))
    });
    check_pairs("abs(a) + abs(b) <= 1e9", |a, b| {
        a.abs() + b.abs() <= 1_000_000_000
    });
    check_numbers("n:2..99\na[n]:1..1e9\nwhere gcd(a) == 1", &[99], |rows| {
        rows[1].iter().copied().fold(0, gcd) == 1
    });
}
