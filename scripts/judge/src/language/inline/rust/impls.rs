//! What an `impl` is about. It works without being named, so no path leads to its module.

use std::ops::Range;

use super::names::Names;
use super::outline::{Kind, ModuleId};
use super::paths::Mentions;
use super::scope::Name;
use super::tokens::Tokens;

pub struct Impl<'a> {
    pub module: ModuleId,
    /// The modules that define its type and its trait.
    pub homes: Vec<ModuleId>,
    /// Without a trait, it matters only if one of these names is used. None if it always matters.
    pub members: Option<Vec<Name<'a>>>,
}

/// The `impl`s of a module, with those that its calls of macros may make.
pub fn impls_of<'a>(names: &Names<'a>, module: ModuleId) -> Vec<Impl<'a>> {
    let outline = names.outline;
    let tokens = outline.tokens;
    let is_keyword = |&index: &usize| tokens.get(index) == b"impl";
    let mut impls = Vec::new();
    let mut calls = Vec::new();
    for item in &outline.modules[module].items {
        match item.kind {
            Kind::Impl => {
                let keyword = item.tokens.clone().find(is_keyword);
                let keyword = keyword.unwrap_or(item.head.keyword);
                impls.push(Impl::read(names, module, keyword));
            }
            Kind::MacroCall(_) => calls.push(item.tokens.clone()),
            // `const _: () = { impl … };`
            Kind::Definition(name) if tokens.are(name, "_") => calls.push(item.tokens.clone()),
            _ => {}
        }
    }

    let mut code = calls.clone();
    for called in outline.macros_called(module, &calls) {
        // A macro that makes a type makes the `impl`s for that type.
        let mut body = called.body.clone();
        if !body.any(|index| tokens.are(index, "struct $")) {
            code.push(called.body.clone());
        }
    }
    let mut is_about_arguments = false;
    for keyword in code.into_iter().flatten().filter(is_keyword) {
        if !starts_item(tokens, keyword) {
            continue;
        }
        let found = Impl::read(names, module, keyword);
        if found.homes.is_empty() {
            is_about_arguments = true;
        } else {
            impls.push(found);
        }
    }
    // `impl Display for $t` may be about any of the crate's types that the calls name.
    if is_about_arguments {
        impls.extend(homes_in(names, module, calls).map(|home| Impl {
            module,
            homes: vec![home],
            members: None,
        }));
    }
    impls
}

/// The modules that define what these calls pass to their macros.
fn homes_in(
    names: &Names,
    module: ModuleId,
    calls: Vec<Range<usize>>,
) -> impl Iterator<Item = ModuleId> {
    let tokens = names.outline.tokens;
    let paths = calls
        .into_iter()
        .flat_map(|call| Mentions::read(tokens, call).paths);
    let passed = paths.filter(|path| !tokens.are(path.last() + 1, "!"));
    passed.flat_map(move |path| names.resolve(module, &path).homes)
}

impl<'a> Impl<'a> {
    fn read(names: &Names<'a>, module: ModuleId, keyword: usize) -> Impl<'a> {
        let tokens = names.outline.tokens;
        let body = body_after(tokens, keyword);
        let (generics, header) = split_header(tokens, keyword + 1..body.start);
        let is_generic = |name: Name| {
            let mut declared = generics.clone();
            declared.any(|index| tokens.get(index) == name && starts_parameter(tokens, index))
        };
        let mut found = Impl {
            module,
            homes: Vec::new(),
            members: None,
        };
        for path in Mentions::read(tokens, header.clone()).paths {
            let first = path.segments[0];
            if !tokens.is_macro_variable(first) && !is_generic(tokens.get(first)) {
                found.homes.extend(names.resolve(module, &path).homes);
            }
        }
        let has_trait = header.clone().any(|index| tokens.are(index, "for"));
        let mut outermost = tokens.outermost(body);
        let has_macro = outermost.any(|index| matches!(tokens.get(index), b"!" | b"$"));
        if !has_trait && !has_macro {
            found.members = Some(members(tokens, keyword));
        }
        found
    }
}

/// The names of the functions and constants in the `trait` or `impl` at `keyword`.
pub fn members<'a>(tokens: &Tokens<'a>, keyword: usize) -> Vec<Name<'a>> {
    let is_keyword = |&index: &usize| matches!(tokens.get(index), b"fn" | b"const");
    let keywords = tokens
        .outermost(body_after(tokens, keyword))
        .filter(is_keyword);
    let names = keywords.map(|keyword| tokens.get(keyword + 1));
    names.filter(|&name| name != b"fn").collect()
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
