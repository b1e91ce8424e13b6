//! The length of the longest palindrome within a string.

pub const DESCRIPTION: &str = "s:/[a-z]{1,2e5}/";

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Mistake {
    FindsOnlyOddLengths,
    /// It grows each palindrome from nothing.
    TimesOutOnRepeatedLetters,
}

/// This is Manacher's algorithm, on the letters with a gap around each.
pub fn solve(input: &str, mistake: Option<Mistake>) -> String {
    let mut text = vec![b' '];
    for letter in input.trim().bytes() {
        text.extend([letter, b' ']);
    }
    let mut radii: Vec<usize> = Vec::new();
    let mut centre = 0;
    let mut end = 0;
    for at in 0..text.len() {
        let mut radius = 0;
        if at < end && mistake != Some(Mistake::TimesOutOnRepeatedLetters) {
            radius = radii[2 * centre - at].min(end - at);
        }
        while radius < at && text.get(at + radius + 1) == Some(&text[at - radius - 1]) {
            radius += 1;
        }
        if at + radius > end {
            centre = at;
            end = at + radius;
        }
        radii.push(radius);
    }
    if mistake == Some(Mistake::FindsOnlyOddLengths) {
        radii.retain(|radius| radius % 2 == 1);
    }
    radii.into_iter().fold(0, usize::max).to_string()
}

pub fn reference(input: &str) -> String {
    solve(input, None)
}
