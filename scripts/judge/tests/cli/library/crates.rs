//! Rust libraries that are kept as crates, and named in a problem's manifest.

use std::process::Command;

use judge::language::{Manifest, Submission};
use judge::support::json;

use super::{RUSTC, alone};
use crate::support::{Desk, Running, detail_has, run};

const MAIN: &str = "problems/a/src/main.rs";

/// `more` follows the package's name and edition.
fn package(desk: &Desk, folder: &str, name: &str, more: &str) {
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n{more}");
    desk.write(&format!("{folder}/Cargo.toml"), manifest);
}

/// A workspace whose problem `a` depends on the crate `kit`, which has this one file.
fn with_kit(library: &str, main: &str) -> Desk {
    let desk = Desk::workspace();
    let dependencies = "[dependencies]\nkit = { path = '../../kit' }\n";
    package(&desk, "problems/a", "a", dependencies);
    package(&desk, "kit", "kit", "");
    desk.write("kit/src/lib.rs", library).write(MAIN, main);
    desk
}

/// Checks that Cargo's build, the judge's and the pasted text alone all print `answer`.
fn paste(desk: &Desk, answer: &str) -> String {
    desk.case("cases/a/1", "", answer);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["run", "--quiet", "--offline", "-p", "a"]);
    cargo.env("CARGO_TARGET_DIR", desk.path("target"));
    cargo.current_dir(desk.path(""));
    run(cargo, "").status(0).prints(answer);

    let pasted = desk.judge("paste a");
    pasted.status(0).lacks("firewall");
    assert_eq!(alone(RUSTC, "Main.rs", &pasted.out, ""), answer);
    pasted.out
}

const KIT: &str = r#"//! Documented at length.
#![deny(missing_docs, dead_code)]
#![allow(missing_docs)]
extern crate alloc;

#[macro_use]
mod macros {
    macro_rules! double { ($n:expr) => { 2 * $n }; }
    /// Documented at length.
    #[macro_export(local_inner_macros)]
    macro_rules! sum { ($n:expr) => { one!() + $crate::numbers::ten() + $n }; }
    #[macro_export]
    macro_rules! one { () => { 1 }; }
}
pub mod numbers {
    use crate::{one, shapes::Square};
    pub fn ten() -> i32 { double!(Square(2).area() + one!()) }
}
pub mod shapes {
    pub struct Square(pub i32);
    pub(in crate::shapes) fn _list() -> alloc::vec::Vec<u8> { Vec::new() }
}
mod areas { impl crate::Square { pub fn area(&self) -> i32 { self.0 * self.0 } } }
mod printing {
    use std::fmt::*;
    impl Display for super::Square {
        fn fmt(&self, f: &mut Formatter) -> Result { write!(f, "[{}]", self.0) }
    }
}
mod spare_method { impl crate::Square { pub fn never_called(&self) {} } }
pub mod spare_type {
    pub struct Spare;
    impl From<crate::Square> for Spare { fn from(_: crate::Square) -> Spare { Spare } }
}
pub mod spare_made {
    macro_rules! make { ($name:ident) => { pub struct $name; } }
    make!(Made);
    impl From<crate::Square> for Made { fn from(_: crate::Square) -> Made { Made } }
}
mod negation {
    macro_rules! negate { ($mod:ty) => { impl std::ops::Neg for $mod where $mod: From<$mod> {
        type Output = i32;
        fn neg(self) -> i32 { -self.0 }
    } } }
    negate!(crate::Square);
}
pub mod spare_default {
    pub struct Empty;
    macro_rules! empty { ($t:ident) => { impl Default for $t { fn default() -> $t { $t } } } }
    empty!(Empty);
}
pub mod prelude {
    pub use self::{limits::*, spare_trait::*, traits::*};
    pub use crate::{spare_type::Spare, sum, Square as Box2};
    mod limits { pub const MOST: i32 = 9; }
    mod traits {
        pub trait Halve { fn halve(self) -> i32; }
        impl Halve for i32 { fn halve(self) -> i32 { self / 2 } }
    }
    mod spare_trait { pub trait Triple { fn triple(self); } }
}
pub use {shapes::Square, spare_type::Spare};
#[cfg(test)]
use not_there::spare;
#[test]
fn spare_test() {}
"#;

const USES_KIT: &str = r#"use kit::prelude::*;
mod inner {
    pub fn one() -> i32 { ::kit::one!() }
}
fn main() {
    let kit = sum!(inner::one());
    print!("{} {} {} {MOST}", Box2(kit), -Box2(3), kit.halve());
}
"#;

#[test]
fn a_crate_is_pasted_without_the_modules_that_are_not_reached() {
    let text = paste(&with_kit(KIT, USES_KIT), "[12] -3 6 9");
    assert!(!text.to_lowercase().contains("spare"), "{text}");
    assert!(!text.contains("Documented"), "{text}");
}

const FEATURES: &str = "
[lib]
name = 'outer'
[features]
default = ['usual']
usual = []
wide = ['base/wide']
serial = []
[dependencies]
base = { path = 'base' }
[workspace]
";

const OUTER: &str = r#"
pub use base;
#[cfg(feature = "serial")]
use serde::Serialize;
#[cfg(feature = "serial")]
#[macro_export]
macro_rules! serial { () => {}; }
#[macro_export]
macro_rules! usual { () => { $crate::USUAL }; }
pub const USUAL: bool = cfg!(all(feature = "usual", not(feature = "serial")));
"#;

const BASE: &str = r#"
#[cfg_attr(feature = "wide", path = "wide.rs")]
mod word;
pub use word::Word;
"#;

#[test]
fn a_crate_outside_the_workspace_has_its_name_features_and_own_crates() {
    let elsewhere = Desk::new();
    package(&elsewhere, "outer", "outer-rs", FEATURES);
    package(&elsewhere, "outer/base", "base", "[features]\nwide = []");
    elsewhere.write("outer/src/lib.rs", OUTER.replace('\n', "\r\n"));
    elsewhere.write("outer/base/src/lib.rs", format!("\u{feff}{BASE}"));
    elsewhere.write("outer/base/src/wide.rs", "pub type Word = u64;");

    let desk = Desk::workspace();
    let path = elsewhere.path("outer");
    let dependencies = format!(
        "[dependencies]\nouter-rs = {{ path = '{}', features = ['wide'] }}",
        path.display()
    );
    package(&desk, "problems/a", "a", &dependencies);
    let main = r#"#[macro_use] extern crate outer as o;
        mod inner { pub use o::base::Word; }
        fn main() { print!("{} {}", inner::Word::BITS, usual!()) }"#;
    desk.write(MAIN, main);
    paste(&desk, "64 true");
}

#[test]
fn errors_and_panics_name_the_crates_own_line() {
    let library = "/// Documented.\npub mod spare {\n}\npub mod deep;";
    let desk = with_kit(library, "fn main() {\n    kit::deep::f()\n}");
    desk.case("cases/a/1", "", "");

    desk.write(
        "kit/src/deep.rs",
        "/// Documented.\n\npub fn f() { panic!(\"oh\") }",
    );
    detail_has(&desk.judge("a --json").row(), "deep.rs:3");
    desk.judge("run a")
        .status(1)
        .says("deep.rs:3")
        .lacks("note:");

    desk.write("kit/src/deep.rs", "//! Documented.\npub fn f() { 1 }");
    detail_has(&desk.judge("a --json").row(), "deep.rs:2:");

    desk.write(MAIN, "fn main() { kit::typo::f() }");
    desk.judge("a").has("main.rs:1:").lacks("cannot be inlined");
}

#[test]
fn watching_sees_a_crates_files() {
    let desk = with_kit(
        "pub const N: u8 = 1;",
        "fn main() { print!(\"{}\", kit::N) }",
    );
    desk.case("cases/a/1", "", "2");
    let watcher = Running::start(desk.command("a --watch"));
    watcher.until("WA");
    desk.write("kit/src/lib.rs", "pub const N: u8 = 1 + 1;");
    watcher.until("  AC");
}

#[test]
fn a_reference_may_use_the_crate() {
    let desk = with_kit("pub const N: u8 = 7;", "fn main() { print!(\"0\") }");
    let reference = "fn main() { print!(\"{}\", kit::N) }";
    desk.write("problems/a/examples/a-reference.rs", reference);
    run(desk.command("run a --save new"), "1\n").status(0);
    assert_eq!(desk.read("cases/a/new.out").trim(), "7");
}

#[test]
fn a_crate_that_cannot_be_inlined_is_refused_by_name_if_it_is_used() {
    let desk = with_kit("", "fn main() { let proconio = 0; print!(\"{proconio}\") }");
    let dependencies = "[dependencies]\nproconio = '0.4'\nac-library-rs = '0.1'\n\
        kit = { path = '../../kit' }\n[dev-dependencies]\nrand = '0.8'";
    package(&desk, "problems/a", "a", dependencies);
    desk.write("kit/build.rs", "fn main() {}");
    desk.case("cases/a/1", "", "0");
    desk.judge("paste a").status(0);

    desk.write(
        MAIN,
        "use {ac_library::Dsu, kit::A};\nfn main() { proconio::input!() }",
    );
    let pasted = desk.judge("paste a");
    pasted.status(1).prints("");
    pasted.says("`proconio` cannot be inlined: it comes from a registry");
    pasted.says("`ac-library-rs` cannot be inlined");
    pasted.says("`kit` cannot be inlined: it has a build script");
}

#[test]
fn a_crate_that_is_cut_off_or_deeply_nested_is_read_without_a_panic() {
    let desk = with_kit(KIT, USES_KIT);
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args(["metadata", "--no-deps", "--offline", "--format-version=1"]);
    cargo.current_dir(desk.path(""));
    let metadata = json::parse(&run(cargo, "").status(0).out).unwrap();
    let root = std::path::PathBuf::from(metadata["workspace_root"].unquoted());
    let manifest = Manifest::new(metadata.into(), &root.join("problems").join("a"));

    let mut libraries = Vec::new();
    for cut in (0..KIT.len()).step_by(11) {
        libraries.extend([KIT[..cut].to_owned(), KIT[cut..].to_owned()]);
    }
    for nested in ["pub mod prelude {", "use a::{", "use {", "const fn "] {
        libraries.push(nested.repeat(5_000));
    }
    for library in libraries {
        desk.write("kit/src/lib.rs", library);
        let read = Submission::read_with(&desk.path(MAIN), None, &manifest).unwrap();
        assert!(read.mentions("use crate::inlined::kit::prelude::*;"));
    }
}

#[test]
fn a_change_to_the_manifest_of_an_outside_crate_is_seen() {
    const LIBRARY: &str = r#"pub fn wide() -> bool { cfg!(feature = "wide") }"#;
    let elsewhere = Desk::new();
    elsewhere.write("kit/src/lib.rs", LIBRARY);
    let desk = Desk::workspace();
    let path = elsewhere.path("kit");
    let dependencies = format!("[dependencies]\nkit = {{ path = '{}' }}", path.display());
    package(&desk, "problems/a", "a", &dependencies);
    desk.write(MAIN, r#"fn main() { print!("{}", kit::wide()) }"#);
    for (defaults, answer) in [("[]", "false"), ("['wide']", "true")] {
        let features = format!("[features]\nwide = []\ndefault = {defaults}");
        package(&elsewhere, "kit", "kit", &features);
        desk.case("cases/a/1", "", answer).judge("a").status(0);
    }
}

const ASKS_CARGO: &str = r#"
#[macro_export]
macro_rules! caller_is_wide { () => { cfg!(feature = "wide") }; }
#[macro_export]
macro_rules! caller_name { () => { env!("CARGO_PKG_NAME") }; }
pub const WIDE: bool = cfg!(feature = "wide");
pub const NAME: &str = concat!(env!("CARGO_PKG_NAME"), "-", ::std::env!("CARGO_PKG_VERSION"));
pub mod own_call { pub const WIDE: bool = caller_is_wide!(); }
pub mod machine { pub const FOLDER: &str = env!("CARGO_MANIFEST_DIR"); }
"#;

#[test]
fn features_and_variables_are_those_of_cargo_or_the_cause_is_named() {
    let main = r#"fn main() { print!("{} {} {}", kit::WIDE, kit::caller_is_wide!(), kit::NAME) }"#;
    let desk = with_kit(ASKS_CARGO, main);
    let more = "version = '1.2.3'\n[features]\nwide = []\ndefault = ['wide']";
    package(&desk, "kit", "kit", more);
    paste(&desk, "true false kit-1.2.3");

    let unsettled = "fn main() {
        let _ = (kit::own_call::WIDE, kit::caller_is_wide!(), kit::caller_name!(), kit::machine::FOLDER);
    }";
    desk.write(MAIN, unsettled);
    let row = desk.judge("a --json").row();
    detail_has(&row, "it tests the feature `wide`");
    detail_has(&row, "the macro `caller_name` reads CARGO_PKG_NAME");
    detail_has(&row, "the crate `kit` reads CARGO_MANIFEST_DIR");
}

#[test]
fn another_edition_than_the_sites_is_named() {
    let desk = with_kit("pub fn f() {}", "fn main() { kit::f() }");
    desk.case("cases/a/1", "", "");
    desk.judge("a").status(0).lacks("edition");

    let set_edition = |manifest: &str, edition: &str| {
        desk.write(manifest, desk.read(manifest).replace("2021", edition));
    };
    set_edition("kit/Cargo.toml", "2018");
    desk.judge("a")
        .status(0)
        .has("the crate `kit` has edition 2018");
    desk.judge("paste a")
        .status(0)
        .says("the crate `kit` has edition 2018");

    set_edition("problems/a/Cargo.toml", "2024");
    desk.write(MAIN, "fn main() { if true && let Some(_) = Some(1) {} }");
    detail_has(
        &desk.judge("a --json").row(),
        "the problem has edition 2024",
    );
}
