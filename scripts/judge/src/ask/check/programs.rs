//! Builds a reply's programs, under the names that the reply gives them.

use std::fs;
use std::path::{Path, PathBuf};

use crate::ask::question::Question;
use crate::ask::reply::{Reply, ReplyFile, Role};
use crate::judging::{OrFinding, build_tool};
use crate::language::{Builder, Program, Style, skeleton};
use crate::problem::settings::Settings;
use crate::process::{Keeper, Pool};
use crate::reference::Reference;
use crate::stress::{Generator, Validator};
use crate::support::error::{Context, Result};
use crate::support::{files, text};

#[derive(Default)]
pub struct Programs {
    /// The brute force comes first.
    pub references: Vec<Reference>,
    pub generator: Option<Generator>,
    pub validator: Option<Validator>,
    pub checker: Option<Program>,
    /// One for each program that does not compile.
    pub failures: Vec<String>,
}

enum Built {
    Reference(Box<Reference>),
    Generator(Generator),
    Validator(Validator),
    Checker(Program),
}

/// The reply's files as the problem will have them, and a note for each that it will not have.
pub fn wanted_files(question: &Question, reply: &Reply) -> (Vec<ReplyFile>, Vec<String>) {
    let mut files = Vec::new();
    let mut notes = Vec::new();
    for file in &reply.files {
        let has_own = match file.role {
            Role::Validator => question.own_validator.is_some(),
            Role::Checker => question.has_own_checker,
            _ => false,
        };
        if has_own {
            notes.push(format!("{} is left out, as you have your own", file.name));
            continue;
        }
        let mut file = file.clone();
        let is_function = matches!(file.role, Role::Brute | Role::Fast | Role::Validator);
        if is_function && let Some(signature) = &question.signature {
            file.text += &format!("\n{}", skeleton::rust_caller(signature));
        }
        files.push(file);
    }
    files.sort_by_key(|file| file.role as u8);
    (files, notes)
}

/// Builds the files in `folder`, with the problem's own validator and checker where they stay.
pub fn build(
    question: &Question,
    files: &[ReplyFile],
    folder: &Path,
    builder: &Builder,
    pool: &mut Pool,
) -> Result<Programs> {
    let settings = &question.problem.settings;
    let mut sources = Vec::new();
    for file in files {
        if !matches!(file.role, Role::Description | Role::Compare) {
            let path = folder.join(&file.name);
            fs::write(&path, &file.text).at(path.display())?;
            sources.push((file.role, path));
        }
    }
    if let Some(path) = &question.own_validator {
        sources.push((Role::Validator, path.clone()));
    }
    let has_new_checker = files.iter().any(|file| file.role == Role::Checker);
    if !has_new_checker && let Some(path) = &settings.checker {
        sources.push((Role::Checker, path.clone()));
    }

    let work = |keeper: &mut Keeper, (role, path): &(Role, PathBuf)| {
        build_one(*role, path, settings, builder, keeper)
    };
    let builds = pool.map(&sources, work, |_| Ok(()))?;
    let mut programs = Programs::default();
    for ((_, path), built) in sources.iter().zip(builds) {
        match built {
            Ok(Built::Reference(reference)) => programs.references.push(*reference),
            Ok(Built::Generator(generator)) => programs.generator = Some(generator),
            Ok(Built::Validator(validator)) => programs.validator = Some(validator),
            Ok(Built::Checker(checker)) => programs.checker = Some(checker),
            Err(finding) => {
                let message = text::head(&finding.detail, 40).join("\n");
                let name = files::name_of(path);
                programs.failures.push(format!("{name}: {message}"));
            }
        }
    }
    Ok(programs)
}

fn build_one(
    role: Role,
    path: &Path,
    settings: &Settings,
    builder: &Builder,
    keeper: &mut Keeper,
) -> Result<OrFinding<Built>> {
    Ok(match role {
        Role::Generator => Generator::build(path, settings, builder, keeper)?.map(Built::Generator),
        Role::Validator => Validator::build(path, settings, builder, keeper)?.map(Built::Validator),
        Role::Checker => {
            build_tool("checker", path, Style::Stdin, builder, keeper)?.map(Built::Checker)
        }
        _ => Reference::build(path, settings, builder, keeper)?
            .map(Box::new)
            .map(Built::Reference),
    })
}
