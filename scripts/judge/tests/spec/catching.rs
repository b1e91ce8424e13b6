//! The inputs find the bugs that samples miss.

use crate::{FORKLIFT, depths, forklift, generate, largest, rising, rows, spec};

const LIST: &str = "n:1..2000\na[n]:-1e9..1e9";

#[test]
fn a_shape_makes_a_first_element_pivot_quadratic() {
    fn comparisons(mut items: Vec<i64>) -> usize {
        let mut count = 0;
        while let Some(&pivot) = items.first() {
            count += items.len();
            let below = items
                .iter()
                .copied()
                .filter(|&item| item < pivot)
                .collect::<Vec<_>>();
            items.retain(|&item| item > pivot);
            count += if below.len() > items.len() {
                comparisons(std::mem::replace(&mut items, below))
            } else {
                comparisons(below)
            };
        }
        count
    }
    for text in [LIST, "n:1..2000\np[n]:1..n\nwhere distinct(p)"] {
        let spec = spec(text);
        assert!(largest(&spec).any(|input| comparisons(rows(&input).remove(1)) > 2000 * 2000 / 2));
    }
}

#[test]
fn a_shape_makes_a_walk_to_the_root_quadratic() {
    let edges = spec("n:2..1000\nrepeat n-1\n  u:1..n v:1..n\nwhere tree(u, v)");
    let steps = |input: String| {
        depths(1000, &rows(&input)[1..])
            .unwrap()
            .iter()
            .sum::<usize>()
    };
    assert_eq!(largest(&edges).map(steps).max(), Some(1000 * 999 / 2));
    for text in [
        "n:2..1000\nrepeat n-1 as i\n  p:1..i",
        "n:2..1000\np[n-1 as i]:1..i",
        "n:2..1000\np[n-1]:1..n\nrepeat n-1 as i\n  where p[i] <= i",
    ] {
        let path: Vec<i64> = (1..1000).collect();
        assert!(
            largest(&spec(text)).any(|input| rows(&input)[1..].concat() == path),
            "{text}"
        );
    }
}

#[test]
fn a_shape_overflows_a_sum_that_only_the_largest_values_overflow() {
    let sum = |input: String| rows(&input)[1].iter().sum::<i64>();
    assert_eq!(
        largest(&spec("n:1..2048\na[n]:0..2^20")).map(sum).max(),
        Some(1 << 31)
    );
    let queries = spec("n:1..2048 q:1..5\na[n]:0..2^20\nrepeat q\n  l:1..n r:l..n");
    assert!(largest(&queries).any(|input| rows(&input)[2] == [1, 2048] && sum(input) == 1 << 31));
}

#[test]
fn a_shape_passes_the_end_of_an_array_that_is_one_too_short() {
    let first = rows(&generate(
        &spec("n:1..999 m:1..500\nrepeat m\n  v:1..n w:0..77"),
        1,
        100,
    ));
    assert_eq!(
        (&first[0], first.len(), &first[500]),
        (&vec![999, 500], 501, &vec![999, 77])
    );
}

#[test]
fn small_inputs_soon_have_the_usual_corners() {
    let lists: Vec<Vec<i64>> = rising(&spec(LIST), 200, 30)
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

    let grids = spec("n:1..50 m:1..50\nrepeat n\n  /[.#]{m}/");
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
        let spec = spec(text);
        assert!(rising(&spec, 300, 30).all(|input| rows(&input).concat().iter().all(|&n| n <= 30)));
        assert!(
            rising(&spec, 300, 99).any(|input| rows(&input).concat().iter().any(|&n| n > 1 << 50))
        );
    }
}

#[test]
fn every_forklift_mistake_is_found_within_1000_runs() {
    let spec = spec(FORKLIFT);
    for mistake in [
        "chain reaction",
        "any hole is outside",
        "holes never open",
        "diagonal gaps",
        "floods only down and right",
        "skips a repeated request",
        "stops at 99 requests",
        "forgets Z",
    ] {
        let run = rising(&spec, 1000, 99)
            .position(|input| forklift(&input, mistake) != forklift(&input, ""));
        assert!(run.is_some(), "{mistake}");
    }
}
