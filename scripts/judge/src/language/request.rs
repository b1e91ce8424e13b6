//! What is asked of the builder: a text, and what it is built for.

use super::site::Site;
use super::style::Style;
use super::submission::Submission;

#[derive(Clone, Copy, PartialEq, Hash)]
pub enum Purpose {
    /// The solution, as the site builds it.
    Solution,
    /// The same, but with nothing of the user's environment and no file except the text.
    Paste,
    /// With checks for overflows and bad indexes. A quick one is sooner built, and runs slower.
    Checked { quick: bool },
    /// With checks, for `judge run`. The user's own file is compiled where it lies, because what
    /// the program prints goes straight to the terminal, and nothing translates its lines. A source
    /// that uses crates cannot be, so its text is built, with code that translates its panics.
    Debugging,
    /// A checker or its like. It is never submitted, so it may use the files beside it.
    Tool,
    /// A tool with checks for overflows and bad indexes.
    CheckedTool,
    /// A WebAssembly module. Its path stands in place of the program's command.
    Export,
}

impl Purpose {
    pub(super) fn is_tool(self) -> bool {
        matches!(self, Purpose::Tool | Purpose::CheckedTool)
    }

    pub(super) fn has_checks(self) -> bool {
        matches!(
            self,
            Purpose::Checked { .. } | Purpose::CheckedTool | Purpose::Debugging
        )
    }
}

#[derive(Clone, Copy)]
pub struct Request<'a> {
    pub submission: &'a Submission,
    pub purpose: Purpose,
    pub style: Style,
    pub site: Option<Site>,
}
