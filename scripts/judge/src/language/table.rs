//! All that is known about each language.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

use super::inline::{self, Inliner};
use super::signature::Signature;
use super::skeleton;

/// In arguments, `{main}` is the source, and `{out}` the binary.
#[derive(Debug)]
pub struct Language {
    /// Its value of `lang`.
    pub name: &'static str,
    /// The first is what `new` writes.
    pub extensions: &'static [&'static str],
    /// What to choose in a site's list of languages.
    pub on_the_site: &'static str,
    pub compiler: Tool,
    /// The arguments that compile it, or that check a script's syntax.
    pub build: &'static str,
    /// The rows to try in turn if it does not compile.
    pub newer: &'static [&'static str],
    pub product: Product,
    pub harness: Harness,
    pub inliner: Option<fn(&mut Inliner, &Path, &[u8])>,
    pub skeleton: fn(Option<&Signature>) -> String,
    /// Baekjoon's limit is the problem's times the first number plus the second: seconds, and MB.
    pub extra_time: (f64, f64),
    pub extra_memory: (f64, f64),
}

/// A compiler or a runtime.
#[derive(Debug)]
pub struct Tool {
    names: &'static [&'static str],
    install: &'static str,
    /// Arguments with which it prints its real path. What is on PATH may be a shim that adds 100 ms
    /// to every case, or a stub that only opens a store.
    locate: &'static [&'static str],
}

#[derive(Debug)]
pub enum Product {
    Binary(Native),
    /// Classes, of which the site starts the one that is named like the file.
    Classes {
        runtime: Tool,
        arguments: &'static str,
        on_baekjoon: &'static str,
        probe: &'static str,
    },
    /// The source itself, run by the `compiler`.
    Script {
        arguments: &'static str,
        on_baekjoon: &'static str,
        imports: Option<&'static str>,
    },
}

/// Further arguments of a compiler that makes a binary.
#[derive(Debug)]
pub struct Native {
    /// For the build that finds overflows, and then for one that is sooner built but runs slower.
    pub checks: &'static str,
    pub quick: &'static str,
    /// For `judge run`.
    pub debugging: &'static str,
    /// How many times the time and memory the checks may take.
    pub cost: u32,
    /// They write `Main.d`: all files that were read, and then only those that a site lacks.
    pub list_all: &'static str,
    pub list_own: &'static str,
    /// Where the files are that a checker or its like includes in angle brackets.
    pub search: Option<&'static str>,
    /// Windows fixes the stack's size when a program is linked.
    pub windows_stack: &'static str,
}

/// How `solution` is called in function style.
#[derive(Debug, PartialEq)]
pub enum Harness {
    /// By the file's own `main`, which reads the case from stdin.
    OwnMain,
    /// By an adapter in the file; what is pasted is its WebAssembly export.
    Adapter,
    /// By this file of ours, with its name: built in place of a native source, or else beside it.
    Driver(&'static str, &'static str),
}

const fn tool(names: &'static [&'static str], install: &'static str) -> Tool {
    Tool {
        names,
        install,
        locate: &[],
    }
}

const PYTHON_PATH: &[&str] = &["-X", "utf8", "-c", "import sys; print(sys.executable)"];

/// Without the checks for what is undefined on paper, and harmless on the sites' machines.
const SANITIZERS: &str = "-O1 -g1 -fsanitize=address,undefined -fno-sanitize-recover=all \
    -fno-sanitize=shift-base,vla-bound,nonnull-attribute,alignment -D_GLIBCXX_ASSERTIONS";

const GCC: Native = Native {
    checks: SANITIZERS,
    quick: "-O0",
    debugging: SANITIZERS,
    cost: 4,
    list_all: "-MD -MF Main.d",
    list_own: "-MMD -MF Main.d",
    search: Some("-I"),
    windows_stack: "-Wl,--stack,268435456",
};

pub const RUST: Language = Language {
    name: "rust",
    extensions: &["rs"],
    on_the_site: "Rust 2021",
    compiler: tool(&["rustc"], "install Rust with rustup"),
    // Unstripped, each build would have 4 MB, and take longer to link.
    build: "--edition 2021 -O -Cstrip=symbols --crate-name Main -o {out} {main}",
    newer: &[],
    product: Product::Binary(Native {
        checks: "-Coverflow-checks=on -Cstrip=none -Cdebuginfo=1 --cap-lints=allow",
        quick: "-Copt-level=0 -Cdebug-assertions=off -Ccodegen-units=1",
        debugging: "-Cdebug-assertions=on",
        cost: 1,
        list_all: "--emit=link,dep-info=Main.d",
        list_own: "--emit=link,dep-info=Main.d",
        search: None,
        windows_stack: match cfg!(target_env = "msvc") {
            true => "-Clink-arg=/STACK:268435456",
            false => "-Clink-arg=-Wl,--stack,268435456",
        },
    }),
    harness: Harness::Adapter,
    inliner: Some(inline::rust::expand),
    skeleton: skeleton::rust,
    extra_time: (1.0, 0.0),
    extra_memory: (1.0, 16.0),
};

const C: Language = Language {
    name: "c",
    extensions: &["c"],
    on_the_site: "C11",
    compiler: tool(&["gcc", "cc"], "install GCC or Clang"),
    build: "-std=gnu11 -O2 -Wall -DONLINE_JUDGE -DBOJ -o {out} {main} -lm",
    product: Product::Binary(GCC),
    harness: Harness::OwnMain,
    inliner: Some(inline::c::expand),
    skeleton: skeleton::c,
    extra_memory: (1.0, 0.0),
    ..RUST
};

const CPP17: Language = Language {
    name: "c++17",
    extensions: &["cpp", "cc", "cxx"],
    on_the_site: "C++17",
    compiler: tool(&["g++", "c++"], "install GCC or Clang"),
    build: "-std=gnu++17 -O2 -Wall -DONLINE_JUDGE -DBOJ -o {out} {main}",
    harness: Harness::Driver("call.cpp", include_str!("../../templates/call.cpp")),
    skeleton: skeleton::cpp,
    ..C
};

const JAVA: Language = Language {
    name: "java",
    extensions: &["java"],
    on_the_site: "Java",
    compiler: tool(&["javac"], "install a JDK"),
    build: "-J-XX:TieredStopAtLevel=1 -J-Duser.language=en -encoding UTF-8 -d . {main}",
    newer: &[],
    product: Product::Classes {
        runtime: tool(&["java"], "install a JDK"),
        arguments: "-Xms64m -Xmx1920m -Xss512m -Dfile.encoding=UTF-8 -Dstdout.encoding=UTF-8 \
            -XX:+UseSerialGC -XX:-UsePerfData -DONLINE_JUDGE=1 -DBOJ=1",
        on_baekjoon: "-Xms1024m",
        probe: "-Xms16m -Xmx{memory} -Xss32m",
    },
    harness: Harness::Driver("Call.java", include_str!("../../templates/Call.java")),
    inliner: None,
    skeleton: skeleton::java,
    extra_time: (2.0, 1.0),
    extra_memory: (2.0, 16.0),
};

const PYTHON: Language = Language {
    name: "python",
    extensions: &["py"],
    on_the_site: "Python 3",
    compiler: Tool {
        locate: PYTHON_PATH,
        ..tool(&["python3", "python"], "install Python 3")
    },
    build: "-m py_compile {main}",
    newer: &[],
    product: Product::Script {
        arguments: "-W ignore -B",
        on_baekjoon: "",
        imports: Some(include_str!("../../templates/imports.py")),
    },
    harness: Harness::Driver("call.py", include_str!("../../templates/call.py")),
    inliner: None,
    skeleton: skeleton::python,
    extra_time: (3.0, 2.0),
    extra_memory: (2.0, 32.0),
};

pub const JAVASCRIPT: Language = Language {
    name: "javascript",
    extensions: &["js"],
    on_the_site: "JavaScript (node.js)",
    compiler: tool(&["node"], "install Node.js"),
    build: "--check {main}",
    product: Product::Script {
        arguments: "",
        on_baekjoon: "--stack-size=65536",
        imports: None,
    },
    harness: Harness::Driver("call.js", include_str!("../../templates/call.js")),
    skeleton: skeleton::javascript,
    extra_memory: (2.0, 0.0),
    ..PYTHON
};

/// An extension means its first row.
pub static LANGUAGES: [Language; 10] = [
    RUST,
    C,
    Language {
        name: "c++",
        newer: &["c++20", "c++23"],
        ..CPP17
    },
    CPP17,
    Language {
        name: "c++20",
        on_the_site: "C++20",
        build: "-std=gnu++20 -O2 -Wall -DONLINE_JUDGE -DBOJ -o {out} {main}",
        ..CPP17
    },
    Language {
        name: "c++23",
        on_the_site: "C++23",
        build: "-std=gnu++2b -O2 -Wall -DONLINE_JUDGE -DBOJ -o {out} {main}",
        ..CPP17
    },
    JAVA,
    PYTHON,
    Language {
        name: "pypy",
        on_the_site: "PyPy3",
        compiler: Tool {
            locate: PYTHON_PATH,
            ..tool(&["pypy3"], "install PyPy 3")
        },
        extra_memory: (2.0, 128.0),
        ..PYTHON
    },
    JAVASCRIPT,
];

impl PartialEq for Language {
    fn eq(&self, other: &Language) -> bool {
        self.name == other.name
    }
}

impl Language {
    /// By its name, or an extension.
    pub fn named(name: &str) -> Option<&'static Language> {
        LANGUAGES
            .iter()
            .find(|row| row.name == name || row.extensions.contains(&name))
    }

    /// The language of a file: `pinned`, if that is one of this extension.
    pub fn of(path: &Path, pinned: Option<&'static Language>) -> Option<&'static Language> {
        let extension = path.extension()?.to_str()?;
        pinned
            .into_iter()
            .chain(&LANGUAGES)
            .find(|row| row.extensions.contains(&extension))
    }

    /// Every extension, once.
    pub fn all_extensions() -> impl Iterator<Item = &'static str> {
        let rows = LANGUAGES.chunk_by(|a, b| a.extensions == b.extensions);
        rows.flat_map(|rows| rows[0].extensions).copied()
    }

    pub fn native(&self) -> Option<&Native> {
        if let Product::Binary(native) = &self.product {
            Some(native)
        } else {
            None
        }
    }
}

impl Tool {
    /// Its path, or what to install.
    pub fn find(&self) -> Result<PathBuf, String> {
        static FOUND: LazyLock<Mutex<HashMap<&str, PathBuf>>> = LazyLock::new(Mutex::default);
        let (name, mut found) = (self.names[0], FOUND.lock().expect("no holder panics"));
        if !found.contains_key(name) {
            let path = self
                .names
                .iter()
                .find_map(|name| self.real_path(on_path(name)?));
            let missing = || format!("{name} is not installed, or not on PATH; {}", self.install);
            found.insert(name, path.ok_or_else(missing)?);
        }
        Ok(found[name].clone())
    }

    fn real_path(&self, path: PathBuf) -> Option<PathBuf> {
        if self.locate.is_empty() {
            return Some(path);
        }
        let output = Command::new(path)
            .args(self.locate)
            .stdin(Stdio::null())
            .output()
            .ok()?;
        Some(PathBuf::from(str::from_utf8(&output.stdout).ok()?.trim()))
            .filter(|path| path.is_file())
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    let (file, folders) = (
        format!("{name}{}", env::consts::EXE_SUFFIX),
        env::var_os("PATH")?,
    );
    let path = env::split_paths(&folders)
        .map(|folder| folder.join(&file))
        .find(|path| path.is_file());
    std::path::absolute(path?).ok()
}
