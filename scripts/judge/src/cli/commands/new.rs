//! `judge new`

use super::add;
use crate::cli::syntax::{About, Flag, Syntax, set};
use crate::cli::{Call, flags, judge_line};
use crate::import::{Import, scaffold};
use crate::problem::workspace::Workspace;
use crate::process::Pool;
use crate::report::Report;
use crate::support::error::{Result, fail};

#[derive(Default)]
pub struct Options {
    from: Option<String>,
    stubs: bool,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "new",
        summary: "Start a problem, with its samples and limits if you have copied them.",
        usage: &["new NAME [--url URL] [--from FILE|DIR|-] [--lang LANG] [FLAGS]"],
        example: "new 1000 --from page.txt",
    },
    words: 1..=1,
    flags: &[
        Flag("from FILE", "what `judge add` reads", |o, given| {
            set(&mut o.from, given.text.to_owned())
        }),
        Flag(
            "stress",
            "add a generator, reference and validator to fill in, also later",
            |o, _| set(&mut o.stubs, true),
        ),
    ],
    shared: &[
        &[Flag("url URL", "the problem's page", flags::setting)],
        flags::STYLE,
        flags::SETTINGS,
    ],
    run,
};

fn run(call: Call, options: Options) -> Result<bool> {
    let (typed, workspace, mut report, mut pool) = (
        &call.words[0],
        Workspace::find()?,
        Report::new(false),
        Pool::new(None),
    );
    let only_stubs =
        options.stubs && options.from.is_none() && call.settings.stated().next().is_none();
    if let Some(member) = workspace.member(typed).ok().filter(|_| only_stubs) {
        return report
            .changes(&scaffold::add_stubs(&workspace.problem(member)?)?)
            .map(|()| true);
    }
    let name = scaffold::free_name(&workspace, typed)?;
    let mut import = match &options.from {
        Some(from) => add::read(
            from,
            &workspace,
            &workspace.root.join("problems").join(&name),
            &mut pool,
            &mut report,
        )?,
        None => Import::default(),
    };
    if call
        .settings
        .style
        .zip(import.settings.style)
        .is_some_and(|(asked, found)| asked != found)
    {
        return fail("--style is not the style of these samples; leave it out");
    }
    import.settings.overlay(&call.settings)?;
    let mut changes = scaffold::create(&workspace, &name, import)?;
    if options.stubs {
        let workspace = Workspace::find()?;
        changes.extend(scaffold::add_stubs(
            &workspace.problem(workspace.member(&name)?)?,
        )?);
    }
    changes.push(("next", judge_line(&["test".to_owned(), name])));
    report.changes(&changes).map(|()| true)
}
