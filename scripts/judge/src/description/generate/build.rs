//! Turns the values that a walk draws into the text of an input, and makes sure that it reads back.

use super::stuck::Why;
use super::walk::Walk;
use super::work::Effort;
use crate::description::fault::{Fault, LineColumn};
use crate::description::plan::Plan;
use crate::description::plan::mends::Mends;
use crate::description::read::read;
use crate::description::recipe::Recipe;
use crate::description::syntax::{Field, Kind, Loop, Node, Slot};
use crate::description::value::{LETTERS_PER_VALUE, Value};
use crate::description::write::write;
use crate::support::random::Random;

const MAX_BYTES: usize = 256 << 20;

const NOT_MET: &str = "no input was found that meets this line, in many draws";
const TOO_LARGE: &str = "an input would pass 30 million values or 256 MB: \
                         lower a bound, or add a rule such as where n*m <= 1e6";

/// The work that an input costs, beyond its letters, when it does not read back.
const MISFIT_WORK: usize = 1000;

/// A generated input, with a measure of its size.
#[derive(Debug)]
pub struct Generated {
    pub text: Vec<u8>,
    /// What a user would call n: the leading count, or a lone number that is the size.
    pub magnitude: f64,
    /// How many numbers and letters it holds.
    pub(super) values: usize,
}

/// Draws, writes and reads back, until an input fits or the effort is spent.
pub fn build(
    plan: &Plan,
    recipe: &Recipe,
    random: Random,
    effort: Effort,
) -> Result<Generated, Fault> {
    let mut walk = Walk::new(plan, recipe, random, effort);
    loop {
        let values = walk.draw_input().map_err(|stuck| match stuck.why {
            Why::TooLarge => fault_at(stuck.line, TOO_LARGE),
            _ => fault_at(stuck.line, NOT_MET),
        })?;
        let input = Generated {
            text: write(&plan.syntax, &values),
            magnitude: magnitude(&values, recipe.leading),
            values: values.iter().map(count_values).sum(),
        };
        // Reading back takes as much memory again.
        drop(values);
        if input.text.len() > MAX_BYTES {
            let last_field = plan.syntax.fields.last();
            return Err(fault_at(
                last_field.map_or(1, |field| field.place.line),
                TOO_LARGE,
            ));
        }
        if is_plain(plan) {
            return Ok(input);
        }
        let Err(misfit) = read(&plan.syntax, &input.text) else {
            return Ok(input);
        };
        if !walk.start_over(MISFIT_WORK + input.text.len() / LETTERS_PER_VALUE) {
            let cause = format!("no input was found that reads back: {}", misfit.cause);
            return Err(fault_at(misfit.description_line, cause));
        }
    }
}

/// Whether the description has only numbers and written counts, and nothing is changed after it
/// is drawn. Any other input is read back, since it may read as something else than was meant.
fn is_plain(plan: &Plan) -> bool {
    let is_number = |field: &Field| matches!(field.kind, Kind::Range(..) | Kind::Derived);
    let has_let = |nodes: &[Node]| nodes.iter().any(|node| matches!(node, Node::Let(_)));
    let has_written_count =
        |each: &Loop| !each.has_range() && each.until.is_none() && !has_let(&each.body);
    plan.syntax.fields.iter().all(is_number)
        && plan.syntax.loops.iter().all(has_written_count)
        && !has_let(&plan.syntax.block)
        && plan.rules.graphs.is_empty()
        && plan.rules.mends.iter().all(Mends::is_empty)
}

/// The greatest number or the longest text of the leading field, and at least 1.
fn magnitude(values: &[Value], leading: Option<Slot>) -> f64 {
    let Some(slot) = leading else {
        return 1.0;
    };
    let size = |leaf: &Value| match leaf.letters() {
        Some(text) => text.len() as f64,
        None => leaf.number().unwrap_or(0) as f64,
    };
    let leaves = values[slot].leaves();
    leaves.into_iter().map(size).fold(1.0, f64::max)
}

/// How many numbers and letters a value holds.
fn count_values(value: &Value) -> usize {
    match value {
        Value::Unset => 0,
        Value::Text(letters) => letters.len(),
        // The items of a list are all of one kind, so a list of numbers need not be gone through.
        Value::List(items) if items.first().and_then(Value::number).is_some() => items.len(),
        Value::List(items) => items.iter().map(count_values).sum(),
        _ => 1,
    }
}

fn fault_at(line: usize, cause: impl Into<String>) -> Fault {
    LineColumn { line, column: 1 }.fault(cause)
}
