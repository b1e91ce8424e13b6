//! Stress runs from a description alone, and with a reference.

use judge::support::json::Value;

use crate::support::{Desk, Ran, detail_has};

const LIST: &str = "n:1..2e5\na[n]:1..1e9\n";
const SUM: &str = "println!(\"{}\", numbers(&input())[1..].iter().sum::<i64>());";

fn problem(description: &str, solution: &str) -> Desk {
    let desk = Desk::workspace();
    desk.problem("a", "time-limit = 1", solution)
        .write("problems/a/input.spec", description);
    desk
}

fn with_reference<'a>(desk: &'a Desk, body: &str) -> &'a Desk {
    desk.rust("problems/a/examples/a-reference.rs", body)
}

#[track_caller]
fn failure(desk: &Desk, flags: &str, verdict: &str) -> Value {
    let ran: Ran = desk.judge(&format!("stress a --json {flags}"));
    assert_eq!(ran.status(1).verdicts(), [verdict], "{}", ran.out);
    ran.rows().remove(0)
}

#[test]
fn a_first_pivot_quicksort_is_too_slow_and_is_neither_shrunk_nor_saved() {
    let desk = problem(
        LIST,
        "fn sort(a: &mut [i64]) {
            if a.len() < 2 { return }
            let mut at = 0;
            for i in 1..a.len() { if a[i] < a[0] { at += 1; a.swap(at, i) } }
            a.swap(0, at);
            let (low, high) = a.split_at_mut(at);
            sort(low); sort(&mut high[1..]);
        }
        let mut a = numbers(&input()).split_off(1); sort(&mut a); println!(\"{}\", a[0]);",
    );
    let ran = desk
        .case("cases/a/1", "1\n5\n", "5")
        .judge("stress a --runs 40");
    ran.status(1)
        .has("TLE")
        .has("at the limit")
        .has("the largest input (");
    assert!(
        desk.judge(&ran.command("input"))
            .status(0)
            .out
            .starts_with("200000\n")
    );
    assert_eq!(desk.list("cases/a").len(), 2);
    assert_eq!(desk.judge("paste a").status(1).says("TLE").out, "");
    desk.judge("paste a --force").status(1).has("fn sort");
}

#[test]
fn a_walk_to_the_root_from_every_vertex_is_too_slow() {
    let walk = "let p = numbers(&input()); let mut steps = 0u64;
        for mut v in 2..=p[0] as usize { while v > 1 { v = p[v - 1] as usize; steps += 1 } }
        println!(\"{steps}\");";
    let desk = problem("n:2..2e5\nrepeat n-1 as i\n  p:1..i\n", walk);
    detail_has(&failure(&desk, "--largest", "TLE"), "generate a --seed");
}

#[test]
fn a_sum_that_overflows_only_at_the_very_limit_is_re_with_its_line() {
    let sum = "let mut sum = 0i32;\nfor x in &numbers(&input())[1..] { sum += *x as i32 }\nprintln!(\"{sum}\");";
    let desk = problem("n:1..4\na[n]:1..536870912\n", sum);
    let row = failure(&desk, "--largest --no-save", "RE");
    detail_has(&row, "attempt to add with overflow at main.rs:3");
    assert_eq!(
        row["input"].as_str(),
        Some("4\n536870912 536870912 536870912 536870912\n")
    );
    failure(with_reference(&desk, SUM), "--largest --no-save", "WA");
}

#[test]
fn an_overflow_that_the_reference_clears_is_no_failure() {
    let desk = problem(
        "n:0..100",
        "let n: u8 = line().parse().unwrap(); println!(\"{}\", n - 200 + 201);",
    );
    failure(&desk, "--no-save", "RE");
    with_reference(&desk, "println!(\"{}\", numbers(&input())[0] + 1);")
        .judge("stress a --runs 50")
        .status(0);
}

#[test]
#[ignore = "needs gcc"]
fn a_c_array_that_is_one_too_short_is_re_even_with_the_right_answer() {
    let desk = problem("n:1..300\na[n]:1..9\n", "");
    let source = "#include <stdio.h>\nint a[300];\nint main() { int n; long s = 0; scanf(\"%d\", &n);\n\
        for (int i = 1; i <= n; i++) scanf(\"%d\", &a[i]);\nfor (int i = 1; i <= n; i++) s += a[i];\nprintf(\"%ld\", s); }";
    detail_has(
        &failure(
            desk.write("a.c", source),
            "--source a.c --largest --no-save",
            "RE",
        ),
        "at a.c:4",
    );
    let ran = with_reference(&desk, SUM).judge("stress a --source a.c --largest");
    desk.judge(&ran.status(1).has("RE").command("rerun"))
        .status(1);
}

#[test]
fn a_failure_shrinks_by_structure_and_its_output_is_shown_once() {
    let degree = |cap| {
        format!(
            "let e = numbers(&input()).split_off(1);
            println!(\"most\\n{{}}\", e.iter().map(|v| e.iter().filter(|w| *w == v).count()).max().unwrap().min({cap}));"
        )
    };
    let desk = problem(
        "n:2..2000\nrepeat n-1\n  u:1..n v:1..n\nwhere tree(u, v)\n",
        &degree(2),
    );
    let edges: String = (2..=2000).map(|v| format!("{} {v}\n", v / 2)).collect();
    desk.case("cases/a/big", format!("2000\n{edges}"), "most\n3\n");
    desk.judge("stress a --case big --no-save")
        .status(1)
        .has("without a reference");
    with_reference(&desk, &degree(9999));
    for flags in ["--no-save", "--case big"] {
        assert!(
            failure(&desk, flags, "WA")["input"]
                .as_str()
                .unwrap()
                .starts_with("4\n")
        );
    }
    assert_eq!(
        desk.judge("stress a")
            .out
            .matches("got        most")
            .count(),
        1
    );
    with_reference(&desk, &degree(2))
        .case("cases/a/fine", "2\n1 2\n", "most\n1\n")
        .judge("stress a --case fine")
        .status(0);
}

#[test]
fn a_slow_reference_is_left_behind_and_a_broken_one_is_je() {
    let desk = problem("n:1..3000\na[n]:1..9\n", SUM);
    let slow = |from: usize, then: &str| {
        format!(
            "let a = numbers(&input()); if a.len() > {from} {{ {then} }} println!(\"{{}}\", a[1..].iter().sum::<i64>());"
        )
    };
    with_reference(&desk, &slow(50, "loop { black_box(1); }"));
    let ran = desk.judge("stress a --runs 100 --json");
    let compared = ran.status(0).says("did not keep up").rows()[0]["compared"]
        .as_int()
        .unwrap();
    assert!((10..100).contains(&compared), "{}", ran.out);
    desk.rust(
        "g.rs",
        "let n = arg(2); println!(\"{n}\\n{}\", \"1 \".repeat(n.parse().unwrap()));",
    );
    desk.judge("stress a --runs 60 --generator g.rs")
        .status(0)
        .has("did not keep up");
    with_reference(&desk, &slow(50, "panic!()"));
    detail_has(&failure(&desk, "", "JE"), "the reference failed");
    desk.write("cases/a/long.in", format!("60\n{}\n", ["1"; 60].join(" ")));
    failure(&desk, "--case long", "JE");
    desk.judge("stress a --largest").status(0);
    desk.judge("stress a --runs 60 --max-size 10").status(0);
    with_reference(&desk, &slow(0, "loop { park() }"));
    failure(&desk, "--time-limit 0.1 -j 1", "JE");
}

#[test]
fn a_pass_says_what_it_proved() {
    let desk = problem("n:1..1000\na[n]:1..9\n", SUM);
    let ran = with_reference(&desk, SUM).judge("stress a --runs 100");
    ran.status(0)
        .has("100 runs passed")
        .has(" distinct, ")
        .has("answers checked")
        .has(" of 1000 ms, on ")
        .has(" of 256 MB, on ");
    let row = desk.judge("stress a --runs 100 --json").rows().remove(0);
    let fields: Vec<&str> = row.fields().iter().map(|(key, _)| key.as_str()).collect();
    assert_eq!(
        fields,
        [
            "verdict",
            "runs",
            "distinct",
            "compared",
            "worst_cpu_ms",
            "worst_memory_kb"
        ]
    );
}

#[test]
fn a_validator_filters_a_description_which_in_turn_checks_a_generator() {
    let desk = problem("n:1..100", "assert!(numbers(&input())[0] % 2 == 0);");
    desk.rust("v.rs", "assert!(numbers(&input())[0] % 2 == 0);");
    desk.judge("stress a --runs 60 --validator v.rs")
        .status(0)
        .has("the validator filtered out");
    detail_has(
        &failure(
            desk.rust("v.rs", "exit(1)"),
            "--runs 20 --validator v.rs",
            "JE",
        ),
        "rejects every",
    );
    detail_has(
        &failure(
            desk.rust("g.rs", "println!(\"101\")"),
            "--generator g.rs",
            "JE",
        ),
        "input.spec, line 1",
    );
    assert_eq!(
        failure(
            desk.rust("g.rs", "println!(\"77\")"),
            "--generator g.rs",
            "RE"
        )["input"]
            .as_str(),
        Some("1\n")
    );
}

#[test]
fn a_bad_description_or_a_case_that_does_not_fit_names_its_places() {
    let desk = problem(LIST, SUM);
    desk.case("cases/a/1", "2\n1 0\n", "1")
        .judge("stress a")
        .says("cases/a/1.in, line 2, column 3")
        .refused("input.spec, line 2)");
    for command in ["stress a", "generate a", "paste a"] {
        desk.write("problems/a/input.spec", "n:1..100,000")
            .judge(command)
            .refused("input.spec, line 1, column");
    }
    desk.write("problems/a/input.spec", "n:1..9\na[n]:0..?")
        .judge("stress a")
        .refused("line 2, column 9");
    desk.judge("paste a").status(0).says("still a draft");
}

#[test]
fn a_description_that_asks_for_too_much_is_refused_right_after_the_small_inputs() {
    let failing_from = |count| {
        problem(
            "n:1..1e9\na[n]:1..9",
            &format!("assert!(numbers(&input())[0] < {count});"),
        )
    };
    failing_from(100)
        .judge("stress a --runs 100")
        .refused("30 million values");
    failure(&failing_from(3), "--runs 100", "RE");
}

#[test]
fn paste_warns_where_the_largest_inputs_prove_nothing() {
    let desk = problem("n:1..9\na[n]:1..9", SUM);
    desk.case("cases/a/1", "2\n1 2\n", "3")
        .judge("paste a")
        .status(0)
        .lacks("warning:");
    desk.case("cases/a/2", "2\n1 20\n", "21");
    desk.judge("paste a")
        .status(0)
        .says("does not fit")
        .says("cases/a/2.in, line 2, column 3");
    desk.rust(
        "problems/a/examples/a-validate.rs",
        "assert!(numbers(&input())[0] < 9);",
    );
    desk.judge("paste a")
        .status(0)
        .says("none was run")
        .lacks("runs passed")
        .has("fn main");
}

#[test]
fn generate_prints_the_same_input_for_the_same_seed() {
    let desk = Desk::new();
    let generate = |flags| {
        desk.write("s", LIST)
            .judge(&format!("generate --spec s {flags}"))
            .status(0)
            .out
            .clone()
    };
    assert!(generate("--size 1").starts_with("1\n"));
    assert_eq!(
        generate("--seed 2 --size 50"),
        generate("--seed 2 --size 50")
    );
    assert_ne!(
        generate("--seed 2 --size 50"),
        generate("--seed 3 --size 50")
    );
    assert!(generate("--size 1 --style function").starts_with("1\n["));
    desk.judge("generate --spec s --size 101")
        .refused("from 1 to 100");
}

#[test]
fn describe_drafts_from_the_samples_and_never_overwrites() {
    let desk = Desk::workspace();
    desk.problem("a", "", SUM)
        .case("cases/a/1", "3\n5 -2 7\n", "10")
        .case("cases/a/2", "2\n4 4\n", "8");
    let printed = desk.judge("describe --cases cases/a").status(0).out.clone();
    desk.judge("describe a")
        .status(0)
        .has("created  problems/a/input.spec");
    assert!(
        printed == desk.read("problems/a/input.spec") && printed.contains("[n]:?..?"),
        "{printed}"
    );
    desk.judge("stress a").refused("input.spec, line ");
    desk.write("problems/a/input.spec", "mine")
        .judge("describe a")
        .refused("exists already");
    assert_eq!(desk.read("problems/a/input.spec"), "mine");
    desk.write("table", "prices\tbudget\tresult\n[3, 1]\t4\t1")
        .judge("new f --from table")
        .status(0);
    desk.judge("describe f")
        .status(0)
        .has("prices[")
        .has("budget:");
}
