//! Where a copied sample's output ends, and its explanation starts.

use crate::read;

/// Gives the stored answer of a page's only sample, and the line from which it is doubtful.
fn answer(output_section: &str, input: &str, output: &str) -> (String, Option<usize>) {
    let page =
        format!("출력\n{output_section}\n예제 입력 1\n{input}\n예제 출력 1\n{output}\n출처\n");
    let mut import = read(&page);
    let answer = import.samples.remove(0).answer.unwrap();
    (String::from_utf8(answer).unwrap(), import.doubts.remove(&0))
}

#[test]
fn a_sentence_under_numbers_is_left_out() {
    for explanation in [
        "1과 2를 더하면 3이 된다.",
        "\n3을 출력한다\n\n1 2\n",
        "$1+2=3$이므로 답은 $3$입니다.\n",
        "합은 \n$1+2$이므로 \n$3$이다.",
        " \n$3$이다.",
        "1 と 2 の和は 3 である．",
        "Adding one and two gives three, so that is printed.",
    ] {
        let found = answer("합을 출력한다.", "1 2", &format!("3\n4\n{explanation}"));
        assert_eq!(found, ("3\n4\n".to_owned(), None), "{explanation}");
    }
}

#[test]
fn an_answer_in_words_stays_whole() {
    for (output_section, output) in [
        ("결과를 출력한다.", "두 수의 합은 3이다."),
        ("두 번 출력한다.", "오늘도 날이 좋다.\n오늘도 날이 좋다."),
        ("없으면 불가능을 출력한다.", "3\n불가능"),
        (
            "Print it.",
            "You get 1 of the cakes.\nYou get 2 of the cakes.",
        ),
        ("그린다.", "/\\\n\\/"),
    ] {
        let found = answer(output_section, "1 2", output);
        assert_eq!(found, (format!("{output}\n"), None));
    }
}

#[test]
fn what_the_text_cannot_tell_stays_and_is_marked() {
    for (output_section, input, output) in [
        (
            "결과를 출력한다.",
            "1 2",
            "합은 3이다.\n둘을 더하면 그렇게 된다.",
        ),
        ("\"답은 X입니다.\"라고 쓴다.", "1 2", "3\n답은 3입니다."),
        ("이름을 출력한다.", "가람", "1\n하나만 남는다."),
        ("Print it.", "1 2", "3\nThere are 3 ways here."),
        ("합을 출력한다.", "1 2", "3\n1 -> 3"),
        ("합을 출력한다.", "1 2", "3\n1 2\n\n2 1\n"),
    ] {
        let found = answer(output_section, input, output);
        assert_eq!(found, (format!("{}\n", output.trim_end()), Some(2)));
    }
}
