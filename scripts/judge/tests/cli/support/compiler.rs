//! Puts the program in `caching_rustc.rs` on the PATH that the judge gets.

use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::fs;
use std::hash::{DefaultHasher, Hash, Hasher};
use std::path::{Path, PathBuf};
use std::process::{self, Command};
use std::sync::LazyLock;

use super::run;

const SOURCE: &str = include_str!("caching_rustc.rs");

/// The PATH of the tests, with the caching `rustc` in front.
pub static SEARCH_PATH: LazyLock<OsString> = LazyLock::new(|| {
    let mut folders = vec![install()];
    folders.extend(env::split_paths(&env::var_os("PATH").unwrap()));
    env::join_paths(folders).unwrap()
});

fn ask_rustc(arguments: &[&str]) -> String {
    let mut rustc = Command::new("rustc");
    rustc.args(arguments);
    run(rustc, "").status(0).out.trim().to_owned()
}

/// Returns the folder of the caching `rustc`. Each real compiler has its own, under `target/tmp`.
fn install() -> PathBuf {
    // This is the compiler itself, where the one on PATH may be rustup's slower proxy.
    let sysroot = PathBuf::from(ask_rustc(&["--print", "sysroot"]));
    let program = format!("rustc{EXE_SUFFIX}");
    let real = sysroot.join("bin").join(&program);

    let mut hasher = DefaultHasher::new();
    (&real, ask_rustc(&["-vV"]), SOURCE).hash(&mut hasher);
    let name = format!("rustc-{:016x}", hasher.finish());
    let home = Path::new(env!("CARGO_TARGET_TMPDIR")).join(name);
    if home.exists() {
        return home;
    }

    let draft = home.with_extension(process::id().to_string());
    fs::create_dir_all(&draft).unwrap();
    fs::write(draft.join("real-rustc"), real.to_str().unwrap()).unwrap();
    fs::write(draft.join("main.rs"), SOURCE).unwrap();
    let mut rustc = Command::new(real);
    rustc.args(["--edition", "2021", "main.rs", "-o", &program]);
    rustc.current_dir(&draft);
    run(rustc, "").status(0);
    // Another process of tests may have installed it meanwhile.
    if fs::rename(&draft, &home).is_err() {
        fs::remove_dir_all(&draft).unwrap();
    }
    home
}
