//! Puts a checked reply into its problem, all at once.
//!
//! The reply takes the place of `input.spec`, and of an earlier reply's references, generator and
//! validator, since its files were only checked against each other. An earlier checker stays unless
//! the reply has one. What it replaces, and any other file under one of its names, moves to a new
//! folder in `replaced`. The user's other programs and their settings stay.

use std::path::{Path, PathBuf};

use super::check::Checked;
use super::question::Question;
use super::reply::{ReplyFile, Role};
use crate::import::scaffold::{self, Changes};
use crate::problem::batch::Batch;
use crate::problem::settings::Settings;
use crate::problem::workspace::Member;
use crate::problem::{HelperKind, Problem, helpers};
use crate::support::error::{Result, fail};
use crate::support::files::{self, MB};

const LARGEST_KEPT: u64 = 16 * MB;

pub fn store(question: &Question, member: &Member, checked: &Checked) -> Result<Changes> {
    let problem = question.problem;
    let mut settings = Settings {
        compare: checked
            .compare
            .filter(|_| problem.settings.compare.is_none()),
        ..Settings::default()
    };
    let mut new_files = Vec::new();
    for file in &checked.files {
        let Some(name) = stored_name(file.role, &problem.name, question.extension()) else {
            continue;
        };
        if file.role == Role::Checker {
            settings.checker = Some(PathBuf::from(&name));
        }
        let place = problem.file(&name).expect("it has a package");
        new_files.push((place, with_credit(file)));
    }

    let mut batch = Batch::near(&member.folder)?;
    let places: Vec<PathBuf> = new_files.iter().map(|(place, _)| place.clone()).collect();
    let mut changes = move_aside(&replaced_by(&places, problem), &member.folder, &mut batch)?;
    for (place, text) in new_files {
        changes.push(("created", files::from_here(&place)));
        let draft = batch.draft(text)?;
        batch.create(draft, place);
    }
    changes.extend(set_all(member, &settings, &mut batch)?);
    batch.commit()?;
    Ok(changes)
}

/// The reply was checked under these settings, so it is not stored without them.
fn set_all(member: &Member, settings: &Settings, batch: &mut Batch) -> Result<Changes> {
    let changes = scaffold::add_settings(member, settings, batch)?;
    if changes.iter().all(|(verb, _)| *verb == "set") {
        return Ok(changes);
    }
    let keys: Vec<&str> = settings.stated().map(|(key, _)| key).collect();
    fail(format!(
        "the reply needs to set {} in problems/{}/Cargo.toml; give that file a line \
         [package.metadata.judge] with no such key under it, and ask again",
        keys.join(" and "),
        member.name
    ))
}

/// The file's path inside its problem. The value in `compare.txt` goes to the manifest instead.
fn stored_name(role: Role, problem: &str, extension: &str) -> Option<String> {
    let stem = match role {
        Role::Description => return Some(role.file_name(extension)),
        Role::Compare => return None,
        Role::Brute => HelperKind::Reference.stem(problem) + "-brute",
        Role::Fast => HelperKind::Reference.stem(problem) + "-fast",
        Role::Generator => HelperKind::Generator.stem(problem) + "-model",
        Role::Validator => HelperKind::Validator.stem(problem),
        Role::Checker => format!("{problem}-checker"),
    };
    Some(format!("examples/{stem}.{extension}"))
}

fn with_credit(file: &ReplyFile) -> String {
    let comment = if file.name.ends_with(".rs") {
        "//"
    } else {
        "#"
    };
    format!(
        "{comment} This file was {}, for `judge ask`.\n{}",
        helpers::WRITTEN_BY_A_MODEL,
        file.text
    )
}

/// The files that must go for a reply whose own files get these places.
fn replaced_by(places: &[PathBuf], problem: &Problem) -> Vec<PathBuf> {
    let mut old = helpers::list(problem, HelperKind::Reference);
    old.extend(helpers::list(problem, HelperKind::Generator));
    old.extend(helpers::list(problem, HelperKind::Validator));
    old.retain(|path| helpers::is_written_by_a_model(path));
    old.extend(problem.description());
    old.extend_from_slice(places);
    old.retain(|path| path.exists());
    old.sort();
    old.dedup();
    old
}

fn move_aside(old: &[PathBuf], home: &Path, batch: &mut Batch) -> Result<Changes> {
    let mut folders = (1..).map(|number: u32| home.join("replaced").join(number.to_string()));
    let folder = folders.find(|folder| !folder.exists());
    let folder = folder.expect("some number is free");
    let mut changes = Changes::new();
    for path in old {
        let place = folder.join(files::name_of(path));
        let (from, to) = (files::from_here(path), files::from_here(&place));
        changes.push(("moved", format!("{from} to {to}")));
        let copy = batch.draft(files::read(path, LARGEST_KEPT)?)?;
        batch.create(copy, place);
        batch.remove(path.clone());
    }
    Ok(changes)
}
