//! The two forms of a solution.

/// How a program gets its input and gives its answer.
#[derive(Clone, Copy, Debug, PartialEq, Hash)]
pub enum Style {
    /// It reads stdin, and writes stdout.
    Stdin,
    /// They are the arguments and the result of `solution`.
    Function,
}
