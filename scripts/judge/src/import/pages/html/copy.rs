//! Turns HTML into the text that a browser would copy: a line for each block or row, and a tab
//! between cells. So one reader serves both a saved and a copied page.

use super::shown::{Piece, pieces};

/// A line of its own after a table or a `<pre>`, whose end plain text would not show.
pub const END: &str = "(end of block)";

pub fn to_text(html: &str) -> String {
    let mut text = String::new();
    // A table's row must stay one line, with tabs only between its cells.
    let mut in_row = false;
    for piece in pieces(html) {
        match piece {
            Piece::Text(words) if in_row => text += &words.replace(['\n', '\t'], " "),
            Piece::Text(words) => text += &words,
            Piece::Open(name) => {
                in_row |= name == "tr";
                text += match name.as_str() {
                    "tr" => "\n",
                    "td" | "th" => "\t",
                    "br" if in_row => " ",
                    _ if in_row => "",
                    _ => "\n",
                };
            }
            Piece::Close(name) => {
                in_row &= name != "tr" && name != "table";
                if in_row {
                    continue;
                }
                if name == "table" || name == "pre" {
                    text.extend(["\n", END]);
                }
                text.push('\n');
            }
        }
    }
    text
}
