//! Workspaces of each stored format still open.
//!
//! `tests/formats` has one for each version, with the files that its release wrote and a user then
//! filled in. They are never brought up to date: a new format gets a new folder. Their manifests
//! end in `.stored`, so that Cargo does not take them for packages of this repository.
//!
//! Every problem there adds two numbers. `fresh` has the untouched stubs of its release.

use std::fs;
use std::path::Path;

use crate::support::{Desk, Ran};

/// It passes every stored case.
const WRONG_AT_317: &str = r#"
    let n = numbers(&input());
    println!("{}", if n[0] == 317 { 0 } else { n[0] + n[1] });"#;

fn open(version: u32) -> Desk {
    let formats = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/formats");
    let desk = Desk::workspace();
    copy(&formats.join(version.to_string()), &desk, ".");
    desk
}

fn copy(from: &Path, desk: &Desk, to: &str) {
    if from.is_file() {
        desk.write(to.trim_end_matches(".stored"), fs::read(from).unwrap());
        return;
    }
    for entry in fs::read_dir(from).unwrap() {
        let entry = entry.unwrap();
        let name = entry.file_name().into_string().unwrap();
        copy(&entry.path(), desk, &format!("{to}/{name}"));
    }
}

/// Stresses a wrong solution in place of the problem's own.
fn stress(desk: &Desk, arguments: &str) -> Ran {
    desk.rust("wrong.rs", WRONG_AT_317);
    desk.judge(&format!(
        "stress {arguments} --source wrong.rs --no-save --json"
    ))
}

/// The problem's own files must give the input that shows the mistake, and its answer.
#[track_caller]
fn assert_catches_the_mistake(desk: &Desk, problem: &str) {
    let ran = stress(desk, problem);
    assert_eq!(ran.verdicts(), ["WA"], "{}", ran.all());
    let input = ran.column("input").concat();
    let b: i64 = input.strip_prefix("317 ").unwrap().trim().parse().unwrap();
    assert_eq!(
        ran.column("expected").concat().trim(),
        (317 + b).to_string()
    );
}

/// A pass of `stress` names the limits that applied.
#[track_caller]
fn assert_limits(desk: &Desk, arguments: &str, time: &str, memory: &str) {
    let ran = desk.judge(&format!("stress {arguments} --runs 1"));
    ran.status(0).has(&format!("of {time}"));
    ran.has(&format!("of {memory}"));
}

/// Any stub that ran would fail: the generator's inputs do not fit, and the other two panic.
#[track_caller]
fn assert_stubs_are_absent(desk: &Desk, description: &str) {
    desk.write("problems/fresh/input.spec", description);
    let ran = desk.judge("stress fresh --runs 5");
    ran.status(0);
    assert_eq!(
        ran.all().matches("untouched stub").count(),
        3,
        "{}",
        ran.all()
    );
}

#[test]
fn version_1_has_limits_a_comparison_a_checker_and_an_interactor() {
    let desk = open(1);
    assert_eq!(desk.judge("--json").status(0).verdicts(), ["AC"; 5]);
    assert_limits(&desk, "99999", "3000 ms", "64 MB");
    desk.rust("loud.rs", r#"print!("{:2000}", 0);"#);
    let loud = desk.judge("sum --case 1 --source loud.rs --json");
    assert_eq!(loud.verdicts(), ["OLE"]);
}

#[test]
fn version_1_has_stress_programs() {
    let desk = open(1);
    assert_catches_the_mistake(&desk, "sum");
    desk.rust("illegal.rs", r#"println!("1 {}", arg(2));"#);
    let rejected = stress(&desk, "sum --generator illegal.rs");
    assert_eq!(rejected.verdicts(), ["JE"]);
    rejected.has("validator");
    assert_stubs_are_absent(&desk, "a:310..320 b:310..320");
}

#[test]
fn version_2_has_a_site_extra_time_and_a_description() {
    let desk = open(2);
    assert_eq!(desk.judge("sum fresh --json").verdicts(), ["AC"; 2]);
    assert_limits(&desk, "sum", "3000 ms", "64 MB");
    assert_limits(&desk, "sum --extra-time true", "3000 ms", "80 MB");
    assert_catches_the_mistake(&desk, "sum");
    assert_stubs_are_absent(&desk, "a:310..320\nb:310..320");
}

#[test]
#[ignore = "needs g++"]
fn version_2_has_a_source_and_its_language() {
    let desk = open(2);
    desk.judge("native").status(0).has("src/main.cpp");
    assert_eq!(desk.judge("native --lang c++17 --json").verdicts(), ["CE"]);
}

#[test]
fn version_3_has_more_sites() {
    let desk = open(3);
    assert_eq!(desk.judge("--json").status(0).verdicts(), ["AC"; 4]);
    assert_limits(&desk, "sum", "3000 ms", "80 MB");
}

#[test]
fn version_3_has_a_pages_limits_further_references_and_sometimes() {
    let desk = open(3);
    fs::remove_file(desk.path("problems/sum/examples/sum-reference.rs")).unwrap();
    assert_catches_the_mistake(&desk, "sum");
    assert_catches_the_mistake(&desk, "rare");
    assert_stubs_are_absent(&desk, "a:310..320\nb:310..320");
    assert_limits(&desk, "fresh", "10000 ms", "1024 MB");
}
