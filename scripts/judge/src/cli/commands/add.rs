//! `judge add`

use std::path::Path;

use crate::cli::syntax::{About, Syntax};
use crate::cli::{Call, judge_line};
use crate::import::{self, Import, package, scaffold};
use crate::judging::{Finding, OrFinding, OutputJudge, Verdict};
use crate::language::{Builder, Language, Manifest, Submission};
use crate::problem::batch::Batch;
use crate::problem::helpers::{self, HelperKind};
use crate::problem::settings::Settings;
use crate::problem::workspace::Workspace;
use crate::problem::{Problem, cases};
use crate::process::Pool;
use crate::reference::{Reference, References, TIME_FOR_A_CASE};
use crate::report::{Format, Report};
use crate::support::error::{Context, Result, fail};
use crate::support::{files, text};

pub static SYNTAX: Syntax<()> = Syntax {
    about: About {
        name: "add",
        summary: "Add cases from a page, a folder of tests or testcase.ac; or add a source as a reference.",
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
    let problem = workspace.problem(member)?;
    let source = Path::new(from);
    if source.is_file() && Language::of(source, None).is_some() {
        let builder = Builder::new(Some(&workspace.target_directory));
        let manifest = workspace.manifest(member);
        return add_reference(source, &problem, builder, manifest, &mut pool, &mut report);
    }
    let home = &member.folder;
    let import = read_for(
        from,
        &workspace,
        home,
        &problem.settings,
        &mut pool,
        &mut report,
    )?;
    let changes = scaffold::extend(&workspace, member, import)?;
    report.changes(&changes)?;
    Ok(true)
}

/// Keeps a source as a reference, if it passes the cases.
fn add_reference(
    source: &Path,
    problem: &Problem,
    builder: Builder,
    manifest: Manifest,
    pool: &mut Pool,
    report: &mut Report,
) -> Result<bool> {
    if problem.settings.interactor.is_some() {
        return fail("an interactive problem has no use for a reference: its interactor judges");
    }
    // What it includes from beside it is inlined, since the copy will lie elsewhere.
    let text = Submission::read_with(source, None, &manifest)?.text;
    for path in helpers::list(problem, HelperKind::Reference) {
        if files::read_start(&path, text.len() + 1)? == text {
            report.change("had", files::from_here(&path) + " already")?;
            return Ok(true);
        }
    }
    let extension = source.extension().unwrap_or_default().to_string_lossy();
    let place = helpers::free_path(problem, HelperKind::Reference, &extension)
        .expect("a member has a package");

    // The copy is what is tried. Cargo builds `examples/*.rs`, so one that did not compile alone
    // would break `cargo test`.
    let copy = pool.keeper()?.file("source").join(files::name_of(source));
    std::fs::create_dir_all(copy.with_file_name("")).at(copy.display())?;
    files::replace(&copy, &text)?;
    report.progress("trying it on the cases")?;
    let passed = match try_on_cases(&copy, problem, &builder, pool)? {
        Ok(passed) => passed,
        Err(fault) => {
            report.ended(&fault)?;
            report.change("kept", "nothing")?;
            return Ok(false);
        }
    };

    let mut batch = Batch::near(&place)?;
    let draft = batch.draft(&text)?;
    batch.create(draft, place.clone());
    batch.commit()?;
    let place = files::from_here(&place);
    report.change("created", format!("{place}, which passed {passed}"))?;
    report.change("next", judge_line(&["stress", &problem.name]))?;
    Ok(true)
}

/// Gives the cases that a source passed, in words. The inner error is why it is no reference.
fn try_on_cases(
    source: &Path,
    problem: &Problem,
    builder: &Builder,
    pool: &mut Pool,
) -> Result<OrFinding<String>> {
    let settings = &problem.settings;
    let mut cases = cases::list(&problem.cases)?;
    cases.retain(|case| case.answer.is_some());
    if cases.is_empty() {
        let name = &problem.name;
        return fail(format!(
            "{name} has no case with an answer to try a reference on; add its samples first"
        ));
    }
    let output_judge = match OutputJudge::prepare(settings, builder, pool.keeper()?)? {
        Ok(output_judge) => output_judge,
        Err(fault) => return Ok(Err(fault)),
    };
    let candidate = match Reference::build(source, settings, builder, pool.keeper()?)? {
        Ok(candidate) => candidate,
        Err(fault) => return Ok(Err(fault)),
    };
    let mut references = References::new(settings, builder, output_judge);
    let mut rejections = references.admit(vec![candidate], &cases, TIME_FOR_A_CASE, pool)?;
    if let Some(rejection) = rejections.pop() {
        return Ok(Err(rejection.finding));
    }
    let passed = references.all()[0].cases_passed;
    if passed == 0 {
        let cause = if settings.lacks_checker() {
            "it gives none of the stored answers, and there is no checker to judge others"
        } else {
            "it does not finish even the shortest case"
        };
        return Ok(Err(Box::new(Finding::new(Verdict::Je, cause))));
    }
    let all = text::count(cases.len(), "case");
    if passed < cases.len() {
        return Ok(Ok(format!("{passed} of {all}, and failed none")));
    }
    Ok(Ok(all))
}

/// What `from` holds for the problem in `home`, which has the `stated` settings. Some of its files
/// last only as long as `pool`.
pub fn read_for(
    from: &str,
    workspace: &Workspace,
    home: &Path,
    stated: &Settings,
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
        package::complete(&mut import, home, stated, &builder, pool)?;
    }
    Ok(import)
}
