//! Input descriptions: parsing one, and reading, generating and shrinking inputs by it. No I/O.

mod every;
mod generate;
mod graph;
mod parse;
mod pattern;
mod read;
mod scope;
mod shrink;
mod syntax;
pub(crate) mod value;
mod write;

use std::fmt;

use crate::language::Style;
pub use generate::{BRUTE_SIZE, LARGEST_SIZE};
use generate::{Design, Plan};

/// The most values in a generated input. A text counts as four, and four letters count as one.
const MAX_VALUES: usize = 30_000_000;
const MAX_BYTES: usize = 256 << 20;

/// A parsed description, ready to read, generate and shrink inputs.
pub struct Description {
    plan: Plan,
    designs: Vec<Design>,
}

/// What is wrong at a place in the description.
#[derive(Debug)]
pub struct Fault {
    pub line: usize,
    pub column: usize,
    pub cause: String,
    /// Whether this is the first `?` of a draft that has no other fault.
    pub unfilled: bool,
}

/// A place in an input, and the line of the description that it breaks.
#[derive(Debug)]
pub struct Misfit {
    pub line: usize,
    pub column: usize,
    pub description_line: usize,
    /// The former name of `description_line`.
    pub spec_line: usize,
    pub cause: String,
}

/// One kind of largest input.
#[derive(Clone, Debug)]
pub struct Shape {
    pub name: String,
    pub remark: Option<String>,
}

/// A generated input, with a measure of its size.
#[derive(Debug)]
pub struct Generated {
    pub text: Vec<u8>,
    /// What a user would call n: the leading count, or a lone number that is the size.
    pub magnitude: f64,
    /// How many numbers and letters it holds.
    values: usize,
}

impl Description {
    pub fn parse(text: &[u8], style: Style) -> Result<Description, Fault> {
        let plan = Plan::new(parse::parse(text, style)?);
        Ok(Description {
            designs: plan.designs(),
            plan,
        })
    }

    /// Checks that `input` is legal.
    pub fn read(&self, input: &[u8]) -> Result<(), Misfit> {
        read::read(&self.plan.description, input)?;
        Ok(())
    }

    /// Size 1 is the smallest input, a brute force can answer up to about 30, and 100 is
    /// `largest(seed, 1.0)`.
    pub fn generate(&self, seed: u64, size: usize) -> Result<Vec<u8>, Fault> {
        let input = if size < LARGEST_SIZE {
            self.plan.small(seed, size)?
        } else {
            self.largest(seed, 1.0)?
        };
        Ok(input.text)
    }

    /// Lists all legal inputs, shortest first, if there is one and there are certainly at most
    /// `most`. It soon returns `None` where a search would take long, even if few inputs are legal.
    pub fn every_input(&self, most: usize) -> Option<Vec<Vec<u8>>> {
        every::every_input(&self.plan.description, most)
    }

    /// The kinds of largest input. There is at least one, and the likeliest to hurt come first.
    pub fn shapes(&self) -> Vec<Shape> {
        self.designs
            .iter()
            .map(|design| design.shape.clone())
            .collect()
    }

    /// Builds shape number `seed`, with its counts scaled by `share`. Shapes are counted from 1,
    /// and the numbers wrap around.
    pub fn largest(&self, seed: u64, share: f64) -> Result<Generated, Fault> {
        self.plan.largest(&self.designs, seed, share)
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

impl syntax::Place {
    fn fault(self, cause: impl Into<String>) -> Fault {
        Fault {
            line: self.line,
            column: self.column,
            cause: cause.into(),
            unfilled: false,
        }
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "line {}, column {}: {}",
            self.line, self.column, self.cause
        )
    }
}
