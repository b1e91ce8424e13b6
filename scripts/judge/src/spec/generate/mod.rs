//! Makes inputs, and hands out none that is illegal.

mod draw;
mod edges;
mod grid;
mod lists;
mod mend;
mod modes;
mod recipe;
pub mod roles;
mod rules;
mod shapes;
mod sizes;
mod text;
mod walk;

use super::read::read;
use super::syntax::{Description, Field, Kind, Loop, Node, Place, Slot};
use super::value::{Int, Value};
use super::write::write;
use super::{Built, Fault, MAX_BYTES};
use crate::support::random::Random;
pub use recipe::Recipe;
use roles::{Role, Roles};
use rules::Rules;
pub use shapes::Design;
use walk::{Generator, Why};

const NOT_MET: &str = "no input was found that meets this line, in many draws";
const TOO_LARGE: &str = "an input would pass 30 million values or 256 MB: \
                         lower a bound, or add a rule such as where n*m <= 1e6";

/// A description, with all that is worked out from it once.
pub struct Plan {
    pub description: Description,
    pub roles: Roles,
    pub rules: Rules,
    /// For each loop, the memory that one turn takes, counted in numbers.
    widths: Vec<Int>,
}

impl Plan {
    pub fn new(description: Description) -> Plan {
        let roles = Roles::new(&description);
        let mut widths = vec![1; description.loops.len()];
        for (id, each) in description.loops.iter().enumerate() {
            let fields = description.fields[each.slots.clone()].iter().skip(1);
            let own = fields.filter(|field| field.loops.last() == Some(&id));
            let width = |field: &Field| {
                if field.is_text() || matches!(field.kind, Kind::Derived) {
                    4
                } else {
                    1
                }
            };
            widths[id] = own.map(width).sum::<Int>().max(1);
        }
        Plan {
            rules: Rules::new(&description, &roles),
            description,
            roles,
            widths,
        }
    }

    /// A rule that is met by luck may only be met by a smaller input, which then has to do.
    pub fn small(&self, seed: u64, size: usize) -> Result<Vec<u8>, Fault> {
        let mut random = Random(Random(seed).bits() ^ size as u64);
        let recipe = self.any_recipe(&mut random, size);
        match self.build(&recipe, random, None) {
            Err(_) if size > 8 => self.small(seed, size / 3),
            built => built.map(|built| built.text),
        }
    }

    pub fn largest(&self, design: &Design, seed: u64, share: f64) -> Result<Built, Fault> {
        let (recipe, leading) = self.recipe(design, share);
        self.build(&recipe, Random(seed), leading)
    }

    /// The legal input that is nearest to `model`, if one is found at the first try.
    pub fn follow(&self, recipe: &Recipe, model: &[Value]) -> Option<Vec<u8>> {
        let mut generator = Generator::new(self, recipe, Random(0));
        generator.model = Some(model);
        generator.block(&self.description.block).ok()?;
        Some(write(&self.description, &generator.scope.values))
    }

    /// Whether it has only numbers and written counts, and nothing is changed after it is drawn.
    /// Any other input is read back, since it may read as something else than was meant.
    fn is_plain(&self) -> bool {
        let is_number = |field: &Field| matches!(field.kind, Kind::Range(..) | Kind::Derived);
        let has_let = |nodes: &[Node]| nodes.iter().any(|node| matches!(node, Node::Let(_)));
        let is_written =
            |each: &Loop| !each.has_range() && each.until.is_none() && !has_let(&each.body);
        self.description.fields.iter().all(is_number)
            && self.description.loops.iter().all(is_written)
            && !has_let(&self.description.block)
            && self.rules.graphs.is_empty()
            && self.rules.mends.iter().all(Vec::is_empty)
    }

    fn build(
        &self,
        recipe: &Recipe,
        random: Random,
        leading: Option<Slot>,
    ) -> Result<Built, Fault> {
        let fault = |line, why| {
            Place { line, column: 1 }.fault(if why == Why::TooLarge {
                TOO_LARGE
            } else {
                NOT_MET
            })
        };
        let mut generator = Generator::new(self, recipe, random);
        loop {
            generator
                .block(&self.description.block)
                .map_err(|stuck| fault(stuck.line, stuck.why))?;
            let values = &mut generator.scope.values;
            let size = |leaf: &Value| {
                leaf.letters()
                    .map_or(leaf.number().unwrap_or(0) as f64, |text| text.len() as f64)
            };
            let sizes = leading
                .into_iter()
                .flat_map(|slot| values[slot].leaves())
                .map(size);
            let magnitude = sizes.fold(1.0, f64::max);
            let text = write(&self.description, values);
            values.fill(Value::Unset);
            if text.len() > MAX_BYTES {
                return Err(fault(
                    self.description
                        .fields
                        .last()
                        .map_or(1, |field| field.place.line),
                    Why::TooLarge,
                ));
            }
            let misfit = if self.is_plain() {
                None
            } else {
                read(&self.description, &text).err()
            };
            let Some(misfit) = misfit else {
                return Ok(Built { text, magnitude });
            };
            generator.work += 1000 + text.len() / 4;
            if generator.is_spent() {
                let cause = format!("no input was found that reads back: {}", misfit.cause);
                return Err(Place {
                    line: misfit.spec_line,
                    column: 1,
                }
                .fault(cause));
            }
            for (loose, role) in generator.loose.iter_mut().zip(&self.roles.of) {
                if *role != Role::Size || recipe.size < 100 {
                    *loose = *loose % 32 + 4;
                }
            }
        }
    }
}
