//! Tells a source's code from its comments and literals, so that only code is acted on.

use std::ops::Range;

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Rust,
    C,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Piece {
    Comment,
    /// A string or a character.
    Literal,
    /// A word, a stretch of blank space, or one byte of any other code.
    Code,
}

/// C++ allows this many characters between the quote and the bracket of `R"tag(…)tag"`.
const MAX_RAW_TAG: usize = 16;

pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// The lines of a text, each with its end.
pub fn lines(text: &[u8]) -> impl DoubleEndedIterator<Item = &[u8]> {
    text.split_inclusive(|&byte| byte == b'\n')
}

/// Splits a text after the word that it starts with, which may be empty.
pub fn split_word(text: &[u8]) -> (&[u8], &[u8]) {
    text.split_at(text.iter().take_while(|&&byte| is_word(byte)).count())
}

/// Cuts a source into pieces, and gives each with its bytes.
pub fn pieces(source: &[u8], syntax: Syntax) -> impl Iterator<Item = (Piece, Range<usize>)> {
    let mut end = 0;
    std::iter::from_fn(move || {
        let start = end;
        let rest = &source[start..];
        if rest.is_empty() {
            return None;
        }
        let (piece, length) = first_piece(rest, syntax);
        end += length;
        Some((piece, start..end))
    })
}

/// The piece that a text starts with, and its length. The text is not empty.
fn first_piece(text: &[u8], syntax: Syntax) -> (Piece, usize) {
    if text[0].is_ascii_whitespace() {
        return (Piece::Code, text.len() - text.trim_ascii_start().len());
    }
    if text[0] == b'/'
        && let Some(length) = comment_length(text, syntax)
    {
        return (Piece::Comment, length);
    }
    let code = code_length(text, syntax);
    let is_quote = matches!(text[0], b'"' | b'\'');
    let may_be_prefix = matches!(text.get(code), Some(b'"' | b'#'));
    if (is_quote || may_be_prefix)
        && let Some(length @ 2..) = literal_length(text, syntax)
    {
        return (Piece::Literal, length);
    }
    (Piece::Code, code)
}

/// The source with its comments and the insides of its literals blanked. It is just as long, so a
/// position in one is the same position in the other:
///
/// ```text
/// source:  f("#if"); // #if
/// mask:    f("   ");
/// ```
pub fn mask(source: &[u8], syntax: Syntax) -> Vec<u8> {
    let mut masked = source.to_vec();
    for (piece, bytes) in pieces(source, syntax) {
        match piece {
            Piece::Comment => masked[bytes].fill(b' '),
            Piece::Literal => masked[bytes.start + 1..bytes.end - 1].fill(b' '),
            Piece::Code => {}
        }
    }
    masked
}

/// A word is passed whole, so that its last letter is not taken for the prefix of a literal.
fn code_length(text: &[u8], syntax: Syntax) -> usize {
    if syntax == Syntax::Rust
        && let Some(raw_name) = text.strip_prefix(b"r#")
    {
        return "r#".len() + split_word(raw_name).0.len();
    }
    // C++ writes a million as 1'000'000.
    let takes_quotes = syntax == Syntax::C && text[0].is_ascii_digit();
    let belongs = |byte: u8| is_word(byte) || (takes_quotes && byte == b'\'');
    let length = text.iter().take_while(|&&byte| belongs(byte)).count();
    length.max(1)
}

/// The length of the comment that `text` starts with, if it starts with one.
fn comment_length(text: &[u8], syntax: Syntax) -> Option<usize> {
    if text.starts_with(b"//") {
        return Some(text.iter().take_while(|&&byte| byte != b'\n').count());
    }
    if !text.starts_with(b"/*") {
        return None;
    }
    let mut at = 2;
    let mut depth = 1;
    while depth > 0 && at < text.len() {
        if text[at..].starts_with(b"*/") {
            depth -= 1;
            at += 2;
        } else if syntax == Syntax::Rust && text[at..].starts_with(b"/*") {
            depth += 1;
            at += 2;
        } else {
            at += 1;
        }
    }
    Some(at)
}

/// The length of the string or character that `text` starts with, if it starts with one.
fn literal_length(text: &[u8], syntax: Syntax) -> Option<usize> {
    let (prefix, rest) = split_word(text);
    let length = match (syntax, prefix) {
        (Syntax::Rust, b"r" | b"br" | b"cr") => rust_raw_length(rest)?,
        (Syntax::C, b"R" | b"u8R" | b"LR" | b"uR" | b"UR") => c_raw_length(rest)?,
        (Syntax::Rust, b"") if is_lifetime(rest) => return None,
        (_, b"") => quoted_length(rest, syntax)?,
        _ => return None,
    };
    Some(prefix.len() + length)
}

/// The length of `#"…"#`, with any number of hashes.
fn rust_raw_length(text: &[u8]) -> Option<usize> {
    let hashes = text.iter().take_while(|&&byte| byte == b'#').count();
    let inside = text[hashes..].strip_prefix(b"\"")?;
    let end = [b"\"", &text[..hashes]].concat();
    Some(hashes + 1 + length_through(inside, &end))
}

/// The length of `"tag(…)tag"`.
fn c_raw_length(text: &[u8]) -> Option<usize> {
    let inside = text.strip_prefix(b"\"")?;
    let mut start = inside.iter().take(MAX_RAW_TAG + 1);
    let tag = &inside[..start.position(|&byte| byte == b'(')?];
    let end = [b")", tag, b"\""].concat();
    Some(1 + length_through(inside, &end))
}

/// A lifetime or a label, such as `'a`, has no closing quote.
fn is_lifetime(text: &[u8]) -> bool {
    let Some(rest) = text.strip_prefix(b"'") else {
        return false;
    };
    let (name, after) = split_word(rest);
    !name.is_empty() && !after.starts_with(b"'")
}

/// The length of `"…"` or `'…'`, with backslash escapes.
fn quoted_length(text: &[u8], syntax: Syntax) -> Option<usize> {
    let &[quote @ (b'"' | b'\''), ..] = text else {
        return None;
    };
    // In C a stray quote, as in `#error don't`, ends with its line.
    let is_end = |byte| byte == quote || (syntax == Syntax::C && byte == b'\n');
    let mut at = 1;
    while at < text.len() && !is_end(text[at]) {
        at += if text[at] == b'\\' { 2 } else { 1 };
    }
    Some(text.len().min(at + 1))
}

/// The length of `text` up to and including the first `end`, or all of it if there is none.
fn length_through(text: &[u8], end: &[u8]) -> usize {
    match text.windows(end.len()).position(|window| window == end) {
        Some(at) => at + end.len(),
        None => text.len(),
    }
}
