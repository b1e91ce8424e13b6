//! Splits HTML into tags and text, and finds elements in it.

use super::entities::unescape;

/// What these hold is no markup, and no text of the page either.
const RAW: [&str; 3] = ["script", "style", "textarea"];
/// These have no closing tag.
const VOID: [&str; 8] = ["br", "col", "hr", "img", "input", "link", "meta", "wbr"];

pub enum Token<'a> {
    Open(Tag<'a>),
    /// A closing tag's name, in lower case.
    Close(String),
    /// Text, with its character references still in it.
    Text(&'a str),
}

pub struct Tag<'a> {
    /// In lower case.
    pub name: String,
    attributes: &'a str,
}

impl Tag<'_> {
    pub fn attribute(&self, wanted: &str) -> Option<String> {
        let mut rest = self.attributes;
        while let Some((before, after)) = rest.split_once('=') {
            let after = after.trim_start();
            let split = match after.chars().next()? {
                quote @ ('"' | '\'') => after[1..].split_once(quote),
                _ => after.split_once(char::is_whitespace),
            };
            let (value, following) = split.unwrap_or((after, ""));
            let name = before.split_whitespace().next_back().unwrap_or_default();
            if name.eq_ignore_ascii_case(wanted) {
                return Some(unescape(value));
            }
            rest = following;
        }
        None
    }

    pub fn has_id(&self, id: &str) -> bool {
        self.attribute("id").is_some_and(|own| own == id)
    }

    pub fn has_class(&self, class: &str) -> bool {
        let classes = self.attribute("class").unwrap_or_default();
        classes.split_whitespace().any(|own| own == class)
    }

    pub fn is_hidden(&self) -> bool {
        let style = self.attribute("style").unwrap_or_default();
        style.replace(' ', "").contains("display:none")
    }
}

pub struct Tokens<'a> {
    /// What has not been read yet.
    pub rest: &'a str,
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        if self.rest.is_empty() {
            return None;
        }
        let mut brackets = self.rest.match_indices('<').map(|(index, _)| index);
        let markup = brackets.find(|&index| starts_markup(&self.rest[index + 1..]));
        let (text, rest) = self.rest.split_at(markup.unwrap_or(self.rest.len()));
        self.rest = rest;
        if !text.is_empty() {
            return Some(Token::Text(text));
        }
        Some(self.markup())
    }
}

impl<'a> Tokens<'a> {
    /// Reads a tag or a comment. What is no part of the page gives an empty text.
    fn markup(&mut self) -> Token<'a> {
        if self.rest.starts_with("<!--") {
            self.skip_past("-->");
            return Token::Text("");
        }
        let (inside, rest) = split_tag(&self.rest[1..]);
        self.rest = rest;
        if inside.starts_with('!') {
            return Token::Text("");
        }
        let (name, attributes) = inside
            .split_once(char::is_whitespace)
            .unwrap_or((inside, ""));
        let name = name.trim_matches('/').to_ascii_lowercase();
        if inside.starts_with('/') {
            return Token::Close(name);
        }
        if RAW.contains(&name.as_str()) {
            self.skip_past(&format!("</{name}>"));
            return Token::Text("");
        }
        Token::Open(Tag { name, attributes })
    }

    fn skip_past(&mut self, end: &str) {
        self.rest = self.rest.split_once(end).unwrap_or_default().1;
    }

    /// Reads on to the end of the element that `tag` has just opened. It gives the HTML inside, or
    /// `None` if the element is never closed.
    pub fn inside(&mut self, tag: &Tag) -> Option<&'a str> {
        if VOID.contains(&tag.name.as_str()) {
            return Some("");
        }
        let start = self.rest;
        let mut depth = 1;
        loop {
            let length = start.len() - self.rest.len();
            match self.next()? {
                Token::Open(other) if other.name == tag.name => depth += 1,
                Token::Close(name) if name == tag.name => depth -= 1,
                _ => {}
            }
            if depth == 0 {
                return Some(&start[..length]);
            }
        }
    }
}

/// Whether a `<` before this text is markup, unlike that of `1 < 2`.
fn starts_markup(text: &str) -> bool {
    let name = text.strip_prefix('/').unwrap_or(text);
    name.starts_with(|c: char| c.is_ascii_alphabetic() || c == '!')
}

/// Splits at the `>` that ends a tag. One inside the quoted value of an attribute does not.
fn split_tag(text: &str) -> (&str, &str) {
    let mut quote = None;
    let mut previous = b' ';
    for (index, byte) in text.bytes().enumerate() {
        match (quote, byte) {
            (None, b'>') => return (&text[..index], &text[index + 1..]),
            (None, b'"' | b'\'') if previous == b'=' => quote = Some(byte),
            (Some(opened), _) if opened == byte => quote = None,
            _ => {}
        }
        previous = byte;
    }
    (text, "")
}

pub struct Element<'a> {
    pub tag: Tag<'a>,
    /// The HTML inside it, or `None` if the text ends before it is closed.
    pub inside: Option<&'a str>,
}

/// Finds the wanted elements, but none that is inside another.
pub fn elements<'a>(
    html: &'a str,
    is_wanted: impl Fn(&Tag) -> bool,
) -> impl Iterator<Item = Element<'a>> {
    let mut tokens = Tokens { rest: html };
    std::iter::from_fn(move || {
        loop {
            if let Token::Open(tag) = tokens.next()?
                && is_wanted(&tag)
            {
                let inside = tokens.inside(&tag);
                return Some(Element { tag, inside });
            }
        }
    })
}

/// Gives the HTML inside the first wanted element.
pub fn find(html: &str, is_wanted: impl Fn(&Tag) -> bool) -> Option<&str> {
    elements(html, is_wanted).next()?.inside
}

/// Gives exactly the characters between the tags.
pub fn text_of(html: &str) -> String {
    let mut text = String::new();
    for token in (Tokens { rest: html }) {
        if let Token::Text(escaped) = token {
            text += &unescape(escaped);
        }
    }
    text
}
