//! `mod x;`

use std::ops::Range;
use std::path::{Path, PathBuf};

use super::mask::{Syntax, is_word, mask};
use super::{Inliner, folder_of};
use crate::support::files;

/// Words, and every other byte of code alone.
struct Tokens<'a> {
    source: &'a [u8],
    masked: Vec<u8>,
    spans: Vec<Range<usize>>,
}

/// What stands before an item.
#[derive(Default)]
struct Attributes {
    path: Option<String>,
    only_for_tests: bool,
}

impl<'a> Tokens<'a> {
    fn new(source: &'a [u8]) -> Self {
        let (masked, mut spans, mut at) = (mask(source, Syntax::Rust), Vec::new(), 0);
        for run in masked.chunk_by(|&a, &b| is_word(a) && is_word(b)) {
            spans.extend((!run[0].is_ascii_whitespace()).then_some(at..at + run.len()));
            at += run.len();
        }
        Tokens {
            source,
            masked,
            spans,
        }
    }

    fn get(&self, index: usize) -> &[u8] {
        self.spans
            .get(index)
            .map_or(&[], |span| &self.masked[span.clone()])
    }

    /// The tokens from `index` on are these words.
    fn are(&self, index: usize, words: &str) -> bool {
        (index..)
            .zip(words.split(' '))
            .all(|(index, word)| self.get(index) == word.as_bytes())
    }

    /// The token that closes the bracket at `open`, or else the last one.
    fn closing(&self, open: usize) -> usize {
        let mut depth = 0;
        let closes = |&index: &usize| {
            depth += i64::from(matches!(self.get(index), b"(" | b"[" | b"{"));
            depth -= i64::from(matches!(self.get(index), b")" | b"]" | b"}"));
            depth == 0
        };
        (open..self.spans.len())
            .find(closes)
            .unwrap_or(self.spans.len() - 1)
    }

    /// Reads the attributes and the visibility that start at `index`, and moves past them.
    fn attributes(&self, index: &mut usize) -> Attributes {
        let mut attributes = Attributes::default();
        while self.are(*index, "# [") {
            let close = self.closing(*index + 1);
            attributes.only_for_tests |= self.are(*index + 2, "cfg ( test )");
            if self.are(*index + 2, "path =") {
                let literal = &self.source[self.spans[*index + 3].end..self.spans[close].end];
                let literal = String::from_utf8_lossy(literal);
                attributes.path = literal
                    .split('"')
                    .nth(1)
                    .map(|path| path.replace("\\\\", "\\"));
            }
            *index = close + 1;
        }
        if self.are(*index, "pub") {
            *index = if self.are(*index, "pub (") {
                self.closing(*index + 1)
            } else {
                *index
            } + 1;
        }
        attributes
    }

    /// The bytes of the item with these first and last tokens, and of the doc comments above it.
    fn item(&self, first: usize, last: usize) -> Range<usize> {
        let after_previous = first
            .checked_sub(1)
            .map_or(0, |previous| self.spans[previous].end);
        let above =
            self.source[after_previous..self.spans[first].start].split_inclusive(|&b| b == b'\n');
        let is_own = |line: &&[u8]| {
            line.trim_ascii().starts_with(b"///")
                || (line.trim_ascii().is_empty() && !line.ends_with(b"\n"))
        };
        let length: usize = above.rev().take_while(is_own).map(<[u8]>::len).sum();
        self.spans[first].start - length..self.spans[last].end
    }
}

pub fn expand(inliner: &mut Inliner, path: &Path, source: &[u8]) {
    expand_in(inliner, path, source, folder_of(path).to_owned());
}

/// `home` is where the file's own modules lie.
fn expand_in(inliner: &mut Inliner, path: &Path, source: &[u8], home: PathBuf) {
    let tokens = Tokens::new(source);
    // The `mod x { … }` blocks around the present token: each one's last token, and its folder.
    let mut blocks: Vec<(usize, PathBuf)> = Vec::new();
    let (mut index, mut copied) = (0, 0);
    while index < tokens.spans.len() {
        let first = index;
        let attributes = tokens.attributes(&mut index);
        if !tokens.are(index, "mod") {
            index = index.max(first + 1);
            continue;
        }
        index += if tokens.are(index + 1, "r #") { 4 } else { 2 };
        let name = String::from_utf8_lossy(tokens.get(index - 1));
        let is_block = tokens.are(index, "{");
        if !is_block && !tokens.are(index, ";") {
            continue;
        }
        let last = if is_block {
            tokens.closing(index)
        } else {
            index
        };
        blocks.retain(|(end, _)| *end > index);
        let block = blocks.last().map(|(_, folder)| folder.as_path());
        let given = attributes
            .path
            .map(|given| block.unwrap_or(folder_of(path)).join(given));
        let folder = block.unwrap_or(&home).join(&*name);
        if attributes.only_for_tests {
            let item = tokens.item(first, last);
            inliner.copy(&source[copied..item.start]);
            (copied, index) = (item.end, last + 1);
            inliner.skip(&source[item]);
        } else if is_block {
            blocks.push((last, given.unwrap_or(folder)));
        } else {
            // The path attribute goes: it tells of the user's machine, and means nothing now.
            let own = (first..index).find(|&at| tokens.are(at, "# [ path ="));
            if let Some(own) =
                own.map(|at| tokens.spans[at].start..tokens.spans[tokens.closing(at + 1)].end)
            {
                let blanks = source[own.end..]
                    .iter()
                    .take_while(|byte| byte.is_ascii_whitespace())
                    .count();
                inliner.copy(&source[copied..own.start]);
                copied = own.end + blanks;
                inliner.skip(&source[own.start..copied]);
            }
            inliner.copy(&source[copied..tokens.spans[index].start]);
            copied = tokens.spans[index].end;
            inliner.insert(" {");
            if let Err(cause) = module(inliner, given, folder) {
                inliner.insert(format!(
                    " compile_error!({:?}); ",
                    format!("mod {name}: {cause}")
                ));
            }
            inliner.insert("}");
        }
    }
    inliner.copy(&source[copied..]);
}

/// Inlines the file that `#[path]` gave, or else `folder.rs` or `folder/mod.rs`.
fn module(inliner: &mut Inliner, given: Option<PathBuf>, folder: PathBuf) -> Result<(), String> {
    let (beside, inside) = (folder.with_extension("rs"), folder.join("mod.rs"));
    let (file, home) = match given {
        Some(file) => (file.clone(), folder_of(&file).to_owned()),
        None if inside.exists() && beside.exists() => {
            return Err(format!(
                "both {} and its mod.rs exist",
                files::from_here(&beside)
            ));
        }
        None => (if inside.exists() { inside } else { beside }, folder),
    };
    let source = inliner.read(&file)?;
    inliner.enter(&file, |inliner| expand_in(inliner, &file, &source, home));
    Ok(())
}

/// A function's source without the `main` and the adapter that only serve local runs.
pub fn without_adapter(source: &[u8]) -> Vec<u8> {
    let (tokens, mut kept, mut index, mut copied) = (Tokens::new(source), Vec::new(), 0, 0);
    while index < tokens.spans.len() {
        let first = index;
        tokens.attributes(&mut index);
        let dropped = tokens.are(index, "fn main") || tokens.are(index, "mod adapter");
        let end =
            (index..tokens.spans.len()).find(|&at| tokens.are(at, "{") || tokens.are(at, ";"));
        let Some(last) = end.map(|end| tokens.closing(end)) else {
            break;
        };
        if dropped {
            let item = tokens.item(first, last);
            kept.extend(&source[copied..item.start]);
            copied = item.end;
        }
        index = last + 1;
    }
    [&kept, &source[copied..]].concat()
}
