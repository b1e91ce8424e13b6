//! Which folders the top `Cargo.toml` makes members of the workspace.

use std::fs;

use crate::support::{Desk, run};

#[test]
fn a_folder_of_notes_does_no_harm_with_or_without_problems() {
    let desk = Desk::workspace();
    desk.write("problems/notes/todo.md", "");
    desk.judge("").refused("has no problems");
    desk.judge("new a").status(0);
    desk.judge("new a").refused("a exists already");
}

#[test]
fn a_bracket_in_the_path_is_named_as_the_cause() {
    let inner = Desk::workspace();
    inner.problem("a", "", "");
    let desk = Desk::new();
    let root = desk.path("[백준]");
    fs::rename(inner.path(""), &root).unwrap();

    let ours = fs::read_to_string(root.join("Cargo.toml")).unwrap();
    let older = "[workspace]\nmembers = ['problems/*', 'scripts/judge']\n";
    for manifest in [&ours, older] {
        fs::write(root.join("Cargo.toml"), manifest).unwrap();
        let mut command = desk.command("test a");
        command.current_dir(&root);
        run(command, "").refused("reads the `[` in that path");
    }
}
