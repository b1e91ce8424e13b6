//! How a case is judged. Checkers and interactors follow testlib: `TOOL INPUT OUTPUT EXPECTED`
//! exits 0 for AC, 1 for WA and 2 for PE.

use std::path::Path;

use super::stderr::{self, Kind};
use super::{Finding, OrFinding, Verdict, crash};
use crate::language::{Builder, Program, Style};
use crate::process::{Dialogue, Exit, Job, Keeper, Limit, Limits, Outcome};
use crate::support::error::Result;
use crate::support::{files, text};

pub enum Method {
    Comparison,
    Checker(Program),
    /// The checker, if there is one, reads what the interactor wrote to OUTPUT.
    Interactor {
        interactor: Program,
        checker: Option<Box<Program>>,
    },
}

impl Method {
    pub fn of(checker: Option<Program>, interactor: Option<Program>) -> Method {
        match (checker, interactor) {
            (checker, Some(interactor)) => Method::Interactor {
                interactor,
                checker: checker.map(Box::new),
            },
            (Some(checker), None) => Method::Checker(checker),
            (None, None) => Method::Comparison,
        }
    }

    /// Without an answer it can refuse an output, but never accept one.
    pub fn needs_answer(&self) -> bool {
        !matches!(self, Method::Interactor { checker: None, .. })
    }
}

/// A program that helps to judge. If it does not compile, that is JE.
pub fn build_tool(
    role: &str,
    path: &Path,
    style: Style,
    builder: &Builder,
    keeper: &mut Keeper,
) -> Result<OrFinding<Program>> {
    let blame = |message| {
        Finding::new(
            Verdict::Je,
            format!("the {role} does not compile:\n{message}"),
        )
        .into()
    };
    Ok(builder.tool(path, style, keeper)?.map_err(blame))
}

pub fn job(tool: &Program, paths: [&Path; 3], limits: Limits) -> Job {
    Job {
        command: tool.with_arguments(paths.map(files::text_of)),
        limits,
        ..Job::default()
    }
}

/// Without an answer the output stands in for it, so that an illegal output is still refused.
pub fn check(
    checker: &Program,
    [input, output]: [&Path; 2],
    answer: Option<&Path>,
    limits: Limits,
    keeper: &mut Keeper,
) -> Result<Finding> {
    const TESTLIB_FAIL: Exit = Exit::Status(3);
    let (printed, paths) = (
        keeper.file("checker"),
        [input, output, answer.unwrap_or(output)],
    );
    let mut outcome = keeper.run(&Job {
        output: Some(printed.clone()),
        ..job(checker, paths, limits)
    })?;
    outcome.stderr += &String::from_utf8_lossy(&files::read_start(&printed, 1024)?);
    // testlib blames the jury for an illegal EXPECTED, which here is the solution's own.
    let blames_stand_in =
        answer.is_none() && outcome.exit == TESTLIB_FAIL && outcome.stderr.starts_with("FAIL");
    if blames_stand_in {
        outcome.exit = Exit::Status(1);
    }
    let mut finding = ruling("checker", checker, &outcome, &limits);
    if blames_stand_in {
        finding.add_detail("there is no answer, so it got the output in its place");
    }
    Ok(finding)
}

fn ruling(role: &str, tool: &Program, outcome: &Outcome, limits: &Limits) -> Finding {
    let Some(failure) = crash::classify(outcome, tool, limits) else {
        return Finding::new(Verdict::Ac, "");
    };
    // An uncaught error also exits with 1.
    let crashed =
        stderr::cause(&outcome.stderr, false).is_some_and(|cause| cause.kind != Kind::Other);
    let verdict = match outcome.exit {
        _ if outcome.exceeded.is_some() || crashed => return failure.blame(role),
        Exit::Status(1) => Verdict::Wa,
        Exit::Status(2) => Verdict::Pe,
        _ => return failure.blame(role),
    };
    match text::head(failure.stderr.trim(), 3).join(" ") {
        said if said.is_empty() => Finding::new(verdict, format!("rejected by the {role}")),
        said => Finding::new(verdict, format!("the {role} says: {said}")),
    }
}

/// The verdict of an interactive run. When one side fails the other often follows, for want of
/// an answer, so the side that left first is the one to blame.
pub fn interaction(
    solution: &Outcome,
    failure: Option<Finding>,
    interactor: &Program,
    dialogue: &Dialogue,
    limits: &Limits,
) -> Finding {
    let ruling = ruling("interactor", interactor, &dialogue.interactor, limits);
    let stalled = solution.exceeded == Some(Limit::Wall)
        || (solution.usage.cpu.is_none() && solution.exceeded == Some(Limit::Cpu));
    match failure {
        None => ruling,
        Some(_) if dialogue.interactor_left_first && !ruling.passed() => ruling,
        Some(failure) if !stalled || dialogue.interactor_left_first || solution.starved => failure,
        Some(_) if dialogue.interactor.exceeded.is_some() && !dialogue.backlog => Finding::new(
            Verdict::Je,
            "the interactor hangs: it did not end when its input did",
        ),
        Some(mut failure) => {
            failure.add_detail(match dialogue.interactor.exceeded {
                Some(_) => "it printed more than the interactor could answer",
                None => "both sides may be waiting: flush the output after each query",
            });
            failure
        }
    }
}
