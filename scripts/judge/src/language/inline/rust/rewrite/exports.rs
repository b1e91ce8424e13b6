//! Gives each exported macro a name of its own.
//!
//! `#[macro_export]` puts a macro in the root of the whole text, where its name could clash with the
//! source's own. So `m` of the crate `mylib` becomes `mylib__m`. Paths such as `mylib::m!` still
//! work, because the library's module gets `pub use crate::mylib__m as m`. A call that found `m`
//! without any import needs the new path, which `path_for_call` gives.

use super::cargo::settled_condition;
use super::edits::Edits;
use crate::language::inline::rust::names::Names;
use crate::language::inline::rust::outline::{Item, Kind, Macro, ModuleId, Outline};

/// Renames a macro if it is exported, and gives it its old name in the library's module.
pub fn rename(outline: &Outline, found: &Macro, edits: &mut Edits) {
    let Some(export) = found.export else {
        return;
    };
    let tokens = outline.tokens;
    let library = outline.crate_around(found.module);
    // `local_inner_macros` would look for the old names in the root of the whole text.
    edits.replace_bytes(tokens.attribute_bytes(export), "#[macro_export]");
    edits.replace_tokens(found.name..found.name + 1, new_name(outline, found));

    // The alias exists under the same conditions as the macro.
    let mut alias = String::new();
    for &cfg in &found.conditions {
        alias += &format!("#[{}] ", settled_condition(tokens, cfg, library));
    }
    let old_name = tokens.text(found.name);
    alias += &format!("pub use {} as {old_name};\n", new_path(outline, found));
    edits.insert(library.body.end, alias);
}

/// The new path of the macro that the bare name at the token `call` finds, if that one is renamed.
pub fn path_for_call(
    names: &Names,
    kept: &[bool],
    module: ModuleId,
    item: &Item,
    call: usize,
) -> Option<String> {
    let found = macro_called(names, module, item, call)?;
    if found.export.is_none() || !kept[found.module] {
        return None;
    }
    Some(new_path(names.outline, found))
}

/// The macro that a name finds without an import.
fn macro_called<'a>(
    names: &Names<'a>,
    module: ModuleId,
    item: &Item,
    call: usize,
) -> Option<&'a Macro> {
    let outline = names.outline;
    let named = || outline.macros_named(outline.tokens.get(call));
    // Of the definitions above the call, the last one hides the others.
    let in_scope = named().filter(|found| found.scope.contains(&call));
    if let Some(latest) = in_scope.max_by_key(|found| found.name) {
        return Some(latest);
    }
    let caller = outline.modules[module].root;
    for found in named().filter(|found| found.export.is_some()) {
        let library = outline.modules[found.module].root;
        // A macro's own calls are looked up where it is used, which may be anywhere.
        let is_sibling = item.kind == Kind::MacroRules && library == caller;
        if is_sibling || has_macro_use(names, caller, library) {
            return Some(found);
        }
    }
    None
}

/// Whether the crate `user` has `#[macro_use] extern crate` for the crate `library`.
fn has_macro_use(names: &Names, user: ModuleId, library: ModuleId) -> bool {
    let outline = names.outline;
    outline.modules[user].items.iter().any(|item| {
        item.kind == Kind::ExternCrate
            && outline.tokens.attribute(&item.head, "macro_use").is_some()
            && names.declared_crate(user, item) == Some(library)
    })
}

fn new_name(outline: &Outline, found: &Macro) -> String {
    let library = outline.crate_around(found.module);
    let name = outline.tokens.text(found.name);
    format!("{}__{}", library.name, name.trim_start_matches("r#"))
}

fn new_path(outline: &Outline, found: &Macro) -> String {
    ["crate", &new_name(outline, found)].join("::")
}
