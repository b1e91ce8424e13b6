//! `judge new`

use super::add;
use crate::cli::syntax::{About, Flag, Syntax};
use crate::cli::{Call, flags, judge_line};
use crate::import::Import;
use crate::import::scaffold::{self, Changes};
use crate::problem::workspace::Workspace;
use crate::process::Pool;
use crate::report::{Format, Report};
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
    takes_command: false,
    flags: FLAGS,
    shared: &[
        &[flags::setting("url", "URL", "the problem's page")],
        flags::STYLE,
        flags::SETTINGS,
    ],
    run,
};

const FLAGS: &[Flag<Options>] = &[
    Flag::value(
        "from",
        "FILE",
        "what `judge add` reads",
        |options, given| {
            options.from = Some(given.text.clone());
            Ok(())
        },
    ),
    Flag::switch(
        "stress",
        "add a generator, reference and validator to fill in, also later",
        |options| options.stubs = true,
    ),
];

fn run(call: Call, options: Options) -> Result<bool> {
    let typed = &call.words[0];
    let workspace = Workspace::find()?;
    let mut report = Report::new(Format::Text);

    let has_settings = call.settings.stated().next().is_some();
    let wants_only_stubs = options.stubs && options.from.is_none() && !has_settings;
    if wants_only_stubs && workspace.member(typed).is_ok() {
        report.changes(&add_stubs(&workspace, typed)?)?;
        return Ok(true);
    }

    let name = scaffold::free_name(&workspace, typed)?;
    let mut pool = Pool::new(None);
    let mut import = Import::default();
    if let Some(from) = &options.from {
        let home = workspace.root.join("problems").join(&name);
        import = add::read_for(
            from,
            &workspace,
            &home,
            &call.settings,
            &mut pool,
            &mut report,
        )?;
    }
    if let (Some(asked), Some(found)) = (call.settings.style, import.settings.style)
        && asked != found
    {
        return fail("--style is not the style of these samples; leave it out");
    }
    import.settings.overlay(&call.settings)?;

    let mut changes = scaffold::create(&workspace, &name, import)?;
    if options.stubs {
        let with_the_problem = Workspace::find()?;
        changes.extend(add_stubs(&with_the_problem, &name)?);
    }
    changes.push(("next", judge_line(&["test", &name])));
    report.changes(&changes)?;
    Ok(true)
}

fn add_stubs(workspace: &Workspace, name: &str) -> Result<Changes> {
    let problem = workspace.problem(workspace.member(name)?)?;
    scaffold::add_stubs(&problem)
}
