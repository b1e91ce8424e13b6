//! Gets answers that can be believed from a problem's references. It needs no solution.
//!
//! A *reference* is another program for the same problem: a brute force, or a solution that a site
//! accepted. Neither is sure to be right, and a wrong answer that is stored blames every right
//! solution after it. So an answer is believed in three steps:
//!
//! 1. [`References::admit`] runs each [`Reference`] on the stored cases, and keeps those that pass.
//! 2. [`References::compare`] holds their responses to an input against each other, by the problem's
//!    own comparison or checker. That is enough to let a solution pass.
//! 3. [`References::confirm`] also runs a reference's checked build, puts its answer to the checker,
//!    and refuses an empty answer. That comes before anything is blamed, cleared or saved.
//!
//! [`References::answer`] asks all the references, and takes the last two steps. Whatever is wrong
//! with a reference is a JE, which says nothing about the solution.

mod consensus;
mod program;
mod vetting;

pub use consensus::{Answer, References, Response};
pub use program::{Ending, Reference, SMALL_BYTES};
pub use vetting::{Rejection, TIME_FOR_A_CASE};
