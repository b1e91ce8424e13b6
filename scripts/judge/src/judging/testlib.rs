//! Runs checkers and interactors, which follow testlib: `TOOL INPUT OUTPUT EXPECTED` exits 0 for AC,
//! 1 for WA and 2 for PE.

use std::path::Path;

use super::crash;
use super::finding::{Finding, OrFinding, Verdict};
use super::stderr::{self, Kind};
use crate::language::{Builder, Program, RUST, Style};
use crate::process::{Exit, Job, Keeper, Limit, Limits, Outcome};
use crate::support::error::Result;
use crate::support::{files, text};

const WRONG_ANSWER: Exit = Exit::Status(1);
const PRESENTATION_ERROR: Exit = Exit::Status(2);
/// testlib ends so when the fault is the jury's.
const TESTLIB_FAIL: Exit = Exit::Status(3);

/// The files of a case, with a program's output for it.
#[derive(Clone, Copy)]
pub struct CaseFiles<'a> {
    pub input: &'a Path,
    pub output: &'a Path,
    pub answer: Option<&'a Path>,
}

/// Builds a program that helps to judge. If it does not compile, that is a JE.
pub fn build_tool(
    role: &str,
    path: &Path,
    style: Style,
    builder: &Builder,
    keeper: &mut Keeper,
) -> Result<OrFinding<Program>> {
    match builder.tool(path, style, keeper)? {
        Ok(program) => Ok(Ok(program)),
        Err(message) => {
            let detail = format!("the {role} does not compile:\n{message}");
            Ok(Err(Finding::new(Verdict::Je, detail).into()))
        }
    }
}

/// The job that runs a checker or an interactor. Without an answer the output stands in for it,
/// so that an illegal output is still refused.
pub fn job(tool: &Program, case: CaseFiles, limits: Limits) -> Job {
    let expected = case.answer.unwrap_or(case.output);
    let arguments = [case.input, case.output, expected].map(files::text_of);
    Job {
        command: tool.with_arguments(arguments),
        warm_start: tool.warm_start,
        limits,
        ..Job::default()
    }
}

pub fn check(
    checker: &Program,
    case: CaseFiles,
    limits: Limits,
    keeper: &mut Keeper,
) -> Result<Finding> {
    const MOST_PRINTED: usize = 1024;
    let printed = keeper.file("checker");
    let mut job = job(checker, case, limits);
    job.output = Some(printed.clone());
    let mut outcome = keeper.run(&job)?;
    // Some checkers give their reason on stdout.
    outcome.stderr += &String::from_utf8_lossy(&files::read_start(&printed, MOST_PRINTED)?);

    // testlib blames the jury for an illegal EXPECTED, which here is the solution's own output.
    let blames_stand_in =
        case.answer.is_none() && outcome.exit == TESTLIB_FAIL && outcome.stderr.starts_with("FAIL");
    if blames_stand_in {
        outcome.exit = WRONG_ANSWER;
    }
    let mut finding = ruling("checker", checker, &outcome, &limits);
    if blames_stand_in {
        finding.add_detail("there is no answer, so it got the output in its place");
    }
    Ok(finding)
}

/// What the way that a checker or an interactor ended says of the solution.
fn ruling(role: &str, tool: &Program, outcome: &Outcome, limits: &Limits) -> Finding {
    let Some(failure) = crash::classify(outcome, tool, limits) else {
        return Finding::new(Verdict::Ac, "");
    };
    if outcome.exceeded.is_some() || died_of_an_error(tool, outcome) {
        return failure.blame(role);
    }
    let verdict = match outcome.exit {
        WRONG_ANSWER => Verdict::Wa,
        PRESENTATION_ERROR => Verdict::Pe,
        _ => return failure.blame(role),
    };
    let reason = text::head(failure.stderr.trim(), 3).join(" ");
    if reason.is_empty() {
        return Finding::new(verdict, format!("rejected by the {role}"));
    }
    Finding::new(verdict, format!("the {role} says: {reason}"))
}

/// An error that nothing caught also exits with 1, so only stderr tells it from a rejection.
fn died_of_an_error(tool: &Program, outcome: &Outcome) -> bool {
    let Some(cause) = stderr::cause(&outcome.stderr) else {
        return false;
    };
    match cause.kind {
        Kind::Stack | Kind::Memory | Kind::Undefined | Kind::Uncaught => true,
        // In any other language, a line like `Error: Mismatch` is the tool's own words.
        Kind::ReturnedError => tool.language == Some(&RUST),
        Kind::Assertion | Kind::Other => false,
    }
}

/// The verdict of an interactive run, given how the solution ended. When one side fails the other
/// often follows, for want of an answer, so the side that left first is the one to blame.
pub fn interaction(
    solution: &Outcome,
    failure: Option<Finding>,
    interactor: &Program,
    limits: &Limits,
) -> Finding {
    let dialogue = solution
        .dialogue
        .as_ref()
        .expect("the job had an interactor");
    let ruling = ruling("interactor", interactor, &dialogue.interactor, limits);
    let Some(mut failure) = failure else {
        return ruling;
    };
    if dialogue.interactor_left_first {
        return if ruling.passed() { failure } else { ruling };
    }
    if !has_stalled(solution) {
        return failure;
    }
    if dialogue.interactor.exceeded.is_none() {
        failure.add_detail("both sides may be waiting: flush the output after each query");
        return failure;
    }
    if dialogue.backlog {
        failure.add_detail("it printed more than the interactor could answer");
        return failure;
    }
    Finding::new(
        Verdict::Je,
        "the interactor hangs: it did not end when its input did",
    )
}

/// Whether the solution may have spent its time waiting for the interactor.
fn has_stalled(solution: &Outcome) -> bool {
    match solution.exceeded {
        _ if solution.starved => false,
        Some(Limit::Wall) => true,
        // Where CPU time is unavailable, the limit on it is really one on wall time.
        Some(Limit::Cpu) => solution.usage.cpu.is_none(),
        _ => false,
    }
}
