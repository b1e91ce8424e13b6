//! Chooses the library modules that stay in the text. A module stays whole, or goes whole.
//!
//! The source's own modules stay. A module that stays makes these stay too:
//!
//! - those that its paths and its private imports lead through. A `pub use` alone does not count,
//!   or the root of a library would keep all of it;
//! - those that define the macros which it calls;
//! - those of the traits in its scope, if it names one of their methods.
//!
//! Last, an `impl` works without being named. So a module also stays if it has an `impl` whose type
//! and trait are both defined in modules that stay, or outside the text.

use std::collections::{HashMap, HashSet};
use std::ops::Range;

use super::impls::{Impl, impls_of, members};
use super::names::Names;
use super::outline::{Item, Kind, ModuleId, Outline, Visibility};
use super::paths::Mentions;
use super::scope::{Meaning, Name, UNNAMED};
use super::tokens::Tokens;
use crate::language::inline::mask::split_word;

struct Reach<'a> {
    names: &'a Names<'a>,
    outline: &'a Outline<'a>,
    tokens: &'a Tokens<'a>,
    kept: Vec<bool>,
    /// The modules that are kept, and whose code has not been followed yet.
    pending: Vec<ModuleId>,
    /// Every word in the code that has been followed.
    words: HashSet<Name<'a>>,
    /// For the name of a method or a constant, the names of the traits that have it.
    traits: HashMap<Name<'a>, Vec<Name<'a>>>,
}

/// Says for each module whether it stays.
pub fn kept_modules(names: &Names) -> Vec<bool> {
    let mut reach = Reach::new(names);
    let outline = names.outline;
    let modules = 0..outline.modules.len();
    for module in modules.clone() {
        if !outline.is_library(module) || reach.acts_unasked(module) {
            reach.keep(module);
        }
    }
    reach.follow_pending();

    let left_out = modules.filter(|&module| !reach.kept[module]);
    let impls: Vec<Impl> = left_out
        .flat_map(|module| impls_of(names, module))
        .collect();
    while let Some(needed) = impls.iter().find(|found| reach.needs(found)) {
        reach.keep(needed.module);
        reach.follow_pending();
    }
    reach.kept
}

impl<'a> Reach<'a> {
    fn new(names: &'a Names<'a>) -> Reach<'a> {
        let outline = names.outline;
        let tokens = outline.tokens;
        let mut traits: HashMap<Name, Vec<Name>> = HashMap::new();
        for keyword in (0..tokens.len()).filter(|&index| tokens.get(index) == b"trait") {
            let name = tokens.get(keyword + 1);
            for member in members(tokens, keyword) {
                traits.entry(member).or_default().push(name);
            }
        }
        Reach {
            names,
            outline,
            tokens,
            kept: vec![false; outline.modules.len()],
            pending: Vec::new(),
            words: HashSet::new(),
            traits,
        }
    }

    /// Whether a module has an effect though nothing names it. A module that could not be read has
    /// `compile_error!`, and may be the one that the source needs.
    fn acts_unasked(&self, module: ModuleId) -> bool {
        let tokens = self.tokens;
        self.outline.modules[module].items.iter().any(|item| {
            let has = |attribute| tokens.attribute(&item.head, attribute).is_some();
            tokens.are(item.head.keyword, "compile_error !")
                || has("global_allocator")
                || has("no_mangle")
        })
    }

    fn keep(&mut self, module: ModuleId) {
        for module in self.outline.ancestors(module) {
            if !self.kept[module] {
                self.kept[module] = true;
                self.pending.push(module);
            }
        }
    }

    fn keep_all(&mut self, meaning: Meaning) {
        for module in meaning.needs {
            self.keep(module);
        }
    }

    fn follow_pending(&mut self) {
        while let Some(module) = self.pending.pop() {
            self.keep_all(self.names.look_up(module, UNNAMED));
            let mut code = Vec::new();
            for item in &self.outline.modules[module].items {
                if item.kind == Kind::ExternCrate
                    && let Some(root) = self.names.declared_crate(module, item)
                {
                    self.keep(root);
                }
                if item.is_own_code() && !self.is_reexport(module, item) {
                    code.push(item.tokens.clone());
                }
            }
            // A macro's names are looked up where it is called.
            for called in self.outline.macros_called(module, &code) {
                self.keep(called.module);
                code.push(called.body.clone());
            }
            self.follow(module, &code);
        }
    }

    fn is_reexport(&self, module: ModuleId, item: &Item) -> bool {
        item.kind == Kind::Use
            && item.visibility(self.tokens) == Visibility::Public
            && self.outline.is_library(module)
    }

    /// Keeps what these stretches of a module's code refer to.
    fn follow(&mut self, module: ModuleId, code: &[Range<usize>]) {
        let tokens = self.tokens;
        let mut words = HashSet::new();
        for range in code {
            let mentions = Mentions::read(tokens, range.clone());
            let imported = mentions.imports.iter().map(|import| &import.path);
            let long = mentions.paths.iter().filter(|path| path.segments.len() > 1);
            for path in imported.chain(long) {
                self.keep_all(self.names.resolve(module, path));
            }
            for index in range.clone() {
                if tokens.is_name(index) {
                    words.insert(tokens.get(index));
                } else if let Some(string) = tokens.string(index) {
                    words.extend(format_arguments(string));
                }
            }
        }
        for word in words {
            self.words.insert(word);
            self.keep_all(self.names.look_up(module, word));
            for name in self.traits.get(word).cloned().unwrap_or_default() {
                self.keep_all(self.names.look_up(module, name));
            }
        }
    }

    fn needs(&self, found: &Impl) -> bool {
        let is_used = |members: &Vec<Name>| members.iter().any(|name| self.words.contains(name));
        !self.kept[found.module]
            && self.kept[self.outline.modules[found.module].root]
            && found.homes.iter().all(|&home| self.kept[home])
            && found.members.as_ref().is_none_or(is_used)
    }
}

/// The names that a format string may capture, as `N` in `"{N}"`.
fn format_arguments(string: &str) -> impl Iterator<Item = Name<'_>> {
    let after_braces = string.split('{').skip(1);
    after_braces.map(|rest| split_word(rest.as_bytes()).0)
}
