//! Failing inputs shrink to the least one, through legal inputs only.

use judge::description::{Description, Misfit};

use crate::forklift::Mistake;
use crate::{FORKLIFT, depths, descriptions, generate, largest, parsed, rising, rows};

const TREE: &str = "n:1..2000\nrepeat n-1\n  u:1..n v:1..n\nwhere tree(u, v)";

/// How many failing inputs of a description are shrunk.
const STARTS: usize = 12;

pub struct Shrunk {
    /// The last input that failed.
    pub least: String,
    pub candidates: usize,
}

/// Shrinks an input, and checks that every candidate fits the description.
pub fn shrink(description: &Description, input: &str, fails: impl Fn(&str) -> bool) -> Shrunk {
    let mut shrunk = Shrunk {
        least: input.to_owned(),
        candidates: 0,
    };
    let mut try_candidate = |candidate: &[u8]| -> Result<bool, Misfit> {
        description.read(candidate)?;
        shrunk.candidates += 1;
        let candidate = str::from_utf8(candidate).unwrap();
        if !fails(candidate) {
            return Ok(false);
        }
        shrunk.least = candidate.to_owned();
        Ok(true)
    };
    description
        .shrink(input.as_bytes(), &mut try_candidate)
        .unwrap();
    shrunk
}

/// The different least inputs that many failing ones come to.
fn leasts(text: &str, fails: impl Fn(&str) -> bool) -> Vec<String> {
    let description = parsed(text);
    let inputs = (1..2000).map(|seed| generate(&description, seed, 20 + seed as usize % 30));
    let failing = inputs.filter(|input| fails(input)).take(STARTS);
    let mut leasts: Vec<String> = failing
        .map(|input| shrink(&description, &input, &fails).least)
        .collect();
    assert_eq!(leasts.len(), STARTS);
    leasts.sort();
    leasts.dedup();
    leasts
}

fn all_start_with(leasts: Vec<String>, start: &str) {
    for least in leasts {
        assert!(least.starts_with(start), "{least}");
    }
}

/// Whether a tree has a vertex with three edges.
fn has_fork(input: &str) -> bool {
    let mut ends = rows(input)[1..].concat();
    ends.sort();
    ends.windows(3).any(|three| three[0] == three[2])
}

/// Whether a tree has a vertex that is three edges from the first.
fn is_deep(input: &str) -> bool {
    let rows = rows(input);
    depths(rows[0][0], &rows[1..]).unwrap().contains(&3)
}

#[test]
fn a_tree() {
    all_start_with(leasts(TREE, has_fork), "4\n");
    all_start_with(leasts(TREE, is_deep), "4\n");
    let weighted = "n:1..99\nrepeat n-1\n  u:1..n v:1..n w:1..9\nwhere tree(u, v)";
    let has_both = |input: &str| {
        let weights: Vec<i64> = rows(input)[1..].iter().map(|edge| edge[2]).collect();
        weights.contains(&3) && weights.contains(&7)
    };
    all_start_with(leasts(weighted, has_both), "3\n");
}

#[test]
fn a_tree_of_2000_vertices_within_1500_runs() {
    let description = parsed(TREE);
    for input in largest(&description) {
        for fails in [has_fork, is_deep] {
            if !fails(&input) {
                continue;
            }
            let Shrunk { least, candidates } = shrink(&description, &input, fails);
            assert!(least.starts_with("4\n"), "{least}");
            assert!(candidates <= 1500, "{candidates} runs to {least}");
        }
    }
}

#[test]
fn a_parent_array() {
    let is_deep = |input: &str| {
        let mut depths = vec![0, 0];
        for parent in rows(input)[1..].concat() {
            depths.push(depths[parent as usize] + 1);
        }
        depths.contains(&3)
    };
    assert_eq!(
        leasts("n:1..99\nrepeat n-1 as i\n  p:1..i", is_deep),
        ["4\n1\n2\n3\n"]
    );
    assert_eq!(leasts("n:1..99\np[n-1 as i]:1..i", is_deep), ["4\n1 2 3\n"]);
    let by_rule = "n:1..99\np[n-1]:1..n\nrepeat n-1 as i\n  where p[i] <= i";
    assert_eq!(leasts(by_rule, is_deep), ["4\n1 2 3\n"]);
}

#[test]
fn a_permutation() {
    let text = "n:1..99\np[n]:1..n\nwhere distinct(p)";
    let has_231 = |input: &str| {
        let p = rows(input).remove(1);
        (0..p.len()).any(|c| (0..c).any(|b| (0..b).any(|a| p[c] < p[a] && p[a] < p[b])))
    };
    assert_eq!(leasts(text, has_231), ["3\n2 3 1\n"]);
    let has_long_cycle = |input: &str| {
        let p = rows(input).remove(1);
        (1..).zip(&p).any(|(at, &next)| p[next as usize - 1] != at)
    };
    all_start_with(leasts(text, has_long_cycle), "3\n");
}

#[test]
fn a_grid() {
    let has_diagonal = |input: &str| {
        let grid: Vec<&[u8]> = input.lines().skip(1).map(str::as_bytes).collect();
        let continues = |above: &[u8], below: &[u8]| {
            (1..below.len()).any(|c| above[c - 1] == b'x' && below[c] == b'x')
        };
        grid.windows(2).any(|two| continues(two[0], two[1]))
    };
    assert_eq!(
        leasts("n:1..50 m:1..50\nrepeat n\n  /[.x]{m}/", has_diagonal),
        ["2 2\nx.\n.x\n"]
    );
    let has_descent = |input: &str| rows(input)[1..].iter().any(|row| !row.is_sorted());
    assert_eq!(
        leasts("n:1..50 m:1..50\nrepeat n\n  a[m]:0..1e9", has_descent),
        ["1 2\n1 0\n"]
    );
}

#[test]
fn a_list_of_queries() {
    let text = r#"n:1..99 q:1..99
a[n]:0..1e9
repeat q
  either "1" i:1..n x:0..1e9
  or "2" l:1..n r:l..n"#;
    let expected = ["1 2\n0\n1 1 1\n2 1 1\n", "1 2\n1\n1 1 0\n2 1 1\n"];
    for least in leasts(text, asks_about_a_changed_item) {
        assert!(expected.contains(&least.as_str()), "{least}");
    }
}

fn asks_about_a_changed_item(input: &str) -> bool {
    let rows = rows(input);
    let original = &rows[1];
    let mut current = original.clone();
    for query in &rows[2..] {
        let start = query[1] as usize - 1;
        if query[0] == 1 {
            current[start] = query[2];
            continue;
        }
        let asked = start..query[2] as usize;
        if current[asked.clone()] != original[asked] {
            return true;
        }
    }
    false
}

#[test]
fn graphs_in_several_tests() {
    let has_cycle = |input: &str| {
        let counts_too_many_edges = |row: &Vec<i64>| matches!(row[..], [n, m] if m >= n);
        rows(input).iter().any(counts_too_many_edges)
    };
    for rules in ["simple(u, v) and connected(u, v)", "simple(u, v)"] {
        let text = format!(
            "t:1..9\nrepeat t\n  n:1..50 m:0..99\n  repeat m\n    u:1..n v:1..n w:1..9\n  where {rules}"
        );
        all_start_with(leasts(&text, has_cycle), "1\n3 3\n");
    }
}

#[test]
fn numbers_and_texts() {
    assert_eq!(
        leasts("n:1..1e18", |input| rows(input)[0][0] >= 13),
        ["13\n"]
    );
    let is_over = |input: &str| rows(input)[0][0] > 1 << 31;
    assert_eq!(
        shrink(&parsed("n:1..1e18"), "987654321987654321\n", is_over).least,
        "2147483649\n"
    );
    let has_tie = |input: &str| {
        rows(input)[1]
            .windows(2)
            .any(|two| two[0] == two[1] && two[0] > 4)
    };
    assert_eq!(leasts("n:1..99\na[n]:-1e9..1e9", has_tie), ["2\n5 5\n"]);
    let falls = |input: &str| !input.trim().as_bytes().is_sorted();
    assert_eq!(leasts("/[a-z]{1,99}/", falls), ["ba\n"]);
}

#[test]
fn a_size_that_must_stay_large_does_not_hold_up_the_rest() {
    let description = parsed("n:1..1e6 q:1..9\nrepeat q\n  1..n 0..1e9");
    let is_large = |input: &str| rows(input)[0][0] > 800_000;
    let shrunk = shrink(&description, "900000 2\n7 55\n1 66\n", is_large);
    assert_eq!(shrunk.least, "800001 1\n1 0\n");
}

#[test]
fn the_chain_reaction_needs_three_by_three_and_one_request() {
    let description = parsed(FORKLIFT);
    let fails = |input: &str| Mistake::ChainReaction.shows_on(input);
    for input in rising(&description, 400, 45)
        .filter(|input| fails(input))
        .take(15)
    {
        let least = shrink(&description, &input, fails).least;
        assert_eq!(
            least.replace(char::is_alphabetic, "A"),
            "[\"AAA\", \"AAA\", \"AAA\"]\n[\"A\"]\n",
            "{least}from {input}"
        );
    }
}

#[test]
fn every_candidate_is_legal_and_every_description_shrinks() {
    for text in descriptions() {
        let description = parsed(text);
        let smallest_lengths = (1..=3).map(|seed| generate(&description, seed, 1).len());
        let smallest = smallest_lengths.max().unwrap();
        for seed in 1..=3 {
            let input = generate(&description, seed, 20);
            shrink(&description, &input, fails_at_random);
            let least = shrink(&description, &input, |_| true).least;
            assert!(least.len() <= smallest + 8, "{least}of {text}");
        }
    }
}

/// A failure with no pattern leads the shrinker through all kinds of edit.
pub fn fails_at_random(input: &str) -> bool {
    input.bytes().map(usize::from).sum::<usize>() % 3 == 0
}

#[test]
fn it_stops_at_an_error_and_leaves_a_misfit_alone() {
    let description = parsed("n:1..9\na[n]:0..9");
    let mut calls = 0;
    let mut stop = |_: &[u8]| {
        calls += 1;
        Err("stop")
    };
    assert_eq!(description.shrink(b"2\n1 2 3\n", &mut stop), Ok(()));
    assert_eq!(description.shrink(b"3\n1 2 3\n", &mut stop), Err("stop"));
    assert_eq!(calls, 1);
}
