//! What a Baekjoon page says about limits and about comparing.

use judge::language::Language;
use judge::problem::settings::{Compare, Settings};
use judge::support::files::MB;

use crate::{PAGE, read};

/// Gives a language's milliseconds and MB.
fn limits(settings: &Settings, language: &str) -> (u128, u64) {
    let limits = settings.limits(Language::named(language));
    (limits.cpu.as_millis(), limits.memory / MB)
}

#[test]
fn a_limit_for_one_language_is_final_and_a_flag_still_wins() {
    let table = "1 초 (하단 참고)\t64 MB (하단 참고)";
    let foot = "시간 제한\nJava 8: 9 초\nPython 3: 0.3 초\n메모리 제한\nJava 11: 100 MB\n";
    let page = read(&(PAGE.replace("0.25 초 (추가 시간 없음)\t64 MB", table) + foot));
    assert!(page.remarks.is_empty(), "{:?}", page.remarks);
    let mut settings = page.settings;
    assert_eq!(limits(&settings, "python"), (300, 160));
    assert_eq!(limits(&settings, "pypy"), (5000, 256));
    assert_eq!(limits(&settings, "java"), (3000, 100));

    let mut flags = Settings::default();
    flags.set("time-limit", "2").unwrap();
    settings.overlay(&flags).unwrap();
    assert_eq!(limits(&settings, "python"), (8000, 160));
    assert_eq!(limits(&settings, "java"), (5000, 100));
}

#[test]
fn extra_memory_is_denied_apart_from_extra_time() {
    assert_eq!(limits(&read(PAGE).settings, "java"), (250, 144));
    let denied = read(&PAGE.replace("MB", "MB (추가 메모리 없음)"));
    assert_eq!(limits(&denied.settings, "java"), (250, 64));
}

fn with_output_section(text: &str) -> Settings {
    let page = PAGE.replacen("계단\n", "계단 성공스페셜 저지\n", 1);
    read(&page.replace("그린다.\n", &format!("그린다.\n출력\n{text}\n"))).settings
}

#[test]
fn a_stated_error_sets_the_comparison_and_needs_no_checker() {
    for (text, compare) in [
        ("절대/상대 오차는 10^-4까지 허용한다.", Compare::Float(1e-4)),
        (
            "2번 쓴다. 절대오차 또는 상대오차가 10-9 이하이면 정답이다.",
            Compare::Float(1e-9),
        ),
        (
            r"오차가 \(10^{-2}\) 이내면 정답으로 인정한다.",
            Compare::Float(1e-2),
        ),
        (
            r"오차는 $5 \times 10^{-7}$까지 허용한다.",
            Compare::Float(5e-7),
        ),
        ("오차는 0.001까지 허용한다.", Compare::Float(1e-3)),
        ("오차는 10⁻⁶까지 허용한다.", Compare::Float(1e-6)),
        (
            "An absolute or relative error of 10−6 is fine.",
            Compare::Float(1e-6),
        ),
        ("절대 오차는 1e-1까지 허용한다.", Compare::Absolute(0.1)),
    ] {
        let settings = with_output_section(text);
        assert_eq!(settings.compare, Some(compare), "{text}");
        assert_eq!(settings.special_judge, None, "{text}");
    }
}

#[test]
fn any_other_special_judge_is_remembered() {
    for (text, compare) in [
        (
            "아무거나 출력한다. 오차는 10-4까지 허용한다.",
            Some(Compare::Float(1e-4)),
        ),
        ("오차는 10-1까지 허용한다.\n오차는 10-9까지 허용한다.", None),
        ("1e-9의 오차로 정답이 바뀌는 입력은 주어지지 않는다.", None),
    ] {
        let settings = with_output_section(text);
        assert_eq!(settings.compare, compare, "{text}");
        assert_eq!(settings.special_judge, Some(true), "{text}");
    }
}

#[test]
fn a_title_is_read_without_its_labels() {
    for (lines, title) in [
        ("평균 점수", "평균 점수"),
        ("평균 점수 성공점수다국어\n한국어\n골드 IV", "평균 점수"),
        ("대성공", "대성공"),
    ] {
        assert_eq!(read(&PAGE.replacen("계단", lines, 1)).title.unwrap(), title);
    }
}
