//! Stress runs on what `judge ask` stores, and the ways that lead to that command.

use super::{LONG_LIST, REFERENCE, SHORT_LIST, SUM, log, outcome, problem, sum_but, sum_wrong_if};
use crate::support::Desk;

const GENERATOR: &str = "problems/a/examples/a-generate-model.rs";
const ASK: &str = "judge ask a";

/// A generator of lists of sevens, which are longer for each seed, so that none is a repeat.
fn sevens() -> String {
    let list = r#"let seed: usize = arg(1).parse().unwrap();
        let n = 2 * arg(2).parse::<usize>().unwrap() + seed % 7;
        println!("{n}\n{}", vec!["7"; n].join(" "));"#;
    format!("{}; {list}", log(r#""{} {}", arg(1), arg(2)"#))
}

fn mark_as_a_models(desk: &Desk, file: &str, comment: &str) {
    let text = desk.read(file);
    desk.write(
        file,
        format!("{comment} Written by a language model.\n{text}"),
    );
}

#[test]
fn a_generator_takes_turns_with_the_description_and_makes_six_largest_inputs() {
    let desk = problem(LONG_LIST, SUM);
    desk.rust(GENERATOR, &sevens());
    outcome(&desk, "--runs 60 -j 1", "RAN");
    let mut largest = Vec::new();
    let mut sizes = Vec::new();
    for line in desk.read("log").lines() {
        let (seed, size) = line.split_once(' ').unwrap();
        match size {
            "100" => largest.push(seed.parse::<u64>().unwrap()),
            _ => sizes.push(size.parse::<u64>().unwrap()),
        }
    }
    assert_eq!(largest, Vec::from_iter(largest[0]..largest[0] + 6));
    assert_eq!(sizes[..7], [1, 10, 20, 30, 5, 25, 45]);

    // Only the description makes a short list that does not begin with a seven.
    let solution = sum_but("n < 9 && all[1] != 7", "abort()");
    let ran = desk
        .rust("problems/a/src/main.rs", &solution)
        .judge("stress a --no-save");
    ran.status(1).has("RE   run 1 ").has("an input of size 1");
}

#[test]
fn a_failure_names_the_files_of_a_model_that_it_rests_on() {
    let desk = problem(SHORT_LIST, &sum_wrong_if("n >= 2"));
    desk.rust(REFERENCE, SUM);
    let stress = || desk.judge("stress a --no-save");
    stress().status(1).lacks("language model");

    mark_as_a_models(&desk, REFERENCE, "//");
    stress().has("written by a language model: a-reference.rs\n");
    mark_as_a_models(&desk, "problems/a/input.spec", "#");
    stress().has("written by a language model: input.spec, a-reference.rs\n");

    // A crash is one whatever the reference says.
    desk.rust("problems/a/src/main.rs", &sum_but("n >= 2", "abort()"));
    stress().has("written by a language model: input.spec\n");
}

#[test]
fn a_passed_limit_on_a_large_input_quotes_the_guess_that_it_rests_on() {
    let guess = "t:1..1e6  # a guess: the page gives no bound";
    let endless_if = |condition| format!("if {condition} {{ loop {{ black_box(1); }} }}");
    let desk = problem(guess, &endless_if("numbers(&input())[0] == 1000000"));
    let ran = desk.judge("stress a --largest --time-limit 0.05");
    ran.status(1).has("TLE").has("rests on a guess").has(guess);

    desk.rust("problems/a/src/main.rs", "abort()");
    desk.judge("stress a --largest").status(1).lacks("guess");
}

#[test]
fn wherever_it_lacks_inputs_it_names_ask() {
    let desk = Desk::workspace();
    desk.problem("a", "", SUM);
    desk.judge("stress a").refused(ASK);
    desk.case("cases/a/1", "2\n1 2\n", "3\n");
    desk.judge("stress a").refused(ASK);
    desk.judge("stress a --largest").refused(ASK);
    desk.write("problems/a/input.spec", "n:1..?\na[n]:1..9\n");
    desk.judge("stress a").says("n:1..?").refused(ASK);
}
