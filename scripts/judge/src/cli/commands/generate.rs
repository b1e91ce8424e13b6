//! `judge generate`

use std::path::PathBuf;

use crate::cli::syntax::{About, Flag, Syntax, set};
use crate::cli::task::Task;
use crate::cli::{Call, flags, hunt};
use crate::report;
use crate::support::error::{Result, fail};

#[derive(Default)]
pub struct Options {
    spec: Option<PathBuf>,
    seed: Option<u64>,
    size: Option<usize>,
}

pub static SYNTAX: Syntax<Options> = Syntax {
    about: About {
        name: "generate",
        summary: "Print one input that fits the description.",
        usage: &["generate [PROBLEM | --spec FILE] [--seed N] [--size N]"],
        example: "generate forklift --seed 7 --size 100",
    },
    words: 0..=1,
    flags: &[
        Flag("spec FILE", "use this description", |o, given| {
            set(&mut o.spec, given.path())
        }),
        Flag(
            "seed N",
            "default 1; at size 100 it chooses the shape",
            |o, given| set(&mut o.seed, given.number(0..=u64::MAX)?),
        ),
        Flag(
            "size N",
            "from 1 (smallest) to 100 (the limits); default 20",
            |o, given| set(&mut o.size, given.count(100)?),
        ),
    ],
    shared: &[flags::STYLE],
    run,
};

fn run(call: Call, options: Options) -> Result<bool> {
    let (path, style) = match options.spec {
        Some(path) if call.words.is_empty() => (path, call.settings.style()),
        given => {
            let problem = Task::one(&call)?.problem;
            let Some(path) = given.or(problem.existing_description()) else {
                return fail(format!(
                    "{0} has no description; draft one with: judge describe {0}",
                    problem.name
                ));
            };
            (path, problem.settings.style())
        }
    };
    let description = hunt::read_description(path, style)??;
    report::hand_over(&description.generate(options.seed.unwrap_or(1), options.size.unwrap_or(20))?)
        .map(|()| true)
}
