//! The cache of builds, when it is damaged or old.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::Desk;

fn entries(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).unwrap();
    entries.map(|entry| entry.unwrap().path()).collect()
}

/// A desk on which `a.rs` has passed once, and the folder of its only build.
fn desk_with_a_build() -> (Desk, PathBuf) {
    let desk = Desk::new();
    desk.rust("a.rs", "").case("c/1", "", "");
    desk.test("").status(0);
    let slot = entries(&desk.path("cache/judge/builds")).remove(0);
    let build = entries(&slot).remove(0);
    (desk, build)
}

#[test]
fn a_deleted_or_emptied_binary_is_built_again() {
    let (desk, first) = desk_with_a_build();
    let binary = format!("Main{EXE_SUFFIX}");
    fs::remove_file(first.join(&binary)).unwrap();
    desk.test("").status(0);

    let mut builds = entries(first.parent().unwrap());
    builds.retain(|build| *build != first);
    fs::write(builds[0].join(&binary), "").unwrap();
    desk.test("").status(0);
}

/// Only on Unix can a folder be opened as a file, to set its time.
#[test]
#[cfg(unix)]
fn an_old_build_is_kept_while_it_is_used() {
    use std::time::{Duration, SystemTime};

    let (desk, build) = desk_with_a_build();
    let slot = build.parent().unwrap();
    let make_old = || {
        let long_ago = SystemTime::now() - Duration::from_secs(91 * 24 * 3600);
        for folder in [slot, &build] {
            let folder = fs::File::open(folder).unwrap();
            folder.set_modified(long_ago).unwrap();
        }
    };
    // Old builds are cleared out when something is compiled.
    let compile = |name: &str| {
        desk.rust(name, "");
        desk.judge(&format!("--cases c --source {name}")).status(0);
    };

    make_old();
    desk.test("").status(0);
    compile("b.rs");
    assert!(build.exists());

    make_old();
    compile("c.rs");
    assert!(!slot.exists());
}
