//! Drafts from a page's limits and its samples. The pages are made up, in the sites' wording.

mod bad_input;
mod baekjoon;
mod excerpts;
mod programmers;
mod promises;
mod samples;
mod shrinking;

use judge::description::Description;
use judge::draft::UNREAD;
use judge::language::Style;

/// A page, its samples, and the draft that they should give.
struct Example {
    page: &'static str,
    /// The function's parameters with spaces between them. There are none in stdin style.
    parameters: &'static str,
    samples: &'static [&'static str],
    /// The draft on one line, with `;` between its lines and without its comments.
    brief: &'static str,
    /// How many of its lines are unread.
    unread: usize,
}

impl Example {
    /// Drafts from another page, with this example's samples.
    fn draft_from(&self, page: &str) -> String {
        draft(page, self.parameters, self.samples)
    }

    #[track_caller]
    fn check(&self) {
        let draft = self.draft_from(self.page);
        assert_eq!(brief(&draft), self.brief, "\n{}\n{draft}", self.page);
        assert_eq!(unread(&draft).len(), self.unread, "\n{draft}");
    }
}

/// Drafts, and checks that the draft has no fault but `?`. One with none must read its samples.
#[track_caller]
fn draft(page: &str, parameters: &str, samples: &[&str]) -> String {
    let names: Vec<String> = parameters.split_whitespace().map(String::from).collect();
    let style = if names.is_empty() {
        Style::Stdin
    } else {
        Style::Function
    };
    let bytes: Vec<Vec<u8>> = samples.iter().map(|&sample| sample.into()).collect();
    let draft = judge::draft::draft(Some(page), &bytes, style, &names).unwrap();
    match Description::parse(draft.as_bytes(), style) {
        Ok(description) => {
            for sample in samples {
                assert!(
                    description.read(sample.as_bytes()).is_ok(),
                    "{page}\n{draft}"
                );
            }
        }
        Err(fault) => assert!(fault.unfilled, "{fault}\n{page}\n{draft}"),
    }
    draft
}

fn brief(draft: &str) -> String {
    let lines = draft.lines().filter(|line| !line.starts_with(UNREAD));
    let lines: Vec<&str> = lines
        .map(|line| line.split("  # ").next().unwrap())
        .collect();
    lines.join(";")
}

fn unread(draft: &str) -> Vec<&str> {
    let quotes = draft.lines().filter_map(|line| line.strip_prefix(UNREAD));
    quotes.map(str::trim).collect()
}
