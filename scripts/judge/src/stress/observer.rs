//! How a stress run says what it is doing, without knowing of the screen.

use super::counterexample::Counterexample;
use crate::support::error::Result;

pub trait Observer {
    /// A line that the next one replaces.
    fn progress(&mut self, status: &str) -> Result<()>;
    fn note(&mut self, note: &str) -> Result<()>;
    fn warn(&mut self, warning: &str) -> Result<()>;
    /// The solution has failed, and the search for a smaller input begins.
    fn met(&mut self, failure: &Counterexample) -> Result<()>;
}
