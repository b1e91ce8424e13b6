//! From a run and its output to a verdict, with the evidence for it.
//!
//! An `Entry` is a solution with its problem's settings. `Examiner::prepare` builds it, together
//! with any checker or interactor. `Examiner::judge` then takes one case through these steps:
//!
//! 1. `launch` hands the case to the program, and runs it within its limits.
//! 2. `crash` names a passed limit or a crash, with what `stderr` reads in the runtime's last words.
//! 3. If the program ended well, the `OutputJudge` decides, by a comparison or by the checker. On an
//!    interactive problem the interactor does.
//!
//! The result is a `Finding`. The examiner can then run the case again in a `checked` build: to
//! `explain` a failure, or to `check` that a clean run was no luck.

mod checked;
pub mod compare;
mod crash;
mod entry;
mod examiner;
mod explain;
mod finding;
mod jobs;
mod launch;
mod local_files;
mod output;
mod output_judge;
mod remarks;
mod stderr;
mod testlib;
pub mod trap;
mod unset;

pub use checked::{CheckedRun, Checks, run_checked};
pub use crash::classify;
pub use entry::{Entry, Solution};
pub use examiner::{Examiner, Terms};
pub use finding::{Crash, Finding, Label, OrFinding, Verdict};
pub use launch::{call_with, empty_folder, launch, without_bom};
pub use output_judge::OutputJudge;
pub use remarks::preview;
pub use testlib::{CaseFiles, build_tool};
pub use trap::Trap;
