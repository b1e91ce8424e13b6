//! What the first release made works unchanged.

use std::process::Command;

use crate::importing::{PAGE, fill};
use crate::support::{Desk, repository, run};

#[test]
#[ignore = "needs git, tar, this repository's history, node and the wasm32-unknown-unknown target"]
fn its_workspace_and_the_problems_of_its_judge_new() {
    let desk = Desk::new();
    desk.write("page", PAGE)
        .write("table", "words\tn\tresult\n[\"가\"]\t2\t3");
    let steps = "git -C \"$REPOSITORY\" archive aa1c00b | tar x
        cargo build -q -p judge
        target/debug/judge new 7 --from page --stress
        target/debug/judge new f --from table --stress";
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", steps])
        .current_dir(desk.path(""))
        .env("REPOSITORY", repository());
    shell.env_remove("CARGO_TARGET_DIR");
    run(shell, "").status(0);

    fill(
        &desk,
        "problems/p7/src/main.rs",
        "writeln!(out, \"{}\", input.read::<i64>() * input.read::<i64>())",
    );
    fill(&desk, "problems/f/src/main.rs", "words.len() as i64 + n");
    desk.judge("lights 7 f").status(0).lacks("extra");
    for problem in ["lights", "forklift"] {
        desk.judge(&format!("stress {problem} --runs 50"))
            .status(0)
            .has("50 answers checked");
    }
    for problem in ["7", "f"] {
        desk.judge(&format!("paste {problem}"))
            .status(0)
            .lacks("mod adapter");
        let ran = desk.judge(&format!("stress {problem}"));
        assert_eq!(ran.out.matches("untouched stub").count(), 3, "{}", ran.out);
    }
}
