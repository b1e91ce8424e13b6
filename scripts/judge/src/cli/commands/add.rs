//! `judge add`

use std::path::Path;

use crate::cli::Call;
use crate::cli::syntax::{About, Syntax};
use crate::import::{self, Import, package, scaffold};
use crate::language::Builder;
use crate::problem::workspace::Workspace;
use crate::process::Pool;
use crate::report::{Format, Report};
use crate::support::error::Result;

pub static SYNTAX: Syntax<()> = Syntax {
    about: About {
        name: "add",
        summary: "Add cases from a copied page, a folder of tests, or a folder of testcase.ac.",
        usage: &["add PROBLEM FILE|DIR|-"],
        example: "add 1000 downloads/tests",
    },
    words: 2..=2,
    takes_command: false,
    flags: &[],
    shared: &[],
    run,
};

fn run(call: Call, _options: ()) -> Result<bool> {
    let workspace = Workspace::find()?;
    let member = workspace.member(&call.words[0])?;
    let from = &call.words[1];
    let mut report = Report::new(Format::Text);
    let mut pool = Pool::new(None);
    let import = read(from, &workspace, &member.folder, &mut pool, &mut report)?;
    let changes = scaffold::extend(&workspace, member, import)?;
    report.changes(&changes)?;
    Ok(true)
}

/// What `from` holds for the problem in `home`. Some of its files last only as long as `pool`.
pub fn read(
    from: &str,
    workspace: &Workspace,
    home: &Path,
    pool: &mut Pool,
    report: &mut Report,
) -> Result<Import> {
    if let Some(prompt) = import::prompt(from) {
        report.say(prompt)?;
    }
    let mut import = import::read(from)?;
    if import.package.is_some() {
        report.say(
            "This runs the folder's code with your rights: its solution now, and its other \
             programs in later runs.",
        )?;
        report.progress("compiling its programs")?;
        let builder = Builder::new(Some(&workspace.target_directory));
        package::complete(&mut import, home, &builder, pool.keeper()?)?;
    }
    Ok(import)
}
