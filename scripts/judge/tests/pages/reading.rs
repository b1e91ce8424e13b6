//! What is read from each form, however it was saved.

use judge::import::Import;
use judge::problem::settings::{Site, Style};
use judge::problem::store::Sample;
use judge::support::json::Value;
use judge::support::random::Random;

use crate::{COMPANION, FORMS, PAGE, README, STDIN, TABLE, UNQUOTED, damaged, read};

/// The text as it is stored, with each line ended.
fn as_file(text: &str) -> Vec<u8> {
    let ended: String = text.lines().map(|line| format!("{line}\n")).collect();
    ended.into_bytes()
}

pub fn sample(input: &str, answer: &str) -> Sample {
    Sample {
        name: None,
        input: as_file(input),
        answer: Some(as_file(answer)),
    }
}

/// The seconds, and the MB.
fn limits(import: &Import) -> [Option<f64>; 2] {
    [import.settings.time_limit, import.settings.memory_limit]
}

#[test]
fn reads_a_table() {
    let table = read(TABLE);
    assert_eq!(table.parameters, ["prices", "budget"]);
    let samples = [sample("[3, 1, 2]\n4", "[1, 2]"), sample("[5]\n0", "[]")];
    assert_eq!(table.samples, samples);
}

#[test]
fn reads_a_page() {
    let page = read(PAGE);
    assert_eq!(page.samples, [sample("2", " #\n\n##"), sample("", "#")]);
    assert_eq!(page.title.as_deref(), Some("계단"));
    assert_eq!(limits(&page), [Some(0.25), Some(64.0)]);
}

#[test]
fn reads_a_readme() {
    let readme = read(README);
    assert_eq!(readme.samples, [sample(r#"["a<&lt;가&", "b"]"#, "true")]);
    assert_eq!(readme.title.unwrap(), "제목 - 7");
    assert_eq!(readme.settings.url.unwrap(), "https://example.com/7");
}

#[test]
fn reads_what_companion_sends() {
    let companion = read(COMPANION);
    assert_eq!(limits(&companion), [Some(1.5), Some(64.0)]);
    assert_eq!(companion.samples, [sample("1 2", "3")]);
}

#[test]
fn each_form_knows_its_site() {
    let from_baekjoon = COMPANION.replace("example.com", "www.acmicpc.net");
    for (text, site, style, seconds) in [
        (TABLE, Some(Site::Programmers), Style::Function, 10.0),
        (STDIN, Some(Site::Programmers), Style::Stdin, 10.0),
        (PAGE, Some(Site::Baekjoon), Style::Stdin, 0.25),
        (&from_baekjoon, Some(Site::Baekjoon), Style::Stdin, 1.5),
        (COMPANION, None, Style::Stdin, 1.5),
    ] {
        let import = read(text);
        assert_eq!(import.settings.site, site);
        assert_eq!(import.settings.style, Some(style));
        assert_eq!(import.settings.time_limit, Some(seconds));
        // Only Companion's form of a Baekjoon problem cannot tell about extra time.
        if text == from_baekjoon {
            assert_eq!(import.remarks.len(), 1);
            assert!(import.remarks[0].contains("does not record 추가 시간 없음"));
        } else {
            assert!(import.remarks.is_empty(), "{:?}", import.remarks);
        }
    }
}

#[test]
fn extra_time_is_off_only_if_it_is_for_every_language() {
    for (aside, extra_time) in [
        ("(추가 시간 없음)", Some(false)),
        ("(언어별 추가 시간 없음)", Some(false)),
        ("(Java 추가 시간 없음)", None),
        ("(하단 참고)", None),
        ("", Some(true)),
    ] {
        let page =
            PAGE.replace("(추가 시간 없음)", aside) + "시간 제한\nJava 8: 1 초 (추가 시간 없음)";
        assert_eq!(read(&page).settings.extra_time, extra_time, "{aside}");
    }
}

/// A sample's input or output under its heading, as a README has it.
fn block(heading: &str, text: &str) -> String {
    format!("<p>{heading}</p>\n<div><pre class=\"a\"><code>{text}\n</code></pre></div>\n")
}

#[test]
fn reads_the_stdin_problems_of_programmers() {
    let expected = [sample("a b\n1 2", " ab"), sample("3", "<c>")];
    let explained = format!("{STDIN}입출력 예 설명\n입력 #1\n쉽다");
    assert_eq!(read(&explained).samples, expected);

    let readme = [
        block("입력 #1", "a b\n1 2"),
        block("출력 #1", " ab"),
        block("입력 #2", "3"),
        block("출력 #2", "&lt;c&gt;"),
    ];
    assert_eq!(read(&(readme.concat() + "> 출처")).samples, expected);

    let unnumbered = format!("<h5>예시</h5>{}{}", block("입력", "1"), block("출력", "2"));
    assert_eq!(read(&unnumbered).samples, [sample("1", "2")]);
    assert_eq!(read(&block("출력 예시", "hi")).samples, [sample("", "hi")]);
}

#[test]
fn says_how_it_read_each_odd_column() {
    let import = read(UNQUOTED);
    assert_eq!(import.parameters, ["word"]);
    let samples = [sample(r#""x y""#, "1000"), sample(r#""12""#, "0")];
    assert_eq!(import.samples, samples);
    let remarks = [
        "dropped column 예제, which numbers the examples",
        "read column word as strings, though it has no quotes",
        "removed thousands separators in column answer: 1,000 is 1000",
        "dropped column 설명, which explains the examples",
    ];
    assert_eq!(import.remarks, remarks);
    assert_eq!(read(&UNQUOTED.replace("설명", "why")).samples, samples);

    for gap in ["\t", " "] {
        let table = "no_result\n7_90\n-1,234,500_1,200.5".replace('_', gap);
        let samples = [sample("7", "90"), sample("-1234500", "1200.5")];
        assert_eq!(read(&table).samples, samples);
    }
}

#[test]
fn reads_examples_that_are_listed_one_by_one() {
    let expected = [sample("[1, 2]", "3"), sample("[]", "0")];
    let tables = "예제 입출력\n변수명\t값\nxs\t[1, 2]\nanswer\t3\n변수명\t값\nxs\t[]\nanswer\t0\n";
    assert_eq!(read(tables).samples, expected);
    assert_eq!(read(tables).parameters, ["xs"]);
    let labelled =
        "입출력 예제\n예제1\n입력: [\n1,\n2\n]\n출력: 3\n설명: 쉽다\n입력: []\n출력: 0\n";
    assert_eq!(read(labelled).samples, expected);
}

#[test]
fn a_problem_without_samples_still_starts() {
    let (page, _) = PAGE.split_once("예제").unwrap();
    let (before_tests, _) = COMPANION.split_once('[').unwrap();
    let sent = format!("{before_tests}[]}}");
    let readme = "\
# 계단 - 7
[문제 링크](https://www.acmicpc.net/problem/7)
### 입력
<p>수</p>
<table><tr><th>n<th>result</tr><tr><td>1<td>2</tr></table>";
    for (text, title, expected_limits) in [
        (page, "계단", [Some(0.25), Some(64.0)]),
        (&sent, "합", [Some(1.5), Some(64.0)]),
        (readme, "계단 - 7", [None, None]),
    ] {
        let import = read(text);
        assert_eq!(import.title.as_deref(), Some(title));
        assert_eq!(limits(&import), expected_limits);
        assert!(import.samples.is_empty());
        assert!(import.remarks[0].contains("no samples"));
    }
}

/// Splits each Hangul syllable into its letters, as macOS does when it saves a text.
fn decomposed(text: &str) -> String {
    const VOWELS: u32 = 21;
    // The first of these stands for no final consonant.
    const FINALS: u32 = 28;
    let nth_after = |first: char, steps: u32| char::from_u32(u32::from(first) + steps).unwrap();
    let mut letters = String::new();
    for character in text.chars() {
        if !('가'..='힣').contains(&character) {
            letters.push(character);
            continue;
        }
        let index = u32::from(character) - u32::from('가');
        letters.push(nth_after('\u{1100}', index / FINALS / VOWELS));
        letters.push(nth_after('\u{1161}', index / FINALS % VOWELS));
        let last = index % FINALS;
        if last > 0 {
            letters.push(nth_after('\u{11a7}', last));
        }
    }
    letters
}

#[test]
fn decomposed_hangul_reads_as_composed() {
    let letters = "\u{1100}\u{1161}\u{1112}\u{1175}\u{11c2}";
    assert_eq!(decomposed("가힣"), letters);
    for text in [TABLE, PAGE, COMPANION, STDIN, UNQUOTED] {
        assert_eq!(read(&decomposed(text)), read(text));
    }

    let every: String = ('가'..='힣').collect();
    let all = read(&decomposed(&format!("예제 입력\n{every}\n예제 출력\n1")));
    assert_eq!(all.samples, [sample(&every, "1")]);
    let remarks = all.remarks.concat();
    assert!(remarks.contains("the samples have it composed"));

    // Under composed headings, it is the sample's own.
    let some = read(&PAGE.replace("\n2\n", &decomposed("\n값\n")));
    assert_eq!(some.samples[0].input, decomposed("값\n").as_bytes());
    assert!(some.remarks[0].contains("which was kept"));
}

#[test]
fn the_way_it_was_saved_changes_nothing() {
    for text in FORMS {
        for saved in [
            text.replace('\n', "\r\n"),
            format!("\u{feff}{text}"),
            format!("\n\n{text}\n\n"),
        ] {
            assert_eq!(read(&saved), read(text));
        }
    }
    let renamed = TABLE.replace("result", "고른 것");
    for saved in [
        format!("입출력 예\n{TABLE}입출력 예 설명\n1번은 쉽다\n"),
        format!("Sample data\n{TABLE}"),
        format!("그룹\t총점\n#1\t100%\n다음\n{renamed}"),
        TABLE.replace('\n', "\t\n\t\t\n\n"),
        TABLE.replace('\t', "    "),
        TABLE.replace(' ', "\u{a0}"),
    ] {
        assert_eq!(read(&saved), read(TABLE), "{saved}");
    }
    let spread = PAGE
        .replace('\t', "\n")
        .replace("1 \n", "1\n복사\n\n")
        .replace("\n예제", "\n\n예제");
    assert_eq!(read(&spread), read(PAGE));
}

fn escaped_for_html(text: &str) -> String {
    text.replace('&', "&amp;").replace('<', "&lt;")
}

#[test]
fn samples_round_trip_through_each_form() {
    let mut random = Random(4);
    for _ in 0..300 {
        let mut text = || damaged("<td>a&lt; 사과", &mut random).replace(['\r', '\u{feff}'], "");
        let input = format!("x{}x", text());
        let answer = format!(" y{}y", text());
        let input_json = Value::from(input.as_str()).to_string();
        let answer_json = Value::from(answer.as_str()).to_string();

        let expected = [sample(&input, &answer)];
        let page = format!("예제 입력 1\n{input}\n예제 출력 1\n{answer}\n");
        assert_eq!(read(&page).samples, expected);
        let sent = format!(r#"{{"tests": [{{"input": {input_json}, "output": {answer_json}}}]}}"#);
        assert_eq!(read(&sent).samples, expected);

        let list = format!("[{input_json}]");
        let expected = [sample(&list, &answer_json)];
        let table = format!("s\tt\n{list}\t{answer_json}");
        assert_eq!(read(&table).samples, expected);
        let argument = escaped_for_html(&list);
        let result = escaped_for_html(&answer_json);
        let html = format!("<table><tr><th>s<th>t</tr><tr><td>{argument}<td>{result}</tr></table>");
        assert_eq!(read(&html).samples, expected);
    }
}
