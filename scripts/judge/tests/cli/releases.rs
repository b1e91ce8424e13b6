//! What the first release made works unchanged.

use crate::importing::{PAGE, fill};
use crate::installing::shell;
use crate::journeys::PRODUCT;
use crate::support::Desk;

/// It unpacks the first release, and has that judge make a problem in each style.
const SET_UP: &str = r#"
    git -C "$REPOSITORY" archive aa1c00b | tar x
    cargo build -q -p judge
    target/debug/judge new 7 --from page --stress
    target/debug/judge new f --from table --stress"#;

#[test]
#[ignore = "needs git, tar, this repository's history, node and the wasm32-unknown-unknown target"]
fn its_workspace_and_the_problems_of_its_judge_new() {
    let desk = Desk::new();
    desk.write("page", PAGE);
    desk.write("table", "words\tn\tresult\n[\"가\"]\t2\t3");
    shell(&desk, SET_UP);
    fill(&desk, "problems/p7/src/main.rs", PRODUCT);
    fill(&desk, "problems/f/src/main.rs", "words.len() as i64 + n");

    desk.judge("lights 7 f").status(0).lacks("extra");
    for problem in ["lights", "forklift"] {
        let ran = desk.judge(&format!("stress {problem} --runs 50"));
        ran.status(0).has("50 answers checked");
    }
    for problem in ["7", "f"] {
        let pasted = desk.judge(&format!("paste {problem}"));
        pasted.status(0).lacks("mod adapter");
        let ran = desk.judge(&format!("stress {problem}"));
        assert_eq!(ran.out.matches("untouched stub").count(), 3, "{}", ran.out);
    }
}
