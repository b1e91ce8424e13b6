//! An installed judge works far from the checkout.

use std::process::Command;

use crate::importing::PAGE;
use crate::support::{Desk, repository, run};

/// These steps install the judge in three ways from a copy of the repository, and remove the copy.
const STEPS: [&str; 4] = [
    r#"mkdir copy
    (cd "$REPOSITORY" && cp -R Cargo.toml Cargo.lock problems scripts "$OLDPWD/copy")
    cargo install --debug --root by-path --path copy/scripts/judge"#,
    r#"git -C copy init -q
    git -C copy add .
    git -C copy -c user.name=test -c user.email=test@example.com commit -qm copy
    cargo install --debug --root by-git --git "file://$PWD/copy" judge"#,
    "(cd copy && cargo package -p judge --no-verify)
    tar xf target/package/judge-*.crate
    cargo install --debug --root by-crate --path judge-*",
    "rm -rf copy judge-* target",
];

/// Runs a shell script on the desk, where Cargo builds in `target`. It may use `$REPOSITORY`.
pub fn shell(desk: &Desk, script: &str) {
    let mut shell = Command::new("sh");
    shell
        .args(["-ec", script])
        .current_dir(desk.path(""))
        .env("CARGO_TARGET_DIR", desk.path("target"))
        .env("REPOSITORY", repository());
    run(shell, "").status(0);
}

#[test]
#[ignore = "needs git, tar and the crate registry"]
fn from_a_path_from_git_and_from_the_packaged_crate() {
    let desk = Desk::new();
    for step in STEPS {
        shell(&desk, step);
    }
    for root in ["by-path", "by-git", "by-crate"] {
        let elsewhere = Desk::workspace();
        for (arguments, status) in [("new 7 --stress --from -", 0), ("7", 1)] {
            let mut judge = Command::new(desk.path(root).join("bin/judge"));
            judge.args(arguments.split(' '));
            judge.current_dir(elsewhere.path("problems"));
            run(judge, PAGE).status(status).has("p7");
        }
    }
}
