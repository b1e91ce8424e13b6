//! A page gives the site's own cases and limits. The pages here are made up.

use crate::support::Desk;

const SUM: &str = r#"let n = numbers(&input()); println!("{}", n[0] + n[1]);"#;

/// A copied page with one sample.
fn copied(output_section: &str, output: &str) -> String {
    format!(
        "합\n시간 제한\t메모리 제한\n1 초\t128 MB\n문제\n두 수를 더한다.\n입력\n두 수가 주어진다.\n\
         출력\n{output_section}\n예제 입력 1\n1 2\n예제 출력 1\n{output}\n출처\n연습\n"
    )
}

const SAVED: &str = r#"<!DOCTYPE html><html><head><meta name="problem-id" content="7"></head><body>
<h1><span id="problem_title">합</span><span class="problem-label">스페셜 저지</span></h1>
<table id="problem-info"><tr><td>1 초 (<a>하단 참고</a>)</td><td>128 MB</td></tr></table>
<div id="problem-body">
<section id="input"><h2>입력</h2><p>두 수는 10<sup>7</sup> 이하이다.</p></section>
<section id="sampleinput1"><pre id="sample-input-1">1 2
</pre></section><section id="sampleoutput1"><pre id="sample-output-1">3
</pre></section></div>
<section id="problem-time-limit"><ul><li>Python 3: 0.3 초</li><li>C++17: 4 초</li></ul></section>
</body></html>"#;

/// A workspace with the problem `sum`, started from this page.
fn started_from(page: &str) -> Desk {
    let desk = Desk::workspace();
    desk.write("page", page);
    desk.judge("new sum --from page").status(0);
    desk
}

#[test]
fn a_right_solution_passes_a_sample_that_is_explained() {
    let desk = started_from(&copied("합을 출력한다.", "3\n1과 2를 더하면 3이 된다.\n"));
    assert_eq!(desk.read("cases/sum/1.out"), "3\n");
    desk.rust("problems/sum/src/main.rs", SUM);
    assert_eq!(desk.judge("test sum --json").verdicts(), ["AC"]);
}

#[test]
fn a_doubtful_end_blames_nobody_until_it_is_edited_or_settled() {
    let desk = started_from(&copied("합을 출력한다.", "3\n1 + 2 = 3"));
    desk.rust("problems/sum/src/main.rs", SUM);
    assert_eq!(desk.judge("test sum --json").verdicts(), ["NA"]);

    desk.write("cases/sum/1.out", "3\n1+2=3\n");
    assert_eq!(desk.judge("test sum --json").verdicts(), ["WA"]);

    desk.write("cases/sum/1.out", "3\r\n1 + 2 = 3\r\n");
    desk.write("page.html", SAVED);
    desk.judge("add sum page.html")
        .has("settled  cases/sum/1.out");
    assert_eq!(desk.read("cases/sum/1.out"), "3\n");
    assert_eq!(desk.list("cases/sum"), ["1.in", "1.out"]);
}

#[test]
fn a_saved_page_gives_settings_that_read_back_and_a_statement_that_git_ignores() {
    let desk = started_from(SAVED);
    let manifest = desk.read("problems/sum/Cargo.toml");
    for line in [
        r#"title = "합""#,
        r#"url = "https://acmicpc.net/problem/7""#,
        r#"time-limit-for = { "c++" = 4, "c++17" = 4, "python" = 0.3 }"#,
        "extra-time = true",
        "special-judge = true",
    ] {
        assert!(manifest.contains(line), "{manifest}");
    }
    assert!(desk.read("problems/sum/limits.txt").contains("10^7 이하"));
    assert!(
        desk.read("problems/sum/.statement/page.txt")
            .starts_with("# 합\n")
    );
    assert_eq!(desk.read("problems/sum/.statement/.gitignore"), "*\n");
    desk.judge("add sum page")
        .status(0)
        .lacks("kept")
        .lacks("set ");
}

#[test]
fn an_older_problem_gets_its_statement_and_title_from_add() {
    let desk = Desk::workspace();
    desk.problem("sum", "", SUM).write("page.html", SAVED);
    desk.judge("add sum page.html").has(r#"title = "합""#);
    assert!(
        desk.read("problems/sum/.statement/page.txt")
            .contains("10^7")
    );
    assert_eq!(desk.read("problems/sum/.statement/.gitignore"), "*\n");
}

#[test]
fn a_stated_error_is_allowed() {
    let third = r#"println!("0.33333");"#;
    let desk = started_from(&copied("절대/상대 오차는 10^-4까지 허용한다.", "0.3333333"));
    desk.rust("problems/sum/src/main.rs", third);
    assert_eq!(desk.judge("test sum --json").verdicts(), ["AC"]);
}

#[test]
fn a_case_in_another_encoding_is_refused_with_that_cause() {
    let cases: [(&[u8], &[u8], &str); 4] = [
        (b"\xff\xfe1\0 \x002\0", b"3", "1.in is saved as UTF-16"),
        (b"1\0 \x002\0", b"3", "1.in is saved as UTF-16"),
        (b"1 2", b"\xfe\xff\x003", "1.out is saved as UTF-16"),
        (b"1 2", b"\xbc\xc2\n", "1.out is saved as CP949"),
    ];
    let desk = Desk::workspace();
    desk.problem("sum", "", SUM).rust("a.rs", SUM);
    for (input, answer, cause) in cases {
        desk.case("c/1", input, answer);
        desk.judge("add sum c").refused(cause);
        desk.test("").refused(cause);
    }
    desk.case("c/1", b"\xbc\xc2\n", "3")
        .rust("a.rs", r#"println!("3");"#);
    assert_eq!(desk.test("--json").verdicts(), ["AC"]);
}

#[test]
fn a_doubt_is_settled_only_by_whole_lines() {
    let desk = started_from(&copied("합을 출력한다.", "35\n1 + 2 = 3"));
    desk.write("page.html", SAVED);
    desk.judge("add sum page.html").lacks("settled");
    assert_eq!(desk.read("cases/sum/1.out"), "35\n1 + 2 = 3\n");
}
