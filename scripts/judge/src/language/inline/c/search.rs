//! Which file an `#include` means, if it is one of the user's.

use std::cell::OnceCell;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::directives::HeaderName;
use crate::language::inline::inliner::{Inliner, folder_of};

const SEARCH_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// The site has this header, so a user's copy of it, as is usual on macOS, is never inlined.
const ALL_OF_THE_LIBRARY: &str = "bits/stdc++.h";

/// The site has GCC's own headers too, of which macOS users install copies.
const GCC_FOLDERS: [&str; 2] = ["bits/", "ext/pb_ds/"];

/// Compilers search this folder of their own accord, but it is users who fill it.
const LOCAL_FOLDER: &str = "/usr/local/include";

#[derive(Clone, Copy, Debug)]
pub enum Dialect {
    C,
    Cpp,
}

/// The compiler that will build the text.
pub struct Compiler {
    /// None if it is not installed, which the build will report.
    pub path: Option<PathBuf>,
    pub arguments: &'static str,
    pub dialect: Dialect,
}

pub struct Search<'a> {
    compiler: &'a Compiler,
    /// Where the user has installed libraries, in the order in which the compiler looks.
    installed: Vec<PathBuf>,
    /// The compiler is asked for these only once a header is found in `installed`.
    compilers_own: OnceCell<Vec<PathBuf>>,
}

/// One of the user's headers.
pub enum Header {
    /// It lies relative to the file that includes it.
    Beside(PathBuf),
    /// It was found through `CPATH` or its like.
    Installed(PathBuf),
}

impl Compiler {
    /// The macros that the build defines with `-D`.
    pub fn macros(&self) -> impl Iterator<Item = &'static str> {
        let words = self.arguments.split_whitespace();
        words.filter_map(|word| word.strip_prefix("-D")?.split('=').next())
    }

    /// Asks it where it looks for headers when the environment adds nothing.
    fn own_folders(&self) -> Option<Vec<PathBuf>> {
        let language = match self.dialect {
            Dialect::C => "c",
            Dialect::Cpp => "c++",
        };
        let mut command = Command::new(self.path.as_ref()?);
        command.args(["-E", "-v", "-x", language, "-"]);
        command.env("LC_ALL", "C").stdin(Stdio::null());
        for variable in SEARCH_VARIABLES {
            command.env_remove(variable);
        }
        let output = command.output().ok()?;
        let said = String::from_utf8_lossy(&output.stderr);
        let (_, list) = said.split_once("#include <...> search starts here:")?;
        let (list, _) = list.split_once("End of search list.")?;
        let folders = list.lines().map(str::trim);
        let own = folders.filter(|folder| !folder.is_empty() && *folder != LOCAL_FOLDER);
        Some(own.map(PathBuf::from).collect())
    }
}

impl<'a> Search<'a> {
    /// Finds only the headers that lie relative to their includer.
    pub fn beside_only(compiler: &'a Compiler) -> Search<'a> {
        Search {
            compiler,
            installed: Vec::new(),
            compilers_own: OnceCell::new(),
        }
    }

    pub fn with_installed(compiler: &'a Compiler) -> Search<'a> {
        let variables = match compiler.dialect {
            Dialect::C => ["CPATH", "C_INCLUDE_PATH"],
            Dialect::Cpp => ["CPATH", "CPLUS_INCLUDE_PATH"],
        };
        let mut search = Search::beside_only(compiler);
        for list in variables.into_iter().filter_map(env::var_os) {
            let folders = env::split_paths(&list).filter(|folder| folder.is_dir());
            search.installed.extend(folders);
        }
        search.installed.push(PathBuf::from(LOCAL_FOLDER));
        search
    }

    /// Gives None for a header that is the compiler's or is nowhere. The compiler will know which.
    pub fn find(&self, name: HeaderName, includer: &Path, inliner: &mut Inliner) -> Option<Header> {
        let (HeaderName::Quoted(path) | HeaderName::Angled(path)) = name;
        if path == ALL_OF_THE_LIBRARY {
            return None;
        }
        if let HeaderName::Quoted(_) = name {
            let beside = folder_of(includer).join(path);
            // If it is missing, `--watch` waits for it to appear.
            inliner.note(&beside);
            if beside.is_file() {
                return Some(Header::Beside(beside));
            }
        }
        if GCC_FOLDERS.iter().any(|folder| path.starts_with(folder)) {
            return None;
        }
        let installed = find_in(&self.installed, path)?;
        let ask = || self.compiler.own_folders().unwrap_or_default();
        if find_in(self.compilers_own.get_or_init(ask), path).is_some() {
            return None;
        }
        Some(Header::Installed(installed))
    }
}

fn find_in(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    let mut candidates = folders.iter().map(|folder| folder.join(name));
    candidates.find(|path| path.is_file())
}
