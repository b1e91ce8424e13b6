//! What a build depends on besides its text and its arguments.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};

use crate::support::files::{self, MB};

/// The file in which a compiler lists what it read. The rows of `table` ask for it by this name.
const LISTING: &str = "Main.d";

/// The variables that choose a compiler, or tell it where to search.
const COMPILER_VARIABLES: [&str; 5] = [
    "RUSTUP_TOOLCHAIN",
    "CPATH",
    "C_INCLUDE_PATH",
    "CPLUS_INCLUDE_PATH",
    "CLASSPATH",
];

/// What the compiler said it read: files, and variables of the environment.
pub struct Dependencies {
    pub files: Vec<PathBuf>,
    pub variables: Vec<String>,
}

impl Dependencies {
    /// Reads the listing that a compiler left in a build's folder, if it left one.
    pub fn listed_in(folder: &Path) -> Dependencies {
        let listing = fs::read_to_string(folder.join(LISTING)).unwrap_or_default();
        let mut paths = Vec::new();
        for name in prerequisites(&listing) {
            let path = files::absolute(&folder.join(name));
            // The files in the folder are our own.
            if !path.starts_with(folder) {
                paths.push(path);
            }
        }
        // rustc adds a line `# env-dep:NAME=VALUE` for each `env!`.
        let variables = listing
            .lines()
            .filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        Dependencies {
            files: paths,
            variables: variables.map(String::from).collect(),
        }
    }

    /// A hash of what they hold now. There is none if one of the files cannot be read.
    pub fn state(&self) -> Option<u64> {
        let mut contents = Vec::new();
        for file in &self.files {
            let content = files::read(file, 256 * MB).ok()?;
            contents.push(files::hash(content));
        }
        let values: Vec<_> = self.variables.iter().map(env::var_os).collect();
        Some(files::hash((contents, values)))
    }

    pub fn changed_since(&self, time: SystemTime) -> bool {
        self.files
            .iter()
            .any(|file| files::modified(file) >= Some(time))
    }
}

/// The names after the colon in the first rule for `make`, as in `Main: Main.cc my\ graph.h`.
fn prerequisites(listing: &str) -> Vec<String> {
    /// No path holds this, so it can stand for a space in one while the names are split.
    const ESCAPED_SPACE: &str = "\0";

    let joined = listing.replace("\r\n", "\n").replace("\\\n", " ");
    let Some((_target, names)) = joined.lines().find_map(|line| line.split_once(": ")) else {
        return Vec::new();
    };
    let names = names
        .replace("\\ ", ESCAPED_SPACE)
        .replace("\\#", "#")
        .replace("$$", "$");
    names
        .split(' ')
        .filter(|name| !name.is_empty())
        .map(|name| name.replace(ESCAPED_SPACE, " "))
        .collect()
}

/// A value that changes when the compiler does, or where it searches. The compiler is not run.
///
/// `rustc` may be only rustup's proxy, so rustup's choice and its toolchains count too.
pub fn compiler_identity(compiler: &Path) -> impl Hash + use<> {
    let rustup = match env::var_os("RUSTUP_HOME") {
        Some(home) => PathBuf::from(home),
        None => env::home_dir().unwrap_or_default().join(".rustup"),
    };
    let mut watched = vec![compiler.to_owned(), rustup.join("settings.toml")];
    for toolchain in files::list(&rustup.join("toolchains")).unwrap_or_default() {
        watched.push(toolchain.join("bin"));
    }
    let times: Vec<_> = watched.iter().map(|path| files::modified(path)).collect();
    (watched, times, COMPILER_VARIABLES.map(env::var_os))
}
