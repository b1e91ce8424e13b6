//! Turns HTML into text for a person or a language model to read. Headings, lists, tables and
//! preformatted blocks are marked as in Markdown, and a picture is `[image]`.

use super::shown::{Piece, pieces};

/// Lists that are nested deeper than this are indented no further.
const MAX_INDENT: usize = 8;

pub fn to_prose(html: &str) -> String {
    let mut writer = Writer::default();
    for piece in pieces(html) {
        match piece {
            Piece::Open(name) => writer.open(&name),
            Piece::Close(name) => writer.close(&name),
            Piece::Text(text) => writer.words(&text),
        }
    }
    writer.end_line();
    writer.text
}

enum List {
    Bullets,
    /// It has had this many items.
    Numbers(usize),
}

#[derive(Default)]
struct Writer {
    /// The lines that are finished.
    text: String,
    line: String,
    /// What the next line starts with, such as an item's bullet.
    marker: String,
    lists: Vec<List>,
    in_row: bool,
    in_pre: bool,
}

impl Writer {
    fn open(&mut self, name: &str) {
        match name {
            "img" | "svg" => self.line += "[image]",
            "td" | "th" => self.line += " | ",
            "br" if self.in_pre => self.line.push('\n'),
            _ if self.in_pre => {}
            "tr" => {
                self.end_line();
                self.in_row = true;
            }
            _ if self.in_row => self.line.push(' '),
            _ => self.open_block(name),
        }
    }

    fn open_block(&mut self, name: &str) {
        self.end_line();
        match name {
            "h1" | "h2" | "h3" | "h4" | "h5" | "h6" => self.marker = "\n## ".to_owned(),
            "ul" => self.lists.push(List::Bullets),
            "ol" => self.lists.push(List::Numbers(0)),
            "li" => self.marker = self.next_item(),
            "pre" => self.in_pre = true,
            _ => {}
        }
    }

    fn next_item(&mut self) -> String {
        let indent = "  ".repeat(self.lists.len().clamp(1, MAX_INDENT) - 1);
        let Some(List::Numbers(count)) = self.lists.last_mut() else {
            return format!("{indent}- ");
        };
        *count += 1;
        format!("{indent}{count}. ")
    }

    fn close(&mut self, name: &str) {
        match name {
            "pre" if self.in_pre => {
                self.text += &format!("```\n{}\n```\n", self.line.trim_matches('\n'));
                self.line.clear();
                self.in_pre = false;
            }
            _ if self.in_pre => {}
            "tr" | "table" if self.in_row => {
                self.line += " |";
                self.in_row = false;
                self.end_line();
            }
            _ if self.in_row => self.line.push(' '),
            _ => {
                self.end_line();
                self.marker.clear();
                if name == "ul" || name == "ol" {
                    self.lists.pop();
                }
            }
        }
    }

    /// A line break in the source stays one, as a README has Markdown between its HTML.
    fn words(&mut self, text: &str) {
        if self.in_pre || self.in_row {
            self.line += text;
            return;
        }
        for part in text.split_inclusive('\n') {
            self.line += part;
            if part.ends_with('\n') {
                self.end_line();
            }
        }
    }

    fn end_line(&mut self) {
        let words: Vec<&str> = self.line.split_whitespace().collect();
        if !words.is_empty() {
            self.text += &format!("{}{}\n", self.marker, words.join(" "));
            self.marker.clear();
        }
        self.line.clear();
    }
}
