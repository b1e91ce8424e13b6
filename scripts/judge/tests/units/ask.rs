//! Reading a reply, in the forms that chatbots give it.

use judge::ask::{Reply, Role};

const PLAIN: &str =
    "# file: input.spec\nrepeat 2\n  n:1..9\n# file: brute.py\nif 1:\n    print(1)\n";

fn parse(text: &str) -> Reply {
    Reply::parse(text.as_bytes(), "py").unwrap()
}

#[test]
fn dressing_makes_no_difference() {
    let (spec, brute) = ("repeat 2\n  n:1..9\n", "if 1:\n    print(1)\n");
    let in_a_list: String = PLAIN.lines().map(|line| format!("   {line}\n")).collect();
    for text in [
        PLAIN.to_owned(),
        format!("Here it is:\n\n```python\n{PLAIN}```\n\nGood luck!\n```\nprint(2)\n```"),
        format!("\u{feff}{}", PLAIN.replace('\n', "\r\n")),
        format!("```\n# file: input.spec\n{spec}```\nAnd:\n````py\n# file: brute.py\n{brute}````"),
        format!("### File: `input.spec`\n\n```\n{spec}```\n**file: brute.py**\n```py\n{brute}```"),
        format!("1. The files:\n   ```\n{in_a_list}   ```\n2. That is all."),
        format!("#file:input.spec\n\n{spec}\n\n// file: brute.py  \n{brute}# file: checker.py\n\n"),
        format!("# file: input.spec\nwrong\n```\nSorry, again:\n```\n{PLAIN}```"),
    ] {
        assert_eq!(parse(&text).text(), PLAIN, "{text}");
    }
}

#[test]
fn a_line_of_code_starts_no_file() {
    let code = "file: str\n# file: the one that we read\n";
    let reply = parse(&format!("# file: brute.py\n{code}"));
    assert_eq!(reply.file(Role::Brute).unwrap().text, code);
}

#[test]
fn other_names_are_dropped_with_their_texts() {
    let reply = parse(&format!(
        "{PLAIN}# file: ../src/main.rs\nx\n# file: fast.rs\ny\n"
    ));
    assert_eq!(reply.text(), PLAIN);
    assert_eq!(reply.other_names, ["../src/main.rs", "fast.rs"]);
}
