//! How soon `judge stress` meets a planted mistake: at which run, and after how many seconds.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::Instant;

use judge::description::Description;
use judge::language::Style;

use crate::measure::{Bench, Goal, JUDGE};
use crate::planted::{Problem, problems};

const MEDIAN_RUN: f64 = 15.0;
const LATEST_RUN: f64 = 60.0;

/// The judge prints this after the run's number, as soon as a run fails and before it shrinks.
const FAILS: &str = " fails; looking for a smaller input";

/// The first counter-example of a hunt.
struct Catch {
    run: f64,
    seconds: f64,
}

pub fn run(bench: &mut Bench) {
    let mut runs = Vec::new();
    let mut seconds = Vec::new();
    for problem in problems() {
        check_that_it_is_solved(&problem);
        for mistake in &problem.mistakes {
            let catch = catch(bench, &problem, mistake);
            let work = format!("{}: {}", problem.name, in_words(mistake));
            println!(
                "{work:56} run {:4} after {:5.2} s",
                catch.run, catch.seconds
            );
            runs.push(catch.run);
            seconds.push(catch.seconds);
        }
    }
    let (median, latest) = median_and_greatest(runs);
    let work = "planted mistakes: the median run of the first counter-example";
    bench.row(work, median, "", Goal::AtMost(MEDIAN_RUN));
    let work = "planted mistakes: the latest run";
    bench.row(work, latest, "", Goal::AtMost(LATEST_RUN));
    // Seconds depend on the machine, so they are shown and not held to a target.
    let (median, longest) = median_and_greatest(seconds);
    bench.row(
        "planted mistakes: the median time",
        median,
        " s",
        Goal::None,
    );
    bench.row(
        "planted mistakes: the longest time",
        longest,
        " s",
        Goal::None,
    );
}

/// Otherwise a counter-example could be due to a mistake that nobody planted.
fn check_that_it_is_solved(problem: &Problem) {
    let spec = Description::parse(problem.description.as_bytes(), Style::Stdin).unwrap();
    for seed in 0..300 {
        let input = spec.generate(seed, 1 + seed as usize % 30).unwrap();
        let input = String::from_utf8(input).unwrap();
        let answer = (problem.solve)(&input);
        assert_eq!(answer, (problem.reference)(&input), "{input}");
    }
}

/// Hunts twice, and reports the second hunt, which finds the builds cached.
fn catch(bench: &Bench, problem: &Problem, mistake: &str) -> Catch {
    let name = problem.name;
    let description = bench.write(&format!("{name}.spec"), problem.description);
    let reference = bench.write(&format!("{name}.rs"), problem.reference_program());
    let solution = bench.write("mistaken.rs", problem.program_with(mistake));
    let mut judge = Command::new(JUDGE);
    judge.args(["stress", "--no-save", "--time-limit", "1"]);
    judge.args(["--cases", "no-cases"]);
    judge.arg("--spec").arg(description);
    judge.arg("--reference").arg(reference);
    judge.arg("--source").arg(solution);
    first_failure(&mut judge);
    first_failure(&mut judge)
}

/// A mistake that is never met counts as met infinitely late.
fn first_failure(judge: &mut Command) -> Catch {
    let started = Instant::now();
    let mut hunt = judge.stdout(Stdio::piped()).spawn().unwrap();
    let mut lines = BufReader::new(hunt.stdout.take().unwrap()).lines();
    let run = lines.find_map(|line| {
        let line = line.unwrap();
        let run = line.strip_suffix(FAILS)?.trim().strip_prefix("run ")?;
        run.parse().ok()
    });
    let seconds = started.elapsed().as_secs_f64();
    // Shrinking is not measured. The judge's programs end with it.
    hunt.kill().unwrap();
    hunt.wait().unwrap();
    Catch {
        run: run.unwrap_or(f64::INFINITY),
        seconds,
    }
}

/// `SkipsTheLastWindow` becomes `skips the last window`.
fn in_words(name: &str) -> String {
    let mut words = String::new();
    for letter in name.chars() {
        let starts_number = letter.is_numeric() && !words.ends_with(char::is_numeric);
        if letter.is_uppercase() || starts_number {
            words.push(' ');
        }
        words.push(letter.to_ascii_lowercase());
    }
    words.trim_start().to_owned()
}

fn median_and_greatest(mut figures: Vec<f64>) -> (f64, f64) {
    figures.sort_by(f64::total_cmp);
    let last = figures.len() - 1;
    let median = figures[last / 2].midpoint(figures[last.div_ceil(2)]);
    (median, figures[last])
}
