//! The text as a tree of modules, each with a list of its items.
//!
//! Only what stands directly in a module is told apart. The inside of a function, an `impl` or a
//! macro stays a range of tokens.

use std::ops::Range;

use super::crates::{Crate, SOURCE};
use super::tokens::{Head, Tokens};
use crate::language::inline::inliner::MAX_DEPTH;

/// An index into `Outline::modules`. A crate's root has the index of that crate.
pub type ModuleId = usize;

pub struct Outline<'a> {
    pub tokens: &'a Tokens<'a>,
    pub crates: &'a [Crate],
    pub modules: Vec<Module>,
    /// Each `macro_rules!` that stands directly in a module.
    pub macros: Vec<Macro>,
}

pub struct Module {
    /// The root of its crate.
    pub root: ModuleId,
    pub parent: Option<ModuleId>,
    pub body: Range<usize>,
    pub items: Vec<Item>,
    /// The token at which macros that are defined in it go out of scope. With `#[macro_use]`, that
    /// lies past its own end.
    macro_scope_end: usize,
    /// The `cfg` of each `#[cfg(…)]` on it and on the modules around it.
    conditions: Vec<usize>,
}

pub struct Item {
    pub tokens: Range<usize>,
    pub head: Head,
    pub kind: Kind,
}

/// A `usize` here is the token of the item's name.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    Module(ModuleId),
    Use,
    ExternCrate,
    /// A type, a trait, a function or a constant.
    Definition(usize),
    Impl,
    MacroRules,
    MacroCall(usize),
    /// `#![…]`
    InnerAttribute,
    /// It has `#[cfg(test)]` or `#[test]`.
    ForTests,
    Other,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Visibility {
    Private,
    /// Any `pub` counts, since `pub(crate)` reaches everything once the crates are one.
    Public,
}

pub struct Macro {
    /// The token of its name.
    pub name: usize,
    pub module: ModuleId,
    pub body: Range<usize>,
    /// The `#` of its `#[macro_export]`, if a library exports it.
    pub export: Option<usize>,
    /// The tokens that can call it without an import.
    pub scope: Range<usize>,
    /// The `cfg` of each `#[cfg(…)]` that it stands under.
    pub conditions: Vec<usize>,
}

impl<'a> Outline<'a> {
    pub fn read(tokens: &'a Tokens<'a>, crates: &'a [Crate]) -> Outline<'a> {
        let mut outline = Outline {
            tokens,
            crates,
            modules: Vec::new(),
            macros: Vec::new(),
        };
        for (root, library) in crates.iter().enumerate() {
            let body = tokens.within(&library.body);
            outline.modules.push(Module {
                root,
                parent: None,
                macro_scope_end: body.end,
                body,
                items: Vec::new(),
                conditions: Vec::new(),
            });
        }
        // The list grows as it is worked through.
        let mut module = 0;
        while module < outline.modules.len() {
            outline.read_items(module);
            module += 1;
        }
        outline
    }

    pub fn is_library(&self, module: ModuleId) -> bool {
        self.modules[module].root != SOURCE
    }

    pub fn crate_around(&self, module: ModuleId) -> &'a Crate {
        &self.crates[self.modules[module].root]
    }

    /// The module itself, then each one around it.
    pub fn ancestors(&self, module: ModuleId) -> impl Iterator<Item = ModuleId> {
        std::iter::successors(Some(module), |&module| self.modules[module].parent)
    }

    pub fn macros_named(&self, name: &[u8]) -> impl Iterator<Item = &Macro> {
        let named = move |found: &&Macro| self.tokens.get(found.name) == name;
        self.macros.iter().filter(named)
    }

    /// The macros that these stretches of a module's code may call, directly or through others.
    pub fn macros_called(&self, module: ModuleId, code: &[Range<usize>]) -> Vec<&Macro> {
        let tokens = self.tokens;
        let module_start = self.modules[module].body.start;
        let mut called: Vec<&Macro> = Vec::new();
        let mut pending = code.to_vec();
        while let Some(range) = pending.pop() {
            for index in range.filter(|&index| tokens.get(index + 1) == b"!") {
                for found in self.macros_named(tokens.get(index)) {
                    let is_visible = found.export.is_some()
                        || found.scope.contains(&index)
                        || found.scope.contains(&module_start)
                        || found.module == module;
                    if is_visible && called.iter().all(|known| known.name != found.name) {
                        called.push(found);
                        pending.push(found.body.clone());
                    }
                }
            }
        }
        called
    }

    fn read_items(&mut self, module: ModuleId) {
        let tokens = self.tokens;
        let body = self.modules[module].body.clone();
        let mut first = body.start;
        while first < body.end {
            let head = tokens.head(first);
            let end = item_end(tokens, head.keyword, body.end);
            let mut item = Item {
                tokens: first..end,
                kind: kind_of(tokens, &head),
                head,
            };
            let keyword = item.head.keyword;
            if tokens.are(keyword, "# ! [ cfg (") {
                self.modules[module].conditions.push(keyword + 3);
            } else if tokens.are(keyword, "# ! [ macro_use") {
                self.let_macros_out(module);
            } else if item.kind == Kind::MacroRules {
                self.add_macro(module, &item);
            } else if item.kind == Kind::Other && self.is_module(module, keyword) {
                item.kind = Kind::Module(self.add_module(module, &item));
            }
            self.modules[module].items.push(item);
            first = end;
        }
    }

    /// A module that is nested too deep stays one item, and so is kept whole.
    fn is_module(&self, parent: ModuleId, keyword: usize) -> bool {
        self.tokens.are(keyword, "mod")
            && self.tokens.are(keyword + 2, "{")
            && self.ancestors(parent).count() < MAX_DEPTH
    }

    fn add_module(&mut self, parent: ModuleId, item: &Item) -> ModuleId {
        let body = self.tokens.inside(item.head.keyword + 2);
        self.modules.push(Module {
            root: self.modules[parent].root,
            parent: Some(parent),
            macro_scope_end: body.end,
            body,
            items: Vec::new(),
            conditions: self.conditions_of(parent, item),
        });
        let module = self.modules.len() - 1;
        if self.tokens.attribute(&item.head, "macro_use").is_some() {
            self.let_macros_out(module);
        }
        module
    }

    fn let_macros_out(&mut self, module: ModuleId) {
        if let Some(parent) = self.modules[module].parent {
            self.modules[module].macro_scope_end = self.modules[parent].macro_scope_end;
        }
    }

    fn add_macro(&mut self, module: ModuleId, item: &Item) {
        let name = item.head.keyword + 2;
        let mut export = None;
        if self.is_library(module) {
            export = self.tokens.attribute(&item.head, "macro_export");
        }
        self.macros.push(Macro {
            name,
            module,
            body: self.tokens.inside(name + 1),
            export,
            scope: name..self.modules[module].macro_scope_end,
            conditions: self.conditions_of(module, item),
        });
    }

    fn conditions_of(&self, module: ModuleId, item: &Item) -> Vec<usize> {
        let mut conditions = self.modules[module].conditions.clone();
        let attributes = item.head.attributes.iter().map(|hash| hash + 2);
        conditions.extend(attributes.filter(|&first| self.tokens.are(first, "cfg (")));
        conditions
    }
}

impl Item {
    pub fn visibility(&self, tokens: &Tokens) -> Visibility {
        let mut head = tokens.outermost(self.tokens.start..self.head.keyword);
        if head.any(|index| tokens.are(index, "pub")) {
            return Visibility::Public;
        }
        Visibility::Private
    }

    /// Whether it has code that is compiled and that belongs to no inner module.
    pub fn is_own_code(&self) -> bool {
        !matches!(self.kind, Kind::Module(_) | Kind::ForTests)
    }
}

/// The token after the item whose keyword is at `keyword`, which is `limit` at most.
fn item_end(tokens: &Tokens, keyword: usize, limit: usize) -> usize {
    if tokens.are(keyword, "# ! [") {
        return limit.min(tokens.closing(keyword + 2) + 1);
    }
    // In `use a::{b};` and `const A: B = B {};`, braces do not end the item.
    let mut needs_semicolon = tokens.are(keyword, "use");
    let is_value = matches!(tokens.get(keyword), b"const" | b"static" | b"type");
    for index in tokens.outermost(keyword..limit) {
        match tokens.get(index) {
            b";" => return index + 1,
            b"=" if is_value => needs_semicolon = true,
            b"fn" if is_value && !tokens.are(index + 1, "(") => {
                return item_end(tokens, index, limit);
            }
            b"{" if !needs_semicolon && !tokens.is_const_argument(index) => {
                return limit.min(tokens.closing(index) + 1);
            }
            _ => {}
        }
    }
    limit
}

/// A module is `Other` here, until it has been given its index.
fn kind_of(tokens: &Tokens, head: &Head) -> Kind {
    let has = |attribute| tokens.attribute(head, attribute).is_some();
    if has("cfg ( test )") || has("test ]") {
        return Kind::ForTests;
    }
    let mut index = head.keyword;
    loop {
        let is_macro_call = tokens.is_name(index) && tokens.are(index + 1, "!");
        match tokens.get(index) {
            b"#" => return Kind::InnerAttribute,
            b"use" => return Kind::Use,
            b"impl" => return Kind::Impl,
            b"macro_rules" => return Kind::MacroRules,
            b"extern" if tokens.are(index + 1, "crate") => return Kind::ExternCrate,
            b"static" if tokens.are(index + 1, "mut") => return Kind::Definition(index + 2),
            b"const" if !tokens.are(index + 2, ":") => {}
            b"struct" | b"enum" | b"union" | b"trait" | b"type" | b"fn" | b"const" | b"static" => {
                return Kind::Definition(index + 1);
            }
            b"" | b"mod" | b"{" | b";" => return Kind::Other,
            _ if is_macro_call => return Kind::MacroCall(index),
            // A qualifier such as `unsafe`, or the path before a macro's name.
            _ => {}
        }
        index += 1;
    }
}
