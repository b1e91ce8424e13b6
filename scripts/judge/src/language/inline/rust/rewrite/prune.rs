//! Leaves out what the solution does not need of its libraries. The source itself stays whole.

use std::ops::Range;

use super::edits::Edits;
use crate::language::inline::rust::crates::SOURCE;
use crate::language::inline::rust::names::Names;
use crate::language::inline::rust::outline::{Item, Kind, ModuleId, Outline};
use crate::language::inline::rust::paths::{Import, Mentions};

/// These inner attributes belong to a whole crate, or would make errors of what goes unused.
const DROPPED_ATTRIBUTES: [&str; 5] = ["deny", "forbid", "warn", "doc", "no_std"];

/// Gives the items that stay, each with its module.
pub fn leave_out_unneeded<'a>(
    names: &Names<'a>,
    kept: &[bool],
    edits: &mut Edits,
) -> Vec<(ModuleId, &'a Item)> {
    let outline = names.outline;
    let tokens = outline.tokens;
    for (root, library) in outline.crates.iter().enumerate() {
        if !kept[root] {
            edits.replace_bytes(library.module.clone(), "");
        }
    }
    leave_out_doc_comments(outline, edits);

    let mut staying = Vec::new();
    for module in (0..kept.len()).filter(|&module| kept[module]) {
        let is_library = outline.is_library(module);
        for item in &outline.modules[module].items {
            if is_library && is_unneeded(names, kept, module, item) {
                edits.remove_bytes(tokens.bytes(item.tokens.clone()));
                continue;
            }
            if is_library && let Some(hash) = tokens.attribute(&item.head, "doc = include_str") {
                edits.remove_bytes(tokens.attribute_bytes(hash));
            }
            staying.push((module, item));
        }
    }
    staying
}

fn is_unneeded(names: &Names, kept: &[bool], module: ModuleId, item: &Item) -> bool {
    let tokens = names.outline.tokens;
    match item.kind {
        Kind::ForTests => true,
        Kind::Module(inner) => !kept[inner],
        Kind::InnerAttribute => {
            // The name follows the three tokens of `#![`.
            let name = tokens.text(item.head.keyword + 3);
            DROPPED_ATTRIBUTES.contains(&name.as_ref())
        }
        Kind::Use => {
            let imports = Mentions::read(tokens, item.tokens.clone()).imports;
            let stays = |import| import_stays(names, kept, module, import);
            !imports.iter().any(stays)
        }
        _ => false,
    }
}

/// Whether every module that an import leads through stays in the text.
pub fn import_stays(names: &Names, kept: &[bool], module: ModuleId, import: &Import) -> bool {
    let meaning = names.resolve(module, &import.path);
    meaning.needs.iter().all(|&needed| kept[needed])
}

/// Documentation, with its examples, is often half of a library's text.
fn leave_out_doc_comments(outline: &Outline, edits: &mut Edits) {
    let tokens = outline.tokens;
    // A macro may demand the documentation that its call has.
    let mut macro_calls: Vec<Range<usize>> = Vec::new();
    for item in outline.modules.iter().flat_map(|module| &module.items) {
        if let Kind::MacroCall(_) = item.kind {
            macro_calls.push(tokens.bytes(item.tokens.clone()));
        }
    }
    let libraries_start = outline.crates[SOURCE].body.end;
    for comment in &tokens.comments {
        let opening = tokens.source[comment.clone()].get(..3);
        let is_doc = matches!(opening, Some(b"///" | b"//!" | b"/**" | b"/*!"));
        if !is_doc || comment.start < libraries_start {
            continue;
        }
        if !macro_calls.iter().any(|call| call.contains(&comment.start)) {
            edits.remove_bytes(comment.clone());
        }
    }
}
