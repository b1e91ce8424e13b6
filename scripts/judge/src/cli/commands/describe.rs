//! `judge describe`

use crate::cli::syntax::{About, Syntax};
use crate::cli::task::Task;
use crate::cli::{Call, flags};
use crate::import::scaffold;
use crate::problem::batch::Batch;
use crate::report::{self, Report};
use crate::spec;
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};

pub static SYNTAX: Syntax<()> = Syntax {
    about: About {
        name: "describe",
        summary: "Draft a description of the input from the cases, for `stress`.",
        usage: &[
            "describe [PROBLEM]",
            "describe --cases DIR        (prints it)",
        ],
        example: "describe 1753",
    },
    words: 0..=1,
    flags: &[],
    shared: &[flags::CASES, flags::STYLE],
    run,
};

fn run(call: Call, (): ()) -> Result<bool> {
    const ENOUGH: u64 = 4 * MB;
    let task = Task::one(&call)?;
    let (problem, mut cases) = (&task.problem, task.problem.cases()?);
    let place = problem.description().filter(|_| call.cases.is_none());
    if let Some(path) = place.as_ref().filter(|path| path.exists()) {
        let (path, cases) = (files::from_here(path), files::from_here(&problem.cases));
        return fail(format!(
            "{path} exists already; to see a new draft, run: judge describe {} --cases {cases}",
            problem.name
        ));
    }
    cases.retain(|case| !case.is_blank());
    cases.sort_by_cached_key(|case| files::size(&case.input).unwrap_or(0));
    let (mut samples, mut bytes) = (Vec::new(), 0);
    for case in cases {
        bytes += files::size(&case.input)?;
        if samples.is_empty() || bytes <= ENOUGH {
            samples.push(files::read(&case.input, 64 * MB)?);
        }
    }
    if samples.is_empty() {
        return fail(format!(
            "{} has no sample to describe; fill in its 1.in",
            problem.name
        ));
    }
    let draft = spec::draft(
        &samples,
        problem.settings.style(),
        &scaffold::parameter_names(problem),
    );
    let draft = draft.at("cannot draft a description")?;
    let Some(path) = place else {
        return report::hand_over(draft.as_bytes()).map(|()| true);
    };

    let mut batch = Batch::near(&path)?;
    let file = batch.draft(&draft)?;
    batch.create(file, path.clone());
    batch.commit()?;
    let next = format!(
        "check it against the statement and fill in each ?, then: {}",
        task.again("stress", &[""; 0])
    );
    let lines = draft.lines().map(|line| ("", line.to_owned()));
    let changes = [("created", files::from_here(&path))]
        .into_iter()
        .chain(lines)
        .chain([("next", next)]);
    Report::new(false)
        .changes(&changes.collect())
        .map(|()| true)
}
