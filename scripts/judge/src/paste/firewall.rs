//! Finds what Baekjoon's firewall takes for an attack on a web page. It refuses a source that holds
//! any of it with the status 403, in any letter case, and in comments too.
//!
//! The rules are 941180 and 941160 of the OWASP Core Rule Set, as the browser extension BaekjoonHub
//! recorded them in November 2026. The first is a list of phrases. The second finds HTML tags, and
//! looks past a *gap*: up to eight characters that belong to no word, such as spaces or punctuation.
//!
//! A tag is `<`, an optional namespace, a gap, and a name, which may have a gap between any two
//! letters. So `<< base ` and `<std::set<` are tags. Most names must be followed by something that is
//! neither part of a word nor `>`, which is why `#include <set>` passes.

const PHRASES: [&str; 9] = [
    "-->",
    "<!--",
    "<![cdata[",
    "document.cookie",
    "document.write",
    "window.location",
    ".parentnode",
    ".innerhtml",
    "-moz-binding",
];

/// These names count even as the start of a longer word.
const TAG_STARTS: &str = "form marquee script style svg";

/// These count only where the name ends. A `-` stands for a letter that is left out, whose gap stays.
const TAG_NAMES: &str = "animate applet audio base bindings body embed iframe -frame image imag- \
    im-ge im-g- link meta object param set video";

const GAP: usize = 8;
const LONGEST_NAMESPACE: usize = 32;

/// A piece of a source that the firewall refuses.
pub struct Refused {
    /// The first line is 1.
    pub line: usize,
    pub piece: String,
    /// How else to write it.
    pub advice: String,
}

/// Every refused piece, in order. Pieces do not overlap.
pub fn refused(source: &str) -> Vec<Refused> {
    // With one byte for each character, a position is the same in both.
    let characters: Vec<char> = source.chars().collect();
    let simple = |c: &char| if c.is_ascii() { *c as u8 } else { b'?' };
    let mut text: Vec<u8> = characters.iter().map(simple).collect();
    text.make_ascii_lowercase();

    let mut found = Vec::new();
    let mut line = 1;
    let mut passed = 0;
    for start in 0..text.len() {
        if start >= passed
            && let Some((length, advice)) = refused_start(&text[start..])
        {
            passed = start + length;
            let piece = characters[start..passed].iter().collect();
            found.push(Refused {
                line,
                piece,
                advice,
            });
        }
        line += usize::from(text[start] == b'\n');
    }
    found
}

/// The length of the refused piece that `text` starts with, and the advice on it.
fn refused_start(text: &[u8]) -> Option<(usize, String)> {
    if let Some(phrase) = PHRASES
        .iter()
        .find(|phrase| text.starts_with(phrase.as_bytes()))
    {
        let advice = match *phrase {
            "-->" => "write `-- >`, or in a comment `->`",
            "<!--" => "write `< !--`",
            _ => "rename it, or split it if it is in a string",
        };
        return Some((phrase.len(), advice.to_owned()));
    }
    let (name, after) = tag(text.strip_prefix(b"<")?)?;
    let advice = match name {
        "set" => {
            "name the type first, as in `using Ints = set<int>;`, or rename the variable".to_owned()
        }
        _ => format!(
            "let no name like `{}` follow a `<`: rename it, or reorder the line",
            name.replace('-', "")
        ),
    };
    Some((text.len() - after.len(), advice))
}

/// The name of the tag that follows a `<`, and the text after that name.
fn tag(text: &[u8]) -> Option<(&'static str, &[u8])> {
    let text = skip(text, GAP, is_plain_gap);
    if let Some(found) = name_after_gaps(text) {
        return Some(found);
    }
    let is_in_namespace = |byte: &&u8| !b"<>\"'".contains(byte) && !byte.is_ascii_whitespace();
    let namespace = text
        .iter()
        .take(LONGEST_NAMESPACE + 1)
        .take_while(is_in_namespace);
    for (index, &byte) in namespace.enumerate() {
        if byte == b':'
            && let Some(found) = name_after_gaps(&text[index + 1..])
        {
            return Some(found);
        }
    }
    None
}

fn name_after_gaps(text: &[u8]) -> Option<(&'static str, &[u8])> {
    let text = skip(text, GAP, is_plain_gap);
    for name in TAG_STARTS.split(' ') {
        if let Some(after) = after_name(text, name) {
            return Some((name, after));
        }
    }
    for name in TAG_NAMES.split(' ') {
        let Some(after) = after_name(text, name.trim_end_matches('-')) else {
            continue;
        };
        // Where the last letter is left out, its gap may hold `>`.
        let gap = if name.ends_with('-') { GAP } else { 0 };
        let end = skip(after, gap, |byte| byte == b'>');
        if end
            .first()
            .is_some_and(|&byte| is_gap(byte) && byte != b'>')
        {
            return Some((name, after));
        }
    }
    None
}

/// The text after `name`, if it starts with that name's letters, each after a gap.
fn after_name<'a>(mut text: &'a [u8], name: &str) -> Option<&'a [u8]> {
    for letter in name.bytes() {
        text = skip(text, GAP, is_gap);
        if letter != b'-' {
            text = text.strip_prefix(&[letter])?;
        }
    }
    Some(text)
}

/// The text without up to `most` of its first bytes that are of a kind.
fn skip(text: &[u8], most: usize, is_of_kind: fn(u8) -> bool) -> &[u8] {
    let start = text.iter().take(most).take_while(|&&byte| is_of_kind(byte));
    &text[start.count()..]
}

fn is_gap(byte: u8) -> bool {
    !byte.is_ascii_alphanumeric() && byte != b'_'
}

/// The gaps on both sides of a namespace hold no angle bracket.
fn is_plain_gap(byte: u8) -> bool {
    is_gap(byte) && byte != b'<' && byte != b'>'
}
