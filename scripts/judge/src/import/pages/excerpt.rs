//! Picks out a page's lines about the input, and its story's promises, for `limits.txt`.

use super::html;
use super::lines::bare;
use crate::draft::{self, FILE, MAX_BYTES};
use crate::import::form::Import;

/// The headings over what is legal input, as `bare` leaves them.
const WANTED: [&str; 8] = [
    "입력",
    "입력형식",
    "제한",
    "제한사항",
    "제한조건",
    "재한사항",
    "효율성테스트케이스제한사항",
    "효율성테스트제한사항",
];

const STORY: [&str; 2] = ["문제", "문제설명"];

/// The headings over something else, such as the smaller limits of a subtask.
const UNWANTED: [&str; 12] = [
    "문제",
    "문제설명",
    "출력",
    "출력형식",
    "서브태스크",
    "테스트케이스구성안내",
    "제한시간안내",
    "정확성테스트케이스제한사항",
    "정확성테스트제한사항",
    "힌트",
    "노트",
    "출처",
];

/// How the headings over the samples begin. Nothing after one is wanted.
const SAMPLES: [&str; 5] = ["입출력예", "예제입력", "예제입출력", "입력예", "입력1"];
const LONGEST_HEADING: usize = 12;

/// Sets the import's limits, if the page has any. That is plain text by now.
pub fn add_limits(page: &str, import: &mut Import) {
    let limits = excerpt(page, &import.parameters) + &draft::promises(&story(page));
    if limits.len() > MAX_BYTES {
        import.remark(format!(
            "the page's lines about the input are over 64 KB, so no {FILE} was written"
        ));
    } else if !limits.is_empty() {
        import.limits = Some(limits);
    }
}

fn is_short(heading: &str) -> bool {
    heading.chars().count() <= LONGEST_HEADING
}

fn heads_samples(heading: &str) -> bool {
    let starts_so = SAMPLES.iter().any(|start| heading.starts_with(start));
    starts_so && is_short(heading) && !heading.contains('≤')
}

fn heads_limits(heading: &str) -> bool {
    // Some pages have a list for each argument, under a heading such as 검색어 제한사항.
    let is_of_argument = is_short(heading)
        && heading.ends_with("제한사항")
        && !heading.contains("정확성")
        && !heading.contains("추가");
    WANTED.contains(&heading) || is_of_argument
}

/// Gives the text from the story's heading to the next one.
fn story(page: &str) -> String {
    let mut story = String::new();
    for line in page.lines().filter(|line| *line != html::END) {
        let heading = bare(line);
        if STORY.contains(&heading.as_str()) {
            // Baekjoon's menus have this word too, so the last one counts.
            story.clear();
        } else if heads_samples(&heading) || heads_limits(&heading) || heading == "출력" {
            break;
        } else {
            story.extend([line, "\n"]);
        }
    }
    story
}

fn excerpt(page: &str, parameters: &[String]) -> String {
    let mut kept = String::new();
    let mut is_wanted = false;
    for line in page.lines().map(str::trim) {
        let heading = bare(line);
        if heads_samples(&heading) || (heading == "예시" && is_wanted) {
            break;
        }
        if heads_limits(&heading) {
            is_wanted = true;
        } else if UNWANTED.contains(&&*heading) || line.starts_with("> 출처") {
            is_wanted = false;
        } else if !is_wanted {
            for sentence in line.split_inclusive(". ") {
                if names_a_row(sentence, parameters) || gives_one_length(sentence, parameters) {
                    kept.extend([sentence.trim(), "\n"]);
                }
            }
        } else if line.contains(char::is_alphanumeric) && line != html::END {
            // A README may break a line anywhere, and no sentence begins with these words.
            if (line.starts_with("이하") || line.starts_with("이상 ")) && kept.pop().is_some() {
                kept.push(' ');
            }
            kept.extend([line, "\n"]);
        }
    }
    kept
}

/// Whether a sentence of the statement gives names that the limits use: `queries는 [s, e] 꼴입니다`.
fn names_a_row(sentence: &str, parameters: &[String]) -> bool {
    let Some((before, after)) = sentence.rsplit_once('[') else {
        return false;
    };
    let has_names = after.starts_with(char::is_alphabetic) && after.contains(',');
    has_names
        && ["꼴", "형태", "형식"]
            .iter()
            .any(|word| after.contains(word))
        && parameters.iter().any(|name| before.contains(name))
}

/// Whether a sentence of the statement says that two arguments are equally long.
fn gives_one_length(sentence: &str, parameters: &[String]) -> bool {
    let named = parameters.iter().filter(|name| sentence.contains(*name));
    sentence.contains("길이가 같은") && named.count() > 1
}
