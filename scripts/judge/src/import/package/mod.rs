//! One problem's folder from a clone of testcase.ac, which is called a package here.
//!
//! A package is imported in two steps, so that the user can be told before its code runs:
//!
//! 1. [`read`] takes the `contents` that need no running: the `metadata` and the cases.
//! 2. [`complete`] takes the `programs`. It tries the accepted solutions on the cases, and keeps
//!    those that pass as references. Where they agree, they give the `answers` that cases lack.
//!
//! Nothing of the problem exists yet at that point, so the programs are built and run in a
//! `workshop` of scratch files.

mod answers;
mod contents;
mod metadata;
mod programs;
mod workshop;

pub use contents::read;
pub use metadata::is_package;
pub use programs::complete;
