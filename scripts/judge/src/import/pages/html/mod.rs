//! Reads HTML, as far as a problem's page needs it.
//!
//! `tokens` splits it into tags and text, and finds elements. `shown` leaves what a reader sees of
//! that. `copy` and `prose` each lay the result out as plain text. No tree is built, so nesting
//! costs nothing and time is linear.

mod copy;
mod entities;
mod prose;
mod shown;
mod tokens;

pub use copy::{END, to_text};
pub use prose::to_prose;
pub use tokens::{Element, elements, find, text_of};
