//! The flags of `judge stress`.

use crate::cli::syntax::Flag;
use crate::report::Format;
use crate::stress::{self, GivenFiles, Selection};

const MOST_RUNS: u64 = 1_000_000_000;

#[derive(Default)]
pub struct Options {
    pub hunt: stress::Options,
    pub case: Option<String>,
    pub files: GivenFiles,
    pub no_save: bool,
    pub format: Format,
}

pub const FLAGS: &[Flag<Options>] = &[
    Flag::value(
        "runs",
        "N",
        "how many inputs to try; default: 1000, or what fits into 10 s",
        |options, given| {
            options.hunt.runs = Some(given.count(MOST_RUNS)?);
            Ok(())
        },
    ),
    Flag::value(
        "seed",
        "N",
        "which inputs to try; default 1",
        |options, given| {
            options.hunt.seed = given.number(0..=u64::MAX)?;
            Ok(())
        },
    ),
    Flag::value(
        "max-size",
        "N",
        "of the inputs other than the largest, 1 to 100",
        |options, given| {
            options.hunt.max_size = given.count(100)?;
            Ok(())
        },
    ),
    Flag::switch("largest", "try only the largest inputs", |options| {
        options.hunt.selection = Selection::Largest;
    }),
    Flag::value(
        "only",
        "N",
        "try only that run, and wait for the reference",
        |options, given| {
            options.hunt.only = Some(given.count(MOST_RUNS)?);
            Ok(())
        },
    ),
    Flag::value(
        "case",
        "NAME",
        "shrink this case, which fails",
        |options, given| {
            options.case = Some(given.text.clone());
            Ok(())
        },
    ),
    Flag::switch("no-save", "write no case and no description", |options| {
        options.no_save = true;
    }),
    Flag::value(
        "spec",
        "FILE",
        "describes the legal inputs",
        |options, given| {
            options.files.description = Some(given.path());
            Ok(())
        },
    ),
    Flag::value(
        "generator",
        "FILE",
        "prints an input: generate SEED SIZE",
        |options, given| {
            options.files.generator = Some(given.path());
            Ok(())
        },
    ),
    Flag::value(
        "validator",
        "FILE",
        "exits 0 on a legal input",
        |options, given| {
            options.files.validator = Some(given.path());
            Ok(())
        },
    ),
    Flag::value(
        "reference",
        "FILE",
        "a slow, sure solution",
        |options, given| {
            options.files.reference = Some(given.path());
            Ok(())
        },
    ),
    Flag::switch("json", "print one JSON object", |options| {
        options.format = Format::Json;
    }),
];
