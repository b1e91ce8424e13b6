//! Which file an `#include` means, if it is one of the user's.

use std::cell::OnceCell;
use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::directives::HeaderName;
use super::standard;
use crate::language::inline::inliner::{Inliner, folder_of};

const SEARCH_VARIABLES: [&str; 3] = ["CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH"];

/// The site has this header, so a user's copy of it, as is usual on macOS, is never inlined.
const ALL_OF_THE_LIBRARY: &str = "bits/stdc++.h";

/// Compilers search this folder of their own accord, but it is users who fill it.
const LOCAL_FOLDER: &str = "/usr/local/include";

/// In a folder with this ending, the C library's headers lie among those of other libraries.
const SHARED_FOLDER: &str = "usr/include";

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
    /// The compiler is asked for these only once a header is not known by its name.
    default_folders: OnceCell<DefaultFolders>,
}

/// Where the compiler looks for headers when the environment adds nothing.
#[derive(Default)]
struct DefaultFolders {
    /// These hold only what comes with the compiler or the system.
    own: Vec<PathBuf>,
    /// Those that are like `SHARED_FOLDER`.
    shared: Vec<PathBuf>,
}

/// One of the user's headers.
pub enum Header {
    /// It lies relative to the file that includes it.
    Beside(PathBuf),
    /// It was found through `CPATH` or its like, or in a folder that the compiler searches unaided.
    Installed(PathBuf),
}

impl Compiler {
    /// The macros that the build defines with `-D`.
    pub fn macros(&self) -> impl Iterator<Item = &'static str> {
        let words = self.arguments.split_whitespace();
        words.filter_map(|word| word.strip_prefix("-D")?.split('=').next())
    }

    fn default_folders(&self) -> Option<DefaultFolders> {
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

        let mut folders = DefaultFolders::default();
        for folder in list.lines().map(str::trim) {
            // Nothing is installed into the SDK of macOS.
            if folder.ends_with(SHARED_FOLDER) && !folder.contains(".sdk/") {
                folders.shared.push(folder.into());
            } else if !folder.is_empty() && folder != LOCAL_FOLDER {
                folders.own.push(folder.into());
            }
        }
        Some(folders)
    }
}

impl<'a> Search<'a> {
    pub fn new(compiler: &'a Compiler) -> Search<'a> {
        let variables = match compiler.dialect {
            Dialect::C => ["CPATH", "C_INCLUDE_PATH"],
            Dialect::Cpp => ["CPATH", "CPLUS_INCLUDE_PATH"],
        };
        let mut installed = Vec::new();
        for list in variables.into_iter().filter_map(env::var_os) {
            installed.extend(env::split_paths(&list).filter(|folder| folder.is_dir()));
        }
        installed.push(PathBuf::from(LOCAL_FOLDER));
        Search {
            compiler,
            installed,
            default_folders: OnceCell::new(),
        }
    }

    /// Gives None for a header that the site has too, or that is nowhere. The compiler knows which.
    pub fn find(&self, name: HeaderName, includer: &Path, inliner: &mut Inliner) -> Option<Header> {
        let path = name.path();
        if path == ALL_OF_THE_LIBRARY {
            return None;
        }
        let folder = folder_of(includer);
        let is_standard = standard::is_standard(path);
        if is_standard && folder.ends_with(SHARED_FOLDER) {
            return None;
        }
        if let HeaderName::Quoted(_) = name {
            let beside = folder.join(path);
            // If it is missing, `--watch` waits for it to appear.
            inliner.note(&beside);
            if beside.is_file() {
                return Some(Header::Beside(beside));
            }
        }
        if is_standard {
            return None;
        }
        let ask = || self.compiler.default_folders().unwrap_or_default();
        let defaults = self.default_folders.get_or_init(ask);
        if find_in(&defaults.own, path).is_some() {
            return None;
        }
        let found = find_in(&self.installed, path).or_else(|| find_in(&defaults.shared, path))?;
        Some(Header::Installed(found))
    }
}

fn find_in(folders: &[PathBuf], name: &str) -> Option<PathBuf> {
    let mut candidates = folders.iter().map(|folder| folder.join(name));
    candidates.find(|path| path.is_file())
}
