//! The names that one module declares or imports.

use std::collections::HashMap;

use super::outline::{Item, Kind, ModuleId, Outline, Visibility};
use super::paths::{CodePath, Import, Mentions};
use super::tokens::Tokens;

pub type Name<'a> = &'a [u8];

/// The name of `use Trait as _`. Whatever is in scope without being named is filed under it.
pub const UNNAMED: Name = b"_";

/// These need no import, so a macro that is given one of them does not define it.
const BUILT_IN_WORDS: &str = "as const fn for impl mut pub self static struct type where Self \
    std core bool char str f32 f64 i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize \
    Box Option Result String Vec Some None Ok Err AsMut AsRef Clone Copy Default Drop Eq Ord \
    PartialEq PartialOrd Fn FnMut FnOnce From Into TryFrom TryInto ToOwned ToString Send Sized \
    Sync Extend FromIterator IntoIterator Iterator DoubleEndedIterator ExactSizeIterator";

#[derive(Default)]
pub struct Scope<'a> {
    pub bindings: HashMap<Name<'a>, Vec<Binding>>,
    pub globs: Vec<Glob>,
}

pub struct Binding {
    pub visibility: Visibility,
    pub target: Target,
}

pub enum Target {
    Module(ModuleId),
    /// An item that this module defines.
    Item(ModuleId),
    Import(CodePath),
    /// A macro's call has the name, and so may define it.
    Guess,
}

/// `use path::*`
pub struct Glob {
    pub visibility: Visibility,
    pub path: CodePath,
    /// What the path stands for. It is filled in once all scopes have been read.
    pub meaning: Meaning,
}

/// What a path stands for.
#[derive(Default)]
pub struct Meaning {
    /// The modules that it names.
    pub modules: Vec<ModuleId>,
    /// The modules that define what it names.
    pub homes: Vec<ModuleId>,
    /// The modules that must be in the text for the path to work.
    pub needs: Vec<ModuleId>,
}

impl Meaning {
    pub fn of_module(module: ModuleId) -> Meaning {
        Meaning {
            modules: vec![module],
            homes: vec![module],
            needs: vec![module],
        }
    }

    pub fn add(&mut self, other: &Meaning) {
        let extend = |list: &mut Vec<ModuleId>, more: &[ModuleId]| {
            list.extend(more);
            list.sort_unstable();
            list.dedup();
        };
        extend(&mut self.modules, &other.modules);
        extend(&mut self.homes, &other.homes);
        extend(&mut self.needs, &other.needs);
    }
}

impl Glob {
    /// The names of an enum, or of a module outside the text, are not known.
    pub fn is_opaque(&self) -> bool {
        self.meaning.modules.is_empty()
    }
}

impl<'a> Scope<'a> {
    pub fn read(outline: &Outline<'a>, module: ModuleId) -> Scope<'a> {
        let tokens = outline.tokens;
        let mut scope = Scope::default();
        for item in &outline.modules[module].items {
            let visibility = item.visibility(tokens);
            match item.kind {
                Kind::Module(inner) => {
                    let name = tokens.get(item.head.keyword + 1);
                    scope.bind(name, visibility, Target::Module(inner));
                }
                Kind::Definition(name) => {
                    scope.bind(tokens.get(name), visibility, Target::Item(module));
                }
                Kind::MacroCall(_) | Kind::MacroRules | Kind::Other => scope.guess(tokens, item),
                _ => {}
            }
            scope.add_imports(tokens, item);
        }
        scope
    }

    pub fn bind(&mut self, name: Name<'a>, visibility: Visibility, target: Target) {
        let bindings = self.bindings.entry(name).or_default();
        bindings.push(Binding { visibility, target });
    }

    pub fn bindings_of(&self, name: Name<'a>) -> &[Binding] {
        self.bindings.get(name).map_or(&[], Vec::as_slice)
    }

    /// Whether nothing but a macro that is called here can be what defines this name.
    pub fn must_make(&self, name: Name) -> bool {
        let is_guess = |binding: &Binding| matches!(binding.target, Target::Guess);
        self.bindings_of(name).iter().all(is_guess) && !self.globs.iter().any(Glob::is_opaque)
    }

    /// A `use` inside a function counts as a private one of the module's.
    fn add_imports(&mut self, tokens: &Tokens<'a>, item: &Item) {
        let is_use = |index| tokens.get(index) == b"use";
        if !item.is_own_code() || !item.tokens.clone().any(is_use) {
            return;
        }
        let visibility = match item.kind {
            Kind::Use => item.visibility(tokens),
            Kind::MacroCall(_) => Visibility::Public,
            _ => Visibility::Private,
        };
        for Import { path, name } in Mentions::read(tokens, item.tokens.clone()).imports {
            let Some(name) = name else {
                self.globs.push(Glob {
                    visibility,
                    path,
                    meaning: Meaning::default(),
                });
                continue;
            };
            // These may be traits, whose methods could not be traced back to this name.
            let is_standard = matches!(tokens.get(path.segments[0]), b"std" | b"core");
            let is_renamed = !path.segments.contains(&name);
            if visibility == Visibility::Public && (is_standard || is_renamed) {
                self.bind(UNNAMED, visibility, Target::Import(path.clone()));
            }
            self.bind(tokens.get(name), visibility, Target::Import(path));
        }
    }

    /// A macro may define any word of its call, and what its own text declares as public.
    fn guess(&mut self, tokens: &Tokens<'a>, item: &Item) {
        let start = match item.kind {
            Kind::MacroCall(name) => name + 1,
            _ => item.head.keyword,
        };
        for index in (start..item.tokens.end).filter(|&index| tokens.is_name(index)) {
            // Such as the `A` of `pub struct A`.
            let is_declared = index > 0 && tokens.follows(index - 1, "pub");
            if item.kind == Kind::MacroRules && !is_declared {
                continue;
            }
            let name = tokens.get(index);
            let mut built_in = BUILT_IN_WORDS.split(' ').map(str::as_bytes);
            if !self.bindings.contains_key(name) && !built_in.any(|word| word == name) {
                self.bind(name, Visibility::Public, Target::Guess);
            }
        }
    }
}
