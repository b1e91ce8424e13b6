//! Shrinking an input that has no description.

use judge::draft::shrink;
use judge::language::Style;
use judge::support::json::{self, Value};
use judge::support::random::Random;

/// What `input` shrinks to. `fails` gives None for an illegal input.
fn smallest(input: &str, style: Style, fails: impl Fn(&str) -> Option<bool>) -> String {
    smallest_beside(input, &[], style, fails).0
}

/// The same where there are stored cases. It also tells how many candidates were tried.
fn smallest_beside(
    input: &str,
    cases: &[Vec<u8>],
    style: Style,
    fails: impl Fn(&str) -> Option<bool>,
) -> (String, usize) {
    assert_eq!(fails(input), Some(true));
    let mut best = input.to_owned();
    let mut candidates = 0;
    let mut test = |candidate: &[u8]| {
        candidates += 1;
        let text = str::from_utf8(candidate).unwrap();
        let failed = fails(text) == Some(true);
        if failed {
            best = text.to_owned();
        }
        Ok::<bool, ()>(failed)
    };
    shrink(input.as_bytes(), cases, style, &mut test).unwrap();
    (best, candidates)
}

fn numbers(text: &str) -> Option<Vec<Vec<i64>>> {
    let line = |line: &str| line.split(' ').map(|number| number.parse().ok()).collect();
    text.lines().map(line).collect()
}

/// The planted bug shows on a number of 77 or more.
fn has_large(lines: &[Vec<i64>]) -> bool {
    lines.concat().iter().any(|&number| number >= 77)
}

/// Gives, from the first line's n and m, the rows and the width of each block below it.
type Layout = fn(i64, i64) -> Vec<(i64, i64)>;

fn shrunk_in_layout(input: &str, layout: Layout) -> String {
    let header_width = input.lines().next().unwrap().split(' ').count();
    smallest(input, Style::Stdin, |text| {
        let lines = numbers(text)?;
        let (header, body) = lines.split_first()?;
        let mut widths = Vec::new();
        for (rows, width) in layout(header[0], header[header.len() - 1]) {
            widths.extend(vec![width; rows.max(0) as usize]);
        }
        let found: Vec<i64> = body.iter().map(|line| line.len() as i64).collect();
        if header.len() != header_width || found != widths {
            return None;
        }
        Some(has_large(body))
    })
}

#[test]
fn mends_the_counts_of_usual_layouts() {
    let list = shrunk_in_layout("4\n5 1 900 3\n", |n, _| vec![(1, n)]);
    assert_eq!(list, "1\n77\n");
    let grid = shrunk_in_layout("2 3\n1 2 3\n4 99 6\n", |n, m| vec![(n, m)]);
    assert_eq!(grid, "1 1\n77\n");
    let square = shrunk_in_layout("3\n1 2 3\n4 99 6\n7 8 9\n", |n, _| vec![(n, n)]);
    assert_eq!(square, "1\n77\n");
    let two_lists = shrunk_in_layout("3\n1 2 3\n4 99 6\n", |n, _| vec![(2, n)]);
    assert_eq!(two_lists, "1\n0\n77\n");
    let queries = shrunk_in_layout("3 2\n1 2 3\n4 5\n6 99\n", |n, m| vec![(1, n), (m, 2)]);
    assert_eq!(queries, "1 1\n0\n0 77\n");
    let tree = shrunk_in_layout("4\n1 2\n1 99\n3 4\n", |n, _| vec![(n - 1, 2)]);
    assert_eq!(tree, "2\n0 77\n");
}

#[test]
fn drops_whole_tests_of_a_multi_test_input() {
    let fails = |text: &str| {
        let lines = numbers(text)?;
        let (count, tests) = lines.split_first()?;
        let is_list = |test: &[Vec<i64>]| test.len() == 2 && test[0] == [test[1].len() as i64];
        if *count != [tests.len() as i64 / 2] || !tests.chunks(2).all(is_list) {
            return None;
        }
        Some(has_large(tests))
    };
    let input = "3\n2\n1 2\n3\n4 99 6\n1\n7\n";
    assert_eq!(smallest(input, Style::Stdin, fails), "1\n1\n77\n");
}

#[test]
fn cuts_a_grid_of_characters() {
    for (input, mark, expected) in [
        ("3 4\nabca\nbbxa\ncabc\n", 'x', "1 1\nx\n"),
        ("2 3\n100\n012\n", '2', "1 1\n2\n"),
    ] {
        let fails = |text: &str| {
            let (header, grid) = text.split_once('\n')?;
            let width = grid.lines().next()?.len();
            let has_right_header = header == format!("{} {width}", grid.lines().count());
            if !has_right_header || grid.lines().any(|row| row.len() != width) {
                return None;
            }
            Some(grid.contains(mark))
        };
        assert_eq!(smallest(input, Style::Stdin, fails), expected);
    }
}

#[test]
fn keeps_one_argument_a_line() {
    let fails = |text: &str| {
        let [n, pairs, Value::Text(word), x] = &json::parse_sequence(text).ok()?[..] else {
            return None;
        };
        let is_counted = n.as_int()? == pairs.items().len() as i64;
        if !is_counted || pairs.items().iter().any(|pair| pair.items().len() != 2) {
            return None;
        }
        let has_negative = pairs.to_string().contains('-');
        Some(has_negative && word.contains('과') && x.to_string().starts_with('2'))
    };
    let input = "3\t[[1, 2], [-40, 5], [6, 7]], '사과나무' 2.71828";
    let expected = "1\n[[-1, 0]]\n\"과\"\n2.00000\n";
    assert_eq!(smallest(input, Style::Function, fails), expected);
}

#[test]
fn lines_without_counts_lose_lines_and_words() {
    let fails = |text: &str| Some(has_large(&numbers(text)?));
    let input = "50 60 41\n33 900 12 18 25\n19\n44 45\n";
    assert_eq!(smallest(input, Style::Stdin, fails), "77\n");
}

#[test]
fn numbers_stay_numbers_however_lax_the_validator_is() {
    let fails = |text: &str| Some(text.split_whitespace().count() >= 4);
    for input in ["5\n-12 -7 30 -4 -9\n", "5\n\n-12 -7 30 -4 -9\n"] {
        let best = smallest(input, Style::Stdin, fails);
        let is_number = |word: &str| word.parse::<i64>().is_ok();
        assert!(best.split_whitespace().all(is_number), "{best:?}");
    }
}

#[test]
fn spaces_and_blank_lines_stay_where_the_validator_wants_them() {
    let fails = |text: &str| Some(text.contains("a  b\n\nt"));
    let input = "one two\nxa  by\nza  b\n\nthree\n";
    assert_eq!(smallest(input, Style::Stdin, fails), "a  b\n\nt\n");
}

#[test]
fn arguments_that_no_description_fits_stay_json() {
    let fails = |text: &str| {
        assert!(json::parse_sequence(text).is_ok(), "{text}");
        Some(text.contains("[[[") && text.contains('7'))
    };
    let input = "[[[1, 2, 3], [4, 7]], [[5]]]\n";
    let best = smallest(input, Style::Function, fails);
    assert!(!best.contains(['1', '2', '3', '4', '5']), "{best}");
}

#[test]
fn a_stored_case_tells_which_number_is_the_count() {
    let fails = |text: &str| {
        let lines = numbers(text)?;
        let ([_, _, _, count], [list]) = (&lines.first()?[..], &lines[1..]) else {
            return None;
        };
        (*count == list.len() as i64).then(|| has_large(&lines[1..]))
    };
    let cases = [b"9 8 7 2\n1 2\n".to_vec()];
    let (best, _) = smallest_beside("4 4 4 4\n5 1 900 3\n", &cases, Style::Stdin, fails);
    assert_eq!(best, "0 0 0 1\n77\n");
}

/// A stress run tries 5,000 candidates at most.
#[test]
fn a_large_tree_of_positive_weights_shrinks_within_few_candidates() {
    let fails = |text: &str| {
        let lines = numbers(text)?;
        let ([n], edges) = (&lines.first()?[..], &lines[1..]) else {
            return None;
        };
        let mut groups: Vec<i64> = (0..=edges.len() as i64 + 1).collect();
        for edge in edges {
            let &[u @ (1..), v @ (1..), (1..)] = &edge[..] else {
                return None;
            };
            let (old, new) = (*groups.get(u as usize)?, *groups.get(v as usize)?);
            if old == new {
                return None;
            }
            for group in groups.iter_mut().filter(|group| **group == old) {
                *group = new;
            }
        }
        (*n == edges.len() as i64 + 1).then(|| edges.iter().any(|edge| edge[2] >= 77))
    };
    let mut random = Random(1);
    let mut input = "300\n".to_owned();
    for child in 2..=300 {
        let weight = if child == 123 { 900 } else { 5 };
        input += &format!("{} {child} {weight}\n", 1 + random.below(child - 1));
    }
    let (best, candidates) = smallest_beside(&input, &[], Style::Stdin, fails);
    assert_eq!(best, "2\n1 2 77\n");
    assert!(candidates < 300, "{candidates}");
}

#[test]
fn ends_on_any_input_whatever_the_test_says() {
    const MODELS: [&str; 3] = [
        "2 2\n1 2\n3 4\n2\n가b\nab\n",
        "3\n1\n-9223372036854775808\n\n2 1 1\n",
        "2 [[1, 2], ['a']] 0.5",
    ];
    let mut random = Random(3);
    for _ in 0..40 {
        let model = random.pick(&MODELS);
        let input = random.mutate(model);
        let style = random.pick(&[Style::Stdin, Style::Function]);
        let mut shortest = usize::MAX;
        let mut test = |text: &[u8]| {
            assert!(text.len() <= shortest, "{input:?}");
            let is_accepted = random.below(4) == 0;
            if is_accepted {
                shortest = text.len();
            }
            Ok::<bool, ()>(is_accepted)
        };
        shrink(input.as_bytes(), &[], style, &mut test).unwrap();
    }
}
