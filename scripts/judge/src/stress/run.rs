//! A stress run from its start to its outcome.
//!
//! It builds and runs programs, and writes only scratch files and the cache of builds. Saving a
//! counter-example is left to the caller.

use super::counterexample::Counterexample;
use super::helpers::Helpers;
use super::inputs::Inputs;
use super::observer::Observer;
use super::options::{Options, Selection};
use super::outcome::Outcome;
use super::pace::Pace;
use super::proof::Proof;
use super::source::LARGEST_SIZE;
use super::trial::Tester;
use super::{build, cases, hunt, refine};
use crate::judging::{Entry, Examiner};
use crate::problem::cases::{Case, encoding};
use crate::problem::helpers::is_written_by_a_model;
use crate::process::Pool;
use crate::reference::References;
use crate::support::error::{Result, fail};

/// Hunts for an input on which the solution in `examiner` fails.
///
/// `native` gives the build with checks for overflows and bad indexes. It is `examiner` itself, except
/// where `judge paste` judges JavaScript that was exported from Rust: then it is that Rust.
pub fn run(
    examiner: &Examiner,
    native: &Examiner,
    mut helpers: Helpers,
    cases: &[Case],
    options: &Options,
    pool: &mut Pool,
    observer: &mut dyn Observer,
) -> Result<Outcome> {
    let Entry {
        settings, builder, ..
    } = examiner.entry;
    // Through an interactor, a reference's output is no answer. Where several answers are right and
    // nothing tells which, it is only one of them.
    if settings.interactor.is_some() || settings.lacks_checker() {
        helpers.references.clear();
    }
    drop_unused_sources(&mut helpers, &options.selection);
    let mut cases = cases.to_vec();
    cases.retain(|case| !case.is_blank());
    for case in &cases {
        encoding::check(&case.input, case.answer.as_deref())?;
    }
    check_fit(&helpers, &cases, options, observer)?;

    let mut outcome = Outcome::of(examiner);
    outcome.by_a_model = helpers.paths();
    outcome.by_a_model.extend(settings.checker.clone());
    outcome
        .by_a_model
        .retain(|path| is_written_by_a_model(path));
    let (mut inputs, candidates) =
        match build::build_all(helpers, settings, builder, pool, observer)? {
            Ok(built) => built,
            Err(finding) => {
                outcome.failure = Some(Counterexample::without_input(*finding));
                return Ok(outcome);
            }
        };
    if options.selection == Selection::AllSizes && options.max_size == LARGEST_SIZE {
        inputs.list_if_few(options.most_runs());
    }

    observer.progress("checking the cases")?;
    let mut references = References::new(settings, builder, examiner.output_judge.clone());
    outcome.failure = cases::validate(&inputs, &cases, pool, observer)?;
    if outcome.failure.is_none() {
        outcome.failure = cases::vet(candidates, &mut references, &cases, pool, observer)?;
    }
    if outcome.failure.is_none() {
        let tester = Tester {
            examiner,
            native,
            pace: Pace::of(references.all()),
            references: &references,
        };
        (outcome.proof, outcome.failure) = test(&tester, &inputs, &cases, options, pool, observer)?;
    }

    outcome.has_reference = !references.is_empty();
    outcome.checks = native.checks();
    let worst_time = outcome.proof.worst_time.as_ref();
    outcome.counts_on_extra_time =
        worst_time.is_some_and(|worst| examiner.counts_on_extra_time(worst.value));
    outcome.inputs = inputs;
    Ok(outcome)
}

/// Spares the builds of what the selection never takes an input from.
fn drop_unused_sources(helpers: &mut Helpers, selection: &Selection) {
    match selection {
        Selection::AllSizes => {}
        Selection::Largest | Selection::BeforePasting => {
            helpers.generators.retain(|helper| !helper.is_imported);
        }
        Selection::Case(_) => {
            helpers.generators.clear();
            helpers.fixed.clear();
        }
    }
}

/// Fails if a case does not fit the description. `paste` only warns, as the case may be past the
/// limits on purpose.
fn check_fit(
    helpers: &Helpers,
    cases: &[Case],
    options: &Options,
    observer: &mut dyn Observer,
) -> Result<()> {
    let Some(description) = &helpers.description else {
        return Ok(());
    };
    let Some(misfit) = description.first_misfit(cases)? else {
        return Ok(());
    };
    if options.selection == Selection::BeforePasting {
        return observer.warn(&format!(
            "a case does not fit the description, whose largest inputs may be wrong: {misfit}"
        ));
    }
    fail(format!(
        "{misfit}\nThe case does not fit the description: one of them is wrong."
    ))
}

/// Tests the solution, once the helpers can be believed.
fn test(
    tester: &Tester,
    inputs: &Inputs,
    cases: &[Case],
    options: &Options,
    pool: &mut Pool,
    observer: &mut dyn Observer,
) -> Result<(Proof, Option<Counterexample>)> {
    let mut proof = Proof::default();
    let mut failure = None;
    // A user who asks for particular inputs is not stopped by another.
    if options.selection == Selection::AllSizes && options.only.is_none() {
        failure = cases::judge_solution(tester, cases, pool)?;
    }
    if failure.is_none() {
        (proof, failure) = hunt::hunt(tester, inputs, options, pool, observer)?;
    }
    if let Some(found) = &mut failure
        && found.blames_solution()
    {
        if options.selection == Selection::BeforePasting {
            refine::explain_as_it_is(tester, inputs, found, pool.keeper()?)?;
        } else {
            observer.met(found)?;
            refine::refine(
                tester,
                inputs,
                cases,
                options,
                found,
                pool.keeper()?,
                observer,
            )?;
        }
    }
    Ok((proof, failure))
}
