//! Failing inputs shrink to the least one, through legal inputs only.

use judge::spec::Spec;

use crate::{FORKLIFT, depths, descriptions, forklift, generate, rising, rows, spec};

const TREE: &str = "n:1..2000\nrepeat n-1\n  u:1..n v:1..n\nwhere tree(u, v)";

/// The last input that failed, and how many were tried.
fn shrink(spec: &Spec, input: &str, fails: impl Fn(&str) -> bool) -> (String, usize) {
    let (mut least, mut calls) = (input.to_owned(), 0);
    let result = spec.shrink(input.as_bytes(), &mut |candidate| {
        spec.read(candidate)?;
        let candidate = str::from_utf8(candidate).unwrap();
        calls += 1;
        Ok::<_, judge::spec::Misfit>(
            fails(candidate)
                .then(|| least = candidate.to_owned())
                .is_some(),
        )
    });
    result.unwrap();
    (least, calls)
}

/// The least inputs that 25 different failing ones come to.
fn leasts(text: &str, fails: impl Fn(&str) -> bool) -> Vec<String> {
    let spec = spec(text);
    let inputs = (1..2000).map(|seed| generate(&spec, seed, 20 + seed as usize % 30));
    let failing = inputs.filter(|input| fails(input)).take(25);
    let mut leasts: Vec<String> = failing
        .map(|input| shrink(&spec, &input, &fails).0)
        .collect();
    assert_eq!(leasts.len(), 25);
    leasts.sort();
    leasts.dedup();
    leasts
}

fn all_start_with(leasts: Vec<String>, start: &str) {
    assert!(
        leasts.iter().all(|least| least.starts_with(start)),
        "{leasts:?}"
    );
}

fn has_fork(input: &str) -> bool {
    let mut ends = rows(input)[1..].concat();
    ends.sort();
    ends.windows(3).any(|three| three[0] == three[2])
}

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
        [3, 7]
            .iter()
            .all(|w| rows(input)[1..].iter().any(|edge| edge[2] == *w))
    };
    all_start_with(leasts(weighted, has_both), "3\n");
}

#[test]
fn a_tree_of_2000_vertices_within_1500_runs() {
    let spec = spec(TREE);
    for input in crate::largest(&spec) {
        for fails in [has_fork, is_deep]
            .into_iter()
            .filter(|fails| fails(&input))
        {
            let (least, calls) = shrink(&spec, &input, fails);
            assert!(
                least.starts_with("4\n") && calls <= 1500,
                "{calls} runs to {least}"
            );
        }
    }
}

#[test]
fn a_parent_array() {
    let is_deep = |input: &str| {
        let mut depths = vec![0, 0];
        rows(input)[1..]
            .concat()
            .iter()
            .for_each(|&parent| depths.push(depths[parent as usize] + 1));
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
        grid.windows(2).any(|two| {
            two[0]
                .iter()
                .zip(&two[1][1..])
                .any(|pair| pair == (&b'x', &b'x'))
        })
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
    let text = "n:1..99 q:1..99\na[n]:0..1e9\nrepeat q\n  either \"1\" i:1..n x:0..1e9\n  or \"2\" l:1..n r:l..n";
    let misses_an_update = |input: &str| {
        let rows = rows(input);
        let mut now = rows[1].clone();
        rows[2..].iter().any(|query| {
            let (from, to) = (query[1] as usize - 1, query[2] as usize);
            now[from] = if query[0] == 1 { query[2] } else { now[from] };
            query[0] == 2 && now[from..to] != rows[1][from..to]
        })
    };
    let expected = ["1 2\n0\n1 1 1\n2 1 1\n", "1 2\n1\n1 1 0\n2 1 1\n"];
    let leasts = leasts(text, misses_an_update);
    assert!(
        leasts.iter().all(|least| expected.contains(&&least[..])),
        "{leasts:?}"
    );
}

#[test]
fn graphs_in_several_tests() {
    let has_cycle = |input: &str| {
        rows(input)
            .iter()
            .any(|row| row.len() == 2 && row[1] >= row[0])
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
        shrink(&spec("n:1..1e18"), "987654321987654321\n", is_over).0,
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
    let spec = spec("n:1..1e6 q:1..9\nrepeat q\n  1..n 0..1e9");
    let (least, _) = shrink(&spec, "900000 2\n7 55\n1 66\n", |input| {
        rows(input)[0][0] > 800_000
    });
    assert_eq!(least, "800001 1\n1 0\n");
}

#[test]
fn the_chain_reaction_needs_three_by_three_and_one_request() {
    let spec = spec(FORKLIFT);
    let fails = |input: &str| forklift(input, "chain reaction") != forklift(input, "");
    for input in rising(&spec, 400, 45).filter(|input| fails(input)).take(40) {
        let least = shrink(&spec, &input, fails).0;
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
        let spec = spec(text);
        let smallest = (1..=3)
            .map(|seed| generate(&spec, seed, 1).len())
            .max()
            .unwrap();
        for seed in 1..=3 {
            let input = generate(&spec, seed, 20);
            shrink(&spec, &input, |candidate| {
                candidate.bytes().map(usize::from).sum::<usize>() % 3 == 0
            });
            let least = shrink(&spec, &input, |_| true).0;
            assert!(least.len() <= smallest + 8, "{least}of {text}");
        }
    }
}

#[test]
fn it_stops_at_an_error_and_leaves_a_misfit_alone() {
    let (spec, mut calls) = (spec("n:1..9\na[n]:0..9"), 0);
    let mut stop = |_: &[u8]| {
        calls += 1;
        Err("stop")
    };
    assert_eq!(spec.shrink(b"2\n1 2 3\n", &mut stop), Ok(()));
    assert_eq!(spec.shrink(b"3\n1 2 3\n", &mut stop), Err("stop"));
    assert_eq!(calls, 1);
}
