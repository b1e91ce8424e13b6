//! Writes into a library's code what Cargo would have told the compiler. The site has no Cargo.
//!
//! | In the library            | In the text                                      |
//! |---------------------------|--------------------------------------------------|
//! | `feature = "x"` in a `cfg` | `all()` if the feature is on, and `any()` if not |
//! | `env!("CARGO_PKG_NAME")`  | `"mylib"`                                        |
//!
//! The body of an exported macro is compiled in each crate that calls it, and so with the features
//! and variables of that crate. Where no one value is right, the text gets a `compile_error!` that
//! names the cause.

use std::ops::Range;

use super::edits::Edits;
use crate::language::inline::rust::crates::Crate;
use crate::language::inline::rust::outline::{Item, Kind, Macro, ModuleId, Outline};
use crate::language::inline::rust::tokens::Tokens;

/// The tokens of `feature = "x"`.
const FEATURE_TEST_LENGTH: usize = 3;

/// Settles the features and the variables in one item of a library.
pub fn settle(outline: &Outline, kept: &[bool], module: ModuleId, item: &Item, edits: &mut Edits) {
    let tokens = outline.tokens;
    let library = outline.crate_around(module);
    let mut own_code = item.tokens.clone();
    if let Kind::Module(_) = item.kind {
        // What is inside a module is settled item by item.
        own_code.end = item.head.keyword;
    }
    if let Some(exported) = exported_macro(outline, item) {
        own_code.end = exported.body.start;
        settle_exported(outline, kept, item, exported, edits);
    }
    for (index, feature) in feature_tests(tokens, own_code.clone()) {
        let is_on = library.features.contains(feature);
        edits.replace_tokens(index..index + FEATURE_TEST_LENGTH, condition(is_on));
    }
    for read in variable_reads(tokens, own_code) {
        edits.replace_tokens(read.tokens.clone(), read.value_in(library));
    }
}

fn exported_macro<'a>(outline: &'a Outline, item: &Item) -> Option<&'a Macro> {
    if item.kind != Kind::MacroRules {
        return None;
    }
    let mut macros = outline.macros.iter();
    macros.find(|found| found.export.is_some() && item.tokens.contains(&found.name))
}

fn settle_exported(
    outline: &Outline,
    kept: &[bool],
    item: &Item,
    exported: &Macro,
    edits: &mut Edits,
) {
    let tokens = outline.tokens;
    let name = tokens.text(exported.name);
    for read in variable_reads(tokens, exported.body.clone()) {
        let cause = format!(
            "the macro `{name}` reads {}, which only Cargo sets",
            read.variable
        );
        edits.replace_tokens(read.tokens, compile_error(&cause));
    }

    let tests = feature_tests(tokens, exported.body.clone());
    if tests.is_empty() {
        return;
    }
    let callers = callers_of(outline, kept, exported);
    for (index, feature) in tests {
        let has_it = |caller: &&Crate| caller.features.contains(feature);
        let is_on = callers.iter().any(has_it);
        edits.replace_tokens(index..index + FEATURE_TEST_LENGTH, condition(is_on));
        if is_on && !callers.iter().all(has_it) {
            let cause = format!(
                "the macro `{name}` cannot be inlined: it tests the feature `{feature}`, \
                 which only some of the crates that call it have"
            );
            let start = tokens.start(item.tokens.start);
            edits.insert(start, compile_error(&cause) + "; ");
        }
    }
}

/// The crate of each module that calls a macro, directly or through other macros.
fn callers_of<'a>(outline: &'a Outline, kept: &[bool], callee: &Macro) -> Vec<&'a Crate> {
    let mut callers = Vec::new();
    for module in (0..kept.len()).filter(|&module| kept[module]) {
        let mut code = Vec::new();
        for item in &outline.modules[module].items {
            if item.is_own_code() && item.kind != Kind::MacroRules {
                code.push(item.tokens.clone());
            }
        }
        let called = outline.macros_called(module, &code);
        if called.iter().any(|found| found.name == callee.name) {
            callers.push(outline.crate_around(module));
        }
    }
    callers
}

/// The text of the `cfg(…)` at the token `cfg`, with the features of `library` settled.
pub fn settled_condition(tokens: &Tokens, cfg: usize, library: &Crate) -> String {
    let mut text = String::new();
    let mut index = cfg;
    while index <= tokens.closing(cfg + 1) {
        if let Some(feature) = feature_at(tokens, index) {
            text += condition(library.features.contains(feature));
            index += FEATURE_TEST_LENGTH;
        } else {
            text += &tokens.text(index);
            index += 1;
        }
    }
    text
}

/// The first token and the feature of each `feature = "x"` that stands in a `cfg` or a `cfg_attr`.
fn feature_tests<'a>(tokens: &Tokens<'a>, code: Range<usize>) -> Vec<(usize, &'a str)> {
    let mut tests = Vec::new();
    let mut cfg_end = 0;
    for index in code {
        if matches!(tokens.get(index), b"cfg" | b"cfg_attr") {
            let bracket = index + if tokens.are(index + 1, "!") { 2 } else { 1 };
            cfg_end = cfg_end.max(tokens.closing(bracket));
        }
        if index < cfg_end
            && let Some(feature) = feature_at(tokens, index)
        {
            tests.push((index, feature));
        }
    }
    tests
}

fn feature_at<'a>(tokens: &Tokens<'a>, index: usize) -> Option<&'a str> {
    if !tokens.are(index, "feature =") {
        return None;
    }
    tokens.string(index + 2)
}

/// A condition that always holds, or one that never does.
fn condition(holds: bool) -> &'static str {
    if holds { "all()" } else { "any()" }
}

/// `env!("CARGO_…")` or `option_env!("CARGO_…")`.
struct VariableRead<'a> {
    /// These include a path before the macro's name.
    tokens: Range<usize>,
    variable: &'a str,
    is_optional: bool,
}

fn variable_reads<'a>(tokens: &Tokens<'a>, code: Range<usize>) -> Vec<VariableRead<'a>> {
    let mut reads = Vec::new();
    for name in code {
        if !matches!(tokens.get(name), b"env" | b"option_env") || !tokens.are(name + 1, "!") {
            continue;
        }
        let bracket = name + 2;
        let variable = tokens.string(bracket + 1).unwrap_or_default();
        if !variable.starts_with("CARGO_") {
            continue;
        }
        let paths = [": : std : :", ": : core : :", "std : :", "core : :"];
        let path = paths.iter().find(|path| tokens.follows(name, path));
        let path_length = path.map_or(0, |path| path.split(' ').count());
        reads.push(VariableRead {
            tokens: name - path_length..tokens.closing(bracket) + 1,
            variable,
            is_optional: tokens.are(name, "option_env"),
        });
    }
    reads
}

impl VariableRead<'_> {
    /// The expression that takes its place in the code of `library`.
    fn value_in(&self, library: &Crate) -> String {
        let mut variables = library.variables.iter();
        match variables.find(|(name, _)| *name == self.variable) {
            Some((_, value)) if self.is_optional => format!("Some({value:?})"),
            Some((_, value)) => format!("{value:?}"),
            None => compile_error(&format!(
                "the crate `{}` reads {}, which only Cargo sets",
                library.name, self.variable
            )),
        }
    }
}

fn compile_error(cause: &str) -> String {
    format!("compile_error!({cause:?})")
}
