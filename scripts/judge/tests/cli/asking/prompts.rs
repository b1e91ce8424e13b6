//! What a prompt holds, and that its examples are true.

use judge::description::Description;
use judge::language::Style;

use super::{STATEMENT, top, top_with};
use crate::support::Desk;

/// The texts of the code blocks that have this tag.
fn blocks<'a>(prompt: &'a str, tag: &str) -> Vec<&'a str> {
    let opening = format!("```{tag}\n");
    let starts = prompt.split(&opening).skip(1);
    starts
        .map(|rest| rest.split("```").next().unwrap())
        .collect()
}

fn function() -> Desk {
    let desk = top_with("style = 'function'");
    desk.case("cases/top/1", "[1, 7, 2]\n", "7\n");
    desk
}

#[test]
fn it_has_the_page_and_nothing_of_the_users() {
    let desk = top_with("time-limit = 3\nspecial-judge = true");
    desk.case("cases/top/mine", "1\n31337\n", "31337\n");
    let ran = desk.judge("ask top");
    ran.status(0)
        .has(STATEMENT)
        .has("3\n1 7 2\n")
        .has("3 s and 256 MB");
    ran.has("the checker is needed")
        .says("ask top --reply FILE");
    ran.lacks("secret_name").lacks("31337");
}

#[test]
fn it_has_at_most_10_kb_beside_the_page() {
    for desk in [top(), function()] {
        let prompt = desk.judge("ask top").out;
        assert!((5000..10_000).contains(&prompt.len()), "{}", prompt.len());
    }
}

#[test]
fn a_statement_stays_text() {
    let desk = top();
    desk.write("problems/top/.statement/page.txt", "a\r\n```\n\x1b[2Jb");
    desk.judge("ask top").has("````\na\n```\n[2Jb\n````\n");
}

#[test]
fn every_description_in_it_gives_legal_inputs() {
    let prompt = function().judge("ask top").out;
    let mut tried = 0;
    for (tag, style) in [("spec", Style::Stdin), ("function-spec", Style::Function)] {
        for text in blocks(&prompt, tag) {
            let description = Description::parse(text.as_bytes(), style).expect(text);
            for size in [1, 10, 30, 50] {
                let input = description.generate(1, size).expect(text);
                description.read(&input).expect(text);
            }
            tried += 1;
        }
    }
    assert_eq!(tried, 6);

    let text = blocks(&prompt, "function-spec")[0];
    let description = Description::parse(text.as_bytes(), Style::Function).unwrap();
    let (_, shown) = prompt.split_once("This describes ").unwrap();
    let arguments = shown.lines().next().unwrap().split('`').skip(1).step_by(2);
    let input = arguments.collect::<Vec<_>>().join("\n");
    description.read(input.as_bytes()).unwrap();
}

#[test]
#[ignore = "needs python3"]
fn the_checker_in_it_works() {
    let desk = top();
    let prompt = desk.judge("ask top").out;
    desk.write("checker.py", blocks(&prompt, "checker")[0]);
    desk.case("c/1", "5\n", "1 4\n");
    for (output, verdict) in [("2 3", "AC"), ("2 2", "WA"), ("", "WA"), ("x", "WA")] {
        desk.write("a.py", format!("print('{output}')"));
        let ran = desk.judge("test --cases c --source a.py --checker checker.py --json");
        assert_eq!(ran.verdicts(), [verdict]);
    }
}

#[test]
fn it_needs_a_statement_and_a_sample() {
    let desk = Desk::workspace();
    desk.problem("a", "", "");
    desk.judge("ask a").refused("judge add a FILE");
    desk.write("problems/a/.statement/page.txt", STATEMENT);
    desk.write("cases/a/1.in", "1");
    desk.judge("ask a").refused("put 1.in and 1.out in cases/a");
    top_with("interactor = 'i.py'")
        .judge("ask top")
        .refused("interactive");
}
