//! Pages that were saved as HTML, and the statement that each form gives.

use judge::import::pages::parse;

use crate::reading::sample;
use crate::{COMPANION, PAGE, SAVED, TABLE, read};

const PROGRAMMERS: &str = r#"<!DOCTYPE html>
<html><body><table><tr><th>menu<th>result</tr><tr><td>1<td>2</tr></table>
<div class="lesson-content" data-course-id="30" data-lesson-id="7">
<li class="nav-item algorithm-title"> 두 배 </li>
<div class="guide-section-description"><h6>문제 설명</h6><div><p>두 배를 구하세요.</p>
<h5>제한사항</h5><ul><li>1 ≤ <code>n</code> ≤ 10<sup>7</sup></li></ul>
<h5>입출력 예</h5><table><tr><th>n</th><th>result</th></tr><tr><td>2</td><td>4</td></tr></table></div></div>
<textarea id="code">int solution(int n) { return n<2; }</textarea></div></body></html>"#;

#[test]
fn a_page_of_baekjoon_has_exact_samples_and_real_powers() {
    let page = read(SAVED);
    let expected = sample("\n2 <p>\n예제 출력 1", " #\n두 칸이 된다.\n\n");
    assert_eq!(page.samples, [expected]);
    assert!(page.doubts.is_empty() && page.remarks.is_empty());
    assert_eq!(page.title.unwrap(), "계단 & 탑");
    assert_eq!(page.settings.url.unwrap(), "https://acmicpc.net/problem/7");
    assert_eq!(page.settings.time_limit, Some(0.25));
    assert_eq!(page.settings.memory_limit, Some(64.0));
    assert_eq!(page.limits.unwrap(), "A_i ≤ 10^7, B < 2^{n-1}\n");
}

#[test]
fn its_statement_has_neither_menus_nor_samples() {
    let expected = "\
# 계단 & 탑

## 문제
계단을 그린다.[image]
1. 아래부터
  - 왼쪽부터
2. 위로
```
 #
##
```

## 입력
A_i ≤ 10^7, B < 2^{n-1}

## 서브태스크
| 번호 | 제한 |
| 1 | $N = 1$ |

## 예제 1 설명
두 칸이다.
";
    assert_eq!(read(SAVED).statement.unwrap(), expected);
}

#[test]
fn a_page_of_programmers_gives_its_own_table() {
    let page = read(PROGRAMMERS);
    assert_eq!(page.samples, [sample("2", "4")]);
    assert_eq!(page.title.unwrap(), "두 배");
    let url = "https://school.programmers.co.kr/learn/courses/30/lessons/7";
    assert_eq!(page.settings.url.unwrap(), url);
    assert_eq!(page.limits.unwrap(), "1 ≤ n ≤ 10^7\n");
    assert!(
        page.statement
            .unwrap()
            .starts_with("# 두 배\n\n## 문제 설명\n두 배를")
    );
}

#[test]
fn digits_are_a_string_where_the_page_shows_that_they_are() {
    let copied = "문제 설명\n두 배를 구하세요.\n입출력 예\nn\tresult\n2\t4\nsolution.py\n";
    let quoted = [sample("2", r#""4""#)];
    for page in [
        PROGRAMMERS.replace("int solution", "string solution"),
        format!("{copied}def solution(n):\n    answer = ''\n    return answer"),
        copied.replace("구하세요", "문자열로 return 하도록 solution 함수를 쓰세요"),
        copied.replace("두 배를", "124 나라의 수를"),
    ] {
        assert_eq!(read(&page).samples, quoted, "{page}");
    }
    assert_eq!(read(copied).samples, [sample("2", "4")]);
}

#[test]
fn a_copy_or_a_readme_gives_a_statement_too_but_a_table_does_not() {
    let explained = PAGE.replace("#\n출처", "#\n한 칸이 된다.\n힌트\n쉽다.\n출처");
    let copied = read(&format!("문제\n로그인\n7번\n제출\n{explained}"));
    let expected =
        "# 계단\n\n## 문제\n계단을 그린다.\n\n## 예제 2 설명\n한 칸이 된다.\n\n## 힌트\n쉽다.\n";
    assert_eq!(copied.statement.unwrap(), expected);
    assert_eq!(
        copied.settings.url.unwrap(),
        "https://acmicpc.net/problem/7"
    );

    let readme = "# [Gold V] 계단 - 7\n[문제 링크](https://acmicpc.net/problem/7)\n### 성능 요약\n3 ms\n\
        ### 문제 설명\n<p>2<sup>n</sup>을 센다.</p>\n### 입력 \n<p>n</p>\n";
    let expected = "# 계단\n\n## 문제 설명\n2^n을 센다.\n\n## 입력\nn\n";
    assert_eq!(read(readme).statement.unwrap(), expected);

    let copied = read(&format!(
        "코딩테스트 연습\n해시\n장보기\n문제 설명\n고르세요.\n{TABLE}solution.py\npass"
    ));
    assert_eq!(
        copied.statement.unwrap(),
        format!("# 장보기\n\n문제 설명\n고르세요.\n{TABLE}")
    );

    assert_eq!(read(TABLE).statement, None);
    assert_eq!(read(COMPANION).statement, None);
}

#[test]
fn a_promise_in_the_story_joins_the_limits() {
    let page = SAVED.replace("계단을 <b>그린다</b>.", "높이는 정렬되어 있다.</p><p>");
    let expected = "A_i ≤ 10^7, B < 2^{n-1}\n# unread: 높이는 정렬되어 있다.\n";
    assert_eq!(read(&page).limits.unwrap(), expected);
}

#[test]
fn a_page_that_is_cut_short_or_of_no_problem_is_refused() {
    let (start, _) = SAVED.split_once("두 칸이 된다").unwrap();
    for (page, message) in [
        (start, "cut short"),
        ("From: <Saved by Blink>\r\n", "save it as HTML"),
        ("<html><body>502</body></html>", "no whole problem"),
        (&SAVED.replace("sample-output-1", "x"), "no 예제 출력 1"),
    ] {
        let error = parse(page.as_bytes()).unwrap_err();
        assert!(error.contains(message), "{error}");
    }
}
