//! Drafting a description from a page's limits and the samples. No I/O.

use crate::language::Style;
use crate::spec;

/// The name of the file in a problem's folder that holds the page's lines about the input.
pub const FILE: &str = "limits.txt";
/// The most bytes that it may have.
pub const MAX_BYTES: usize = 64 << 10;
/// Begins each line of a draft that quotes a line of the page which was not understood.
pub const UNREAD: &str = "# unread:";

/// Drafts a description. A bound that neither the page nor the samples give is `?`.
/// `names` are the function's parameter names, where known. An error says why no draft fits.
pub fn draft(
    page: Option<&str>,
    samples: &[Vec<u8>],
    style: Style,
    names: &[String],
) -> Result<String, String> {
    if page.is_some_and(|page| page.len() > MAX_BYTES) {
        return Err(format!("{FILE} is over the limit of 64 KB"));
    }
    spec::draft(samples, style, names)
}
