//! Inlining for Rust: first the source's own modules, then the library crates that it uses.
//!
//! Take a problem whose manifest has `mylib = { path = "…" }`, and this source:
//!
//! ```text
//! use mylib::Dsu;
//! ```
//!
//! 1. `modules` replaces each `mod x;` of the source with the module's text.
//! 2. `crates` asks Cargo where `mylib` lies, and appends all of it as `mod inlined::mylib`.
//! 3. `outline` reads that one text as a tree of modules with their items. A `scope` lists what one
//!    module declares, and from those `names` tells which modules `mylib::Dsu` leads through.
//! 4. `reach` follows the source's paths, then those of each module that it comes to. It also
//!    keeps the modules whose `impls` are about what it has kept.
//! 5. `rewrite` leaves out the other modules, and mends the paths in the rest:
//!
//! ```text
//! use crate::inlined::mylib::Dsu;
//!
//! mod inlined { pub mod mylib { pub mod dsu { … } pub use dsu::Dsu; } }
//! ```
//!
//! Macros are not expanded and types are not known, so `reach` keeps a module when in doubt. The
//! result is the text that is judged, so a mistake here cannot give an AC to a broken paste.

mod crates;
mod impls;
mod manifest;
mod modules;
mod names;
mod outline;
mod paths;
mod reach;
mod rewrite;
mod scope;
mod tokens;

use std::path::Path;

use super::inlined::Inlined;
use super::inliner::Inliner;
use super::origins::Origins;
pub use manifest::Manifest;
use names::Names;
use outline::Outline;
use tokens::Tokens;

pub fn inline(path: &Path, source: &[u8], manifest: &Manifest) -> Inlined {
    let mut inliner = Inliner::new(path);
    modules::expand(&mut inliner, path, source);
    let appended = crates::append(&mut inliner, path, manifest);
    let mut whole = inliner.finish();
    whole.origins.refusals = appended.refusals;
    if let [source] = &appended.crates[..] {
        whole.origins.warnings.extend(source.edition_warning());
        return whole;
    }

    let tokens = Tokens::new(&whole.text);
    let outline = Outline::read(&tokens, &appended.crates);
    let names = Names::new(&outline);
    let kept = reach::kept_modules(&names);
    let mut inlined = whole.edited(rewrite::edits(&names, &kept));
    inlined.origins.has_crates = true;
    for (root, library) in appended.crates.iter().enumerate() {
        if kept[root] {
            inlined.origins.warnings.extend(library.edition_warning());
        }
    }
    inlined
}

/// The text with a `main` that first arranges for panics to name the user's own files and lines.
/// It serves a run whose stderr goes straight to the terminal.
pub fn with_panic_places(text: &[u8], origins: &Origins) -> Vec<u8> {
    let tokens = Tokens::new(text);
    let mut outermost = tokens.outermost(0..tokens.len());
    outermost.find(|&index| tokens.are(index, "fn main"));
    let Some(body) = outermost.find(|&index| tokens.are(index, "{")) else {
        return text.to_vec();
    };
    let mut first_statement = body + 1;
    while tokens.are(first_statement, "# ! [") {
        first_statement = tokens.closing(first_statement + 2) + 1;
    }
    let (before, after) = text.split_at(tokens.end(first_statement - 1));

    let names: Vec<String> = (0..origins.files.len())
        .map(|file| origins.name_of(file))
        .collect();
    let places: Vec<(usize, usize)> = origins
        .lines
        .iter()
        .map(|place| (place.file, place.line))
        .collect();
    let function = include_str!("../../../../templates/panic_places.rs")
        .replace("[/* places */]", &format!("{places:?}"))
        .replace("[/* files */]", &format!("{names:?}"));
    [
        before,
        b" name_panic_places();",
        after,
        b"\n",
        function.as_bytes(),
    ]
    .concat()
}

/// A function's source without the `main` and the adapter that only serve local runs.
pub fn without_adapter(source: &[u8]) -> Vec<u8> {
    let tokens = Tokens::new(source);
    let mut kept = Vec::new();
    let mut passed = 0;
    let mut first = 0;
    while first < tokens.len() {
        let keyword = tokens.head(first).keyword;
        let is_body = |&index: &usize| matches!(tokens.get(index), b"{" | b";");
        let Some(body) = (keyword..tokens.len()).find(is_body) else {
            break;
        };
        let last = tokens.closing(body);
        if tokens.are(keyword, "fn main") || tokens.are(keyword, "mod adapter") {
            let item = tokens.item_bytes(first, last);
            kept.extend(&source[passed..item.start]);
            passed = item.end;
        }
        first = last + 1;
    }
    kept.extend(&source[passed..]);
    kept
}
