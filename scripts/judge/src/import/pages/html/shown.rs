//! What a reader sees of HTML: its text, and the tags that lay it out in blocks.
//!
//! What would be lost in plain text is spelled out. `A<sub>i</sub>` is `A_i`, `2<sup>n-1</sup>` is
//! `2^{n-1}`, and a formula that MathJax drew is its LaTeX.

use super::entities::unescape;
use super::tokens::{Tag, Token, Tokens, find, text_of};

/// The tags that only change how text looks.
const INLINE: [&str; 17] = [
    "a", "b", "big", "cite", "code", "em", "font", "i", "kbd", "s", "samp", "small", "span",
    "strong", "tt", "u", "var",
];
/// The elements whose text is no part of a statement.
const CONTROLS: [&str; 4] = ["button", "head", "iframe", "noscript"];

pub enum Piece {
    Open(String),
    Close(String),
    Text(String),
}

pub fn pieces(html: &str) -> impl Iterator<Item = Piece> {
    let mut tokens = Tokens { rest: html };
    std::iter::from_fn(move || {
        let piece = match tokens.next()? {
            Token::Open(tag) => open(tag, &mut tokens),
            Token::Close(name) => close(name),
            Token::Text(text) => Piece::Text(unescape(text)),
        };
        Some(piece)
    })
}

fn open(tag: Tag, tokens: &mut Tokens) -> Piece {
    if tag.is_hidden() || CONTROLS.contains(&tag.name.as_str()) {
        tokens.inside(&tag);
        return Piece::Text(String::new());
    }
    let text = match tag.name.as_str() {
        "sup" => script('^', "</sup>", tokens),
        "sub" => script('_', "</sub>", tokens),
        "q" => "\"".to_owned(),
        "mjx-container" => formula(tokens.inside(&tag).unwrap_or_default()),
        name if INLINE.contains(&name) => String::new(),
        _ => return Piece::Open(tag.name),
    };
    Piece::Text(text)
}

fn close(name: String) -> Piece {
    let text = match name.as_str() {
        "sup" | "sub" => "}",
        "q" => "\"",
        name if INLINE.contains(&name) => "",
        _ => return Piece::Close(name),
    };
    Piece::Text(text.to_owned())
}

/// Reads the whole of a power or subscript that is one word. For any other it opens a brace.
fn script(mark: char, closing_tag: &str, tokens: &mut Tokens) -> String {
    let (text, after) = tokens.rest.split_at(tokens.rest.find('<').unwrap_or(0));
    let text = unescape(text);
    if let Some(rest) = after.strip_prefix(closing_tag)
        && text.trim().chars().all(|c| c.is_ascii_alphanumeric())
    {
        tokens.rest = rest;
        if text.trim().is_empty() {
            return text;
        }
        return format!("{mark}{}", text.trim_start());
    }
    format!("{mark}{{")
}

/// Baekjoon has MathJax keep each formula's LaTeX for copying.
fn formula(drawn: &str) -> String {
    text_of(find(drawn, |tag| tag.has_class("mjx-copytext")).unwrap_or(drawn))
}
