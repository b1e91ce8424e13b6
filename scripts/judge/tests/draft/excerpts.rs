//! What an import keeps of a page for `limits.txt`.

use judge::import;

fn kept(page: &str) -> Option<String> {
    import::parse(page.as_bytes()).unwrap().limits
}

const TABLE: &str = "입출력 예\nn\tmoves\tresult\n3\t[[1, 2]]\t4\n";

#[test]
fn a_copy_from_programmers_keeps_its_limits_and_the_names_of_a_row() {
    let page = format!(
        "문제 설명\n말을 옮깁니다. moves의 원소는 [from, to] 꼴입니다. 횟수를 구하세요.\n\n제한 사항\n1 ≤ n ≤ 9\n\
         테스트 케이스 구성 안내\nn ≤ 3\n{TABLE}입출력 예 설명\n제한사항\n"
    );
    let expected = "moves의 원소는 [from, to] 꼴입니다.\n1 ≤ n ≤ 9\n";
    assert_eq!(kept(&page).unwrap(), expected);
    assert_eq!(kept(TABLE), None);
}

#[test]
fn a_readme_from_programmers_keeps_its_powers() {
    let page = "# 말\n[문제 링크](https://school.programmers.co.kr/learn/courses/30/lessons/1)\n\
        <h5>제한사항</h5>\n<ul>\n<li>0 &lt; <code>n</code> ≤ 10<sup>9</sup></li>\n\
        <li><code>k</code> ≤ 2<sup>n-1</sup></li>\n</ul>\n<h5>입출력 예</h5>\n\
        <table><tr><th>n</th><th>result</th></tr><tr><td>3</td><td>4</td></tr></table>\n";
    assert_eq!(kept(page).unwrap(), "0 < n ≤ 10^9\nk ≤ 2^{n-1}\n");
}

#[test]
fn a_copy_from_baekjoon_keeps_the_input_and_the_limits_but_no_subtask() {
    let page = "시간 제한\t메모리 제한\n1 초\t128 MB\n문제\n탑을 쌓는다.\n입력\n첫째 줄에 \n$N$이 주어진다.\n\
        출력\n높이를 출력한다.\n제한\n1 ≤ N ≤ 99\n서브태스크\nN ≤ 5\n예제 입력 1\n3\n예제 출력 1\n6\n";
    assert_eq!(
        kept(page).unwrap(),
        "첫째 줄에 $N$이 주어진다.\n1 ≤ N ≤ 99\n"
    );
}

#[test]
fn a_readme_from_baekjoon_keeps_the_latex_of_its_formulas() {
    let page = "# 탑\n[문제 링크](https://www.acmicpc.net/problem/1)\n### 입력 \n\
        <p>A<sub>i</sub>와 <mjx-container><mjx-math><mi>N</mi></mjx-math>\
        <span class=\"no-mathjax mjx-copytext\">$N$</span></mjx-container>이 주어진다.</p>\n\
        ### 출력 \n<p>높이를 출력한다.</p>\n";
    assert_eq!(kept(page).unwrap(), "A_i와 $N$이 주어진다.\n");
}

#[test]
fn limits_over_64_kb_are_not_kept() {
    let page = format!("제한사항\n{}{TABLE}", "1 ≤ n ≤ 9\n".repeat(6000));
    let import = import::parse(page.as_bytes()).unwrap();
    assert_eq!(import.limits, None);
    assert!(import.remarks.concat().contains("over 64 KB"));
}
