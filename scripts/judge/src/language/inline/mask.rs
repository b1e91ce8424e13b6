//! A source with its comments and the insides of its literals blanked, so that only code is found.

#[derive(Clone, Copy, PartialEq)]
pub enum Syntax {
    Rust,
    C,
}

pub fn is_word(byte: u8) -> bool {
    byte.is_ascii_alphanumeric() || byte == b'_' || !byte.is_ascii()
}

/// As long as `source`. A comment becomes spaces, and a literal keeps its first and last byte.
pub fn mask(source: &[u8], syntax: Syntax) -> Vec<u8> {
    let mut masked = source.to_vec();
    let mut at = 0;
    while at < source.len() {
        let rest = &source[at..];
        at += if let Some(length) = comment(rest, syntax) {
            masked[at..at + length].fill(b' ');
            length
        } else if let Some(length @ 2..) = literal(rest, syntax) {
            masked[at + 1..at + length - 1].fill(b' ');
            length
        } else {
            // A word is passed whole, and in C a number may have quotes between its digits.
            let separators = syntax == Syntax::C && rest[0].is_ascii_digit();
            rest.iter()
                .take_while(|&&byte| is_word(byte) || (separators && byte == b'\''))
                .count()
                .max(1)
        };
    }
    masked
}

/// The length of `text` up to and including the first `end` from `from` on, or all of it.
fn through(text: &[u8], from: usize, end: &[u8]) -> usize {
    let found = text[from..]
        .windows(end.len())
        .position(|window| window == end);
    found.map_or(text.len(), |at| from + at + end.len())
}

fn comment(text: &[u8], syntax: Syntax) -> Option<usize> {
    if text.starts_with(b"//") {
        return Some(text.iter().take_while(|&&byte| byte != b'\n').count());
    }
    let (mut at, mut depth) = (2, text.starts_with(b"/*").then_some(1)?);
    while depth > 0 && at < text.len() {
        (at, depth) = match &text[at..] {
            [b'*', b'/', ..] => (at + 2, depth - 1),
            [b'/', b'*', ..] if syntax == Syntax::Rust => (at + 2, depth + 1),
            _ => (at + 1, depth),
        };
    }
    Some(at)
}

fn literal(text: &[u8], syntax: Syntax) -> Option<usize> {
    let (prefix, rest) = text.split_at(text.iter().take_while(|&&byte| is_word(byte)).count());
    match (syntax, prefix, rest) {
        (Syntax::Rust, b"r" | b"br" | b"cr", _) => {
            let hashes = rest.iter().take_while(|&&byte| byte == b'#').count();
            let end = [b"\"", &rest[..hashes]].concat();
            (rest.get(hashes) == Some(&b'"'))
                .then(|| through(text, prefix.len() + hashes + 1, &end))
        }
        (Syntax::C, b"R" | b"u8R" | b"LR" | b"uR" | b"UR", [b'"', rest @ ..]) => {
            let tag = rest.iter().take(17).position(|&byte| byte == b'(')?;
            Some(through(
                text,
                prefix.len() + 1,
                &[b")", &rest[..tag], b"\""].concat(),
            ))
        }
        // A lifetime or a label.
        (Syntax::Rust, b"", [b'\'', first, rest @ ..])
            if is_word(*first) && rest.iter().find(|&&byte| !is_word(byte)) != Some(&b'\'') =>
        {
            None
        }
        (_, b"", [quote @ (b'"' | b'\''), ..]) => {
            let mut at = 1;
            // In C a stray quote, as in `#error don't`, ends with its line.
            let ends = |byte| byte == *quote || (syntax == Syntax::C && byte == b'\n');
            while at < text.len() && !ends(text[at]) {
                at += if text[at] == b'\\' { 2 } else { 1 };
            }
            Some(text.len().min(at + 1))
        }
        _ => None,
    }
}
