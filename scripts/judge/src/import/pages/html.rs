//! Turns HTML into the text that a browser would copy: a line for each block or row, and a tab
//! between cells. So one reader serves both a saved README and a copied page.

/// A line of its own after a table or a `<pre>`, whose end plain text would not show.
pub const END: &str = "(end of block)";

/// The tags that do not break a line.
const INLINE: [&str; 12] = [
    "a", "b", "code", "em", "i", "span", "strong", "sub", "sup", "tt", "u", "var",
];

pub fn to_text(html: &str) -> String {
    let mut pieces = html.split('<');
    let mut writer = Writer {
        text: pieces.next().unwrap_or_default().to_owned(),
        in_row: false,
    };
    for piece in pieces {
        match split_tag(piece) {
            Some((tag, content)) => {
                writer.tag(&tag);
                writer.content(content);
            }
            // It was the `<` of something like `1 < 2`.
            None => {
                writer.text.push('<');
                writer.content(piece);
            }
        }
    }
    writer.text
}

/// Splits what follows a `<` into the tag's name, such as `td` or `/td`, and the text after it.
fn split_tag(piece: &str) -> Option<(String, &str)> {
    if !piece.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/') {
        return None;
    }
    let (tag, content) = piece.split_once('>')?;
    let name = tag.split_whitespace().next().unwrap_or_default();
    Some((name.trim_end_matches('/').to_ascii_lowercase(), content))
}

struct Writer {
    text: String,
    /// A table's row must stay one line, with tabs only between its cells.
    in_row: bool,
}

impl Writer {
    fn tag(&mut self, name: &str) {
        match name {
            "tr" => self.in_row = true,
            "/tr" => self.in_row = false,
            "/table" | "/pre" => {
                self.text.push('\n');
                self.text += END;
            }
            _ => {}
        }
        self.text += match name {
            "tr" => "\n",
            "td" | "th" => "\t",
            "q" | "/q" => "\"",
            // Without a mark, 2³ would read as 23.
            "sup" => "^",
            "br" if self.in_row => " ",
            _ if self.in_row || INLINE.contains(&name.trim_start_matches('/')) => "",
            _ => "\n",
        };
    }

    fn content(&mut self, content: &str) {
        if self.in_row {
            self.text += &unescape(&content.replace(['\n', '\t'], " "));
        } else {
            self.text += &unescape(content);
        }
    }
}

/// Replaces each entity, such as `&lt;`, by its character.
fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        if let Some((name, rest)) = piece.split_once(';')
            && let Some(character) = entity(name)
        {
            plain.push(character);
            plain += rest;
        } else {
            plain.push('&');
            plain += piece;
        }
    }
    plain
}

fn entity(name: &str) -> Option<char> {
    match name {
        "lt" => Some('<'),
        "gt" => Some('>'),
        "amp" => Some('&'),
        "quot" => Some('"'),
        "apos" => Some('\''),
        "nbsp" => Some(' '),
        _ => numbered_entity(name.strip_prefix('#')?),
    }
}

/// Reads the `44032` of `&#44032;`, or the `xAC00` of `&#xAC00;`.
fn numbered_entity(number: &str) -> Option<char> {
    let code = match number.strip_prefix(['x', 'X']) {
        Some(digits) => u32::from_str_radix(digits, 16),
        None => number.parse(),
    };
    char::from_u32(code.ok()?)
}
