//! An installed judge works far from the checkout.

use std::process::Command;

use crate::importing::PAGE;
use crate::support::{Desk, repository, run};

#[test]
#[ignore = "needs git, tar and the crate registry"]
fn from_a_path_from_git_and_from_the_packaged_crate() {
    let desk = Desk::new();
    let shell = |line: &str| {
        let mut shell = Command::new("sh");
        shell
            .args(["-ec", line])
            .current_dir(desk.path(""))
            .env("CARGO_TARGET_DIR", desk.path("target"));
        shell.env("REPOSITORY", repository());
        run(shell, "").status(0);
    };
    shell(
        "mkdir copy; cd \"$REPOSITORY\"; cp -R Cargo.toml Cargo.lock problems scripts \"$OLDPWD/copy\"",
    );
    shell(
        "cd copy; git init -q; git add .; git -c user.name=test -c user.email=test@example.com commit -qm copy",
    );
    shell("cargo install --debug --root by-path --path copy/scripts/judge");
    shell("cargo install --debug --root by-git --git \"file://$PWD/copy\" judge");
    shell("(cd copy; cargo package -p judge --no-verify); tar xf target/package/judge-*.crate");
    shell("cargo install --debug --root by-crate --path judge-*; rm -rf copy judge-* target");
    for root in ["by-path", "by-git", "by-crate"] {
        let elsewhere = Desk::workspace();
        for (arguments, status) in [("new 7 --stress --from -", 0), ("7", 1)] {
            let mut judge = Command::new(desk.path(root).join("bin/judge"));
            judge
                .args(arguments.split(' '))
                .current_dir(elsewhere.path("problems"));
            run(judge, PAGE).status(status).has("p7");
        }
    }
}
