//! A finished text, and changes to it that keep the map of its lines true.

use std::ops::Range;

use super::mask::lines;
use super::origins::Origins;

pub struct Inlined {
    pub text: Vec<u8>,
    pub origins: Origins,
}

/// Puts `text` in the place of `bytes`.
pub struct Edit {
    pub bytes: Range<usize>,
    pub text: String,
}

impl Inlined {
    /// An edit that starts inside the bytes of another adds nothing.
    pub fn edited(&self, mut edits: Vec<Edit>) -> Inlined {
        edits.sort_by_key(|edit| (edit.bytes.start, edit.bytes.len()));
        let mut result = Inlined {
            text: Vec::new(),
            origins: self.origins.clone(),
        };
        result.origins.lines.clear();
        let mut passed = 0;
        // The index of the line that `passed` lies on.
        let mut line = 0;
        let end = Edit {
            bytes: self.text.len()..self.text.len(),
            text: String::new(),
        };
        for edit in edits.iter().chain([&end]) {
            if edit.bytes.end < passed {
                continue;
            }
            let start = edit.bytes.start.max(passed);
            for piece in lines(&self.text[passed..start]) {
                result.push(piece, &self.origins, line);
                line += usize::from(piece.ends_with(b"\n"));
            }
            if start == edit.bytes.start {
                for piece in lines(edit.text.as_bytes()) {
                    result.push(piece, &self.origins, line);
                }
            }
            let replaced = &self.text[start..edit.bytes.end];
            line += replaced.iter().filter(|&&byte| byte == b'\n').count();
            passed = edit.bytes.end;
        }
        result
    }

    /// Adds a line, or a part of one, that stems from the line of `old` with this index.
    fn push(&mut self, piece: &[u8], old: &Origins, line: usize) {
        if self.text.is_empty() || self.text.ends_with(b"\n") {
            let place = old.lines[line.min(old.lines.len() - 1)];
            self.origins.lines.push(place);
        }
        self.text.extend(piece);
    }
}
