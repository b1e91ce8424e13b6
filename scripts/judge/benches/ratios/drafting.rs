//! Drafting a description from a page's limits.

use judge::draft;
use judge::language::Style;

use crate::measure::{Bench, Goal, ratio, seconds};

const ANNOUNCEMENTS: &str =
    "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 100,000)\n둘째 줄에 N개의 정수 A_i가 주어진다.\n";

/// A page with so many paragraphs, each with bounds, a meaning and a sentence that stays unread.
fn page(paragraphs: usize) -> String {
    let mut page = ANNOUNCEMENTS.to_owned();
    for number in 0..paragraphs {
        page += &format!(
            "1 ≤ A_i ≤ N + {number}\nA_i는 1 이상 1,000 이하의 자연수이다. N은 상자의 수를 의미한다.\n\
             {number}번 상자를 열 수 없는 입력은 주어지지 않는다.\n"
        );
    }
    page
}

pub fn run(bench: &mut Bench) {
    let samples = [b"3\n1 2 3\n".to_vec()];
    let time = |page: &str| {
        seconds(|| drop(draft::draft(Some(page), &samples, Style::Stdin, &[]).unwrap()))
    };
    let long = page(300);
    let short = page(30);
    let figure = ratio(15, || time(&long), || time(&short));
    bench.row(
        "drafting from ten times the text: time",
        figure,
        "×",
        Goal::AtMost(15.0),
    );
}
