//! What can be wrong with a description, or with an input that is read by one.

use std::fmt;

/// A place in the text of a description, counted from 1.
#[derive(Clone, Copy)]
pub struct LineColumn {
    pub line: usize,
    pub column: usize,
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

pub type Parsed<T> = Result<T, Fault>;

/// A place in an input, and the line of the description that it breaks.
#[derive(Debug)]
pub struct Misfit {
    pub line: usize,
    pub column: usize,
    pub description_line: usize,
    pub cause: String,
}

impl LineColumn {
    pub fn fault(self, cause: impl Into<String>) -> Fault {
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
