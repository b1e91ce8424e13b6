//! About half of the inputs meet a `sometimes` rule, at every size that can.

use crate::{generate, parsed, rows};

/// How many of 100 inputs of this size pass `test`.
fn percent(text: &str, size: usize, test: impl Fn(&[Vec<i64>]) -> bool) -> usize {
    let description = parsed(text);
    let inputs = (1..=100).map(|seed| generate(&description, seed, size));
    inputs.filter(|input| test(&rows(input))).count()
}

fn has_zero_sum(rows: &[Vec<i64>]) -> bool {
    rows[1].iter().sum::<i64>() == 0
}

#[test]
fn half_of_the_inputs_meet_it_at_every_size() {
    let text = "n:2..100\na[n]:-1e9..1e9\nsometimes sum(a) == 777";
    for size in [5, 20, 50, 80, 100] {
        let met = percent(text, size, |rows| rows[1].iter().sum::<i64>() == 777);
        assert!((35..=65).contains(&met), "{met} at size {size}");
    }
}

#[test]
fn it_is_built_at_full_size_and_each_shape_comes_with_it_and_without() {
    let description = parsed("n:1..2e4\na[n]:-1e9..1e9\nsometimes sum(a) == 0");
    let random = 2;
    let with = rows(&generate(&description, random, 100));
    assert!(with[0] == [20_000] && has_zero_sum(&with));
    assert!(with[1].iter().any(|&item| item > 900_000_000));
    let next_round = random + description.shapes().len() as u64;
    assert!(!has_zero_sum(&rows(&generate(
        &description,
        next_round,
        100
    ))));
}

#[test]
fn within_a_repeat_it_holds_for_every_turn() {
    let text = "t:3..3\nrepeat t\n  a:1..1e9 b:1..1e9\n  sometimes a == b";
    let met = percent(text, 80, |rows| {
        rows[1..].iter().all(|row| row[0] == row[1])
    });
    assert!((35..=65).contains(&met), "{met}");
}

#[test]
fn rules_that_contradict_each_other_take_turns() {
    let text = "a[5]:-1e9..1e9\nsometimes a[1] == 77\nsometimes a[1] == 88";
    for wanted in [77, 88] {
        let met = percent(text, 20, |rows| rows[0][0] == wanted);
        assert!((25..=50).contains(&met), "{met} with {wanted}");
    }
}

#[test]
fn where_it_cannot_be_met_the_input_is_as_without_it() {
    let list = "n:1..1000\na[n]:1..9";
    let without = parsed(list);
    for (rule, size) in [("sum(a) == 0", 10), ("n >= 1000", 10), ("n == 1", 100)] {
        let with = parsed(&format!("{list}\nsometimes {rule}"));
        for seed in 1..=3 {
            let input = generate(&with, seed, size);
            assert_eq!(input, generate(&without, seed, size), "{rule}");
        }
    }
}
