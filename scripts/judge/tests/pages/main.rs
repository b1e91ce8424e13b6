//! The texts that users copy or save from a problem's page, in made-up problems.

mod explanations;
mod reading;
mod refusing;
mod rules;
mod saved;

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

/// A page of Baekjoon, saved as HTML.
const SAVED: &str = r#"<!DOCTYPE html><html><head><title>7번: 계단</title>
<meta name="problem-id" content="7"><script>if (a<b) write('<pre id="sample-input-9">')</script></head>
<body><ul><li>메뉴</li></ul><!-- <div id="problem-body"> -->
<h1><span id="problem_title">계단 &amp; 탑</span><span class="problem-label">성공</span></h1>
<table id="problem-info"><tr><th>시간 제한</th></tr><tr><td>0.25 초 </td><td>64 MB</td></tr></table>
<div id="problem-body">
<section id="description"><div><h2>문제</h2></div><p>계단을 <b>그린다</b>.<img alt="a > b" src="x"></p>
<ol><li><p>아래부터</p><ul><li>왼쪽부터</li></ul></li><li>위로</li></ol><pre> #
##</pre></section>
<section id="input"><h2>입력</h2><p>A<sub>i</sub> &le; 10<sup>7</sup>, B &lt; 2<sup>n-1</sup></p></section>
<section id="limit" style="display: none;"><h2>제한</h2></section>
<section id="subtask"><h2>서브태스크</h2><table><tr><th>번호</th><th>제한</th></tr>
<tr><td>1</td><td><p><mjx-container><mi>N</mi><span class="mjx-copytext">$N = 1$</span></mjx-container></p></td></tr></table></section>
<section id="sampleinput1"><h2>예제 입력 1 <button>복사</button></h2><pre id="sample-input-1">
2 &lt;p&gt;
예제 출력 1
</pre></section>
<section id="sampleoutput1"><h2>예제 출력 1</h2><pre id="sample-output-1"> #
두 칸이 된다.

</pre></section>
<section id="sample_explain_1"><p>두 칸이다.</p></section>
</div><section id="source"><h2>출처</h2></section></body></html>"#;

const FORMS: [&str; 7] = [TABLE, PAGE, README, COMPANION, STDIN, UNQUOTED, SAVED];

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
