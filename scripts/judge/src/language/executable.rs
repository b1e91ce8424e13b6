//! Finds a compiler or a runtime on this machine.
//!
//! A name on PATH is not always the program. macOS has a `javac` that only says that Java is
//! missing, Windows has a `python3` that only opens its store, and a version manager's shim adds
//! 100 ms to every case.

use std::collections::HashMap;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::sync::{LazyLock, Mutex};

/// Each executable is looked for once. The key is its first name.
static FOUND: LazyLock<Mutex<HashMap<&str, PathBuf>>> = LazyLock::new(Mutex::default);

#[derive(Debug)]
pub struct Executable {
    /// The names that it may have on PATH, the preferred one first.
    names: &'static [&'static str],
    /// What a user who lacks it should do.
    install: &'static str,
    /// Given a file on PATH, this finds the real program behind it, if there is one.
    resolve: fn(PathBuf) -> Option<PathBuf>,
    /// The names of the files that choose its version for a folder, the preferred one first.
    version_files: &'static [&'static str],
}

impl Executable {
    pub const RUSTC: Executable = Executable {
        version_files: &["rust-toolchain", "rust-toolchain.toml"],
        ..Executable::new(&["rustc"], "install Rust with rustup")
    };

    /// A program that is taken to be what its name says.
    pub const fn new(names: &'static [&'static str], install: &'static str) -> Executable {
        Executable {
            names,
            install,
            resolve: Some,
            version_files: &[],
        }
    }

    pub const fn python(names: &'static [&'static str], install: &'static str) -> Executable {
        Executable {
            resolve: real_python,
            ..Executable::new(names, install)
        }
    }

    pub const fn java(names: &'static [&'static str]) -> Executable {
        Executable {
            resolve: working_java,
            ..Executable::new(names, "install a JDK")
        }
    }

    /// The file that chooses its version in the current folder: the nearest, there or above.
    pub fn version_file(&self) -> Option<PathBuf> {
        let here = env::current_dir().ok()?;
        for folder in here.ancestors() {
            let mut paths = self.version_files.iter().map(|name| folder.join(name));
            if let Some(path) = paths.find(|path| path.is_file()) {
                return Some(path);
            }
        }
        None
    }

    /// Gives its path, or else a sentence that says what to install.
    pub fn find(&self) -> Result<PathBuf, String> {
        let name = self.names[0];
        let mut found = FOUND.lock().expect("no holder panics");
        if let Some(path) = found.get(name) {
            return Ok(path.clone());
        }
        let mut candidates = self.names.iter().flat_map(|name| on_path(name));
        let Some(path) = candidates.find_map(self.resolve) else {
            let install = self.install;
            return Err(format!(
                "{name} is not installed, or not on PATH; {install}"
            ));
        };
        found.insert(name, path.clone());
        Ok(path)
    }
}

/// Every file of this name on PATH, in order.
fn on_path(name: &str) -> impl Iterator<Item = PathBuf> {
    let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let folders: Vec<PathBuf> = match env::var_os("PATH") {
        Some(folders) => env::split_paths(&folders).collect(),
        None => Vec::new(),
    };
    folders
        .into_iter()
        .filter_map(move |folder| std::path::absolute(folder.join(&file_name)).ok())
        .filter(|path| path.is_file())
}

/// Python is asked where it really is.
fn real_python(path: PathBuf) -> Option<PathBuf> {
    let arguments = ["-X", "utf8", "-c", "import sys; print(sys.executable)"];
    let real = PathBuf::from(output_of(&path, &arguments)?.trim());
    if real.is_file() { Some(real) } else { None }
}

/// Starting a JVM takes a while, so one is tried only if it does not lie in a JDK. A JDK has the
/// file `release` beside its folder `bin`.
fn working_java(path: PathBuf) -> Option<PathBuf> {
    let real = path.canonicalize().unwrap_or_default();
    let home = real.ancestors().nth(2);
    let is_in_jdk = home.is_some_and(|home| home.join("release").is_file());
    if is_in_jdk || output_of(&path, &["-version"]).is_some() {
        return Some(path);
    }
    None
}

/// What a program prints, if it succeeds.
fn output_of(program: &Path, arguments: &[&str]) -> Option<String> {
    let mut command = Command::new(program);
    let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
    if !output.status.success() {
        return None;
    }
    Some(String::from_utf8_lossy(&output.stdout).into_owned())
}
