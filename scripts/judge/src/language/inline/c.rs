//! `#include "x.h"`

use std::path::Path;

use super::mask::{Syntax, is_word, mask};
use super::{Inliner, folder_of, real};
use crate::support::json::Value;

/// A directive's name, and where the rest of its line starts.
fn directive(masked: &[u8]) -> Option<(&[u8], usize)> {
    let rest = masked
        .trim_ascii_start()
        .strip_prefix(b"#")?
        .trim_ascii_start();
    let (name, rest) = rest.split_at(rest.iter().take_while(|&&byte| is_word(byte)).count());
    Some((name, masked.len() - rest.trim_ascii_start().len()))
}

fn lines(masked: &[u8]) -> impl Iterator<Item = &[u8]> {
    masked.split_inclusive(|&byte| byte == b'\n')
}

fn directives(masked: &[u8]) -> impl Iterator<Item = (&[u8], &[u8])> {
    lines(masked)
        .filter_map(|line| directive(line).map(|(name, at)| (name, line[at..].trim_ascii())))
}

/// It starts with `#ifndef X` and a bare `#define X`.
fn has_guard(masked: &[u8]) -> bool {
    let mut first = directives(masked).filter(|(name, _)| *name != b"pragma");
    matches!((first.next(), first.next()), (Some((b"ifndef", a)), Some((b"define", b))) if a == b)
}

fn is_pragma_once(directive: (&[u8], &[u8])) -> bool {
    directive == (b"pragma", b"once")
}

pub fn expand(inliner: &mut Inliner, path: &Path, source: &[u8]) {
    let masked = mask(source, Syntax::C);
    // A guard is no branch: what is inside it is always there.
    let (mut guard, outer, mut at) = (has_guard(&masked), inliner.branches.len(), 0);
    for code in lines(&masked) {
        let line = &source[at..at + code.len()];
        at += code.len();
        let Some((name, start)) = directive(code) else {
            inliner.copy(line);
            continue;
        };
        if matches!(name, b"elif" | b"else" | b"endif") && inliner.branches.len() > outer {
            inliner.branches.pop();
        }
        if matches!(name, b"if" | b"ifdef" | b"ifndef" | b"elif" | b"else")
            && !std::mem::take(&mut guard)
        {
            inliner.last_branch += 1;
            inliner.branches.push(inliner.last_branch);
        }
        let quoted = line[start..]
            .strip_prefix(b"\"")
            .filter(|_| name == b"include");
        let quoted =
            quoted.and_then(|rest| str::from_utf8(rest.split(|&byte| byte == b'"').next()?).ok());
        let header = quoted.map(|name| folder_of(path).join(name));
        // One that is not there may be the system's, as `"stdio.h"` is. The compiler will know.
        match header
            .inspect(|header| _ = inliner.note(header))
            .filter(|header| header.is_file())
        {
            Some(header) => {
                include(inliner, &header);
                inliner.skip(line);
            }
            None if inliner.open.len() > 1
                && is_pragma_once((name, code[start..].trim_ascii())) =>
            {
                inliner.skip(line)
            }
            None => inliner.copy(line),
        }
    }
    inliner.branches.truncate(outer);
}

fn include(inliner: &mut Inliner, header: &Path) {
    let protected = |source: &[u8]| {
        let masked = mask(source, Syntax::C);
        has_guard(&masked) || directives(&masked).any(is_pragma_once)
    };
    let (key, branches) = (real(header), inliner.branches.clone());
    let earlier = inliner.headers.get(&key).cloned().unwrap_or_default();
    let is_cycle =
        inliner.is_open(header) && !protected(&std::fs::read(header).unwrap_or_default());
    if !is_cycle && earlier.iter().any(|earlier| branches.starts_with(earlier)) {
        return;
    }
    let source = match inliner.read(header) {
        Ok(source) => source,
        Err(cause) => return inliner.insert(format!("#error {}\n", Value::from(cause))),
    };
    // Under `#if`, only the compiler can tell whether this copy or a later one is the first.
    let once = (!branches.is_empty() || !earlier.is_empty()).then(|| inliner.note(&key));
    inliner.headers.entry(key).or_default().push(branches);
    if let Some(number) = once {
        inliner.insert(format!(
            "#ifndef INLINED_HEADER_{number}\n#define INLINED_HEADER_{number}\n"
        ));
    }
    inliner.enter(header, |inliner| expand(inliner, header, &source));
    inliner.insert(once.map_or("", |_| "#endif\n"));
}
