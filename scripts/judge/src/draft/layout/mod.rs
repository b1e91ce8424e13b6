//! From samples to an outline: which lines repeat, what counts them, and what each line holds.
//!
//! Take the sample `3`, then `1 2` and `3 2`:
//!
//! 1. `search` finds a `division` of its lines into parts: one line, then `n-1` lines. It tries the
//!    parts that `announced` reads from the page, or else those that `sampled` sees in the samples.
//! 2. The same one of those two gives each part a `format`: here, one field and then two.
//! 3. `build` makes the outline from the parts and their formats.
//!
//! A function's `arguments` need no search, as their brackets give the parts.

pub mod announced;
pub mod arguments;
pub mod build;
mod cost;
pub mod division;
pub mod format;
pub mod sampled;
pub mod search;
pub mod word;
