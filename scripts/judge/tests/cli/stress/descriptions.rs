//! Stress runs from a description alone, and with a reference.

use super::{REFERENCE, SUM, VALIDATOR, outcome, problem, text};
use crate::support::detail_has;

const LIST: &str = "n:1..2e5\na[n]:1..1e9\n";

#[test]
#[ignore = "needs a long run"]
fn a_first_pivot_quicksort_is_too_slow_and_is_neither_shrunk_nor_saved() {
    const QUICKSORT: &str = r#"fn sort(a: &mut [i64]) {
            if a.len() < 2 { return }
            let mut at = 0;
            for i in 1..a.len() {
                if a[i] < a[0] { at += 1; a.swap(at, i) }
            }
            a.swap(0, at);
            let (low, high) = a.split_at_mut(at);
            sort(low);
            sort(&mut high[1..]);
        }
        let mut a = numbers(&input()).split_off(1);
        sort(&mut a);
        println!("{}", a[0]);"#;
    let desk = problem(LIST, QUICKSORT);
    desk.case("cases/a/1", "1\n5\n", "5");
    let ran = desk.judge("stress a --runs 40 --time-limit 0.2");
    ran.status(1)
        .has("TLE")
        .has("at the limit")
        .has("the largest input (");
    let printed = desk.judge(&ran.command("input"));
    assert!(printed.status(0).out.starts_with("200000\n"));
    assert_eq!(desk.list("cases/a").len(), 2);

    desk.judge("paste a --time-limit 0.2")
        .status(1)
        .says("TLE")
        .prints("");
    desk.judge("paste a --time-limit 0.2 --force")
        .status(1)
        .has("fn sort");
}

#[test]
fn a_walk_to_the_root_from_every_vertex_is_too_slow() {
    const WALK: &str = r#"let parents = numbers(&input());
        let mut steps = 0u64;
        for mut v in 2..=parents[0] as usize {
            while v > 1 { v = parents[v - 1] as usize; steps += 1 }
        }
        println!("{steps}");"#;
    let desk = problem("n:2..2e5\nrepeat n-1 as i\n  p:1..i\n", WALK);
    let row = outcome(&desk, "--largest --time-limit 0.2", "TLE");
    detail_has(&row, "generate a --seed");
}

#[test]
fn a_sum_that_overflows_only_at_the_very_limit_is_re_with_its_line() {
    const IN_32_BITS: &str = r#"let mut sum = 0i32;
        for x in &numbers(&input())[1..] { sum += *x as i32 }
        println!("{sum}");"#;
    let desk = problem("n:1..4\na[n]:1..536870912\n", IN_32_BITS);
    let row = outcome(&desk, "--largest --no-save", "RE");
    detail_has(&row, "attempt to add with overflow at main.rs:3");
    assert_eq!(
        text(&row, "input"),
        "4\n536870912 536870912 536870912 536870912\n"
    );
    outcome(desk.rust(REFERENCE, SUM), "--largest --no-save", "WA");
}

#[test]
fn an_overflow_that_the_reference_clears_is_no_failure() {
    const WRAPS_AND_COMES_BACK: &str = r#"let n: u8 = line().parse().unwrap();
        println!("{}", n - 200 + 201);"#;
    let desk = problem("n:0..30", WRAPS_AND_COMES_BACK);
    outcome(&desk, "", "RE");
    // The case that was saved has no answer, and must not stand in the way.
    desk.rust(REFERENCE, r#"println!("{}", numbers(&input())[0] + 1);"#);
    outcome(&desk, "--runs 20", "AC");
}

#[test]
#[ignore = "needs gcc"]
fn a_c_array_that_is_one_too_short_is_re_even_with_the_right_answer() {
    const SOURCE: &str = r#"#include <stdio.h>
        int a[300];
        int main() { int n; long s = 0; scanf("%d", &n);
            for (int i = 1; i <= n; i++) scanf("%d", &a[i]);
            for (int i = 1; i <= n; i++) s += a[i];
            printf("%ld", s); }"#;
    let desk = problem("n:1..300\na[n]:1..9\n", "");
    desk.write("a.c", SOURCE);
    let row = outcome(&desk, "--source a.c --largest --no-save", "RE");
    detail_has(&row, "at a.c:4");
    let ran = desk
        .rust(REFERENCE, SUM)
        .judge("stress a --source a.c --largest");
    desk.judge(&ran.status(1).has("RE").command("rerun"))
        .status(1);
}

/// Prints the greatest degree of a tree, but no more than `cap`.
fn greatest_degree(cap: usize) -> String {
    format!(
        r#"let mut degrees = [0; 2001];
        for &vertex in &numbers(&input())[1..] {{ degrees[vertex as usize] += 1 }}
        println!("most\n{{}}", degrees.into_iter().max().unwrap().min({cap}));"#
    )
}

#[test]
fn a_failure_shrinks_by_structure_and_its_output_is_shown_once() {
    let tree = "n:2..2000\nrepeat n-1\n  u:1..n v:1..n\nwhere tree(u, v)\n";
    let desk = problem(tree, &greatest_degree(2));
    let edges: String = (2..=2000).map(|v| format!("{} {v}\n", v / 2)).collect();
    desk.case("cases/a/big", format!("2000\n{edges}"), "most\n3\n");
    desk.judge("stress a --case big --no-save")
        .status(1)
        .has("without a reference");

    desk.rust(REFERENCE, &greatest_degree(9999));
    for flags in ["--no-save --cases none", "--case big"] {
        assert!(text(&outcome(&desk, flags, "WA"), "input").starts_with("4\n"));
    }
    let shown = desk.judge("stress a --cases cases/none --no-save").out;
    assert_eq!(shown.matches("got        most").count(), 1, "{shown}");
    desk.case("cases/a/fine", "2\n1 2\n", "most\n1\n");
    desk.judge("stress a --case fine").status(0);
}

#[test]
fn a_pass_says_what_it_proved() {
    let desk = problem("n:1..1000\na[n]:1..9\n", SUM);
    let ran = desk.rust(REFERENCE, SUM).judge("stress a --runs 40");
    ran.status(0)
        .has("40 runs passed; 40 answers checked, up to the largest size (1 KB)");
    ran.has("40 distinct, ")
        .has(" of 1000 ms, on ")
        .has(" of 256 MB, on ");
    let row = outcome(&desk, "--largest", "AC");
    let fields: Vec<&str> = row.fields().iter().map(|(key, _)| key.as_str()).collect();
    let expected = "verdict runs distinct compared worst_cpu_ms worst_memory_kb filtered";
    assert_eq!(fields.join(" "), expected);
}

#[test]
fn a_validator_filters_a_description_which_in_turn_checks_a_generator() {
    const WANTS_EVEN: &str = "assert!(numbers(&input())[0] % 2 == 0);";
    let desk = problem("n:1..100", WANTS_EVEN);
    desk.rust("v.rs", WANTS_EVEN);
    let filtered = desk.judge("stress a --runs 20 --validator v.rs");
    filtered.status(0).has("the validator filtered out");

    desk.rust("v.rs", "exit(1)");
    detail_has(
        &outcome(&desk, "--runs 20 --validator v.rs", "JE"),
        "rejects every",
    );

    desk.rust(
        "problems/a/src/main.rs",
        "assert!(numbers(&input())[0] < 70);",
    );
    desk.rust("g.rs", r#"println!("101")"#);
    detail_has(
        &outcome(&desk, "--generator g.rs", "JE"),
        "input.spec, line 1",
    );
    desk.rust("g.rs", r#"println!("77")"#);
    assert_eq!(
        text(&outcome(&desk, "--generator g.rs", "RE"), "input"),
        "70\n"
    );
}

#[test]
fn a_bad_description_or_a_case_that_does_not_fit_names_its_places() {
    let desk = problem(LIST, SUM);
    let misfit = desk.case("cases/a/1", "2\n1 0\n", "1").judge("stress a");
    misfit
        .says("1.in, line 2, column 3")
        .refused("input.spec, line 2)");

    desk.write("problems/a/input.spec", "n:1..100,000");
    for command in ["stress a", "generate a", "paste a"] {
        desk.judge(command).refused("input.spec, line 1, column");
    }
    desk.write("problems/a/input.spec", "n:1..9\na[n]:0..?");
    desk.judge("stress a").refused("line 2, column 9");
    desk.judge("paste a").status(0).says("still a draft");
}

#[test]
fn a_description_that_asks_for_too_much_is_refused_after_the_first_small_inputs() {
    let failing_from = |count| {
        let solution = format!("assert!(numbers(&input())[0] < {count});");
        problem("n:1..1e9\na[n]:1..9", &solution)
    };
    failing_from(100)
        .judge("stress a --runs 100")
        .refused("30 million values");
    outcome(&failing_from(2), "--runs 100", "RE");
}

#[test]
fn paste_warns_where_the_largest_inputs_prove_nothing() {
    let desk = problem("n:1..9\na[n]:1..9", SUM);
    desk.case("cases/a/1", "2\n1 2\n", "3");
    desk.judge("paste a").status(0).lacks("warning:");

    let misfit = desk.case("cases/a/2", "2\n1 20\n", "21").judge("paste a");
    misfit
        .status(0)
        .says("does not fit")
        .says("2.in, line 2, column 3");

    let all_rejected = desk.rust(VALIDATOR, "exit(1)").judge("paste a");
    all_rejected.status(0).says("none was run");
    all_rejected.lacks("runs passed").has("fn main");
}
