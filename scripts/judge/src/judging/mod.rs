//! From a run and its output to a verdict, with the evidence for it.
//!
//! An `Entry` is a solution with its problem's settings. `Examiner::prepare` builds it, together
//! with any checker or interactor. `Examiner::judge` then takes one case through these steps:
//!
//! 1. `launch` hands the case to the program, and runs it within its limits.
//! 2. `crash` names a passed limit or a crash, with what `stderr` reads in the runtime's last words.
//! 3. If the program ended well, the problem's `Method` decides: a comparison, a checker or an
//!    interactor.
//!
//! The result is a `Finding`. For a failure, `explain` may run the case again in a checked build.

pub mod compare;
mod crash;
mod entry;
mod examiner;
mod explain;
mod finding;
mod launch;
mod method;
mod output;
mod remarks;
mod stderr;
mod trap;

pub use crash::{Crash, classify};
pub use entry::{Entry, Solution};
pub use examiner::Examiner;
pub use finding::{Finding, Label, OrFinding, Verdict};
pub use launch::{call_with, launch, without_bom};
pub use method::build_tool;
pub use output::compare_files;
pub use trap::Trap;
