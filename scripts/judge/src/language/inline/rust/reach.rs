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

use super::names::Names;
use super::outline::{Item, Kind, Macro, ModuleId, Outline, Visibility};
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
    macros: HashMap<Name<'a>, Vec<&'a Macro>>,
    /// For the name of a method or a constant, the names of the traits that have it.
    traits: HashMap<Name<'a>, Vec<Name<'a>>>,
}

/// An `impl` in a module that may be left out.
struct Impl<'a> {
    module: ModuleId,
    /// The modules that define its type and its trait.
    homes: Vec<ModuleId>,
    /// Without a trait, it matters only if one of these names is used. None if it always matters.
    members: Option<Vec<Name<'a>>>,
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
    let impls: Vec<Impl> = left_out.flat_map(|module| reach.impls(module)).collect();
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
        let mut macros: HashMap<Name, Vec<&Macro>> = HashMap::new();
        for found in &outline.macros {
            let name = tokens.get(found.name);
            macros.entry(name).or_default().push(found);
        }
        let mut traits: HashMap<Name, Vec<Name>> = HashMap::new();
        for keyword in (0..tokens.len()).filter(|&index| tokens.get(index) == b"trait") {
            let name = tokens.get(keyword + 1);
            for member in members(tokens, body_after(tokens, keyword)) {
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
            macros,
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
            for called in self.macros_called(module, &code) {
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

    /// The macros that these stretches of a module's code may call, directly or through others.
    fn macros_called(&self, module: ModuleId, code: &[Range<usize>]) -> Vec<&'a Macro> {
        let tokens = self.tokens;
        let module_start = self.outline.modules[module].body.start;
        let mut called: Vec<&Macro> = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = code.to_vec();
        while let Some(range) = pending.pop() {
            for index in range.filter(|&index| tokens.get(index + 1) == b"!") {
                for &found in self.macros.get(tokens.get(index)).into_iter().flatten() {
                    let is_visible = found.export.is_some()
                        || found.scope.contains(&index)
                        || found.scope.contains(&module_start)
                        || found.module == module;
                    if is_visible && seen.insert(found.name) {
                        called.push(found);
                        pending.push(found.body.clone());
                    }
                }
            }
        }
        called
    }

    /// The `impl`s of a module, with those that its calls of macros may make.
    fn impls(&self, module: ModuleId) -> Vec<Impl<'a>> {
        let tokens = self.tokens;
        let mut keywords = Vec::new();
        let mut code = Vec::new();
        for item in &self.outline.modules[module].items {
            match item.kind {
                Kind::Impl => {
                    keywords.extend(item.tokens.clone().find(|&at| tokens.are(at, "impl")))
                }
                Kind::MacroCall(_) => code.push(item.tokens.clone()),
                Kind::Definition(name) if tokens.are(name, "_") => code.push(item.tokens.clone()),
                _ => {}
            }
        }
        for called in self.macros_called(module, &code) {
            // A macro that makes a type makes the `impl`s for that type.
            let mut body = called.body.clone();
            if !body.any(|index| tokens.are(index, "struct $")) {
                code.push(called.body.clone());
            }
        }
        let starts_impl =
            |&index: &usize| tokens.get(index) == b"impl" && starts_item(tokens, index);
        keywords.extend(code.into_iter().flatten().filter(starts_impl));
        let read = |keyword| self.read_impl(module, keyword);
        keywords.into_iter().map(read).collect()
    }

    fn read_impl(&self, module: ModuleId, keyword: usize) -> Impl<'a> {
        let tokens = self.tokens;
        let body = body_after(tokens, keyword);
        let (generics, header) = split_header(tokens, keyword + 1..body.start);
        let is_generic = |name: Name| {
            let mut declared = generics.clone();
            declared.any(|index| tokens.get(index) == name && starts_parameter(tokens, index))
        };
        let mut homes = Vec::new();
        for path in Mentions::read(tokens, header.clone()).paths {
            let first = path.segments[0];
            if !tokens.is_macro_variable(first) && !is_generic(tokens.get(first)) {
                homes.extend(self.names.resolve(module, &path).homes);
            }
        }
        let has_trait = header.clone().any(|index| tokens.are(index, "for"));
        let mut outermost = tokens.outermost(body.clone());
        let has_macro = outermost.any(|index| matches!(tokens.get(index), b"!" | b"$"));
        let mut found = Impl {
            module,
            homes,
            members: None,
        };
        if !has_trait && !has_macro {
            found.members = Some(members(tokens, body));
        }
        found
    }

    fn needs(&self, found: &Impl) -> bool {
        let is_used = |members: &Vec<Name>| members.iter().any(|name| self.words.contains(name));
        !self.kept[found.module]
            && self.kept[self.outline.modules[found.module].root]
            && found.homes.iter().all(|&home| self.kept[home])
            && found.members.as_ref().is_none_or(is_used)
    }
}

/// The tokens inside the braces of the `trait` or `impl` at `keyword`.
fn body_after(tokens: &Tokens, keyword: usize) -> Range<usize> {
    for index in tokens.outermost(keyword..tokens.len()) {
        match tokens.get(index) {
            b"{" if !tokens.is_const_argument(index) => return tokens.inside(index),
            b";" | b"}" | b")" | b"]" => break,
            _ => {}
        }
    }
    keyword + 1..keyword + 1
}

/// The names of the functions and constants in the body of a `trait` or an `impl`.
fn members<'a>(tokens: &Tokens<'a>, body: Range<usize>) -> Vec<Name<'a>> {
    let is_keyword = |&index: &usize| matches!(tokens.get(index), b"fn" | b"const");
    let keywords = tokens.outermost(body).filter(is_keyword);
    let names = keywords.map(|keyword| tokens.get(keyword + 1));
    names.filter(|&name| name != b"fn").collect()
}

/// Tells the `impl` of an item from that of a type, as in `fn f() -> impl Iterator`.
fn starts_item(tokens: &Tokens, index: usize) -> bool {
    let before = tokens.get(index.saturating_sub(1));
    let is_in_repetition = tokens.follows(index, "$ (");
    is_in_repetition || matches!(before, b"{" | b"}" | b";" | b"]" | b"*" | b"+" | b"unsafe")
}

/// Splits `<T: A> B for C<T> where T: D` into `<T: A>` and `B for C<T>`.
fn split_header(tokens: &Tokens, header: Range<usize>) -> (Range<usize>, Range<usize>) {
    let mut generics_end = header.start;
    let mut depth = 0;
    while generics_end < header.end && (depth > 0 || tokens.are(generics_end, "<")) {
        match tokens.get(generics_end) {
            b"<" => depth += 1,
            b">" if !tokens.follows(generics_end, "-") => depth -= 1,
            _ => {}
        }
        generics_end += 1;
    }
    let clause = (generics_end..header.end).find(|&index| tokens.are(index, "where"));
    let rest = generics_end..clause.unwrap_or(header.end);
    (header.start..generics_end, rest)
}

fn starts_parameter(tokens: &Tokens, index: usize) -> bool {
    matches!(tokens.get(index - 1), b"<" | b"," | b"const")
}

/// The names that a format string may capture, as `N` in `"{N}"`.
fn format_arguments(string: &str) -> impl Iterator<Item = Name<'_>> {
    let after_braces = string.split('{').skip(1);
    after_braces.map(|rest| split_word(rest.as_bytes()).0)
}
