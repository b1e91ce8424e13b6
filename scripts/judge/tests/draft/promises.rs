//! What a page's story promises about the input.

use judge::draft::promises;

use super::{brief, draft, unread};

#[test]
fn a_promise_is_picked_out_of_its_paragraph() {
    for promise in [
        "책은 두께 순으로 정렬되어 있다.",
        "첫 상자의 무게는 항상 0이다.",
        "출구로 가는 길이 있음이 보장된다.",
        "두 탑이 같은 칸에 있는 경우는 없다.",
        "단, 접시의 수는 짝수라고 가정하자.",
        "말들의 번호는 모두 다릅니다.",
        "It is guaranteed that the ropes do not cross.",
    ] {
        let story = format!("창고에 물건이 있다. {promise} 가장 좋은 방법을 구하시오.");
        assert_eq!(promises(&story), format!("# unread: {promise}\n"));
    }
}

#[test]
fn a_tale_a_rule_of_the_game_or_the_task_is_no_promise() {
    let story = "곰은 항상 배가 고팠기 때문에 길을 떠났다. 곰은 항상 오른쪽으로 가야 한다.\n\
        곰이 항상 최선을 다할 때 먹는 꿀의 양을 구하시오. 단, 벌집은 한 번만 열 수 있다.";
    assert_eq!(promises(story), "");
}

#[test]
fn a_promise_is_quoted_in_the_draft_and_never_read() {
    let promise = "정렬되어 있는 두 배열 X와 Y가 주어진다.";
    let limits = "첫째 줄에 N이 주어진다. (1 ≤ N ≤ 9)\n";
    let text = draft(&(promises(promise) + limits), "", &["3\n"]);
    assert_eq!(text, format!("N:1..9\n# unread: {promise}\n"));

    let text = draft(&promises(promise), "", &["3\n"]);
    assert_eq!(brief(&text), "n:?..?");
    assert_eq!(unread(&text), [promise]);
}
