//! Adds an import to a problem that exists.

use std::fs;

use super::changes::{Change, Changes, IGNORE_ALL, STATEMENT, add_cases, add_example, notes};
use super::manifest;
use crate::draft;
use crate::import::form::Import;
use crate::judging::compare;
use crate::language::Style;
use crate::problem::Problem;
use crate::problem::batch::Batch;
use crate::problem::settings::Settings;
use crate::problem::workspace::{Member, Workspace};
use crate::support::error::{Context, Result, fail};
use crate::support::json::Value;

/// Adds the cases and programs that the problem lacks, and the settings that it does not state yet.
pub fn extend(workspace: &Workspace, member: &Member, mut import: Import) -> Result<Changes> {
    let problem = workspace.problem(member)?;
    check_style(&problem, &import)?;
    import.settings.style = Some(problem.settings.style());
    import.state_title();

    let mut batch = Batch::near(&workspace.root)?;
    let case_changes = add_cases(&problem.name, &problem.cases, &import, &mut batch)?;
    let mut changes = Changes::new();
    for example in &import.examples {
        changes.push(add_example(&problem, example, &mut batch)?);
    }
    if let Some(text) = &import.limits {
        changes.push(add_file(&problem, draft::FILE, text, &mut batch)?);
    }
    if let Some(text) = &import.statement {
        add_file(&problem, IGNORE_ALL.0, IGNORE_ALL.1, &mut batch)?;
        changes.push(add_file(&problem, STATEMENT, text, &mut batch)?);
    }
    changes.extend(add_settings(member, &import.settings, &mut batch)?);
    changes.extend(case_changes);
    changes.extend(notes(import));
    batch.commit()?;
    Ok(changes)
}

fn check_style(problem: &Problem, import: &Import) -> Result<()> {
    let own = problem.settings.style();
    if import.settings.style.is_none_or(|style| style == own) {
        return Ok(());
    }
    let own = match own {
        Style::Stdin => "stdin",
        Style::Function => "function",
    };
    fail(format!(
        "{} is {own} style, and these samples are not; use: judge new NAME --from FILE",
        problem.name
    ))
}

/// Writes a file of the package, unless there is one: the user may have corrected it.
fn add_file(problem: &Problem, file: &str, text: &str, batch: &mut Batch) -> Result<Change> {
    let path = problem.file(file).expect("it has a package");
    let shown = format!("problems/{}/{file}", problem.name);
    if path.exists() {
        return Ok(("had", shown + " already"));
    }
    let draft = batch.draft(text)?;
    batch.create(draft, path);
    Ok(("created", shown))
}

/// Adds keys to the manifest. A key that it has with another value is kept, and reported.
pub fn add_settings(member: &Member, settings: &Settings, batch: &mut Batch) -> Result<Changes> {
    let path = member.folder.join("Cargo.toml");
    let before = fs::read_to_string(&path).at(path.display())?;
    let mut text = before.clone();
    let mut changes = Changes::new();
    for key in manifest::keys(settings)? {
        let own = &member.metadata[key.name];
        let difference = compare::values(&key.value, own, None);
        if difference.is_none() {
            continue;
        }
        if *own == Value::Null
            && let Some(longer) = manifest::with_key(&text, &key)
        {
            text = longer;
            changes.push(("set", key.to_string()));
        } else {
            let kept = format!("Cargo.toml as it is, though the import has {key}");
            changes.push(("kept", kept));
        }
    }
    if text != before {
        let draft = batch.draft(text)?;
        batch.replace(draft, path);
    }
    Ok(changes)
}
