//! JSON values whose numbers keep every digit.

mod parse;
mod value;

pub use parse::{SyntaxError, parse, parse_sequence};
pub use value::Value;
