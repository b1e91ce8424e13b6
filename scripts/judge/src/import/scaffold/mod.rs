//! Writes an import into the workspace: as a new problem, or into one that exists.
//!
//! Each command's changes go through one `Batch`, so they happen together or not at all. Nothing
//! that the user has is overwritten.

mod address;
mod changes;
mod create;
mod extend;
mod function;
mod manifest;
mod names;
mod sources;
mod stubs;
mod untouched;

pub use changes::{Change, Changes};
pub use create::create;
pub use extend::{add_settings, extend};
pub use function::{parameter_names, signature_of};
pub use names::{Home, free_name, home};
pub use stubs::{add_stubs, is_stub};
pub use untouched::is_untouched;
