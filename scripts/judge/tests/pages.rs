//! The texts that users copy or save from a problem's page, in made-up problems.

use judge::import::Import;
use judge::import::pages::parse;
use judge::problem::settings::{Site, Style};
use judge::problem::store::Sample;
use judge::support::json::Value;
use judge::support::random::Random;

const TABLE: &str = "prices\tbudget\tresult\n[3, 1, 2]\t4\t[1, 2]\n[5]\t0\t[]\n";

const PAGE: &str = "계단\n시간 제한\t메모리 제한\t제출\n0.25 초 (추가 시간 없음)\t64 MB\t3\n문제\n계단을 그린다.\n\n\
    예제 입력 1 \n2\n예제 출력 1 \n #\n\n##\n예제 입력 2 복사\n예제 출력 2 복사\n#\n출처\n연습\n";

const README: &str = "# 제목 - 7\n[문제 링크](https://example.com/7)\n\
    <table><tr><th>i</th><th>result</th></tr><tr><td>1</td><td>2</td></tr></table>\n<p>1 < 2</p><h5>입출력 예</h5>\n\
    <table class=\"table\">\n<thead><tr>\n<th>s</th>\n<th>값</th>\n</tr></thead><tr>\n\
    <td>[\"a&lt;&amp;lt;&#44032;&\",<br> <q>b</q>]</td>\n<td><code>true</code></td>\n</tr></table><table><tr><td>x<td>y</table>";

const COMPANION: &str = r#"{"name": "합", "url": "https://example.com/9", "timeLimit": 1500,
    "memoryLimit": 64, "tests": [{"input": "1 2\r\n", "output": "3"}]}"#;

const STDIN: &str = "입출력 예\n입력 #1\na b\n1 2\n출력 #1\n ab\n입력 #2\n3\n출력 #2\n<c>\n";

const UNQUOTED: &str =
    "입출력 예제\n예제\tword\tanswer\t설명\n예1\tx y\t1,000\t쉽다\n예2\t12\t0\t1 + 2\n";

const FORMS: [&str; 6] = [TABLE, PAGE, README, COMPANION, STDIN, UNQUOTED];

fn sample(input: &str, answer: &str) -> Sample {
    let file = |text: &str| {
        text.lines()
            .flat_map(|line| line.bytes().chain([b'\n']))
            .collect()
    };
    Sample {
        name: None,
        input: file(input),
        answer: Some(file(answer)),
    }
}

/// With a few stretches swapped for a mark that means something in one of the forms.
fn damaged(text: &str, random: &mut Random) -> String {
    let marks: Vec<&str> = "|[|]|{|<|>|&#|;|\"|\\|,|:|\t|\r|\n| |-|0|.|가|\u{feff}"
        .split('|')
        .collect();
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..3 {
        let start = random.below(chars.len() + 1);
        let end = chars.len().min(start + random.below(5));
        chars.splice(start..end, marks[random.below(marks.len())].chars());
    }
    chars.into_iter().collect()
}

/// As macOS saves it.
fn decomposed(text: &str) -> String {
    let letters = |c: char| match u32::from(c)
        .checked_sub(0xac00)
        .filter(|&index| index < 11172)
    {
        Some(n) if n % 28 == 0 => vec![0x1100 + n / 588, 0x1161 + n % 588 / 28],
        Some(n) => vec![0x1100 + n / 588, 0x1161 + n % 588 / 28, 0x11a7 + n % 28],
        None => vec![c.into()],
    };
    text.chars()
        .flat_map(letters)
        .filter_map(char::from_u32)
        .collect()
}

fn read(text: &str) -> Import {
    parse(text.as_bytes()).unwrap()
}

fn limits(import: &Import) -> [Option<f64>; 2] {
    [import.settings.time_limit, import.settings.memory_limit]
}

#[test]
fn reads_each_form() {
    let table = read(TABLE);
    assert_eq!(table.parameters, ["prices", "budget"]);
    assert_eq!(
        table.samples,
        [sample("[3, 1, 2]\n4", "[1, 2]"), sample("[5]\n0", "[]")]
    );

    let page = read(PAGE);
    assert_eq!(page.samples, [sample("2", " #\n\n##"), sample("", "#")]);
    assert_eq!(
        (page.title.as_deref(), limits(&page)),
        (Some("계단"), [Some(0.25), Some(64.0)])
    );

    let readme = read(README);
    assert_eq!(readme.samples, [sample(r#"["a<&lt;가&", "b"]"#, "true")]);
    assert_eq!(
        (readme.title.unwrap(), readme.settings.url.unwrap()),
        ("제목 - 7".into(), "https://example.com/7".into())
    );

    let companion = read(COMPANION);
    assert_eq!(
        (limits(&companion), companion.samples),
        ([Some(1.5), Some(64.0)], vec![sample("1 2", "3")])
    );
}

#[test]
fn each_form_knows_its_site() {
    let at = |url| COMPANION.replace("example.com", url);
    for (text, site, style, seconds) in [
        (TABLE, Some(Site::Programmers), Style::Function, 10.0),
        (STDIN, Some(Site::Programmers), Style::Stdin, 10.0),
        (PAGE, Some(Site::Baekjoon), Style::Stdin, 0.25),
        (
            &at("www.acmicpc.net"),
            Some(Site::Baekjoon),
            Style::Stdin,
            1.5,
        ),
        (COMPANION, None, Style::Stdin, 1.5),
    ] {
        let Import {
            settings,
            mut remarks,
            ..
        } = read(text);
        // Only Companion's form of a Baekjoon problem cannot tell about extra time.
        let unknown = remarks.pop_if(|remark| remark.contains("does not record 추가 시간 없음"));
        assert_eq!(unknown.is_some(), text.contains("acmicpc"));
        assert_eq!(
            (settings.site, settings.style, settings.time_limit, remarks),
            (site, Some(style), Some(seconds), vec![])
        );
    }
}

#[test]
fn extra_time_is_off_only_if_it_is_for_every_language() {
    for (aside, extra_time) in [
        ("(추가 시간 없음)", Some(false)),
        ("(언어별 추가 시간 없음)", Some(false)),
        ("(Java 추가 시간 없음)", None),
        ("(하단 참고)", None),
        ("", None),
    ] {
        let page =
            PAGE.replace("(추가 시간 없음)", aside) + "시간 제한\nJava 8: 1 초 (추가 시간 없음)";
        assert_eq!(read(&page).settings.extra_time, extra_time, "{aside}");
    }
}

#[test]
fn reads_the_stdin_problems_of_programmers() {
    let expected = [sample("a b\n1 2", " ab"), sample("3", "<c>")];
    assert_eq!(
        read(&format!("{STDIN}입출력 예 설명\n입력 #1\n쉽다")).samples,
        expected
    );
    let block = |heading: &str, text: &str| {
        format!("<p>{heading}</p>\n<div><pre class=\"a\"><code>{text}\n</code></pre></div>\n")
    };
    let pair = |number: &str, input, output| {
        block(&format!("입력{number}"), input) + &block(&format!("출력{number}"), output)
    };
    let readme = pair(" #1", "a b\n1 2", " ab") + &pair(" #2", "3", "&lt;c&gt;") + "> 출처";
    assert_eq!(read(&readme).samples, expected);
    assert_eq!(
        read(&format!("<h5>예시</h5>{}", pair("", "1", "2"))).samples,
        [sample("1", "2")]
    );
    assert_eq!(read(&block("출력 예시", "hi")).samples, [sample("", "hi")]);
}

#[test]
fn says_how_it_read_each_odd_column() {
    let import = read(UNQUOTED);
    assert_eq!(import.parameters, ["word"]);
    assert_eq!(
        import.samples,
        [sample("\"x y\"", "1000"), sample("\"12\"", "0")]
    );
    assert_eq!(
        import.remarks,
        [
            "dropped column 예제, which numbers the examples",
            "read column word as strings, though it has no quotes",
            "removed thousands separators in column answer: 1,000 is 1000",
            "dropped column 설명, which explains the examples",
        ]
    );
    assert_eq!(
        read(&UNQUOTED.replace("설명", "why")).samples,
        import.samples
    );
    for gap in ["\t", " "] {
        let table = "no_result\n7_90\n-1,234,500_1,200.5".replace('_', gap);
        assert_eq!(
            read(&table).samples,
            [sample("7", "90"), sample("-1234500", "1200.5")]
        );
    }
}

#[test]
fn a_problem_without_samples_still_starts() {
    let page = &PAGE[..PAGE.find("예제").unwrap()];
    let sent = &(COMPANION[..COMPANION.find('[').unwrap()].to_owned() + "[]}");
    let readme = "# 계단 - 7\n[문제 링크](https://www.acmicpc.net/problem/7)\n### 입력\n<p>수</p>\n\
        <table><tr><th>n<th>result</tr><tr><td>1<td>2</tr></table>";
    for (text, title, expected) in [
        (page, "계단", [Some(0.25), Some(64.0)]),
        (sent, "합", [Some(1.5), Some(64.0)]),
        (readme, "계단 - 7", [None, None]),
    ] {
        let import = read(text);
        assert_eq!(
            (import.title.as_deref(), limits(&import)),
            (Some(title), expected)
        );
        assert!(import.samples.is_empty() && import.remarks[0].contains("no samples"));
    }
}

#[test]
fn decomposed_hangul_reads_as_composed() {
    assert_eq!(
        decomposed("가힣"),
        "\u{1100}\u{1161}\u{1112}\u{1175}\u{11c2}"
    );
    for text in [TABLE, PAGE, COMPANION, STDIN, UNQUOTED] {
        assert_eq!(read(&decomposed(text)), read(text));
    }
    let every: String = ('가'..='힣').collect();
    let all = read(&decomposed(&format!("예제 입력\n{every}\n예제 출력\n1")));
    assert_eq!(all.samples, [sample(&every, "1")]);
    assert!(
        all.remarks
            .concat()
            .contains("the samples have it composed")
    );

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
    for saved in [
        format!("입출력 예\n{TABLE}입출력 예 설명\n1번은 쉽다\n"),
        format!("Sample data\n{TABLE}"),
        format!(
            "그룹\t총점\n#1\t100%\n다음\n{}",
            TABLE.replace("result", "고른 것")
        ),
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

#[test]
fn what_may_be_misread_gets_a_remark() {
    for (text, remark) in [
        (PAGE.replace("시간 제한", ""), "no time-limit"),
        (
            PAGE.replace("#\n출처", "#\n한 칸이다.\n출처"),
            "ends in a sentence",
        ),
        (
            PAGE.replacen('\n', " 스페셜 저지\n", 1),
            "set checker or compare",
        ),
        (
            PAGE.replacen('\n', "\n인터랙티브\n", 1),
            "write an interactor",
        ),
        (
            PAGE.replace("추가 시간 없음", "하단 참고"),
            "time-limit differs for some languages",
        ),
        (
            PAGE.replace("MB", "MB (하단 참고)"),
            "memory-limit differs for some languages",
        ),
        (
            COMPANION.replacen('{', r#"{"input": {"type": "file", "fileName": "a.in"},"#, 1),
            "(a.in)",
        ),
        (
            COMPANION.replacen('{', r#"{"output": {"type": "file"},"#, 1),
            "a file for output",
        ),
        (
            "n\tresult\n[1,2]\t1\n[]\t1\n[1, 2]\t2".into(),
            "rows 1 and 3 have equal arguments",
        ),
        (
            format!("입출력 예\n{TABLE}그리고\n{TABLE}"),
            "only the first table",
        ),
        (
            "result\tn\n1\t2".into(),
            "the last column, n, was taken for the result",
        ),
    ] {
        assert!(read(&text).remarks[0].contains(remark), "{remark}");
    }
}

#[test]
fn errors_name_the_place() {
    for (text, message) in [
        (
            TABLE.replace("\t0", ""),
            "row 2 of the table: expected 3 values, found 2",
        ),
        (
            TABLE.replace("\t4", "\t4 000"),
            "row 1 of the table, column budget: expected nothing after the value",
        ),
        (TABLE.replace("[5]", &"[".repeat(500)), "at most 100 levels"),
        (
            TABLE.replace("prices\tbudget\tresult\n", ""),
            "row of column names",
        ),
        ("a\tb\n1\t2\n그리고\nc\td\n3\t4\n".into(), "several tables"),
        (
            PAGE.replace("예제 출력 1", "예제 출력 3"),
            "line 9: expected 예제 출력 1",
        ),
        (PAGE.replace("예제 출력 2", ""), "line 13: no 예제 출력 2"),
        (COMPANION.replace("\"3\"", "3"), "tests[0]"),
        (COMPANION.replace("1500", "[]"), "timeLimit"),
        (
            TABLE.replace("[5]", "five"),
            "row 2 of the table, column prices",
        ),
        ("n\tresult\n1,00\t1".into(), "row 1 of the table, column n"),
        (
            "n\tresult\n1\tTRUE".into(),
            "row 1 of the table, column result",
        ),
        ("s\tresult\n“a”\t1".into(), "row 1 of the table, column s"),
        (
            "<table><tr><th>n<th>result</tr><tr><td>2<sup>3</sup><td>1</tr></table>".into(),
            "`^3`",
        ),
        (
            "그룹\t총점\n가\t절반".into(),
            "row 1 of the table, column 그룹",
        ),
        ("1,000\t2,000\n3\t4".into(), "row of column names"),
        ("no\tresult\n1\t5".into(), "needs a column for an argument"),
        (
            format!("입출력 예\n입력: 5\n출력: 1\n입출력 예 설명\n{TABLE}"),
            "are prose",
        ),
        (
            "입출력 예제\n매개변수\t값\nn\t5\n출력\t[1]".into(),
            "transposed",
        ),
        ("n\t5\t6\nresult\t1\t2".into(), "transposed"),
        (
            "ID\tAGE\n1\t2\n나이를 찾는 SQL문을 쓴다".into(),
            "SQL problem",
        ),
        (
            STDIN.replace("출력 #1", "출력 #3"),
            "line 5: expected 출력 #1",
        ),
        (
            "문제\n더한다\n입력\n두 수\n출력\n합".into(),
            "found no samples",
        ),
        (r#"{"name": "some-package"}"#.into(), "a list `tests`"),
        (
            TABLE.to_owned() + &"[]\t0\t[]\n".repeat(9_999),
            "the limit of 10000 samples",
        ),
        (String::new(), "found no samples"),
    ] {
        let error = parse(text.as_bytes()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
    assert!(parse(b"\xff\xfea\0").unwrap_err().contains("UTF-8"));
}

#[test]
fn samples_round_trip_through_each_form() {
    let mut random = Random(4);
    for _ in 0..1000 {
        let mut text = || damaged("<td>a&lt; 사과", &mut random).replace(['\r', '\u{feff}'], "");
        let (input, answer) = (format!("x{}x", text()), format!(" y{}y", text()));
        let [a, b] = [&input, &answer].map(|text| Value::from(text.as_str()));
        let page = format!("예제 입력 1\n{input}\n예제 출력 1\n{answer}\n");
        assert_eq!(read(&page).samples, [sample(&input, &answer)]);
        let sent = format!(r#"{{"tests": [{{"input": {a}, "output": {b}}}]}}"#);
        assert_eq!(read(&sent).samples, [sample(&input, &answer)]);

        let expected = [sample(&format!("[{a}]"), &b.to_string())];
        assert_eq!(read(&format!("s\tt\n[{a}]\t{b}")).samples, expected);
        let [a, b] =
            [a, b].map(|value| value.to_string().replace('&', "&amp;").replace('<', "&lt;"));
        assert_eq!(
            read(&format!(
                "<table><tr><th>s<th>t</tr><tr><td>[{a}]<td>{b}</tr></table>"
            ))
            .samples,
            expected
        );
    }
}

#[test]
fn a_damaged_text_gives_whole_samples_or_an_error() {
    let mut random = Random(5);
    for text in FORMS.repeat(1000) {
        match parse(damaged(text, &mut random).as_bytes()) {
            Ok(import) => assert!(
                import.samples.iter().all(|sample| sample.answer.is_some())
                    && import.samples.len() + import.remarks.len() > 0
            ),
            Err(message) => assert!(!message.is_empty()),
        }
    }
}
