//! Makes one text of a source and the user's own modules, crates or headers.
//!
//! `c` and `rust` each walk through a source, and hand its bytes to an `Inliner`. That collects the
//! text, and records in `Origins` where each line came from, so that messages can name the user's
//! own files.
//!
//! No `#if` or `#[cfg]` is worked out here: the text keeps every branch, and the compiler chooses.
//! For the same reason, what cannot be inlined becomes an error for the compiler to raise. So it is
//! a CE that names its line, and only where that line is compiled.

pub mod c;
mod inlined;
mod inliner;
mod mask;
mod origins;
pub mod rust;

pub use inlined::Inlined;
pub use inliner::MAX_SOURCE;
pub use origins::Origins;
pub use rust::Manifest;

/// How the sources of a language name the user's other files.
#[derive(Clone, Copy, Debug)]
pub enum Inlining {
    Rust,
    Headers(c::Dialect),
}
