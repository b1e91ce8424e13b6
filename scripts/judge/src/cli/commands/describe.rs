//! `judge describe`

use crate::cli::syntax::{About, Syntax};
use crate::cli::task::Task;
use crate::cli::{Call, draft, flags};
use crate::report::{self, Format, Report};
use crate::support::error::{Result, fail};
use crate::support::files;

pub static SYNTAX: Syntax<()> = Syntax {
    about: About {
        name: "describe",
        summary: "Draft a description of the input from the page's limits and the cases.",
        usage: &[
            "describe [PROBLEM]",
            "describe --cases DIR        (prints it)",
        ],
        example: "describe 1753",
    },
    words: 0..=1,
    takes_command: false,
    flags: &[],
    shared: &[flags::CASES, flags::STYLE],
    run,
};

fn run(call: Call, _options: ()) -> Result<bool> {
    let task = Task::one(&call)?;
    let problem = &task.problem;
    let path = match problem.description() {
        Some(path) if call.cases.is_none() => path,
        _ => {
            report::hand_over(draft::draft(problem)?.as_bytes())?;
            return Ok(true);
        }
    };
    if path.exists() {
        return fail(format!(
            "{} exists already; to see a new draft, run: {}",
            files::from_here(&path),
            task.again("describe", &["--cases", &files::from_here(&problem.cases)])
        ));
    }
    let text = draft::draft(problem)?;
    let mut report = Report::new(Format::Text);
    draft::write(&text, &path, &mut report)?;
    let work = if draft::open_lines(&text).is_empty() {
        "check it against the statement"
    } else {
        "check it against the statement and fill in each ?"
    };
    report.change(
        "next",
        format!("{work}, then: {}", task.again("stress", &[])),
    )?;
    Ok(true)
}
