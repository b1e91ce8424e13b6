use super::shrink;
use crate::problem::settings::Style;
use crate::support::json::{self, Value};
use crate::support::random::Random;

/// `fails` gives None for an illegal input.
fn smallest(input: &str, style: Style, fails: impl Fn(&str) -> Option<bool>) -> String {
    assert_eq!(fails(input), Some(true));
    let mut best = input.to_owned();
    let mut test = |text: &str| {
        let failed = fails(text) == Some(true);
        if failed {
            best = text.to_owned();
        }
        Ok::<_, ()>(failed)
    };
    shrink(input, style, &mut test).unwrap();
    best
}

fn numbers(text: &str) -> Option<Vec<Vec<i64>>> {
    text.lines()
        .map(|line| line.split(' ').map(|n| n.parse().ok()).collect())
        .collect()
}

/// The lines, if their widths are those that `widths` makes of the first.
fn shaped(text: &str, widths: impl Fn(&[i64]) -> Option<Vec<(i64, i64)>>) -> Option<Vec<Vec<i64>>> {
    let lines = numbers(text)?;
    let blocks = widths(lines.first()?)?;
    let widths = blocks
        .iter()
        .flat_map(|&(rows, width)| (0..rows).map(move |_| width));
    lines[1..]
        .iter()
        .map(|line| line.len() as i64)
        .eq(widths)
        .then(|| lines[1..].to_vec())
}

fn has_large(lines: Vec<Vec<i64>>) -> bool {
    lines.concat().iter().any(|&n| n >= 77)
}

#[test]
fn mends_the_counts_of_usual_layouts() {
    type Widths = fn(&[i64]) -> Option<Vec<(i64, i64)>>;
    let layouts: [(&str, Widths, &str); 6] = [
        ("4\n5 1 900 3\n", |h| Some(vec![(1, h[0])]), "1\n77\n"),
        (
            "2 3\n1 2 3\n4 99 6\n",
            |h| Some(vec![(h[0], *h.get(1)?)]),
            "1 1\n77\n",
        ),
        (
            "3\n1 2 3\n4 99 6\n7 8 9\n",
            |h| Some(vec![(h[0], h[0])]),
            "1\n77\n",
        ),
        (
            "3\n1 2 3\n4 99 6\n",
            |h| Some(vec![(2, h[0])]),
            "1\n0\n77\n",
        ),
        (
            "3 2\n1 2 3\n4 5\n6 99\n",
            |h| Some(vec![(1, h[0]), (*h.get(1)?, 2)]),
            "1 1\n0\n0 77\n",
        ),
        (
            "4\n1 2\n1 99\n3 4\n",
            |h| Some(vec![(h[0] - 1, 2)]),
            "2\n0 77\n",
        ),
    ];
    for (input, widths, expected) in layouts {
        assert_eq!(
            smallest(input, Style::Stdin, |text| shaped(text, widths)
                .map(has_large)),
            expected
        );
    }
}

#[test]
fn drops_whole_tests_of_a_multi_test_input() {
    let fails = |text: &str| {
        let lines = numbers(text)?;
        let (count, tests) = lines.split_first()?;
        let legal = |test: &[Vec<i64>]| test.len() == 2 && test[0] == [test[1].len() as i64];
        let legal = *count == [tests.len() as i64 / 2] && tests.chunks(2).all(legal);
        legal.then(|| has_large(tests.to_vec()))
    };
    assert_eq!(
        smallest("3\n2\n1 2\n3\n4 99 6\n1\n7\n", Style::Stdin, fails),
        "1\n1\n77\n"
    );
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
            let legal = header == format!("{} {width}", grid.lines().count());
            (legal && grid.lines().all(|row| row.len() == width)).then(|| grid.contains(mark))
        };
        assert_eq!(smallest(input, Style::Stdin, fails), expected);
    }
}

#[test]
fn keeps_one_argument_a_line() {
    let fails = |text: &str| {
        let [n, rows, Value::Text(word), x] = &json::parse_sequence(text).ok()?[..] else {
            return None;
        };
        let legal = n.as_int()? == rows.items().len() as i64
            && rows.items().iter().all(|row| row.items().len() == 2);
        legal.then(|| {
            rows.to_string().contains('-') && word.contains('과') && x.to_string().starts_with('2')
        })
    };
    let input = "3\t[[1, 2], [-40, 5], [6, 7]], '사과나무' 2.71828";
    assert_eq!(
        smallest(input, Style::Function, fails),
        "1\n[[-1, 0]]\n\"과\"\n2.0\n"
    );
}

#[test]
fn ends_on_any_input_whatever_the_test_says() {
    let mut random = Random(3);
    for _ in 0..300 {
        let seed = random.pick(&[
            "2 2\n1 2\n3 4\n2\n가b\nab\n",
            "3\n1\n-9223372036854775808\n\n2 1 1\n",
            "2 [[1, 2], ['a']] 0.5",
        ]);
        let (input, style) = (
            random.mutate(seed),
            random.pick(&[Style::Stdin, Style::Function]),
        );
        let mut last = usize::MAX;
        let mut test = |text: &str| {
            assert!(text.len() <= last, "{input:?}");
            let accepted = random.below(4) == 0;
            last = if accepted { text.len() } else { last };
            Ok::<_, ()>(accepted)
        };
        shrink(&input, style, &mut test).unwrap();
    }
}
