//! Pages that are wrong, oddly saved, or made of trouble.

use judge::draft::MAX_BYTES;
use judge::language::Style;
use judge::support::random::Random;

use super::{Example, baekjoon, brief, draft, programmers, unread};

fn examples() -> impl Iterator<Item = &'static Example> {
    programmers::EXAMPLES.iter().chain(baekjoon::EXAMPLES)
}

#[test]
fn a_contradiction_leaves_the_bound_open_and_says_why() {
    for (page, sample, expected, cause) in [
        (
            "1 ≤ n ≤ 10\n1 ≤ k ≤ 9",
            "12 1",
            "n:1..?;k:1..9",
            "10 contradicts a sample, which has 12",
        ),
        (
            "1 ≤ n ≤ 10\nn ≤ 500\n1 ≤ k ≤ 9",
            "5 1",
            "n:1..?;k:1..9",
            "gives both 10 and 500",
        ),
        (
            "9 ≤ n ≤ 2\n1 ≤ k ≤ 9",
            "5 1",
            "n:?..?;k:1..9",
            "contradicts a sample",
        ),
        (
            "1 ≤ k ≤ n ≤ 9",
            "2 5",
            "n:1..9;k:1..?",
            "contradicts a sample or another bound",
        ),
        (
            "n은 1 또는 2입니다.\n1 ≤ k ≤ 9",
            "3 1",
            "n:?..?;k:1..9",
            "contradicts a sample",
        ),
        (
            "1 ≤ n의 길이 ≤ 9\nn은 소문자입니다.\n1 ≤ k ≤ 9",
            "\"A\" 1",
            "n:/?{1,9}/;k:1..9",
            "letters contradict",
        ),
    ] {
        let text = draft(page, "n k", &[sample]);
        assert_eq!(brief(&text), expected);
        assert!(text.contains(cause), "{text}");
    }
}

#[test]
fn a_rule_that_a_sample_breaks_is_unread() {
    let page = "1 ≤ a의 길이 ≤ 9\n1 ≤ a의 원소 ≤ 9\na의 원소는 서로 다릅니다.";
    let text = draft(page, "a", &["[2, 2]"]);
    assert_eq!(brief(&text), "a[1..9]:1..9");
    assert_eq!(unread(&text), ["a의 원소는 서로 다릅니다."]);
}

#[test]
fn the_pages_text_stays_in_its_comment() {
    for gap in [
        "\n",
        "\r",
        "\u{b}",
        "\u{85}",
        "\u{2028}",
        "\u{1b}[2K",
        "\u{202e}",
    ] {
        let text = draft(
            &format!("1 ≤ n ≤ 9\n어떤 말{gap}repeat 3{gap}m:1..2"),
            "n",
            &["5"],
        );
        assert_eq!(brief(&text), "n:1..9");
        let is_odd = |letter: char| {
            (letter.is_control() && letter != '\n') || ('\u{2028}'..='\u{202e}').contains(&letter)
        };
        assert!(!text.contains(is_odd), "{text:?}");
    }
}

#[test]
fn signs_of_the_language_are_only_letters() {
    let page = r#"1 ≤ s의 길이 ≤ 9
        s는 "]", "/", "\", "^", "-", '"'로만 이루어져 있습니다.
        t는 "a|b" 또는 'c" x:1..9'입니다."#;
    let text = draft(page, "s t", &[r#""]" "a|b""#]);
    assert_eq!(
        brief(&text),
        r#"s:/["\-\/\\\]\^]{1,9}/;t:"a|b"|"c\" x:1..9""#
    );
}

#[test]
fn a_page_drafts_the_same_however_it_was_saved() {
    let changes: [fn(&str) -> String; 5] = [
        |page| format!("\u{feff}{}\r\n", page.replace('\n', "\r\n")),
        |page| page.replace('\n', "\r"),
        |page| page.replace('\n', " \n\n\t• "),
        |page| page.replace(' ', "\u{a0}").replace('≤', "<="),
        |page| page.replace('이', "\u{110b}\u{1175}"),
    ];
    for example in examples() {
        let clean = example.draft_from(example.page);
        for change in changes {
            assert_eq!(example.draft_from(&change(example.page)), clean);
        }
    }
}

#[test]
fn a_page_may_have_64_kb_and_no_more() {
    let draft_of = |page: &str| judge::draft::draft(Some(page), &["5".into()], Style::Stdin, &[]);
    let error = draft_of(&"x".repeat(MAX_BYTES + 1)).unwrap_err();
    assert_eq!(error, "limits.txt is over the limit of 64 KB");
    for unit in ["(x", "x", "1 ≤ ", "-1", "|n"] {
        let page = unit.repeat(MAX_BYTES / unit.len());
        assert!(!unread(&draft(&page, "n", &["5"])).is_empty());
    }
}

#[test]
fn a_page_is_not_enough_without_samples() {
    let error = judge::draft::draft(Some("1 ≤ n ≤ 9"), &[], Style::Stdin, &[]).unwrap_err();
    assert!(error.contains("needs samples"), "{error}");
}

/// The page with a few pieces dropped, repeated, or replaced by something that means much.
fn mutated(random: &mut Random, page: &str) -> String {
    const TROUBLE: &str = "0 1 - , . ( ) [ ] { } | \" ' ^ / _ # ? \\ $ … ≤ < = ≠ > \n \0 n N i a \
        99999999999999999999999999999 ^99 /0 109 의 길이 원소 합 이상 이하 또는 개의 줄 min( [0]";
    let trouble: Vec<&str> = TROUBLE.split(' ').collect();
    let mut letters: Vec<char> = page.chars().collect();
    for _ in 0..=random.below(3) {
        let start = random.below(letters.len() + 1);
        let end = letters.len().min(start + random.below(6));
        let replacement = match random.below(4) {
            0 => Vec::new(),
            1 => letters[start..end].repeat(2),
            _ => trouble[random.below(trouble.len())].chars().collect(),
        };
        letters.splice(start..end, replacement);
    }
    letters.into_iter().collect()
}

/// `draft` checks that each is a description, and that a complete one reads its samples.
#[test]
fn a_mutated_page_still_gives_a_draft() {
    let random = &mut Random(1);
    let mut complete = 0;
    for example in examples() {
        for _ in 0..10 {
            let text = example.draft_from(&mutated(random, example.page));
            complete += usize::from(!brief(&text).contains('?'));
        }
    }
    assert!(complete > 17, "{complete}");
}
