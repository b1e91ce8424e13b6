//! The inputs find the bugs that samples miss.

use crate::forklift::Mistake;
use crate::{FORKLIFT, depths, generate, largest, parsed, rising, rows};

const LIST: &str = "n:1..2000\na[n]:-1e9..1e9";

/// How many comparisons quicksort makes with the first item as its pivot.
fn comparisons(items: Vec<i64>) -> usize {
    let mut count = 0;
    let mut unsorted = vec![items];
    while let Some(part) = unsorted.pop() {
        let Some(&pivot) = part.first() else {
            continue;
        };
        count += part.len();
        unsorted.push(part.iter().copied().filter(|&x| x < pivot).collect());
        unsorted.push(part.iter().copied().filter(|&x| x > pivot).collect());
    }
    count
}

#[test]
fn a_shape_makes_a_first_element_pivot_quadratic() {
    let is_quadratic = |input: String| comparisons(rows(&input).remove(1)) > 500 * 500 / 2;
    for text in [
        "n:1..500\na[n]:-1e9..1e9",
        "n:1..500\np[n]:1..n\nwhere distinct(p)",
    ] {
        assert!(largest(&parsed(text)).any(is_quadratic), "{text}");
    }
}

#[test]
fn a_shape_makes_a_walk_to_the_root_quadratic() {
    let edges = parsed("n:2..1000\nrepeat n-1\n  u:1..n v:1..n\nwhere tree(u, v)");
    let steps = |input: String| {
        let depths = depths(1000, &rows(&input)[1..]).unwrap();
        depths.iter().sum::<usize>()
    };
    assert_eq!(largest(&edges).map(steps).max(), Some(1000 * 999 / 2));
    for text in [
        "n:2..1000\nrepeat n-1 as i\n  p:1..i",
        "n:2..1000\np[n-1 as i]:1..i",
        "n:2..1000\np[n-1]:1..n\nrepeat n-1 as i\n  where p[i] <= i",
    ] {
        let path: Vec<i64> = (1..1000).collect();
        assert!(
            largest(&parsed(text)).any(|input| rows(&input)[1..].concat() == path),
            "{text}"
        );
    }
}

#[test]
fn a_shape_overflows_a_sum_that_only_the_largest_values_overflow() {
    let sum = |input: String| rows(&input)[1].iter().sum::<i64>();
    assert_eq!(
        largest(&parsed("n:1..2048\na[n]:0..2^20")).map(sum).max(),
        Some(1 << 31)
    );
    let queries = parsed("n:1..2048 q:1..5\na[n]:0..2^20\nrepeat q\n  l:1..n r:l..n");
    assert!(largest(&queries).any(|input| rows(&input)[2] == [1, 2048] && sum(input) == 1 << 31));
}

#[test]
fn a_shape_passes_the_end_of_an_array_that_is_one_too_short() {
    let description = parsed("n:1..999 m:1..500\nrepeat m\n  v:1..n w:0..77");
    let lines = rows(&generate(&description, 1, 100));
    assert_eq!(lines.len(), 501);
    assert_eq!(lines[0], [999, 500]);
    assert_eq!(lines[500], [999, 77]);
}

#[test]
fn small_inputs_soon_have_the_usual_corners() {
    let lists: Vec<Vec<i64>> = rising(&parsed(LIST), 200, 30)
        .map(|input| rows(&input).remove(1))
        .collect();
    let corners: [fn(&[i64]) -> bool; 8] = [
        |a| a.len() == 1,
        |a| a.len() == 2,
        |a| a.len() > 2 && a.iter().all(|&x| x < 0),
        |a| a.len() > 2 && a.iter().all(|&x| x == a[0]),
        |a| a.len() > 3 && a.is_sorted() && a[0] < a[a.len() - 1],
        |a| a.contains(&0) && a.contains(&-1) && a.contains(&1),
        |a| a.contains(&1_000_000_000),
        |a| a.contains(&-1_000_000_000),
    ];
    for (index, corner) in corners.iter().enumerate() {
        assert!(lists.iter().any(|list| corner(list)), "corner {index}");
    }
    assert!(lists.iter().all(|list| list.len() <= 12));

    let grids = parsed("n:1..50 m:1..50\nrepeat n\n  /[.#]{m}/");
    for (common, rare) in [('#', '.'), ('.', '#')] {
        let is_nearly_full =
            |grid: String| grid.matches(common).count() > 12 && grid.matches(rare).count() == 1;
        assert!(rising(&grids, 300, 30).any(is_nearly_full), "{common}");
    }
}

#[test]
fn a_number_that_is_the_whole_problem_starts_small() {
    for text in [
        "n:1..1e18",
        "t:1..100\nrepeat t\n  n:1..1e18",
        "k:1..100\nrepeat k\n  n:1..1e18",
    ] {
        let description = parsed(text);
        let greatest = |input: String| rows(&input).concat().into_iter().max().unwrap();
        assert!(rising(&description, 300, 30).map(greatest).all(|n| n <= 30));
        assert!(
            rising(&description, 300, 99)
                .map(greatest)
                .any(|n| n > 1 << 50)
        );
    }
}

#[test]
fn every_forklift_mistake_is_found_within_1000_runs() {
    let description = parsed(FORKLIFT);
    let mut hidden = Mistake::ALL.to_vec();
    for input in rising(&description, 1000, 99) {
        hidden.retain(|mistake| !mistake.shows_on(&input));
        if hidden.is_empty() {
            break;
        }
    }
    assert_eq!(hidden, []);
}

#[test]
fn the_first_shapes_have_a_large_number_of_each_parity_beside_a_small_one() {
    // The limit of `n` is even in the first, and odd in the second.
    for text in ["n:1..1e8 k:1..1e4", "n:0..99_999_999 k:1..1e4"] {
        let description = parsed(text);
        let inputs: Vec<Vec<i64>> = largest(&description)
            .take(9)
            .map(|it| rows(&it).concat())
            .collect();
        for (parity, k) in [(0, 1), (1, 1), (0, 2), (1, 2)] {
            let is_wanted = |it: &Vec<i64>| it[0] > 99_999_000 && it[0] % 2 == parity && it[1] == k;
            assert!(inputs.iter().any(is_wanted), "{parity} {k} of {text}");
        }
        assert!(inputs.iter().any(|it| it[0] <= 1 && it[1] == 10_000));
    }
}

#[test]
fn at_middling_sizes_numbers_vary_apart_from_each_other() {
    let count = |text: &str, size, is_wanted: fn(&[i64]) -> bool| {
        let description = parsed(text);
        let first_lines = (1..=100).map(|seed| rows(&generate(&description, seed, size)).remove(0));
        first_lines.filter(|line| is_wanted(line)).count()
    };
    let numbers = "n:1..1e8 k:1..1e4";
    assert!(count(numbers, 80, |line| line[0] > 100_000 && line[1] <= 3) >= 10);
    assert!(count(numbers, 80, |line| line[0] <= 3 && line[1] > 100) >= 10);
    let list = "n:1..2e5 k:1..1e9\na[n]:1..9";
    assert!(count(list, 33, |line| line[0] <= 20 && line[1] > 999_999_000) >= 10);
}

#[test]
fn both_ends_of_a_range_come_within_twenty_small_inputs_for_most_seeds() {
    let description = parsed(LIST);
    for end in [-1_000_000_000, 1_000_000_000] {
        let has_end = |seed: u64| rows(&generate(&description, seed, 25))[1].contains(&end);
        let lucky = (0..50).filter(|batch| (20 * batch..20 * batch + 20).any(has_end));
        assert!(lucky.count() >= 45, "{end}");
    }
}

#[test]
fn the_most_telling_shapes_come_first() {
    let tree = "n:2..1000\nrepeat n-1\n  u:1..n v:1..n\nwhere tree(u, v)";
    let tests = "t:1..100\nrepeat t\n  n:1..2000\n  a[n]:0..9\nwhere sum(n) <= 2000";
    for (text, expected) in [
        (LIST, ["largest values", "random", "sorted", "least values"]),
        (tree, ["largest values", "random", "path", "star"]),
        (
            tests,
            ["largest values", "random", "sorted", "many small parts"],
        ),
    ] {
        let shapes = parsed(text).shapes();
        let names: Vec<&str> = shapes.iter().map(|shape| shape.name.as_str()).collect();
        assert_eq!(names[..4], expected);
    }
}
