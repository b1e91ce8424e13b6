//! Writes an import into the workspace: as a new problem, or into one that exists.
//!
//! Each command's changes go through one `Batch`, so they happen together or not at all. Nothing
//! that the user has is overwritten.

mod address;
mod create;
mod extend;
mod function;
mod manifest;
mod names;
mod sources;
mod stubs;

use std::path::Path;

pub use create::create;
pub use extend::extend;
pub use function::parameter_names;
pub use names::{Home, free_name, home};
pub use stubs::{add_stubs, is_stub};

use super::{Example, Import};
use crate::problem::batch::Batch;
use crate::problem::store::{Fate, Store, Stored};
use crate::problem::{Problem, origin};
use crate::support::error::Result;
use crate::support::files::{self, MB};

/// One line of the report: a verb and its object, such as `created` and a path.
pub type Change = (&'static str, String);
pub type Changes = Vec<Change>;

/// Adds the import's samples and cases to the folder of the problem called `name`.
fn add_cases(name: &str, folder: &Path, import: &Import, batch: &mut Batch) -> Result<Changes> {
    let mut store = Store::open(folder, import.settings.style(), batch)?;
    let mut changes = Changes::new();
    for sample in &import.samples {
        changes.push(case_change(name, store.add(sample)?));
    }
    for case in &import.cases {
        changes.push(case_change(name, store.copy(case)?));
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
fn add_example(problem: &Problem, example: &Example, batch: &mut Batch) -> Result<Change> {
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

fn notes(import: Import) -> Changes {
    let remarks = import.remarks.into_iter();
    remarks.map(|remark| ("note", remark)).collect()
}
