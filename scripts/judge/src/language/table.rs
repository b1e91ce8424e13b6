//! What is known about a language, and one row of that for each language.
//!
//! Each language states all its columns. Only a variant of one, such as C++20 or PyPy, takes the
//! rest from that language's row.

use std::path::Path;

use super::columns::{Harness, Native, Product, RuntimeArguments, Template};
use super::define::Define;
use super::executable::Executable;
use super::inline::Inlining;
use super::inline::c::Dialect;
use super::signature::Signature;
use super::site::Site;
use super::skeleton;
use super::style::Style;

#[derive(Debug)]
pub struct Language {
    /// Its value of `lang`.
    pub name: &'static str,
    /// The first is the one that `new` writes.
    pub extensions: &'static [&'static str],
    /// What to choose in a site's list of languages.
    pub on_the_site: &'static str,
    pub compiler: Executable,
    /// The arguments that compile it, or that check a script's syntax. `{main}` stands for the
    /// source, and `{out}` for the binary.
    pub build: &'static str,
    /// The names of the rows to try in turn if a text does not compile with this one.
    pub newer: &'static [&'static str],
    /// A header that the sites' compilers have, for a machine whose compiler lacks it.
    pub stand_in: Option<Template>,
    pub product: Product,
    pub harness: Harness,
    /// How the user's own modules or headers get into the text, if they can.
    pub inlining: Option<Inlining>,
    /// Writes a new solution: a function if there is a signature, and else one that reads stdin.
    pub skeleton: fn(Option<&Signature>) -> String,
    /// Baekjoon's time limit is the problem's, times the first number, plus the second in seconds.
    pub extra_time: (f64, f64),
    /// The same for memory, in MB.
    pub extra_memory: (f64, f64),
}

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.name == other.name
    }
}

impl Language {
    /// Finds a row by its name, or by an extension.
    pub fn named(name: &str) -> Option<&'static Language> {
        LANGUAGES
            .iter()
            .find(|row| row.name == name || row.extensions.contains(&name))
    }

    /// The language of a file. `pinned` goes before the other rows that have the file's extension.
    pub fn of(path: &Path, pinned: Option<&'static Language>) -> Option<&'static Language> {
        let extension = path.extension()?.to_str()?;
        let mut rows = pinned.into_iter().chain(&LANGUAGES);
        rows.find(|row| row.extensions.contains(&extension))
    }

    /// Every extension, once.
    pub fn all_extensions() -> impl Iterator<Item = &'static str> {
        let families = LANGUAGES.chunk_by(|a, b| a.extensions == b.extensions);
        families.flat_map(|rows| rows[0].extensions).copied()
    }

    /// This row, and then those to try if a text does not compile with it.
    pub(super) fn and_newer(&'static self) -> Vec<&'static Language> {
        let mut rows = vec![self];
        for name in self.newer {
            rows.push(Language::named(name).expect("a row of the table"));
        }
        rows
    }

    pub fn native(&self) -> Option<&Native> {
        match &self.product {
            Product::Binary(native) => Some(native),
            _ => None,
        }
    }

    /// The most stack in bytes that a solution may have, if the site gives less than its memory.
    pub fn stack_limit(&self, site: Option<Site>, style: Style) -> Option<u64> {
        // A Rust function is pasted as WebAssembly, which brings a stack of its own.
        if style == Style::Function && self.harness == Harness::Adapter {
            return None;
        }
        Site::judging(site, style)?.stack_limit()
    }

    /// Whether `-D` means anything in this language.
    pub fn takes_defines(&self) -> bool {
        !matches!(self.product, Product::Script { .. })
    }

    pub(super) fn makes_classes(&self) -> bool {
        matches!(self.product, Product::Classes { .. })
    }
}

/// The checks that are left out find what is undefined on paper, but harmless on the sites.
const SANITIZERS: &str = "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all \
    -fno-sanitize=shift-base,vla-bound,nonnull-attribute,alignment -D_GLIBCXX_ASSERTIONS \
    -D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_FAST";

const GCC: Native = Native {
    checks: SANITIZERS,
    // GCC has it from version 12.
    poison: Some("-ftrivial-auto-var-init=pattern"),
    quick: "-O0",
    debugging: SANITIZERS,
    cost: 4,
    list_all: "-MD -MF Main.d",
    list_own: "-MMD -MF Main.d",
    search: Some("-I"),
    define: Define::as_d_flag,
    // On Windows, testlib's validators would otherwise demand CRLF.
    for_tools: "-DFOR_LINUX",
    to_linker: "",
    links_with_msvc: false,
};

pub const RUST: Language = Language {
    name: "rust",
    extensions: &["rs"],
    on_the_site: "Rust 2021",
    compiler: Executable::RUSTC,
    // Unstripped, each build would have 4 MB, and take longer to link.
    build: "--edition 2021 -O -Cstrip=symbols --crate-name Main -o {out} {main}",
    newer: &[],
    stand_in: None,
    product: Product::Binary(Native {
        checks: "-Coverflow-checks=on -Cstrip=none -Cdebuginfo=1 --cap-lints=allow",
        poison: None,
        quick: "-Copt-level=0 -Cdebug-assertions=off -Ccodegen-units=1",
        debugging: "-Cdebug-assertions=on",
        cost: 1,
        list_all: "--emit=link,dep-info=Main.d",
        list_own: "--emit=link,dep-info=Main.d",
        search: None,
        define: Define::as_cfg_flag,
        for_tools: "",
        to_linker: "-Clink-arg=",
        links_with_msvc: cfg!(target_env = "msvc"),
    }),
    harness: Harness::Adapter,
    inlining: Some(Inlining::Rust),
    skeleton: skeleton::rust,
    extra_time: (1.0, 0.0),
    extra_memory: (1.0, 16.0),
};

const C: Language = Language {
    name: "c",
    extensions: &["c"],
    on_the_site: "C11",
    compiler: Executable::new(&["gcc", "cc"], "install GCC or Clang"),
    build: "-std=gnu11 -O2 -Wall -DONLINE_JUDGE -DBOJ -o {out} {main} -lm",
    newer: &[],
    stand_in: None,
    product: Product::Binary(GCC),
    harness: Harness::OwnMain,
    inlining: Some(Inlining::Headers(Dialect::C)),
    skeleton: skeleton::c,
    extra_time: (1.0, 0.0),
    extra_memory: (1.0, 0.0),
};

const CPP17: Language = Language {
    name: "c++17",
    extensions: &["cpp", "cc", "cxx"],
    on_the_site: "C++17",
    compiler: Executable::new(&["g++", "c++"], "install GCC or Clang"),
    build: "-std=gnu++17 -O2 -Wall -DONLINE_JUDGE -DBOJ -idirafter stand-in -o {out} {main}",
    newer: &[],
    // `-idirafter` puts its folder after the compiler's own.
    stand_in: Some(Template {
        name: "stand-in/bits/stdc++.h",
        text: include_str!("../../templates/stdc++.h"),
    }),
    product: Product::Binary(GCC),
    harness: Harness::Driver(Template {
        name: "call.cpp",
        text: include_str!("../../templates/call.cpp"),
    }),
    inlining: Some(Inlining::Headers(Dialect::Cpp)),
    skeleton: skeleton::cpp,
    extra_time: (1.0, 0.0),
    extra_memory: (1.0, 0.0),
};

pub const CPP20: Language = Language {
    name: "c++20",
    on_the_site: "C++20",
    build: "-std=gnu++20 -O2 -Wall -DONLINE_JUDGE -DBOJ -idirafter stand-in -o {out} {main}",
    ..CPP17
};

const JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    on_the_site: "Java",
    compiler: Executable::java(&["javac"]),
    build: "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -d . {main}",
    newer: &[],
    stand_in: None,
    product: Product::Classes {
        runtime: Executable::java(&["java"]),
        arguments: RuntimeArguments {
            everywhere: "-Xms64m -Xmx1920m -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
                -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1",
            on_baekjoon: "-Xms1024m -Xss512m",
            without_site: "-Xss512m",
            on_codeforces: "-Xss64m",
        },
        probe: "-Xms16m -Xmx{memory} -Xss32m",
    },
    harness: Harness::Driver(Template {
        name: "Call.java",
        text: include_str!("../../templates/Call.java"),
    }),
    inlining: None,
    skeleton: skeleton::java,
    extra_time: (2.0, 1.0),
    extra_memory: (2.0, 16.0),
};

/// This row and the next are no choice of `lang`. They only tell whether a site's Java takes a text.
pub const JAVA_11: Language = Language {
    build: "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 --release 11 -d . {main}",
    ..JAVA
};

pub const JAVA_14: Language = Language {
    build: "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 --release 14 -d . {main}",
    ..JAVA
};

const PYTHON: Language = Language {
    name: "python",
    extensions: &["py"],
    on_the_site: "Python 3",
    // On Windows there is often only the launcher, `py`.
    compiler: Executable::python(&["python3", "python", "py"], "install Python 3"),
    build: "-m py_compile {main}",
    newer: &[],
    stand_in: None,
    product: Product::Script {
        arguments: RuntimeArguments {
            everywhere: "-W ignore -B",
            on_baekjoon: "",
            without_site: "",
            on_codeforces: "",
        },
        import_lister: Some(include_str!("../../templates/imports.py")),
    },
    harness: Harness::Driver(Template {
        name: "call.py",
        text: include_str!("../../templates/call.py"),
    }),
    inlining: None,
    skeleton: skeleton::python,
    extra_time: (3.0, 2.0),
    extra_memory: (2.0, 32.0),
};

pub const JAVASCRIPT: Language = Language {
    name: "javascript",
    extensions: &["js"],
    on_the_site: "JavaScript (node.js)",
    compiler: Executable::new(&["node"], "install Node.js"),
    build: "--check {main}",
    newer: &[],
    stand_in: None,
    product: Product::Script {
        arguments: RuntimeArguments {
            everywhere: "",
            on_baekjoon: "--stack-size=65536",
            without_site: "",
            on_codeforces: "",
        },
        import_lister: None,
    },
    harness: Harness::Driver(Template {
        name: "call.js",
        text: include_str!("../../templates/call.js"),
    }),
    inlining: None,
    skeleton: skeleton::javascript,
    extra_time: (3.0, 2.0),
    extra_memory: (2.0, 0.0),
};

/// A file gets the first row with its extension. Rows with the same extensions stand together.
pub static LANGUAGES: [Language; 10] = [
    RUST,
    C,
    Language {
        name: "c++",
        newer: &["c++20", "c++23"],
        ..CPP17
    },
    CPP17,
    CPP20,
    Language {
        name: "c++23",
        on_the_site: "C++23",
        build: "-std=gnu++2b -O2 -Wall -DONLINE_JUDGE -DBOJ -idirafter stand-in -o {out} {main}",
        ..CPP17
    },
    JAVA,
    PYTHON,
    Language {
        name: "pypy",
        on_the_site: "PyPy3",
        compiler: Executable::python(&["pypy3"], "install PyPy 3"),
        extra_memory: (2.0, 128.0),
        ..PYTHON
    },
    JAVASCRIPT,
];
