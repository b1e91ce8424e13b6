//! The steps that a new problem and an existing one share, each with its lines of the report.

use std::collections::HashSet;
use std::path::Path;

use crate::import::form::{Example, Import};
use crate::problem::batch::Batch;
use crate::problem::cases::doubt;
use crate::problem::store::{Fate, Store, Stored};
use crate::problem::{Problem, origin};
use crate::support::error::Result;
use crate::support::files::{self, MB};

/// One line of the report: a verb and its object, such as `created` and a path.
pub type Change = (&'static str, String);
pub type Changes = Vec<Change>;

/// The statement is the site's, so this file beside it keeps git from picking it up.
pub const IGNORE_ALL: (&str, &str) = (".statement/.gitignore", "*\n");
pub const STATEMENT: &str = ".statement/page.txt";

/// Adds the import's samples and cases to the folder of the problem called `name`.
pub fn add_cases(name: &str, folder: &Path, import: &Import, batch: &mut Batch) -> Result<Changes> {
    let mut store = Store::open(folder, import.settings.style(), batch)?;
    let mut all = Vec::new();
    for sample in &import.samples {
        all.push(store.add(sample)?);
    }
    for case in &import.cases {
        all.push(store.copy(case)?);
    }
    let mut changes = Changes::new();
    // A page may have one sample twice.
    let mut seen = HashSet::new();
    for (index, stored) in all.into_iter().enumerate() {
        let file = folder.join(format!("{}.out", stored.name));
        let answer = import
            .samples
            .get(index)
            .and_then(|sample| sample.answer.as_ref());
        let is_first = seen.insert(stored.name.clone());
        match (answer, import.doubts.get(&index), stored.fate) {
            (Some(answer), Some(&line), Fate::Added) => doubt::record(&file, answer, line, batch)?,
            (Some(answer), None, Fate::Known | Fate::Disputed)
                if is_first && doubt::settle(&file, answer, batch)? =>
            {
                changes.push(("settled", format!("cases/{name}/{}.out", stored.name)));
                continue;
            }
            _ => {}
        }
        changes.push(case_change(name, stored));
    }
    Ok(changes)
}

fn case_change(problem: &str, stored: Stored) -> Change {
    let file = format!("cases/{problem}/{}.in", stored.name);
    match stored.fate {
        Fate::Added => ("added", file),
        Fate::Known => ("had", file + " already"),
        Fate::Disputed => ("kept", file + ", though the import gives it another answer"),
    }
}

/// Adds a file to the problem's `examples`, unless one of that name is there. Only the record of
/// origin grows, as it must list every imported program.
pub fn add_example(problem: &Problem, example: &Example, batch: &mut Batch) -> Result<Change> {
    let file = format!("examples/{}", example.name);
    let path = problem.file(&file).expect("it has a package");
    let shown = format!("problems/{}/{file}", problem.name);
    if !path.exists() {
        let draft = batch.draft(&example.bytes)?;
        batch.create(draft, path);
        return Ok(("created", shown));
    }
    if example.name == origin::FILE
        && let Some(longer) = origin::extended(&files::read(&path, MB)?, &example.bytes)
    {
        let draft = batch.draft(longer)?;
        batch.replace(draft, path);
        return Ok(("extended", shown));
    }
    Ok(("had", shown + " already"))
}

pub fn notes(import: Import) -> Changes {
    let remarks = import.remarks.into_iter();
    remarks.map(|remark| ("note", remark)).collect()
}
