//! The rules of `stress` that need no program to be run.

use std::path::PathBuf;
use std::time::Duration;
use std::{env, fs};

use judge::language::Program;
use judge::problem::helpers::{self, HelperKind};
use judge::problem::{Problem, origin};
use judge::reference::Reference;
use judge::stress::{Arrival, Ask, Curve, Ending, Gate, Pace, Point};
use judge::support::files::{self, Temporary};

#[test]
fn a_repeat_gets_no_number_and_the_largest_get_in_however_few_runs_are_wanted() {
    let gate = Gate::new(Some(3), 2);
    let arrivals = [
        Arrival::Ordinary(Some(7)),
        Arrival::Ordinary(Some(7)),
        Arrival::Ordinary(Some(8)),
        Arrival::Ordinary(Some(9)),
        Arrival::Largest(Some(10)),
        Arrival::Largest(Some(11)),
    ];
    let mut numbers = Vec::new();
    for (draw, arrival) in arrivals.into_iter().enumerate() {
        assert!(!gate.is_closed());
        numbers.push(gate.pass(draw, arrival));
    }
    assert_eq!(numbers, [Some(1), None, Some(2), None, Some(3), Some(4)]);
    assert!(gate.is_closed());
    assert_eq!(gate.ending(), Some(Ending::Enough));
}

#[test]
fn the_gate_closes_when_only_repeats_come() {
    let gate = Gate::new(Some(1000), 0);
    for draw in 0..=100 {
        gate.pass(draw, Arrival::Ordinary(Some(7)));
    }
    assert_eq!(gate.ending(), Some(Ending::OnlyRepeats));
}

/// Runs up to n = 4,000 passed, n = 8,000 did not, and the limit is n = 40,000.
fn curve(bytes: fn(f64) -> f64, cost: fn(f64) -> f64) -> Curve {
    let point = |n| Point {
        n,
        bytes: bytes(n),
        cost: 0.02 + cost(n),
    };
    let points = [1.0, 1e3, 2e3, 4e3].map(point).into();
    let mut curve = Curve::of_times(points, 4e4, bytes(4e4));
    curve.failed_at = Some(8e3);
    curve
}

#[test]
fn a_failure_gets_the_power_and_the_cost_at_the_limit() {
    let describe = |cost| curve(|n| n, cost).describe_failure();
    assert_eq!(describe(|n| n * n / 4e7), "about n²: 40 s at the limit");
    assert_eq!(describe(|n| n / 1e4), "about n: 4.0 s at the limit");
    assert_eq!(
        describe(|_| 0.0),
        "it passes at n = 4000, and not at n = 8000"
    );
}

#[test]
fn a_pass_gets_a_power_only_above_n_log_n_and_above_that_of_its_input() {
    let quadratic = curve(|n| n, |n| n * n / 4e7);
    assert_eq!(quadratic.describe_pass().as_deref(), Some("about n²"));
    let sorting = curve(|n| n, |n| n * n.ln() / 1e5);
    assert_eq!(sorting.describe_pass(), None);
    let reading_a_grid = curve(|n| n * n, |n| n * n / 4e7);
    assert_eq!(reading_a_grid.describe_pass(), None);
}

fn problem_with(home: &Temporary, examples: &[(&str, &str)]) -> Problem {
    fs::create_dir(home.0.join("examples")).unwrap();
    for (name, text) in examples {
        fs::write(home.0.join("examples").join(name), text).unwrap();
    }
    Problem {
        name: "p".to_owned(),
        folder: Some(home.0.clone()),
        cases: PathBuf::new(),
        settings: Default::default(),
    }
}

#[test]
fn further_references_follow_the_plainly_named_one() {
    let home = Temporary::inside(&env::temp_dir()).unwrap();
    let names = [
        "p-reference-a.cpp",
        "p-reference.py",
        "p-reference-notes.txt",
        "p-references.rs",
    ];
    let problem = problem_with(&home, &names.map(|name| (name, "")));
    let found = helpers::list(&problem, HelperKind::Reference);
    let found: Vec<String> = found.iter().map(|path| files::name_of(path)).collect();
    assert_eq!(found, ["p-reference.py", "p-reference-a.cpp"]);
}

#[test]
fn only_what_the_origin_lists_is_imported() {
    let home = Temporary::inside(&env::temp_dir()).unwrap();
    let origin = "From somewhere, folder 7:\n\np-generate-1.cpp  <-  generator_1.cpp\n";
    let examples = [
        ("ORIGIN.txt", origin),
        ("p-generate-1.cpp", ""),
        ("p-generate.rs", ""),
    ];
    let problem = problem_with(&home, &examples);
    fs::write(home.0.join("p-generate-1.cpp"), "").unwrap();

    let is_imported = |name| helpers::is_imported(&problem, &problem.file(name).unwrap());
    assert!(is_imported("examples/p-generate-1.cpp"));
    assert!(!is_imported("examples/p-generate.rs"));
    assert!(!is_imported("p-generate-1.cpp"));
}

#[test]
fn the_record_of_origin_reads_the_same_however_it_was_saved() {
    let examples = Temporary::inside(&env::temp_dir()).unwrap();
    for end in ["\n", "\r\n", "\r"] {
        let record = ["\u{feff}a.cpp  <-  x.cpp", "b.py  <-  y.py", "", "MIT"].join(end);
        fs::write(examples.0.join(origin::FILE), record).unwrap();
        assert_eq!(origin::files_in(&examples.0), ["a.cpp", "b.py"]);
    }
}

const SOLUTION: Duration = Duration::from_millis(20);
const AT_THE_LIMITS: Ask = Ask::Large {
    is_near_the_limits: true,
};

fn pace_of(names: &[&str]) -> Pace {
    let reference = |name: &&str| Reference::new(name.as_ref(), Program::default());
    Pace::of(&Vec::from_iter(names.iter().map(reference)))
}

#[test]
fn a_reference_that_has_fallen_behind_on_small_inputs_still_gets_shorter_ones() {
    let pace = pace_of(&["brute.py"]);
    let is_asked = |bytes| pace.time_for(0, Ask::Small, bytes, false).is_some();
    pace.count_answer(0, Ask::Small, 5, Duration::from_millis(5), SOLUTION);
    pace.count_answer(0, Ask::Small, 100, Duration::from_secs(1), SOLUTION);
    assert!(is_asked(1000));
    pace.count_miss(0, Ask::Small, 300, Duration::from_secs(2));
    assert!(!is_asked(100));
    assert!(is_asked(99));
}

#[test]
fn no_reference_is_charged_for_starting() {
    let pace = pace_of(&["brute.py", "a-fast.py"]);
    for reference in [0, 1] {
        for _ in 0..1000 {
            pace.count_answer(
                reference,
                Ask::Small,
                9,
                Duration::from_millis(300),
                SOLUTION,
            );
        }
        assert!(pace.time_for(reference, Ask::Small, 9, true).is_some());
    }
}

#[test]
fn on_large_inputs_a_reference_falls_behind_only_by_running_out_of_time() {
    const THREE_SECONDS: Duration = Duration::from_secs(3);
    let pace = pace_of(&["a.py"]);
    pace.count_miss(0, Ask::Glance, 1000, Duration::from_millis(400));
    assert_eq!(pace.time_for(0, Ask::Glance, 1000, false), None);
    for _ in 0..100 {
        pace.count_answer(0, AT_THE_LIMITS, 1000, THREE_SECONDS, SOLUTION);
    }
    assert!(pace.time_for(0, AT_THE_LIMITS, 2000, false) > Some(THREE_SECONDS));

    pace.count_miss(0, AT_THE_LIMITS, 2000, Duration::from_secs(4));
    assert!(!pace.would_ask_anyone(AT_THE_LIMITS, 2000));
    assert!(pace.would_ask_anyone(Ask::Small, 2000));
}

#[test]
fn the_reference_that_reaches_furthest_is_asked_first_and_alone_on_large_inputs() {
    let pace = pace_of(&["a-reference.cpp", "a-reference-fast.py"]);
    assert_eq!(pace.order(), [1, 0]);
    assert_eq!(pace.time_for(0, AT_THE_LIMITS, 1000, true), None);
    pace.count_miss(1, Ask::Glance, 1000, Duration::from_millis(400));
    assert_eq!(pace.order(), [0, 1]);
}
