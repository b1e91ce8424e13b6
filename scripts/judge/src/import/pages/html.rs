//! HTML as a browser would copy it: a line for each block or row, and a tab between cells.

/// A line of its own after a table or a `<pre>`, whose end plain text would not show.
pub const END: &str = "(end of block)";

const INLINE: [&str; 10] = [
    "a", "b", "code", "em", "i", "span", "strong", "sub", "sup", "u",
];

pub fn to_text(html: &str) -> String {
    let mut text = String::new();
    let mut in_row = false;
    let mut pieces = html.split('<');
    text += pieces.next().unwrap_or_default();
    for piece in pieces {
        let is_tag = piece.starts_with(|c: char| c.is_ascii_alphabetic() || c == '/');
        let (tag, content) = piece
            .split_once('>')
            .filter(|_| is_tag)
            .unwrap_or(("<", piece));
        let name = tag
            .split_whitespace()
            .next()
            .unwrap_or_default()
            .trim_end_matches('/')
            .to_ascii_lowercase();
        in_row = name == "tr" || (in_row && name != "/tr");
        if matches!(&*name, "/table" | "/pre") {
            text.extend(["\n", END]);
        }
        text += match name.as_str() {
            "<" => "<",
            "td" | "th" => "\t",
            "q" | "/q" => "\"",
            // Without a mark, 2³ would read as 23.
            "sup" => "^",
            "br" if in_row => " ",
            _ if in_row && name != "tr" => "",
            _ if INLINE.contains(&name.trim_start_matches('/')) => "",
            _ => "\n",
        };
        text += &unescape(&if in_row {
            content.replace(['\n', '\t'], " ")
        } else {
            content.to_owned()
        });
    }
    text
}

fn unescape(text: &str) -> String {
    let mut pieces = text.split('&');
    let mut plain = pieces.next().unwrap_or_default().to_owned();
    for piece in pieces {
        let resolved = piece
            .split_once(';')
            .and_then(|(name, rest)| Some((entity(name)?, rest)));
        let (c, rest) = resolved.unwrap_or(('&', piece));
        plain.push(c);
        plain += rest;
    }
    plain
}

fn entity(name: &str) -> Option<char> {
    let named = [
        ("lt", '<'),
        ("gt", '>'),
        ("amp", '&'),
        ("quot", '"'),
        ("apos", '\''),
        ("nbsp", ' '),
    ];
    let Some(number) = name.strip_prefix('#') else {
        return named
            .into_iter()
            .find(|(known, _)| *known == name)
            .map(|(_, c)| c);
    };
    let (digits, radix) = number
        .strip_prefix(['x', 'X'])
        .map_or((number, 10), |digits| (digits, 16));
    char::from_u32(u32::from_str_radix(digits, radix).ok()?)
}
