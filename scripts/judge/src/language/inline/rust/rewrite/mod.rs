//! The edits that make several crates work as one, and that leave out what is not needed.
//!
//! Four steps add to one list of edits. Each reads only the unedited text, so none sees another's work.
//!
//! | Step      | In the crate `mylib`             | In the text                             |
//! |-----------|----------------------------------|-----------------------------------------|
//! | `prune`   | Tests, docs, unreached modules   | Nothing                                 |
//! | `cargo`   | `cfg(feature = "x")`             | `cfg(all())` if it is on, or `cfg(any())` |
//! | `respell` | `crate::a`, `other_crate::a`     | `crate::inlined::mylib::a`, and so on   |
//! | `exports` | `#[macro_export] macro_rules! m` | `#[macro_export] macro_rules! mylib__m` |

mod cargo;
mod edits;
mod exports;
mod prune;
mod respell;

use super::names::Names;
use crate::language::inline::inlined::Edit;
use edits::Edits;

/// `kept` says for each module whether it stays in the text.
pub fn edits(names: &Names, kept: &[bool]) -> Vec<Edit> {
    let outline = names.outline;
    let mut edits = Edits::new(outline.tokens);
    let staying_items = prune::leave_out_unneeded(names, kept, &mut edits);
    for (module, item) in staying_items {
        if outline.is_library(module) {
            cargo::settle(outline, kept, module, item, &mut edits);
        }
        respell::respell(names, kept, module, item, &mut edits);
    }
    for found in &outline.macros {
        if kept[found.module] {
            exports::rename(outline, found, &mut edits);
        }
    }
    edits.into_list()
}
