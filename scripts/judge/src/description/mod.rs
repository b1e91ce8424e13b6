//! Input descriptions: parsing one, and reading, generating and shrinking inputs by it. No I/O.
//!
//! Each module imports only those above it in this table.
//!
//! | Module | Its job |
//! |---|---|
//! | `fault`, `value`, `graph` | Errors, what a field holds, and tests on edges |
//! | `syntax` | A description once it is parsed |
//! | `scope` | The values of the fields so far, and what an expression comes to with them |
//! | `parse` | From the text of a description to its syntax |
//! | `read`, `write` | From the text of an input to its values, and back |
//! | `every` | Listing all inputs, where they are few |
//! | `plan` | What each field is for and how each rule is met, worked out once for a description |
//! | `recipe` | The counts and the modes of one input, and the shapes of the largest inputs |
//! | `mend` | Changing a list that has been drawn, so that it meets its rules |
//! | `generate` | Drawing an input by a plan and a recipe |
//! | `shrink` | Looking for a smaller input that still fails |

mod every;
mod fault;
mod generate;
mod graph;
mod mend;
mod parse;
mod plan;
mod read;
mod recipe;
mod scope;
mod shrink;
mod syntax;
pub(crate) mod value;
mod write;

use crate::language::Style;
pub use fault::{Fault, Misfit};
pub use generate::Generated;
use plan::Plan;
pub use recipe::largest::Shape;
pub use recipe::sizes::{BRUTE_SIZE, LARGEST_SIZE};

/// A parsed description, ready to read, generate and shrink inputs.
pub struct Description {
    plan: Plan,
    shapes: Vec<Shape>,
}

impl Description {
    pub fn parse(text: &[u8], style: Style) -> Result<Description, Fault> {
        let plan = Plan::new(parse::parse(text, style)?);
        Ok(Description {
            shapes: recipe::largest::shapes(&plan),
            plan,
        })
    }

    /// Checks that `input` is legal.
    pub fn read(&self, input: &[u8]) -> Result<(), Misfit> {
        read::read(&self.plan.syntax, input)?;
        Ok(())
    }

    /// Size 1 is the smallest input, a brute force can answer up to about 30, and 100 is
    /// `largest(seed, 1.0)`.
    pub fn generate(&self, seed: u64, size: usize) -> Result<Vec<u8>, Fault> {
        let input = if size < LARGEST_SIZE {
            generate::small(&self.plan, seed, size)?
        } else {
            self.largest(seed, 1.0)?
        };
        Ok(input.text)
    }

    /// Lists all legal inputs, shortest first, if there is one and there are certainly at most
    /// `most`. It soon returns `None` where a search would take long, even if few inputs are legal.
    pub fn every_input(&self, most: usize) -> Option<Vec<Vec<u8>>> {
        every::every_input(&self.plan.syntax, most)
    }

    /// The kinds of largest input. There is at least one, and the likeliest to hurt come first.
    pub fn shapes(&self) -> Vec<Shape> {
        self.shapes.clone()
    }

    /// Builds shape number `seed`, with its counts scaled by `share`. Shapes are counted from 1,
    /// and the numbers wrap around.
    pub fn largest(&self, seed: u64, share: f64) -> Result<Generated, Fault> {
        generate::largest(&self.plan, &self.shapes, seed, share)
    }

    /// Offers ever smaller legal inputs to `fails`, until none helps or it returns an error.
    /// An input that does not fit is offered nothing.
    pub fn shrink<E>(
        &self,
        input: &[u8],
        fails: &mut dyn FnMut(&[u8]) -> Result<bool, E>,
    ) -> Result<(), E> {
        shrink::shrink(&self.plan, input, fails)
    }
}
