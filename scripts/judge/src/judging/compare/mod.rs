//! Decides whether an output is the expected one, and finds where it is not.
//!
//! `streams` compares texts of any size, and `values` compares what a function returned.

mod cursor;
mod excerpt;
mod number;
mod stream;
mod value;

pub use excerpt::Excerpt;
pub use number::Tolerance;
pub use stream::{Difference, streams};
pub use value::values;
