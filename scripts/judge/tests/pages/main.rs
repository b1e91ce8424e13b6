//! The texts that users copy or save from a problem's page, in made-up problems.

mod reading;
mod refusing;

use judge::import::Import;
use judge::import::pages::parse;
use judge::support::random::Random;

/// Programmers' table of examples, copied from the browser.
const TABLE: &str = "\
prices\tbudget\tresult
[3, 1, 2]\t4\t[1, 2]
[5]\t0\t[]
";

/// A whole page of Baekjoon, copied from the browser.
const PAGE: &str = "\
계단
시간 제한\t메모리 제한\t제출
0.25 초 (추가 시간 없음)\t64 MB\t3
문제
계단을 그린다.

예제 입력 1\x20
2
예제 출력 1\x20
 #

##
예제 입력 2 복사
예제 출력 2 복사
#
출처
연습
";

/// BaekjoonHub's README of a Programmers problem. Only its second table has the examples.
const README: &str = r#"# 제목 - 7
[문제 링크](https://example.com/7)
<table><tr><th>i</th><th>result</th></tr><tr><td>1</td><td>2</td></tr></table>
<p>1 < 2</p><h5>입출력 예</h5>
<table class="table">
<thead><tr>
<th>s</th>
<th>값</th>
</tr></thead><tr>
<td>["a&lt;&amp;lt;&#44032;&",<br> <q>b</q>]</td>
<td><code>true</code></td>
</tr></table><table><tr><td>x<td>y</table>"#;

/// What Competitive Companion sends.
const COMPANION: &str = r#"{"name": "합", "url": "https://example.com/9", "timeLimit": 1500,
    "memoryLimit": 64, "tests": [{"input": "1 2\r\n", "output": "3"}]}"#;

/// A Programmers problem that is read from stdin.
const STDIN: &str = "\
입출력 예
입력 #1
a b
1 2
출력 #1
 ab
입력 #2
3
출력 #2
<c>
";

/// A table whose strings have no quotes, with two columns that are no arguments.
const UNQUOTED: &str = "\
입출력 예제
예제\tword\tanswer\t설명
예1\tx y\t1,000\t쉽다
예2\t12\t0\t1 + 2
";

const FORMS: [&str; 6] = [TABLE, PAGE, README, COMPANION, STDIN, UNQUOTED];

/// Swaps three short stretches for a mark that means something in one of the forms, or for nothing.
fn damaged(text: &str, random: &mut Random) -> String {
    let marks = "|[|]|{|<|>|&#|;|\"|\\|,|:|\t|\r|\n| |-|0|.|가|\u{feff}";
    let marks: Vec<&str> = marks.split('|').collect();
    let mut chars: Vec<char> = text.chars().collect();
    for _ in 0..3 {
        let start = random.below(chars.len() + 1);
        let end = chars.len().min(start + random.below(5));
        chars.splice(start..end, marks[random.below(marks.len())].chars());
    }
    chars.into_iter().collect()
}

fn read(text: &str) -> Import {
    parse(text.as_bytes()).unwrap()
}
