//! Text for the screen and the shell, and JSON.

use judge::support::json::{Value, parse, parse_sequence};
use judge::support::random::Random;
#[cfg(unix)]
use judge::support::text::shell_line;
use judge::support::text::{clip, head, tail, visible};

#[test]
fn spells_out_what_a_terminal_would_hide_or_obey() {
    let bytes = [
        "\x1b[2J\r\t\u{9b}\u{a0}\u{200b}\u{202e}별 \"a\"".as_bytes(),
        b"\xff",
    ]
    .concat();
    assert_eq!(
        visible(bytes),
        r#"\u{1b}[2J\r\t\u{9b}\u{a0}\u{200b}\u{202e}별 "a"\xff"#
    );
}

#[test]
fn marks_what_it_leaves_out() {
    assert_eq!(head("a\nb\nc\n", 2), ["a", "b", "…"]);
    assert_eq!(tail("a\nb\nc\n", 2), ["…", "b", "c"]);
    assert_eq!(head("a\nb\n", 2), ["a", "b"]);
    assert_eq!(clip("가나다", 2), "가나…");
}

#[test]
#[cfg(unix)]
fn quotes_for_the_shell() {
    let words = ["judge", "별 찍기", "it's", "$(x)", ""].map(String::from);
    assert_eq!(shell_line(&words), r"judge '별 찍기' 'it'\''s' '$(x)' ''");
}

#[test]
#[cfg(unix)]
fn a_line_with_hidden_characters_runs_as_printed() {
    let words = ["printf", "%s|", "A\u{2005}B", "-\x1b[2J 100% \\n 'a'\n\tb"].map(String::from);
    let line = visible(shell_line(&words));
    let shell = std::process::Command::new("sh")
        .args(["-c", &line])
        .output();
    let printed = String::from_utf8(shell.unwrap().stdout).unwrap();
    assert_eq!(printed, format!("{}|{}|", words[2], words[3]));
}

fn arbitrary_text(random: &mut Random) -> String {
    random.mutate("a\"\\\n\u{1b}\u{7f}사과😀")
}

/// A value that is nested at most `depth` deep.
fn arbitrary(random: &mut Random, depth: usize) -> Value {
    let kinds = if depth == 0 { 5 } else { 7 };
    match random.below(kinds) {
        0 => Value::Null,
        1 => Value::Bool(random.below(2) == 0),
        2 => Value::Int(random.pick(&[0, -7, i64::MIN, i64::MAX])),
        3 => {
            let digits = random.pick(&["0.5", "-1e-9", "18446744073709551615"]);
            Value::Number(digits.to_owned())
        }
        4 => Value::Text(arbitrary_text(random)),
        5 => {
            let length = random.below(4);
            Value::list((0..length).map(|_| arbitrary(random, depth - 1)))
        }
        _ => Value::Object(vec![(arbitrary_text(random), arbitrary(random, depth - 1))]),
    }
}

#[test]
fn values_and_their_mutations_round_trip() {
    let mut random = Random(1);
    for _ in 0..5000 {
        let value = arbitrary(&mut random, 3);
        assert_eq!(parse(value.to_string()).unwrap(), value);
        if let Ok(mutant) = parse(random.mutate(&value.to_string())) {
            assert_eq!(parse(mutant.to_string()).unwrap(), mutant);
        }
    }
}

#[test]
fn arguments_may_be_separated_and_quoted_in_any_way() {
    let expected = parse(r#"[["😀"], 4]"#).unwrap();
    for text in [
        "[\"😀\"]\n4\n",
        "\u{feff}['😀']\t4",
        "[ \"\\ud83d\\ude00\" ], 4\r\n\r\n",
    ] {
        assert_eq!(parse_sequence(text).unwrap(), expected.items());
    }
}

#[test]
fn errors_name_the_place() {
    for (text, message) in [
        (
            "[1,\n 2",
            "line 2, column 3: expected a comma or ], found the end",
        ),
        ("[1,]", "line 1, column 4: expected a number"),
        ("007", "line 1, column 1: expected a number"),
        ("\"\\ud83d\"", "line 1, column 2: expected a JSON escape"),
        ("1 2", "line 1, column 3: expected nothing after the value"),
        (
            &"[".repeat(100_000),
            "line 1, column 102: expected at most 100 levels",
        ),
    ] {
        let error = parse(text).unwrap_err().to_string();
        assert!(error.starts_with(message), "{error}");
    }
}

#[test]
#[cfg(unix)]
fn each_step_up_from_a_link_stays_in_a_path() {
    use judge::support::files::{self, Temporary};
    let home = Temporary::inside(&std::env::temp_dir()).unwrap();
    std::os::unix::fs::symlink("/usr/bin", home.0.join("link")).unwrap();
    let path = home.0.join("link/../../x");
    assert_eq!(files::absolute(&path), path);
}
