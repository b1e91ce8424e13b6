//! `limits.txt`: from an imported page to a description.

use crate::support::Desk;

const README: &str = "# 탑\n[문제 링크](https://www.acmicpc.net/problem/1)\n### 입력\n\
    <p>첫째 줄에 N이 주어진다. (1 ≤ N ≤ 10<sup>5</sup>)</p>\n### 출력\n<p>높이를 출력한다.</p>\n";

#[test]
fn a_new_problem_is_described_by_its_page() {
    let desk = Desk::workspace();
    let page = "제한사항\n1 ≤ boxSizes의 길이 ≤ 100,000\n0 ≤ boxSizes의 원소 ≤ 9\n\
        입출력 예\nboxSizes\tresult\n[1, 2]\t3\n";
    desk.write("page.txt", page);
    desk.judge("new boxes --from page.txt")
        .status(0)
        .has("problems/boxes/limits.txt");
    assert!(!desk.path("problems/boxes/input.spec").exists());
    desk.judge("describe boxes").status(0);
    assert_eq!(
        desk.read("problems/boxes/input.spec"),
        "boxSizes[1..100_000]:0..9\n"
    );
}

#[test]
fn a_readme_without_samples_adds_limits_but_replaces_none() {
    let desk = Desk::workspace();
    desk.write("README.md", README);
    desk.write("sample.txt", "예제 입력 1\n3\n예제 출력 1\n6\n");
    desk.judge("new tower --from sample.txt").status(0);
    desk.judge("add tower README.md").status(0);
    desk.judge("describe tower").status(0);
    assert_eq!(desk.read("problems/tower/input.spec"), "N:1..100_000\n");

    desk.write("problems/tower/limits.txt", "1 ≤ N ≤ 7\n");
    desk.judge("add tower README.md")
        .status(0)
        .has("limits.txt already");
    assert_eq!(desk.read("problems/tower/limits.txt"), "1 ≤ N ≤ 7\n");
}

#[test]
fn a_promise_in_the_story_becomes_an_unread_line() {
    let desk = Desk::workspace();
    let page = "시간 제한\t메모리 제한\n1 초\t128 MB\n문제\n탑을 쌓는다. 층의 수는 항상 홀수이다.\n\
        입력\n첫째 줄에 N이 주어진다. (1 ≤ N ≤ 99)\n출력\n높이는 항상 양수이다.\n\
        예제 입력 1\n3\n예제 출력 1\n6\n";
    desk.write("page.txt", page);
    desk.judge("new tower --from page.txt").status(0);
    desk.judge("describe tower").status(0);
    assert_eq!(
        desk.read("problems/tower/input.spec"),
        "N:1..99\n# unread: 층의 수는 항상 홀수이다.\n"
    );
}

#[test]
fn limits_alone_say_how_to_get_samples() {
    let desk = Desk::workspace();
    desk.write("README.md", README);
    desk.judge("new tower --from README.md").status(0);
    desk.judge("describe tower").refused("fill in its 1.in");
}
