//! The plumbing that any program needs. It knows nothing of judging.

pub mod error;
pub mod files;
pub mod hangul;
pub mod json;
pub mod random;
pub mod text;
