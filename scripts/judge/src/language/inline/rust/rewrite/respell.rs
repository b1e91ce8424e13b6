//! Spells the paths of one item so that they work once every crate is a module of one text.
//!
//! Only the first name of a path ever changes:
//!
//! | In the crate `mylib`                 | In the text                                       |
//! |--------------------------------------|---------------------------------------------------|
//! | `crate::a`, `$crate::a`              | `crate::inlined::mylib::a`, and the same with `$` |
//! | `other::a`, where `other` is a crate | `crate::inlined::other::a`                        |
//! | `extern crate other as o;`           | `use crate::inlined::other as o;`                 |
//! | `m!()`, where `m` is exported        | `crate::mylib__m!()`                              |
//!
//! A `use` also loses each of its imports that leads into a module which was left out.

use super::edits::Edits;
use super::{exports, prune};
use crate::language::inline::rust::names::Names;
use crate::language::inline::rust::outline::{Item, Kind, ModuleId};
use crate::language::inline::rust::paths::{CodePath, Import, Mentions};
use crate::language::inline::rust::tokens::Tokens;

/// An item, with what is needed to tell the meaning of its paths.
struct Speller<'a> {
    names: &'a Names<'a>,
    tokens: &'a Tokens<'a>,
    /// For each module, whether it stays in the text.
    kept: &'a [bool],
    module: ModuleId,
    item: &'a Item,
}

pub fn respell(names: &Names, kept: &[bool], module: ModuleId, item: &Item, edits: &mut Edits) {
    let speller = Speller {
        names,
        tokens: names.outline.tokens,
        kept,
        module,
        item,
    };
    match item.kind {
        // What is inside a module is spelled item by item.
        Kind::Module(_) => {}
        Kind::ExternCrate => speller.extern_crate(edits),
        Kind::Use => speller.use_declaration(edits),
        _ => speller.each_path(edits),
    }
}

impl Speller<'_> {
    fn extern_crate(&self, edits: &mut Edits) {
        let Speller { tokens, item, .. } = self;
        let outline = self.names.outline;
        let inlined_crate = self.names.declared_crate(self.module, item);
        // Only the root of the whole text may have this attribute, and only for a real crate.
        if (inlined_crate.is_some() || outline.is_library(self.module))
            && let Some(hash) = tokens.attribute(&item.head, "macro_use")
        {
            edits.remove_bytes(tokens.attribute_bytes(hash));
        }
        if let Some(root) = inlined_crate {
            let path = outline.crates[root].path();
            // The name that it goes by stands before the `;`.
            let alias = tokens.text(item.tokens.end - 2);
            edits.insert(tokens.start(item.tokens.start), "#[allow(unused_imports)] ");
            self.replace_item(format!("use {path} as {alias};"), edits);
        }
    }

    /// Writes a `use` anew if it loses an import. Otherwise it keeps its form.
    fn use_declaration(&self, edits: &mut Edits) {
        let mut imports = Mentions::read(self.tokens, self.item.tokens.clone()).imports;
        let count = imports.len();
        imports.retain(|import| prune::import_stays(self.names, self.kept, self.module, import));
        if imports.len() == count {
            return self.each_path(edits);
        }
        let spelled: Vec<String> = imports.iter().map(|one| self.whole_import(one)).collect();
        self.replace_item(format!("use {{{}}};", spelled.join(", ")), edits);
    }

    /// The item keeps its attributes and its visibility.
    fn replace_item(&self, text: String, edits: &mut Edits) {
        edits.replace_tokens(self.item.head.keyword..self.item.tokens.end, text);
    }

    /// One import on its own, such as `a::b as c` or `a::*`.
    fn whole_import(&self, import: &Import) -> String {
        let text_of = |&token: &usize| self.tokens.text(token).into_owned();
        let mut segments: Vec<String> = import.path.segments.iter().map(text_of).collect();
        if let Some(start) = self.start_of_import(import) {
            segments[0] = start;
        }
        let Some(name) = import.name.as_ref().map(text_of) else {
            return segments.join("::") + "::*";
        };
        let last = segments.last_mut().expect("a path has a name");
        if last == "self" {
            *last = format!("{{self as {name}}}");
        } else if *last != name {
            *last += &format!(" as {name}");
        }
        segments.join("::")
    }

    /// Replaces the first name of each import and each path that needs it.
    fn each_path(&self, edits: &mut Edits) {
        let Mentions { mut imports, paths } = Mentions::read(self.tokens, self.item.tokens.clone());
        // The imports of `use a::{b, c}` share their first name.
        imports.dedup_by_key(|import| import.path.segments[0]);
        for import in &imports {
            let Some(mut start) = self.start_of_import(import) else {
                continue;
            };
            // What `use m;` imports must go on being called `m`.
            let first = import.path.segments[0];
            if import.name == Some(first) && !self.tokens.are(first + 1, ": :") {
                start += &format!(" as {}", self.tokens.text(first));
            }
            self.replace_start(&import.path, start, edits);
        }
        for path in &paths {
            if let Some(start) = self.start_of_path(path) {
                self.replace_start(path, start, edits);
            }
        }
    }

    /// The `::` before a global path goes with its first name.
    fn replace_start(&self, path: &CodePath, text: String, edits: &mut Edits) {
        let first = path.segments[0];
        let has_colons = path.is_global && self.tokens.follows(first, ": :");
        let start = if has_colons { first - 2 } else { first };
        edits.replace_tokens(start..first + 1, text);
    }

    /// What the first name of a path in code becomes, if it changes.
    fn start_of_path(&self, path: &CodePath) -> Option<String> {
        let tokens = self.tokens;
        let first = path.segments[0];
        let is_member = tokens.follows(first, ": :") && !path.is_global;
        if is_member || tokens.is_macro_variable(first) {
            return None;
        }
        let is_macro_call = tokens.are(first + 1, "!") && !tokens.are(first + 2, "=");
        if is_macro_call {
            return self.path_of_macro(first);
        }
        // A name alone is a variable or a type, whatever crates there are.
        if path.segments.len() == 1 {
            return None;
        }
        self.path_of_crate(path)
    }

    /// What the first name of an import becomes, if it changes.
    fn start_of_import(&self, import: &Import) -> Option<String> {
        if let Some(start) = self.path_of_crate(&import.path) {
            return Some(start);
        }
        // `use m;` may import a macro.
        match import.path.segments[..] {
            [name] if import.name.is_some() => self.path_of_macro(name),
            _ => None,
        }
    }

    /// Where the crate now lies that a path starts with, by its name or as `crate`.
    fn path_of_crate(&self, path: &CodePath) -> Option<String> {
        let outline = self.names.outline;
        if self.tokens.are(path.segments[0], "crate") && outline.is_library(self.module) {
            return Some(outline.crate_around(self.module).path());
        }
        let named = self.names.crate_of(self.module, path)?;
        Some(named.path.clone())
    }

    fn path_of_macro(&self, name: usize) -> Option<String> {
        exports::path_for_call(self.names, self.kept, self.module, self.item, name)
    }
}
