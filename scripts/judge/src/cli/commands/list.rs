//! `judge list`

use crate::cli::Call;
use crate::cli::syntax::{About, Syntax};
use crate::description::Description;
use crate::import::scaffold;
use crate::problem::workspace::{Member, Workspace};
use crate::problem::{HelperKind, Problem, cases, helpers};
use crate::report::{Format, Report};
use crate::support::error::{Error, Result};
use crate::support::files::{self, MB};
use crate::support::text;

pub static SYNTAX: Syntax<()> = Syntax {
    about: About {
        name: "list",
        summary: "List the problems, and what each can be checked with.",
        usage: &["list"],
        example: "list",
    },
    words: 0..=0,
    takes_command: false,
    flags: &[],
    shared: &[],
    run,
};

const HEADINGS: [&str; 4] = ["name", "title", "state", "checked with"];
const LONGEST_TITLE: usize = 30;

type Cells = [String; HEADINGS.len()];

fn run(_call: Call, _options: ()) -> Result<bool> {
    let workspace = Workspace::find()?;
    let mut report = Report::new(Format::Text);
    if workspace.members.is_empty() {
        report.say("The workspace has no problems. Start one with: judge new NAME")?;
        return Ok(true);
    }
    let mut rows = vec![HEADINGS.map(String::from)];
    for member in &workspace.members {
        rows.push(row(&workspace, member)?);
    }
    report.say(aligned(&rows))?;
    Ok(true)
}

fn row(workspace: &Workspace, member: &Member) -> Result<Cells> {
    let title = text::clip(member.title().unwrap_or("-"), LONGEST_TITLE);
    let (state, means) = match state_and_means(workspace, member) {
        Ok(found) => found,
        Err(Error::Message(cause)) => ("broken", text::visible(cause)),
        Err(stopped) => return Err(stopped),
    };
    Ok([
        member.name.clone(),
        text::visible(title),
        state.to_owned(),
        means,
    ])
}

fn state_and_means(workspace: &Workspace, member: &Member) -> Result<(&'static str, String)> {
    let problem = workspace.problem(member)?;
    let state = if scaffold::is_untouched(&workspace.root, &problem) {
        "not started"
    } else {
        "started"
    };
    let means = means_of_checking(&problem)?;
    if means.is_empty() {
        return Ok((state, "nothing".to_owned()));
    }
    Ok((state, means.join(", ")))
}

fn means_of_checking(problem: &Problem) -> Result<Vec<&'static str>> {
    let has_helper = |kind| {
        let paths = helpers::list(problem, kind);
        paths.iter().any(|path| !scaffold::is_stub(problem, path))
    };
    let cases = cases::list(&problem.cases)?;
    let all = [
        ("samples", cases.iter().any(|case| case.answer.is_some())),
        ("description", has_complete_description(problem)?),
        ("generator", has_helper(HelperKind::Generator)),
        ("reference", has_helper(HelperKind::Reference)),
        ("checker", problem.settings.checker.is_some()),
        ("interactor", problem.settings.interactor.is_some()),
    ];
    let present = all.into_iter().filter(|(_, is_there)| *is_there);
    Ok(present.map(|(name, _)| name).collect())
}

/// A draft with a `?` checks nothing.
fn has_complete_description(problem: &Problem) -> Result<bool> {
    let Some(path) = problem.existing_description() else {
        return Ok(false);
    };
    let text = files::read(&path, MB)?;
    Ok(Description::parse(&text, problem.settings.style()).is_ok())
}

fn aligned(rows: &[Cells]) -> String {
    let mut widths = [0; HEADINGS.len()];
    for row in rows {
        for (width, cell) in widths.iter_mut().zip(row) {
            *width = text::width(cell).max(*width);
        }
    }
    let mut lines = Vec::new();
    for row in rows {
        let mut line = String::new();
        for (width, cell) in widths.iter().zip(row) {
            line += cell;
            line += &" ".repeat(width - text::width(cell) + 2);
        }
        lines.push(line.trim_end().to_owned());
    }
    lines.join("\n")
}
