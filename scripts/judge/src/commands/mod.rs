//! One module a command. Each only wires the parts together.

mod stress;
mod test;

use crate::cli::{Call, Verb};
use crate::error::Result;
use crate::report::Report;

/// False when the verdict was not AC.
pub fn run(call: &Call) -> Result<bool> {
    if let Some(information) = call.information() {
        return Report::new(false).say(information).map(|()| true);
    }
    match call.verb {
        Verb::Test => test::run(call),
        Verb::Stress => stress::run(call),
    }
}
