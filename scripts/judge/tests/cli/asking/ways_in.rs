//! A command in place of a chatbot, and the clipboard.

use super::{STATEMENT, reply, snapshot, top};
use crate::support::{Desk, run};

/// It keeps its prompts as `prompt1` and so on, and answers each with `reply1` and so on.
const MODEL: &str = r#"n=1
while [ -e prompt$n ]; do n=$((n + 1)); done
cat > prompt$n
cat reply$n"#;

fn with_replies(replies: &[String]) -> Desk {
    let desk = top();
    desk.script("model", MODEL);
    for (number, reply) in (1..).zip(replies) {
        desk.write(&format!("reply{number}"), reply);
    }
    desk
}

fn wrong_reply() -> String {
    reply(&[("brute.py", "print(1)")])
}

fn is_stored(desk: &Desk) -> bool {
    desk.path("problems/top/input.spec").exists()
}

#[test]
#[ignore = "needs python3"]
fn a_command_hears_what_failed_in_a_prompt_that_stands_alone() {
    let desk = with_replies(&[wrong_reply(), reply(&[])]);
    let ran = desk.judge("ask top --with ./model --yes");
    ran.status(0)
        .has("Round 2 of 3")
        .has("# file: brute.py\nprint(1)");
    let second = desk.read("prompt2");
    assert!(second.starts_with(&desk.read("prompt1")) && second.contains(STATEMENT));
    assert!(second.contains("print(1)") && second.contains("brute.py fails sample 1"));
    assert!(is_stored(&desk));
}

#[test]
fn a_command_from_the_environment_gets_three_rounds() {
    let desk = with_replies(&vec!["No.".to_owned(); 4]);
    let mut command = desk.command("ask top --yes");
    command.env("JUDGE_ASK", "./model");
    run(command, "").status(1).has("No reply held in 3 rounds");
    assert!(desk.path("prompt3").exists() && !desk.path("prompt4").exists());
}

#[test]
fn a_command_that_fails_hangs_or_never_stops_is_a_set_up_error() {
    let desk = top();
    let before = snapshot(&desk);
    for (body, flags, cause) in [
        (
            "echo no key >&2; exit 3",
            "",
            "failed with exit status 3\nno key",
        ),
        ("sleep 100", "--wait 1", "did not end in 1 s"),
        ("yes", "", "printed more than the limit of 1 MB"),
    ] {
        desk.script("model", body);
        desk.judge(&format!("ask top --with ./model --yes {flags}"))
            .refused(cause);
    }
    assert_eq!(snapshot(&desk), before);
}

#[test]
fn without_a_terminal_a_command_needs_yes() {
    let desk = with_replies(&[reply(&[])]);
    run(desk.command("ask top --with ./model"), "y\n").refused("--yes");
    assert!(!desk.path("prompt1").exists());
}

#[cfg(target_os = "linux")]
mod on_a_terminal {
    use super::*;
    use crate::running::on_a_terminal;
    use crate::support::Ran;

    fn type_into(desk: &Desk, arguments: &str, keys: &str) -> Ran {
        let line = format!(r#"PATH="$PWD/bin:$PATH" JUDGE_ASK= "$JUDGE" {arguments}"#);
        run(on_a_terminal(desk, &line), keys)
    }

    #[test]
    #[ignore = "needs python3, and script from util-linux"]
    fn a_commands_code_runs_only_after_a_yes() {
        let desk = top();
        let telltale = format!("open({:?}, 'w')\nprint(2)\nprint(1, 1)", desk.path("ran"));
        desk.write("reply", reply(&[("generate.py", &telltale)]));
        let ran = type_into(&desk, "ask top --with 'cat reply'", "\n");
        ran.status(1).has("print(1, 1)").has("It was not run");
        assert!(!desk.path("ran").exists());

        type_into(&desk, "ask top --with 'cat reply'", "y\n").status(0);
        assert!(desk.path("ran").exists() && is_stored(&desk));
    }

    #[test]
    #[ignore = "needs python3, and script from util-linux"]
    fn the_clipboard_carries_prompts_and_replies() {
        let desk = with_replies(&[wrong_reply(), reply(&[])]);
        desk.script("bin/pbcopy", "cat > clipboard");
        // The user forgets to copy the first reply.
        let user =
            "if [ -e forgot ]; then ./model < clipboard; else touch forgot; cat clipboard; fi";
        desk.script("bin/pbpaste", user);
        let ran = type_into(&desk, "ask top", "\n\n\n");
        ran.status(0)
            .has("that is the prompt")
            .lacks(STATEMENT.trim());
        assert!(desk.read("prompt1").contains(STATEMENT));
        assert!(desk.read("prompt2").contains("brute.py fails sample 1"));
        assert!(is_stored(&desk));

        let ran = type_into(&desk, "ask top --reply reply1", "");
        ran.status(1).has("The next prompt is on the clipboard");
        assert_eq!(desk.read("clipboard"), desk.read("prompt2"));
    }

    #[test]
    #[ignore = "needs script, from util-linux"]
    fn without_a_clipboard_the_prompt_is_printed() {
        let desk = top();
        for program in ["pbcopy", "wl-copy", "xclip", "xsel", "powershell.exe"] {
            desk.script(&format!("bin/{program}"), "exit 1");
        }
        type_into(&desk, "ask top", "")
            .status(0)
            .has(STATEMENT.trim());
    }
}
