//! The text around a difference, cut short and made safe to show.

use std::io::{self, Read, Seek};

use super::cursor::{Cursor, Place, start_of_character};
use crate::problem::settings::Compare;
use crate::support::text;

/// The bytes that are read on each side of a place, and the characters that are shown of them.
const REACH: u64 = 256;
const SHOWN: usize = 30;

#[derive(Clone, Debug)]
pub struct Excerpt {
    pub previous_line: Option<String>,
    /// The place's line, up to the place.
    pub before: String,
    /// The place's line, from the place on.
    pub after: String,
    /// Nothing follows the place.
    pub at_end: bool,
}

impl Excerpt {
    pub(super) fn read<R: Read + Seek>(
        cursor: &mut Cursor<R>,
        place: Place,
        how: Compare,
    ) -> io::Result<Excerpt> {
        let window_start = place.offset.saturating_sub(REACH);
        let window = cursor.read_at(window_start, 2 * REACH)?;
        let at = ((place.offset - window_start) as usize).min(window.len());
        let (before, after) = window.split_at(start_of_character(&window, at));

        let lines_before: Vec<&[u8]> = before.split(|&byte| byte == b'\n').collect();
        let previous_line = match lines_before[..] {
            // The first line of the window may have begun before it.
            [_, _] if window_start > 0 => None,
            [.., previous, _] => Some(text::clip(&visible_line(previous, how), 2 * SHOWN)),
            _ => None,
        };
        let start_of_line = lines_before.last().copied().unwrap_or_default();
        let rest_of_line = text::lines(after).next().unwrap_or_default();
        Ok(Excerpt {
            previous_line,
            before: clip_start(&text::visible(start_of_line), SHOWN),
            after: text::clip(&visible_line(rest_of_line, how), SHOWN),
            at_end: after.is_empty(),
        })
    }

    /// What precedes the place in its word. It is empty if the place starts a word.
    pub fn start_of_word(&self) -> &str {
        self.before.rsplit(' ').next().unwrap_or_default()
    }

    pub fn has_decimal_point(&self) -> bool {
        self.start_of_word().contains('.') || self.after.contains('.')
    }
}

/// The CR of a CRLF is no part of its line, unless it may be the very difference.
fn visible_line(line: &[u8], how: Compare) -> String {
    if how == Compare::Exact {
        return text::visible(line);
    }
    text::visible(line.strip_suffix(b"\r").unwrap_or(line))
}

/// The last `most` characters, and `…` in place of the rest.
fn clip_start(text: &str, most: usize) -> String {
    let surplus = text.chars().count().saturating_sub(most);
    if surplus == 0 {
        return text.to_owned();
    }
    let kept: String = text.chars().skip(surplus).collect();
    format!("…{kept}")
}
