//! Which modules a path leads through.
//!
//! This follows Rust's own rules as far as modules, `use` and `*` go. It does not tell a type from
//! a function or a macro of the same name, and so a name may have several meanings at once.

use std::collections::{HashMap, HashSet};

use super::outline::{Item, Kind, ModuleId, Outline, Visibility};
use super::paths::CodePath;
use super::scope::{Binding, Glob, Meaning, Name, Scope, Target, UNNAMED};
use crate::language::inline::inliner::MAX_DEPTH;

/// A crate, as another crate's code sees it.
pub struct Extern {
    /// None for a crate that comes with Rust.
    pub root: Option<ModuleId>,
    /// How the text spells it.
    pub path: String,
}

pub struct Names<'a> {
    pub outline: &'a Outline<'a>,
    /// One for each module.
    scopes: Vec<Scope<'a>>,
    /// For each crate, the crates that its code can name.
    externs: Vec<HashMap<Name<'a>, Extern>>,
    /// The names of all scopes together. Most words of a program are not among them.
    declared: HashSet<Name<'a>>,
}

/// The imports that are being followed, each by its last token. `use a::a` must not find itself.
type Trail = Vec<usize>;

impl<'a> Names<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Names<'a> {
        let read_scope = |module| Scope::read(outline, module);
        let mut names = Names {
            outline,
            scopes: (0..outline.modules.len()).map(read_scope).collect(),
            externs: outline.crates.iter().map(|_| HashMap::new()).collect(),
            declared: HashSet::from([UNNAMED]),
        };
        names.link_crates();
        // An exported macro is a name of its crate's root.
        for found in outline.macros.iter().filter(|found| found.export.is_some()) {
            let root = outline.modules[found.module].root;
            let name = outline.tokens.get(found.name);
            names.scopes[root].bind(name, Visibility::Public, Target::Item(found.module));
        }
        for scope in &names.scopes {
            names.declared.extend(scope.bindings.keys());
        }
        names.resolve_globs();
        names
    }

    /// Lets each crate name its dependencies, and what it declares with `extern crate`.
    fn link_crates(&mut self) {
        let outline = self.outline;
        for (root, user) in outline.crates.iter().enumerate() {
            for link in &user.links {
                self.add_extern(root, link.name_in_code.as_bytes(), link.target);
            }
        }
        for (id, module) in outline.modules.iter().enumerate() {
            for item in &module.items {
                if item.kind == Kind::ExternCrate {
                    self.declare_extern_crate(id, item);
                }
            }
        }
    }

    fn add_extern(&mut self, user: ModuleId, name: Name<'a>, root: ModuleId) {
        let path = self.outline.crates[root].path();
        let root = Some(root);
        self.externs[user].insert(name, Extern { root, path });
    }

    /// In a crate's root, `extern crate a as b` lets all of the crate say `b`.
    fn declare_extern_crate(&mut self, module: ModuleId, item: &Item) {
        let outline = self.outline;
        let root = outline.modules[module].root;
        let alias = outline.tokens.get(item.tokens.end - 2);
        if let Some(target) = self.declared_crate(module, item) {
            let visibility = item.visibility(outline.tokens);
            self.scopes[module].bind(alias, visibility, Target::Module(target));
            if module == root {
                self.add_extern(root, alias, target);
            }
        } else if module == root && outline.is_library(root) && alias == b"alloc" {
            let path = format!("{}::alloc", outline.crates[root].path());
            self.externs[root].insert(alias, Extern { root: None, path });
        }
    }

    /// The root of the crate that an `extern crate` item names, if that is in the text.
    pub fn declared_crate(&self, module: ModuleId, item: &Item) -> Option<ModuleId> {
        let root = self.outline.modules[module].root;
        match self.outline.tokens.get(item.head.keyword + 2) {
            b"self" if self.outline.is_library(root) => Some(root),
            name => self.externs[root].get(name)?.root,
        }
    }

    /// The path of one glob may lead through another, so this goes on until nothing is new.
    fn resolve_globs(&mut self) {
        let mut has_changed = true;
        while has_changed {
            has_changed = false;
            for module in 0..self.scopes.len() {
                for index in 0..self.scopes[module].globs.len() {
                    let meaning = self.resolve(module, &self.scopes[module].globs[index].path);
                    let known = &mut self.scopes[module].globs[index].meaning;
                    let count = known.modules.len();
                    known.add(&meaning);
                    has_changed |= known.modules.len() > count;
                }
            }
        }
    }

    /// The crate that a path in `module` starts with, if it starts with one.
    pub fn crate_of(&self, module: ModuleId, path: &CodePath) -> Option<&Extern> {
        let tokens = self.outline.tokens;
        let name = tokens.get(path.segments[0]);
        let found = self.externs[self.outline.modules[module].root].get(name)?;
        let hides_it = |binding: &Binding| match &binding.target {
            Target::Module(inner) => Some(*inner) != found.root,
            Target::Import(path) => tokens.get(path.segments[0]) != name,
            Target::Item(_) | Target::Guess => false,
        };
        let is_hidden = self.scopes[module].bindings_of(name).iter().any(hides_it);
        (path.is_global || !is_hidden).then_some(found)
    }

    pub fn resolve(&self, module: ModuleId, path: &CodePath) -> Meaning {
        self.follow(module, path, &mut Trail::new())
    }

    /// What a name alone means in `module`.
    pub fn look_up(&self, module: ModuleId, name: Name) -> Meaning {
        self.member(module, name, &mut Trail::new())
    }

    fn follow(&self, module: ModuleId, path: &CodePath, trail: &mut Trail) -> Meaning {
        let last = path.last();
        if trail.contains(&last) || trail.len() > MAX_DEPTH {
            return Meaning::default();
        }
        trail.push(last);
        let tokens = self.outline.tokens;
        let first = tokens.get(path.segments[0]);
        let mut meaning = match self.crate_of(module, path) {
            Some(Extern {
                root: Some(root), ..
            }) => Meaning::of_module(*root),
            _ => self.member(module, first, trail),
        };
        for &segment in &path.segments[1..] {
            // What follows a type or a trait is one of its own.
            if meaning.modules.is_empty() {
                break;
            }
            let outer = std::mem::take(&mut meaning);
            meaning.needs = outer.needs;
            for module in outer.modules {
                meaning.add(&self.member(module, tokens.get(segment), trail));
            }
        }
        trail.pop();
        meaning
    }

    fn member(&self, module: ModuleId, name: Name, trail: &mut Trail) -> Meaning {
        let known = &self.outline.modules[module];
        match name {
            b"self" => Meaning::of_module(module),
            b"super" => Meaning::of_module(known.parent.unwrap_or(module)),
            b"crate" => Meaning::of_module(known.root),
            _ if !self.declared.contains(name) => Meaning::default(),
            _ => {
                let mut lookup = Lookup {
                    names: self,
                    name,
                    trail,
                    visited: HashSet::new(),
                };
                lookup.look_in(module, module)
            }
        }
    }
}

/// The search for one name in a module, and in those whose names it imports with `*`.
struct Lookup<'a> {
    names: &'a Names<'a>,
    name: Name<'a>,
    trail: &'a mut Trail,
    /// Each module that was searched, and whether its private names were seen.
    visited: HashSet<(ModuleId, bool)>,
}

impl Lookup<'_> {
    fn look_in(&mut self, module: ModuleId, viewer: ModuleId) -> Meaning {
        let names = self.names;
        let mut meaning = Meaning::default();
        let sees_private = names.outline.ancestors(viewer).any(|outer| outer == module);
        if !self.visited.insert((module, sees_private)) {
            return meaning;
        }
        let scope = &names.scopes[module];
        let is_seen = |visibility| sees_private || visibility == Visibility::Public;
        for binding in scope.bindings_of(self.name) {
            if !is_seen(binding.visibility) {
                continue;
            }
            meaning.needs.push(module);
            match &binding.target {
                Target::Module(inner) => meaning.add(&Meaning::of_module(*inner)),
                Target::Import(path) => meaning.add(&names.follow(module, path, self.trail)),
                Target::Item(home) => {
                    meaning.homes.push(*home);
                    meaning.needs.push(*home);
                }
                Target::Guess => {}
            }
        }

        let is_defined = !meaning.homes.is_empty();
        let mut imported = Meaning::default();
        for glob in &scope.globs {
            if is_seen(glob.visibility) {
                imported.add(&self.look_through(glob, module));
            }
        }
        if imported.needs.is_empty() && !meaning.needs.is_empty() && scope.must_make(self.name) {
            meaning.homes.push(module);
        }
        // A name of the module's own hides an imported one, unless they are of different kinds.
        if is_defined {
            imported.homes.clear();
        }
        meaning.add(&imported);
        meaning
    }

    /// Searches what a glob in `module` imports.
    fn look_through(&mut self, glob: &Glob, module: ModuleId) -> Meaning {
        let mut found = Meaning::default();
        for &inner in &glob.meaning.modules {
            found.add(&self.look_in(inner, module));
        }
        if !found.needs.is_empty() || (glob.is_opaque() && self.name == UNNAMED) {
            found.needs.push(module);
            found.needs.extend(&glob.meaning.needs);
        }
        found
    }
}
