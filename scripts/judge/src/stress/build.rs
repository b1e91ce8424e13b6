//! Builds the helper programs side by side, and leaves out those that a run can do without.

use std::path::Path;

use super::generator::Generator;
use super::helpers::{Helper, Helpers};
use super::inputs::{FixedInput, Inputs, SeededGenerator};
use super::observer::Observer;
use super::validator::Validator;
use crate::judging::{Finding, OrFinding, Verdict};
use crate::language::{Builder, Language};
use crate::problem::settings::Settings;
use crate::process::{Keeper, Pool};
use crate::reference::Reference;
use crate::support::error::Result;
use crate::support::{files, text};

#[derive(Clone, Copy, PartialEq)]
enum Role {
    Generator,
    FixedInput,
    Validator,
    Reference,
}

enum Built {
    Generator(SeededGenerator),
    FixedInput(FixedInput),
    Validator(Validator),
    Reference(Box<Reference>),
}

/// The inner error is the JE for a helper that does not build, and is needed.
pub fn build_all(
    helpers: Helpers,
    settings: &Settings,
    builder: &Builder,
    pool: &mut Pool,
    observer: &mut dyn Observer,
) -> Result<OrFinding<(Inputs, Vec<Reference>)>> {
    let mut wanted: Vec<(Role, &Helper)> = Vec::new();
    wanted.extend(helpers.generators.iter().map(|it| (Role::Generator, it)));
    wanted.extend(helpers.fixed.iter().map(|it| (Role::FixedInput, it)));
    wanted.extend(helpers.validator.iter().map(|it| (Role::Validator, it)));
    wanted.extend(helpers.references.iter().map(|it| (Role::Reference, it)));
    let work = |keeper: &mut Keeper, &(role, helper): &(Role, &Helper)| {
        build_one(role, helper, settings, builder, keeper)
    };
    let all = wanted.len();
    let progress = |done| observer.progress(&format!("compiling: {done} of {all} programs"));
    let builds = pool.map(&wanted, work, progress)?;

    let mut inputs = Inputs::described_by(helpers.description);
    let mut references = Vec::new();
    let mut unbuilt = Vec::new();
    for ((role, helper), built) in wanted.into_iter().zip(builds) {
        match built {
            Ok(Built::Generator(generator)) => inputs.generators.push(generator),
            Ok(Built::FixedInput(fixed)) => inputs.fixed.push(fixed),
            Ok(Built::Validator(validator)) => inputs.validator = Some(validator),
            Ok(Built::Reference(reference)) => references.push(*reference),
            Err(finding) => unbuilt.push((role, helper, finding)),
        }
    }
    for (role, helper, finding) in unbuilt {
        let can_do_without = match role {
            Role::Reference => !references.is_empty(),
            Role::Validator => helper.is_imported,
            Role::Generator | Role::FixedInput => helper.is_imported && inputs.has_a_source(),
        };
        if !can_do_without {
            return Ok(Err(finding));
        }
        let name = files::name_of(&helper.path);
        let cause = first_error(&finding);
        observer.note(&format!(
            "{name} was left out, as it does not build here: {cause}"
        ))?;
    }
    Ok(Ok((inputs, references)))
}

fn build_one(
    role: Role,
    helper: &Helper,
    settings: &Settings,
    builder: &Builder,
    keeper: &mut Keeper,
) -> Result<OrFinding<Built>> {
    let path = &helper.path;
    if helper.is_imported
        && let Some(missing) = missing_toolchain(path)
    {
        let detail = format!("{} cannot be built:\n{missing}", files::name_of(path));
        return Ok(Err(Box::new(Finding::new(Verdict::Je, detail))));
    }
    Ok(match role {
        Role::Generator => Generator::build(path, settings, builder, keeper)?.map(|program| {
            let takes_a_size = !helper.is_imported;
            Built::Generator(SeededGenerator {
                program,
                takes_a_size,
            })
        }),
        Role::FixedInput if Language::of(path, None).is_none() => {
            Ok(Built::FixedInput(FixedInput::File(path.clone())))
        }
        Role::FixedInput => Generator::build(path, settings, builder, keeper)?
            .map(|program| Built::FixedInput(FixedInput::Program(Box::new(program)))),
        Role::Validator => Validator::build(path, settings, builder, keeper)?.map(Built::Validator),
        Role::Reference => Reference::build(path, settings, builder, keeper)?
            .map(|reference| Built::Reference(Box::new(reference))),
    })
}

fn missing_toolchain(path: &Path) -> Option<String> {
    Language::of(path, None)?.compiler.find().err()
}

/// The line of a compiler's message that says most, such as the header that is missing.
fn first_error(unbuilt: &Finding) -> String {
    let message: Vec<&str> = unbuilt.detail.lines().skip(1).collect();
    let error = message.iter().find(|line| line.contains("error"));
    text::clip(error.or(message.first()).unwrap_or(&"").trim(), 160)
}
