//! Which modules a path leads through.
//!
//! This follows Rust's own rules as far as modules, `use` and `*` go. It does not tell a type from
//! a function or a macro of the same name, and so a name may have several meanings at once.

use std::collections::{HashMap, HashSet};

use super::outline::{Item, Kind, ModuleId, Outline};
use super::paths::{CodePath, Import, Mentions};
use crate::language::inline::inliner::MAX_DEPTH;

pub type Name<'a> = &'a [u8];

/// The name of `use Trait as _`. Whatever is in scope without being named is filed under it.
pub const UNNAMED: Name = b"_";

/// These need no import, so a macro that is given one of them does not define it.
const BUILT_IN_WORDS: &str = "as const fn for impl mut pub self static struct type where Self \
    std core bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    Box Option Result String Vec Some None Ok Err AsMut AsRef Clone Copy Default Drop Eq Ord \
    PartialEq PartialOrd Fn FnMut FnOnce From Into TryFrom TryInto ToOwned ToString Send Sized Sync \
    Extend FromIterator IntoIterator Iterator DoubleEndedIterator ExactSizeIterator";

/// What a path stands for.
#[derive(Clone, Default)]
pub struct Meaning {
    /// The modules that it names.
    pub modules: Vec<ModuleId>,
    /// The modules that define what it names.
    pub homes: Vec<ModuleId>,
    /// The modules that must be in the text for the path to work.
    pub needs: Vec<ModuleId>,
}

/// A crate, as another crate's code sees it.
pub struct Extern {
    /// None for a crate that comes with Rust.
    pub root: Option<ModuleId>,
    /// How the text spells it.
    pub path: String,
}

struct Binding {
    is_public: bool,
    target: Target,
}

enum Target {
    Module(ModuleId),
    /// An item of this module.
    Item(ModuleId),
    Import(CodePath),
    /// A macro's call has the name, and so may define it.
    Guess,
}

/// `use path::*`
struct Glob {
    is_public: bool,
    path: CodePath,
    meaning: Meaning,
}

/// The names that one module declares or imports.
#[derive(Default)]
struct Scope<'a> {
    bindings: HashMap<Name<'a>, Vec<Binding>>,
    globs: Vec<Glob>,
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

impl Meaning {
    fn add(&mut self, other: &Meaning) {
        let extend = |list: &mut Vec<ModuleId>, more: &[ModuleId]| {
            list.extend(more);
            list.sort_unstable();
            list.dedup();
        };
        extend(&mut self.modules, &other.modules);
        extend(&mut self.homes, &other.homes);
        extend(&mut self.needs, &other.needs);
    }

    fn of_module(module: ModuleId) -> Meaning {
        Meaning {
            modules: vec![module],
            homes: vec![module],
            needs: vec![module],
        }
    }
}

// Collecting the names.
impl<'a> Names<'a> {
    pub fn new(outline: &'a Outline<'a>) -> Names<'a> {
        let mut names = Names {
            outline,
            scopes: outline.modules.iter().map(|_| Scope::default()).collect(),
            externs: outline.crates.iter().map(|_| HashMap::new()).collect(),
            declared: HashSet::from([UNNAMED]),
        };
        for (root, user) in outline.crates.iter().enumerate() {
            for link in &user.links {
                names.add_extern(root, link.name_in_code.as_bytes(), link.target);
            }
        }
        for (id, module) in outline.modules.iter().enumerate() {
            for item in &module.items {
                names.declare(id, item);
            }
        }
        for exported in outline.macros.iter().filter(|found| found.export.is_some()) {
            let binding = Binding {
                is_public: true,
                target: Target::Item(exported.module),
            };
            let root = outline.modules[exported.module].root;
            names.bind(root, outline.tokens.get(exported.name), binding);
        }
        names.resolve_globs();
        names
    }

    fn add_extern(&mut self, user: ModuleId, name: Name<'a>, root: ModuleId) {
        let path = self.outline.crates[root].path();
        let root = Some(root);
        self.externs[user].insert(name, Extern { root, path });
    }

    fn bind(&mut self, module: ModuleId, name: Name<'a>, binding: Binding) {
        self.declared.insert(name);
        let bindings = self.scopes[module].bindings.entry(name);
        bindings.or_default().push(binding);
    }

    fn declare(&mut self, module: ModuleId, item: &Item) {
        let tokens = self.outline.tokens;
        let is_public = item.is_public(tokens);
        match item.kind {
            Kind::Module(inner) => {
                let target = Target::Module(inner);
                let name = tokens.get(item.head.keyword + 1);
                self.bind(module, name, Binding { is_public, target });
            }
            Kind::Definition(name) => {
                let target = Target::Item(module);
                self.bind(module, tokens.get(name), Binding { is_public, target });
            }
            Kind::ExternCrate => self.declare_extern_crate(module, item),
            Kind::MacroCall(_) | Kind::MacroRules | Kind::Other => self.guess_names(module, item),
            _ => {}
        }
        // A `use` inside a function counts as a private one of the module's.
        let has_use = item.tokens.clone().any(|index| tokens.get(index) == b"use");
        if item.is_own_code() && has_use {
            let is_public = match item.kind {
                Kind::Use => is_public,
                kind => matches!(kind, Kind::MacroCall(_)),
            };
            for import in Mentions::read(tokens, item.tokens.clone()).imports {
                self.declare_import(module, import, is_public);
            }
        }
    }

    fn declare_import(&mut self, module: ModuleId, import: Import, is_public: bool) {
        let tokens = self.outline.tokens;
        let Import { path, name } = import;
        let Some(name) = name else {
            let meaning = Meaning::default();
            let glob = Glob {
                is_public,
                path,
                meaning,
            };
            return self.scopes[module].globs.push(glob);
        };
        // These may be traits, whose methods could not be traced back to this name.
        let is_standard = matches!(tokens.get(path.segments[0]), b"std" | b"core");
        let is_renamed = !path.segments.contains(&name);
        if is_public && (is_standard || is_renamed) {
            let target = Target::Import(path.clone());
            self.bind(module, UNNAMED, Binding { is_public, target });
        }
        let target = Target::Import(path);
        self.bind(module, tokens.get(name), Binding { is_public, target });
    }

    /// In a crate's root, `extern crate a as b` lets all of the crate say `b`.
    fn declare_extern_crate(&mut self, module: ModuleId, item: &Item) {
        let outline = self.outline;
        let root = outline.modules[module].root;
        let alias = outline.tokens.get(item.tokens.end - 2);
        if let Some(target) = self.declared_crate(module, item) {
            let binding = Binding {
                is_public: item.is_public(outline.tokens),
                target: Target::Module(target),
            };
            self.bind(module, alias, binding);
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

    /// A macro may define any word of its call, and what its own text declares as public.
    fn guess_names(&mut self, module: ModuleId, item: &Item) {
        let tokens = self.outline.tokens;
        let start = match item.kind {
            Kind::MacroCall(name) => name + 1,
            _ => item.head.keyword,
        };
        for index in (start..item.tokens.end).filter(|&index| tokens.is_name(index)) {
            let is_declared = index > 0 && tokens.follows(index - 1, "pub");
            if item.kind == Kind::MacroRules && !is_declared {
                continue;
            }
            let name = tokens.get(index);
            let is_built_in = BUILT_IN_WORDS
                .split(' ')
                .any(|word| word.as_bytes() == name);
            if !is_built_in && !self.scopes[module].bindings.contains_key(name) {
                let binding = Binding {
                    is_public: true,
                    target: Target::Guess,
                };
                self.bind(module, name, binding);
            }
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
}

// Looking them up.
impl Names<'_> {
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
        let bindings = self.scopes[module].bindings.get(name);
        let is_hidden = bindings.is_some_and(|bindings| bindings.iter().any(hides_it));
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
        let last = path.segments[path.segments.len() - 1];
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
                let mut search = Search {
                    names: self,
                    name,
                    trail,
                    visited: HashSet::new(),
                };
                search.look_in(module, module)
            }
        }
    }
}

/// The search for one name in a module, and in those whose names it imports with `*`.
struct Search<'a> {
    names: &'a Names<'a>,
    name: Name<'a>,
    trail: &'a mut Trail,
    /// Each module that was searched, and whether its private names were seen.
    visited: HashSet<(ModuleId, bool)>,
}

impl Search<'_> {
    fn look_in(&mut self, module: ModuleId, viewer: ModuleId) -> Meaning {
        let names = self.names;
        let mut meaning = Meaning::default();
        let sees_private = names.outline.ancestors(viewer).any(|outer| outer == module);
        if !self.visited.insert((module, sees_private)) {
            return meaning;
        }
        let scope = &names.scopes[module];
        for binding in scope.bindings.get(self.name).into_iter().flatten() {
            if !binding.is_public && !sees_private {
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
            if glob.is_public || sees_private {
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

impl Glob {
    /// The names of an enum, or of a module outside the text, are not known.
    fn is_opaque(&self) -> bool {
        self.meaning.modules.is_empty()
    }
}

impl Scope<'_> {
    /// Whether only a macro that is called here can be what defines this name.
    fn must_make(&self, name: Name) -> bool {
        let is_guess = |binding: &Binding| matches!(binding.target, Target::Guess);
        let mut bindings = self.bindings.get(name).into_iter().flatten();
        bindings.all(is_guess) && !self.globs.iter().any(Glob::is_opaque)
    }
}
