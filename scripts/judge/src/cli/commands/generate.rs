//! `judge generate`

use std::path::PathBuf;

use crate::cli::syntax::{About, Flag, Syntax};
use crate::cli::task::Task;
use crate::cli::{Call, flags};
use crate::report;
use crate::stress::{Described, DescriptionFile};
use crate::support::error::{Result, fail};

pub struct Options {
    spec: Option<PathBuf>,
    seed: u64,
    size: usize,
}

impl Default for Options {
    fn default() -> Self {
        Options {
            spec: None,
            seed: 1,
            size: 20,
        }
    }
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "generate",
        summary: "Print one input that fits the description.",
        usage: &["generate [PROBLEM | --spec FILE] [--seed N] [--size N]"],
        example: "generate forklift --seed 7 --size 100",
    },
    words: 0..=1,
    takes_command: false,
    flags: FLAGS,
    shared: &[flags::STYLE],
    run,
};

const FLAGS: &[Flag<Options>] = &[
    Flag::value("spec", "FILE", "use this description", |options, given| {
        options.spec = Some(given.path());
        Ok(())
    }),
    Flag::value(
        "seed",
        "N",
        "default 1; at size 100 it chooses the shape",
        |options, given| {
            options.seed = given.number(0..=u64::MAX)?;
            Ok(())
        },
    ),
    Flag::value(
        "size",
        "N",
        "from 1 (smallest) to 100 (the limits); default 20",
        |options, given| {
            options.size = given.count(100)?;
            Ok(())
        },
    ),
];

fn run(call: Call, options: Options) -> Result<bool> {
    let description = match find_description(&call, options.spec)? {
        Described::Complete(description) => description,
        Described::Draft(unfilled) => return fail(unfilled),
    };
    report::hand_over(&description.generate(options.seed, options.size)?)?;
    Ok(true)
}

fn find_description(call: &Call, given: Option<PathBuf>) -> Result<Described> {
    // A description alone needs no problem.
    if let Some(path) = &given
        && call.words.is_empty()
    {
        return DescriptionFile::read(path.clone(), call.settings.style());
    }
    let problem = Task::one(call)?.problem;
    let Some(path) = given.or(problem.existing_description()) else {
        let name = &problem.name;
        return fail(format!(
            "{name} has no description; draft one with: judge describe {name}"
        ));
    };
    DescriptionFile::read(path, problem.settings.style())
}
