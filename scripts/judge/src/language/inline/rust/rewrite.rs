//! The edits that make several crates work as one, and that leave out what is not needed.
//!
//! | In the crate `mylib`                 | In the text                                       |
//! |--------------------------------------|---------------------------------------------------|
//! | `crate::a`, `$crate::a`              | `crate::inlined::mylib::a`, and the same with `$` |
//! | `other::a`, where `other` is a crate | `crate::inlined::other::a`                        |
//! | `cfg(feature = "x")`                 | `cfg(all())` if it is on, else `cfg(any())`       |
//! | `#[macro_export] macro_rules! m`     | `#[macro_export] macro_rules! mylib__m`           |
//!
//! An exported macro lands in the root of the whole text, where its old name could clash with the
//! source's own. Hence the new name. The library's module gets `pub use crate::mylib__m as m`, and
//! a call that found `m` without an import gets the new name too.

use std::ops::Range;

use super::crates::SOURCE;
use super::names::Names;
use super::outline::{Item, Kind, Macro, ModuleId, Outline};
use super::paths::{CodePath, Import, Mentions};
use super::tokens::Tokens;
use crate::language::inline::inlined::Edit;

/// These inner attributes belong to a whole crate, or would make errors of what goes unused.
const DROPPED_ATTRIBUTES: [&str; 5] = ["deny", "forbid", "warn", "doc", "no_std"];

struct Rewriter<'a> {
    names: &'a Names<'a>,
    outline: &'a Outline<'a>,
    tokens: &'a Tokens<'a>,
    kept: &'a [bool],
    edits: Vec<Edit>,
}

pub fn edits(names: &Names, kept: &[bool]) -> Vec<Edit> {
    let outline = names.outline;
    let mut rewriter = Rewriter {
        names,
        outline,
        tokens: outline.tokens,
        kept,
        edits: Vec::new(),
    };
    for (root, library) in outline.crates.iter().enumerate() {
        if !kept[root] {
            rewriter.replace(library.module.clone(), "");
        }
    }
    for module in (0..kept.len()).filter(|&module| kept[module]) {
        for item in &outline.modules[module].items {
            rewriter.item(module, item);
        }
    }
    for found in outline.macros.iter().filter(|found| kept[found.module]) {
        rewriter.export(found);
    }
    rewriter.drop_doc_comments();
    rewriter.edits
}

impl<'a> Rewriter<'a> {
    fn replace(&mut self, bytes: Range<usize>, text: impl Into<String>) {
        let text = text.into();
        self.edits.push(Edit { bytes, text });
    }

    /// Also removes the lines that would be left blank.
    fn remove(&mut self, bytes: Range<usize>) {
        let source = self.tokens.source;
        let is_indent = |byte: &&u8| matches!(byte, b' ' | b'\t');
        let before = source[..bytes.start].iter().rev();
        let start = bytes.start - before.take_while(is_indent).count();
        let after = &source[bytes.end..];
        let blank = &after[..after.len() - after.trim_ascii_start().len()];
        match blank.iter().rposition(|&byte| byte == b'\n') {
            Some(last) if source[..start].ends_with(b"\n") => {
                self.replace(start..bytes.end + last + 1, "");
            }
            _ => self.replace(bytes, " "),
        }
    }

    fn bytes(&self, tokens: Range<usize>) -> Range<usize> {
        self.tokens.start(tokens.start)..self.tokens.end(tokens.end - 1)
    }

    fn item(&mut self, module: ModuleId, item: &Item) {
        let tokens = self.tokens;
        if self.outline.is_library(module) {
            if self.is_needless(module, item) {
                return self.remove(self.bytes(item.tokens.clone()));
            }
            let mut own_tokens = item.tokens.clone();
            if let Kind::Module(_) = item.kind {
                own_tokens.end = item.head.keyword;
            }
            self.settle_features(module, own_tokens);
            if let Some(hash) = tokens.attribute(&item.head, "doc = include_str") {
                self.remove(tokens.attribute_bytes(hash));
            }
        }
        match item.kind {
            Kind::Module(_) => {}
            Kind::ExternCrate => self.extern_crate(module, item),
            Kind::Use => self.use_declaration(module, item),
            _ => self.mend_paths(module, item),
        }
    }

    fn is_needless(&self, module: ModuleId, item: &Item) -> bool {
        match item.kind {
            Kind::ForTests => true,
            Kind::Module(inner) => !self.kept[inner],
            Kind::InnerAttribute => {
                let name = self.tokens.text(item.head.keyword + 3);
                DROPPED_ATTRIBUTES.contains(&&*name)
            }
            Kind::Use => {
                let imports = Mentions::read(self.tokens, item.tokens.clone()).imports;
                !imports
                    .iter()
                    .any(|import| self.still_works(module, import))
            }
            _ => false,
        }
    }

    fn still_works(&self, module: ModuleId, import: &Import) -> bool {
        let meaning = self.names.resolve(module, &import.path);
        meaning.needs.iter().all(|&needed| self.kept[needed])
    }

    /// Writes a `use` anew if some of what it re-exports has been left out.
    fn use_declaration(&mut self, module: ModuleId, item: &Item) {
        let mut imports = Mentions::read(self.tokens, item.tokens.clone()).imports;
        let count = imports.len();
        imports.retain(|import| self.still_works(module, import));
        if imports.len() == count {
            return self.mend_paths(module, item);
        }
        let spell = |import| self.spell_import(module, item, import);
        let spelled: Vec<String> = imports.iter().map(spell).collect();
        let bytes = self.bytes(item.head.keyword..item.tokens.end);
        self.replace(bytes, format!("use {{{}}};", spelled.join(", ")));
    }

    fn spell_import(&self, module: ModuleId, item: &Item, import: &Import) -> String {
        let tokens = self.tokens;
        let path = &import.path;
        let text_of = |&segment: &usize| tokens.text(segment).into_owned();
        let mut segments: Vec<String> = path.segments.iter().map(text_of).collect();
        if let Some(start) = self.new_import_start(module, item, import) {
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

    fn extern_crate(&mut self, module: ModuleId, item: &Item) {
        let tokens = self.tokens;
        let declared = self.names.declared_crate(module, item);
        // Only the root of the whole text may have this attribute, and only for a real crate.
        if (declared.is_some() || self.outline.is_library(module))
            && let Some(hash) = tokens.attribute(&item.head, "macro_use")
        {
            self.remove(tokens.attribute_bytes(hash));
        }
        if let Some(root) = declared {
            let path = self.outline.crates[root].path();
            let alias = tokens.text(item.tokens.end - 2);
            let start = tokens.start(item.tokens.start);
            self.replace(start..start, "#[allow(unused_imports)] ");
            let bytes = self.bytes(item.head.keyword..item.tokens.end);
            self.replace(bytes, format!("use {path} as {alias};"));
        }
    }

    fn mend_paths(&mut self, module: ModuleId, item: &Item) {
        let tokens = self.tokens;
        let mentions = Mentions::read(tokens, item.tokens.clone());
        let mut mended = None;
        for import in &mentions.imports {
            let first = import.path.segments[0];
            // The imports of `use a::{b, c}` share their start.
            if mended.replace(first) == Some(first) {
                continue;
            }
            if let Some(mut start) = self.new_import_start(module, item, import) {
                if import.name == Some(first) && !tokens.are(first + 1, ": :") {
                    start += &format!(" as {}", tokens.text(first));
                }
                self.replace_start(&import.path, start);
            }
        }
        for path in &mentions.paths {
            if let Some(start) = self.new_path_start(module, item, path) {
                self.replace_start(path, start);
            }
        }
    }

    /// What the first name of a path in code becomes, if it changes.
    fn new_path_start(&self, module: ModuleId, item: &Item, path: &CodePath) -> Option<String> {
        let tokens = self.tokens;
        let first = path.segments[0];
        let is_member = tokens.follows(first, ": :") && !path.is_global;
        if is_member || tokens.is_macro_variable(first) {
            return None;
        }
        if tokens.are(first + 1, "!") && !tokens.are(first + 2, "=") {
            return self.new_macro_path(module, item, first);
        }
        // A name alone is a variable or a type, whatever crates there are.
        if path.segments.len() == 1 {
            return None;
        }
        self.new_crate_path(module, path)
    }

    fn replace_start(&mut self, path: &CodePath, text: String) {
        let first = path.segments[0];
        let has_colons = path.is_global && self.tokens.follows(first, ": :");
        let start = if has_colons { first - 2 } else { first };
        self.replace(self.bytes(start..first + 1), text);
    }

    /// What the first name of an import becomes. `use m;` may import a macro.
    fn new_import_start(&self, module: ModuleId, item: &Item, import: &Import) -> Option<String> {
        let start = self.new_crate_path(module, &import.path);
        match import.path.segments[..] {
            [name] if start.is_none() && import.name.is_some() => {
                self.new_macro_path(module, item, name)
            }
            _ => start,
        }
    }

    /// What the first name of a path becomes, if it is `crate` or the name of one.
    fn new_crate_path(&self, module: ModuleId, path: &CodePath) -> Option<String> {
        if self.tokens.are(path.segments[0], "crate") && self.outline.is_library(module) {
            return Some(self.outline.crates[self.outline.modules[module].root].path());
        }
        Some(self.names.crate_of(module, path)?.path.clone())
    }

    /// The path of the exported macro that the name at `call` finds without an import, if any.
    fn new_macro_path(&self, module: ModuleId, item: &Item, call: usize) -> Option<String> {
        let outline = self.outline;
        let root = outline.modules[module].root;
        let named: Vec<&Macro> = outline.macros_named(self.tokens.get(call)).collect();
        let exported = || named.iter().filter(|found| found.export.is_some());
        let root_of = |found: &Macro| outline.modules[found.module].root;

        let in_scope = named.iter().filter(|found| found.scope.contains(&call));
        let found = match in_scope.max_by_key(|found| found.name) {
            Some(latest) => latest,
            // A macro's own calls are looked up where it is used, which may be anywhere.
            None => exported().find(|found| {
                let is_sibling = item.kind == Kind::MacroRules && root_of(found) == root;
                is_sibling || self.has_macro_use(root, root_of(found))
            })?,
        };
        if found.export.is_none() || !self.kept[found.module] {
            return None;
        }
        Some(self.new_macro_home(found))
    }

    /// Whether the crate `user` has `#[macro_use] extern crate` for the crate `library`.
    fn has_macro_use(&self, user: ModuleId, library: ModuleId) -> bool {
        self.outline.modules[user].items.iter().any(|item| {
            item.kind == Kind::ExternCrate
                && self.tokens.attribute(&item.head, "macro_use").is_some()
                && self.names.declared_crate(user, item) == Some(library)
        })
    }

    fn new_macro_name(&self, found: &Macro) -> String {
        let library = &self.outline.crates[self.outline.modules[found.module].root];
        let name = self.tokens.text(found.name);
        format!("{}__{}", library.name, name.trim_start_matches("r#"))
    }

    /// The path of an exported macro in the text.
    fn new_macro_home(&self, found: &Macro) -> String {
        ["crate", &self.new_macro_name(found)].join("::")
    }

    /// Renames an exported macro, and gives it its old name in the library's module.
    fn export(&mut self, found: &Macro) {
        let Some(hash) = found.export else {
            return;
        };
        let tokens = self.tokens;
        let new_name = self.new_macro_name(found);
        // `local_inner_macros` would look for the old names in the root of the whole text.
        self.replace(tokens.attribute_bytes(hash), "#[macro_export]");
        self.replace(self.bytes(found.name..found.name + 1), &new_name);

        let mut alias = String::new();
        for &condition in &found.conditions {
            alias += &format!("#[{}] ", self.spell_condition(found.module, condition));
        }
        let home = self.new_macro_home(found);
        alias += &format!("pub use {home} as {};\n", tokens.text(found.name));
        let root = self.outline.modules[found.module].root;
        let end = self.outline.crates[root].body.end;
        self.replace(end..end, alias);
    }

    /// What `feature = "x"` becomes, if that starts at `index`.
    fn feature_test(&self, module: ModuleId, index: usize) -> Option<&'static str> {
        if !self.tokens.are(index, "feature =") {
            return None;
        }
        let library = &self.outline.crates[self.outline.modules[module].root];
        if library.features.contains(self.tokens.string(index + 2)?) {
            return Some("all()");
        }
        Some("any()")
    }

    /// The text of the `cfg(…)` at `cfg`, with its features settled.
    fn spell_condition(&self, module: ModuleId, cfg: usize) -> String {
        let mut text = String::new();
        let mut index = cfg;
        while index <= self.tokens.closing(cfg + 1) {
            if let Some(test) = self.feature_test(module, index) {
                text += test;
                index += 3;
            } else {
                text += &self.tokens.text(index);
                index += 1;
            }
        }
        text
    }

    /// The site's compiler knows no features, so the text must say which are on.
    fn settle_features(&mut self, module: ModuleId, range: Range<usize>) {
        let tokens = self.tokens;
        let mut condition_end = 0;
        for index in range {
            if matches!(tokens.get(index), b"cfg" | b"cfg_attr") {
                let open = index + if tokens.are(index + 1, "!") { 2 } else { 1 };
                condition_end = condition_end.max(tokens.closing(open));
            }
            if index < condition_end
                && let Some(test) = self.feature_test(module, index)
            {
                self.replace(self.bytes(index..index + 3), test);
            }
        }
    }

    /// Documentation, with its examples, is often half of a library's text.
    fn drop_doc_comments(&mut self) {
        let tokens = self.tokens;
        let items = self.outline.modules.iter().flat_map(|module| &module.items);
        // A macro may demand the documentation that its call has.
        let calls = items.filter(|item| matches!(item.kind, Kind::MacroCall(_)));
        let calls: Vec<_> = calls.map(|item| self.bytes(item.tokens.clone())).collect();
        let source_end = self.outline.crates[SOURCE].body.end;
        for comment in &tokens.comments {
            let text = &tokens.source[comment.clone()];
            let is_doc = matches!(text.get(..3), Some(b"///" | b"//!" | b"/**" | b"/*!"));
            if is_doc
                && comment.start >= source_end
                && !calls.iter().any(|call| call.contains(&comment.start))
            {
                self.remove(comment.clone());
            }
        }
    }
}
