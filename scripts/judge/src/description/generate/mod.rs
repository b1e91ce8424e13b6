//! Makes inputs from a description, and hands out none that is illegal.
//!
//! # How an input is made
//!
//! This description serves as the example:
//!
//! ```text
//! n:1..1000 k:1..n
//! a[n]:1..50
//! where k != 2 and sum(a) <= 2000 and a[1] * a[n] % 2 == 0
//! ```
//!
//! 1. **Plan**, once for a description. `roles` guesses what each field is for: `n` is a size, `k`
//!    is an index and `a` holds items. `rules` and `lists` find a way to meet each rule. `k != 2`
//!    becomes a *guard*, which is tested as soon as `k` is drawn. The sum becomes a *mend*, which
//!    changes `a` once all of it is drawn. There is no way to build the product, so it is left to
//!    luck.
//! 2. **Recipe**, once for an input. `sizes` says how far each count may go: at size 20, `n` is at
//!    most 5. Each field gets a *mode* from `modes`, such as "sorted, and near zero". Below size
//!    100, `recipe` picks the modes at random. At size 100, `designs` takes them from a row of a
//!    table in `shapes`.
//! 3. **Draw.** `walk` goes through the description in the order of the input, and `turns` through
//!    its loops. `draw` gives each number a value by its mode, and `text` does so for a pattern.
//!    Say that `n` is 4, `k` is 3 and `a` is `7 9 9 41`.
//! 4. **Mend**, at the end of each loop. If `a` adds up to more than 2000, `mend` lowers its items,
//!    with the help of `grid`. For a rule such as `tree(u, v)`, `edges` builds the graph here.
//! 5. **Check and retry.** The walk checks each `where` as it is written, whatever the plan did for
//!    it. Here `7 * 41` is odd, so the walk is *stuck*, and it blames the fields that the rule
//!    names. `retry` goes back to one of them and raises their *looseness*, which lets them stray
//!    further from their modes each time. After too much work it gives up, and the error names the
//!    rule's line.
//! 6. **Write and read back.** The values are written as text. Unless the description is plain, the
//!    text is read again as a user's case would be, and one that does not fit is drawn anew.
//!
//! Where the description has `sometimes` rules, `sometimes` goes through these stages a second time
//! for about half of the inputs.
//!
//! All choices come from one seeded stream of random numbers. A change to the order in which they
//! are taken changes the input that a seed gives.
//!
//! # Words
//!
//! | Word | Meaning |
//! |---|---|
//! | The size | The dial from 1 to 100, which the user sets |
//! | A size | A field that counts something, such as `n`. Its role is `Role::Size` |
//! | `Mode` | How the values of one field are drawn |
//! | `Modes` | A mode for each kind of field, such as items and pairs |
//! | `ShapeRow` | A name and `Modes` in the table of shapes, for any description that it suits |
//! | `Design` | One kind of largest input of this description, from a row or for one of its fields |
//! | `Shape` | What the user sees of a design: its name and remark |
//! | `Recipe` | All that is chosen for one input: the cap and the mode of each field |
//! | Cap | How far the recipe lets a size go, whatever its range is |
//! | Top | The cap, brought within the field's range |
//! | Limit | In `sizes`, a trial value that a cap may not pass, while the sizes are made to fit |
//! | `Ceiling` | A rule on several sizes, such as `n * m <= 1e6`, that the tops must meet |

mod amounts;
mod designs;
mod draw;
mod edges;
mod fixed_ends;
mod forest;
mod grid;
mod guards;
mod lengths;
mod lists;
mod mend;
mod modes;
mod recipe;
mod retry;
pub mod roles;
mod rules;
mod shapes;
mod sizes;
mod sometimes;
mod sums;
mod text;
mod turns;
mod walk;

use super::read::read;
use super::syntax::{Field, Kind, Loop, Node, Place, Slot, Syntax};
use super::value::{Int, Value};
use super::write::write;
use super::{Fault, Generated, MAX_BYTES};
use crate::support::random::Random;
pub use designs::Design;
pub use recipe::Recipe;
use retry::Why;
use roles::Roles;
use rules::Rules;
pub use sizes::{BRUTE_SIZE, LARGEST_SIZE};
use sometimes::Coins;
use walk::{Effort, Generator};

const NOT_MET: &str = "no input was found that meets this line, in many draws";
const TOO_LARGE: &str = "an input would pass 30 million values or 256 MB: \
                         lower a bound, or add a rule such as where n*m <= 1e6";

/// A text, or a list within a turn, takes as much memory as this many numbers.
const NUMBERS_PER_TEXT: Int = 4;

/// This many letters count as one value, both for memory and for work.
const LETTERS_PER_VALUE: usize = 4;

/// The work that an input costs, beyond its letters, when it does not read back.
const MISFIT_WORK: usize = 1000;

/// When no input of this size or less is found, no smaller one is tried.
const LAST_RESORT_SIZE: usize = 8;

/// A description, with all that is worked out from it once.
pub struct Plan {
    pub description: Syntax,
    pub roles: Roles,
    pub rules: Rules,
    /// For each loop, the memory that one turn takes, counted in numbers.
    turn_widths: Vec<Int>,
    effort: Effort,
}

impl Plan {
    pub fn new(description: Syntax) -> Plan {
        let roles = Roles::new(&description);
        let rules = Rules::new(&description, &roles);
        let turn_widths = (0..description.loops.len())
            .map(|id| turn_width(&description, id))
            .collect();
        Plan {
            description,
            roles,
            rules,
            turn_widths,
            effort: Effort::USUAL,
        }
    }

    /// Makes an input below the largest size. A rule that is met by luck may only be met by a
    /// smaller input, which then has to do.
    pub fn small(&self, seed: u64, size: usize) -> Result<Generated, Fault> {
        let make = |plan: &Plan| {
            let mut random = Random(Random(seed).bits() ^ size as u64);
            let recipe = plan.any_recipe(&mut random, size);
            plan.build(&recipe, random)
        };
        match make(self) {
            Ok(input) => Ok(self.meeting_sometimes(Coins::for_small(seed, size), input, make)),
            Err(_) if size > LAST_RESORT_SIZE => self.small(seed, size / 3),
            Err(fault) => Err(fault),
        }
    }

    /// Makes the input of one shape, with its counts at `share` of their limits. The seeds from 1
    /// go through `designs` in rounds.
    pub fn largest(&self, designs: &[Design], seed: u64, share: f64) -> Result<Generated, Fault> {
        let count = designs.len() as u64;
        // Seed 1 is the first shape of the first round, and seed 0 is the last shape.
        let index = seed.checked_sub(1).unwrap_or(count - 1);
        let shape = index % count;
        let round = index / count;
        let make = |plan: &Plan| {
            let recipe = plan.largest_recipe(&designs[shape as usize], share);
            plan.build(&recipe, Random(seed))
        };
        match make(self) {
            Ok(input) => Ok(self.meeting_sometimes(Coins::for_largest(shape, round), input, make)),
            // A description is not at fault if its rules only rule out one shape, as `a % b == 0`
            // does for a small `a` beside a large `b`. The first shape stands in.
            Err(_) if shape > 0 => self.largest(designs, 1, share),
            Err(fault) => Err(fault),
        }
    }

    /// Returns the legal input that is nearest to `model`, if one is found at the first try.
    pub fn follow(&self, recipe: &Recipe, model: &[Value]) -> Option<Vec<u8>> {
        let mut generator = Generator::new(self, recipe, Random(0));
        generator.model = Some(model);
        generator.block(&self.description.block).ok()?;
        Some(write(&self.description, &generator.scope.values))
    }

    /// Draws, writes and reads back, until an input fits or the generator's effort ends.
    fn build(&self, recipe: &Recipe, random: Random) -> Result<Generated, Fault> {
        let mut generator = Generator::new(self, recipe, random);
        loop {
            let input = self.draw_and_write(&mut generator)?;
            if self.is_plain() {
                return Ok(input);
            }
            let Err(misfit) = read(&self.description, &input.text) else {
                return Ok(input);
            };
            generator.work += MISFIT_WORK + input.text.len() / LETTERS_PER_VALUE;
            if generator.is_spent() {
                let cause = format!("no input was found that reads back: {}", misfit.cause);
                return Err(fault_at(misfit.description_line, cause));
            }
            generator.loosen_all();
        }
    }

    fn draw_and_write(&self, generator: &mut Generator) -> Result<Generated, Fault> {
        if let Err(stuck) = generator.block(&self.description.block) {
            let cause = match stuck.why {
                Why::TooLarge => TOO_LARGE,
                _ => NOT_MET,
            };
            return Err(fault_at(stuck.line, cause));
        }
        let values = &mut generator.scope.values;
        let magnitude = magnitude(values, generator.recipe.leading);
        let count = values.iter().map(count_values).sum();
        let text = write(&self.description, values);
        // This frees the values' memory before the text is read back.
        values.fill(Value::Unset);
        if text.len() > MAX_BYTES {
            let last_field = self.description.fields.last();
            let line = last_field.map_or(1, |field| field.place.line);
            return Err(fault_at(line, TOO_LARGE));
        }
        Ok(Generated {
            text,
            magnitude,
            values: count,
        })
    }

    /// Whether the description has only numbers and written counts, and nothing is changed after it
    /// is drawn. Any other input is read back, since it may read as something else than was meant.
    fn is_plain(&self) -> bool {
        let is_number = |field: &Field| matches!(field.kind, Kind::Range(..) | Kind::Derived);
        let has_let = |nodes: &[Node]| nodes.iter().any(|node| matches!(node, Node::Let(_)));
        let has_written_count =
            |each: &Loop| !each.has_range() && each.until.is_none() && !has_let(&each.body);
        self.description.fields.iter().all(is_number)
            && self.description.loops.iter().all(has_written_count)
            && !has_let(&self.description.block)
            && self.rules.graphs.is_empty()
            && self.rules.mends.iter().all(Vec::is_empty)
    }
}

/// The memory that one turn of a loop takes, counted in numbers. Inner loops count their own.
fn turn_width(description: &Syntax, id: usize) -> Int {
    let each = &description.loops[id];
    let mut width = 0;
    for field in &description.fields[each.counter() + 1..each.slots.end] {
        if field.loops.last() != Some(&id) {
            continue;
        }
        let is_allocated = field.is_text() || matches!(field.kind, Kind::Derived);
        width += if is_allocated { NUMBERS_PER_TEXT } else { 1 };
    }
    width.max(1)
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
    Place { line, column: 1 }.fault(cause)
}
