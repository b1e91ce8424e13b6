//! Made-up folders in the form of testcase.ac, whose programs are not all to be trusted.
//!
//! The problem is to print the larger of two numbers. Its sample is `1 2`.

use std::fs;

use crate::support::{Desk, Ran};

const RIGHT: &str = r#"println!("{}", numbers(&input()).iter().max().unwrap());"#;
/// This passes the sample, and is wrong where the first number is the larger.
const SECOND_NUMBER: &str = r#"println!("{}", numbers(&input())[1]);"#;
const FIRST_NUMBER: &str = r#"println!("{}", numbers(&input())[0]);"#;
const NEEDS_A_LIBRARY: &str = "boost::multiprecision();";

const RISING: &str = "additional_1";
const FALLING: &str = "additional_2";

/// Writes a package with these programs, and with two inputs that have no answer.
fn package(programs: &[(&str, &str)]) -> Desk {
    let desk = Desk::workspace();
    desk.write("t/7/metadata.yaml", "timeLimitMs: 1000\n");
    desk.case("t/7/sample_1", "1 2\n", "2\n");
    desk.write(&format!("t/7/{RISING}.in"), "3 4\n");
    desk.write(&format!("t/7/{FALLING}.in"), "6 5\n");
    for (name, body) in programs {
        desk.rust(&format!("t/7/{name}.rs"), body);
    }
    desk
}

fn import(desk: &Desk) -> Ran {
    let ran = desk.judge("new 7 --from t/7");
    ran.status(0);
    ran
}

fn answer(desk: &Desk, case: &str) -> Option<String> {
    fs::read_to_string(desk.path(&format!("cases/p7/{case}.out"))).ok()
}

fn references(desk: &Desk) -> Vec<String> {
    let mut names = desk.list("problems/p7/examples");
    names.retain(|name| name.contains("reference"));
    names
}

#[test]
fn all_accepted_solutions_are_taken_and_answer_only_where_they_agree() {
    let desk = package(&[("correct_a", SECOND_NUMBER), ("correct_b", RIGHT)]);
    import(&desk).has("additional_2 has no answer: correct_a.rs and correct_b.rs disagree");
    assert_eq!(references(&desk), ["p7-reference-b.rs", "p7-reference.rs"]);
    assert_eq!(answer(&desk, RISING).unwrap(), "4\n");
    assert_eq!(answer(&desk, FALLING), None);
}

#[test]
fn one_that_fails_a_case_or_does_not_build_is_left_out() {
    let crashes_at_the_end = format!("{SECOND_NUMBER} assert!(false);");
    let desk = package(&[
        ("correct_a", NEEDS_A_LIBRARY),
        ("correct_b", FIRST_NUMBER),
        ("correct_c", &crashes_at_the_end),
        ("correct_d", RIGHT),
    ]);
    import(&desk)
        .has("correct_a.rs was left out: it does not build here (error")
        .has("correct_b.rs was left out: it gives a wrong answer to sample_1")
        .has("correct_c.rs was left out: it crashes on sample_1");
    assert_eq!(references(&desk), ["p7-reference-d.rs"]);
    assert_eq!(answer(&desk, FALLING).unwrap(), "6\n");
    let origin = desk.read("problems/p7/examples/ORIGIN.txt");
    assert!(origin.contains("correct_d.rs") && !origin.contains("correct_b.rs"));
}

#[test]
fn the_only_solution_stays_though_it_fails_but_answers_nothing() {
    let desk = package(&[("correct", FIRST_NUMBER)]);
    import(&desk).has("gives a wrong answer to sample_1; either it or that case is wrong");
    assert_eq!(references(&desk), ["p7-reference.rs"]);
    assert_eq!(answer(&desk, FALLING), None);
}

#[test]
fn no_answer_is_taken_from_a_solution_with_other_spacing() {
    let indented = RIGHT.replace("{}", " {}");
    let desk = package(&[("correct_a", &indented)]);
    import(&desk).has("spaced unlike the stored answers");
    assert_eq!(answer(&desk, FALLING), None);

    desk.rust("t/7/correct_b.rs", RIGHT);
    desk.judge("add 7 t/7").status(0);
    assert_eq!(answer(&desk, FALLING).unwrap(), "6\n");
}

#[test]
fn where_several_answers_are_right_a_difference_is_no_fault() {
    let desk = package(&[("correct_a", FIRST_NUMBER), ("correct_b", RIGHT)]);
    desk.write(
        "t/7/metadata.yaml",
        "title: 큰 수\ntimeLimitMs: 1000\nisSpecialJudge: true\n",
    );
    import(&desk).lacks("left out");
    let manifest = desk.read("problems/p7/Cargo.toml");
    assert!(manifest.contains("title = \"큰 수\""), "{manifest}");
    assert!(manifest.contains("special-judge = true"), "{manifest}");
    assert_eq!(answer(&desk, RISING), None);
    assert_eq!(answer(&desk, FALLING).unwrap(), "6\n");
}

#[test]
fn a_problem_without_input_gets_its_one_case() {
    let desk = Desk::workspace();
    desk.write("t/7/metadata.yaml", "timeLimitMs: 1\noutputOnly: true\n");
    desk.rust("t/7/correct.rs", r#"println!("3");"#);
    import(&desk).lacks("no samples");
    assert_eq!(desk.read("cases/p7/1.in"), "");
    assert_eq!(answer(&desk, "1").unwrap(), "3\n");
}

#[test]
fn an_imported_generator_gets_only_the_seed_and_a_broken_helper_only_a_note() {
    let seed_only = r#"assert_eq!(env::args().count(), 2); println!("{} 1", 2 + arg(1).parse::<u64>().unwrap() % 1000);"#;
    let desk = package(&[
        ("correct", RIGHT),
        ("generator_a", NEEDS_A_LIBRARY),
        ("generator_b", seed_only),
    ]);
    for case in [
        "sample_1.in",
        "sample_1.out",
        "additional_1.in",
        "additional_2.in",
    ] {
        fs::remove_file(desk.path("t/7").join(case)).unwrap();
    }
    import(&desk).has("p7-generate-a.rs does not build here");
    assert_eq!(desk.read("cases/p7/generated-2.in"), "4 1\n");

    desk.rust("problems/p7/src/main.rs", RIGHT);
    let stress = desk.judge("stress 7 --runs 6");
    stress.status(0).has("p7-generate-a.rs");
}

#[test]
fn adding_again_records_the_new_programs_and_none_of_the_users() {
    let desk = package(&[]);
    import(&desk);
    desk.write("problems/p7/examples/p7-generate-a.rs", "// my own");
    desk.write("t/7/generator_a.rs", "")
        .write("t/7/generator_b.rs", "");
    desk.judge("add 7 t/7").status(0).has("extended");
    desk.judge("add 7 t/7").status(0).lacks("extended");

    assert_eq!(
        desk.read("problems/p7/examples/p7-generate-a.rs"),
        "// my own"
    );
    let origin = desk.read("problems/p7/examples/ORIGIN.txt");
    assert!(origin.contains("p7-generate-b.rs  <-  generator_b.rs"));
    assert!(!origin.contains("p7-generate-a.rs"));
}

#[test]
#[ignore = "needs g++"]
fn the_checker_says_which_solutions_agree() {
    let any_number_but_1 = "#include <fstream>
        int main(int, char** files) { int n; std::ifstream(files[2]) >> n; return n == 1; }";
    let desk = package(&[
        ("correct_a", FIRST_NUMBER),
        ("correct_b", SECOND_NUMBER),
        ("correct_c", RIGHT),
    ]);
    desk.write("t/7/checker.cpp", any_number_but_1);
    import(&desk)
        .has("correct_a.rs was left out")
        .lacks("disagree");
    assert_eq!(answer(&desk, FALLING).unwrap(), "5\n");
}

#[test]
#[ignore = "needs g++"]
fn a_checker_that_needs_a_missing_library_is_not_set() {
    let desk = package(&[("correct", RIGHT)]);
    desk.write("t/7/checker.cpp", "#include <boost/no_such_header.hpp>\n");
    import(&desk)
        .has("checker.cpp does not build here")
        .has("boost/no_such_header.hpp");
    desk.rust("problems/p7/src/main.rs", RIGHT);
    assert_eq!(desk.judge("7 --json").verdicts(), ["AC"; 3]);
}
