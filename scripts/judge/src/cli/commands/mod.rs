//! Each command has a file, with its flags and the wiring of the parts that do its work.

mod add;
mod ask;
mod describe;
mod generate;
mod list;
mod listen;
mod new;
mod paste;
mod run;
mod stress;
pub mod test;

use super::syntax::Command;

/// In the order of the help.
pub static COMMANDS: [&dyn Command; 11] = [
    &test::SYNTAX,
    &run::SYNTAX,
    &stress::SYNTAX,
    &ask::SYNTAX,
    &describe::SYNTAX,
    &generate::SYNTAX,
    &new::SYNTAX,
    &add::SYNTAX,
    &listen::SYNTAX,
    &list::SYNTAX,
    &paste::SYNTAX,
];
