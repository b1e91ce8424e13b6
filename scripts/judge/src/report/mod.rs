//! Everything that the judge prints. This part only reads what the others have found.

mod cases;
pub mod clipboard;
mod counterexample;
mod finding;
mod printer;
mod proof;
mod screen;
mod stress;
mod tally;

pub use cases::CaseList;
pub use counterexample::FollowUp;
pub use finding::{SHORT_INPUT_BYTES, Verbosity, short_input};
pub use printer::{ExtendedLimits, Format, Report, Row, error, hand_over};
pub use stress::stress_outcome;
pub use tally::{Tally, summary};
