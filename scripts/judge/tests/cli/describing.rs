//! `judge describe` and `judge generate`

use crate::support::Desk;

#[test]
fn generate_prints_the_same_input_for_the_same_seed() {
    let desk = Desk::new();
    desk.write("s", "n:1..2e5\na[n]:1..1e9\n");
    let generate = |flags| {
        let ran = desk.judge(&format!("generate --spec s {flags}"));
        ran.status(0);
        ran.out
    };
    assert!(generate("--size 1").starts_with("1\n"));
    let middling = generate("--seed 2 --size 50");
    assert_eq!(middling, generate("--seed 2 --size 50"));
    assert_ne!(middling, generate("--seed 3 --size 50"));
    assert!(generate("--size 1 --style function").starts_with("1\n["));
    desk.judge("generate --spec s --size 101")
        .refused("from 1 to 100");
}

#[test]
fn describe_drafts_from_the_samples_and_never_overwrites() {
    const SPEC: &str = "problems/a/input.spec";
    let desk = Desk::workspace();
    desk.problem("a", "", "");
    desk.case("cases/a/1", "3\n5 -2 7\n", "10")
        .case("cases/a/2", "2\n4 4\n", "8");
    let printed = desk.judge("describe --cases cases/a");
    printed.status(0).has("[n]:?..?");

    desk.judge("describe a")
        .status(0)
        .has(&format!("created  {SPEC}"));
    assert_eq!(desk.read(SPEC), printed.out);
    desk.judge("stress a").refused("input.spec, line ");

    desk.write(SPEC, "mine")
        .judge("describe a")
        .refused("exists already");
    assert_eq!(desk.read(SPEC), "mine");
}

#[test]
fn a_functions_draft_has_the_names_of_its_parameters() {
    let desk = Desk::workspace();
    desk.write("table", "prices\tbudget\tresult\n[3, 1]\t4\t1");
    desk.judge("new f --from table").status(0);
    desk.judge("describe f")
        .status(0)
        .has("prices[")
        .has("budget:");
}
