//! Finds a compiler or a runtime on this machine.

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
    pub names: &'static [&'static str],
    /// What a user who lacks it should do.
    pub install: &'static str,
    /// Arguments with which it prints its real path, if what is on PATH is often not that. A shim
    /// would add 100 ms to every case, and a stub only opens a store.
    pub locate: Option<&'static [&'static str]>,
}

impl Executable {
    pub const fn new(names: &'static [&'static str], install: &'static str) -> Executable {
        Executable {
            names,
            install,
            locate: None,
        }
    }

    /// Gives its path, or else a sentence that says what to install.
    pub fn find(&self) -> Result<PathBuf, String> {
        let name = self.names[0];
        let mut found = FOUND.lock().expect("no holder panics");
        if let Some(path) = found.get(name) {
            return Ok(path.clone());
        }
        let Some(path) = self.names.iter().find_map(|name| self.under_name(name)) else {
            let install = self.install;
            return Err(format!(
                "{name} is not installed, or not on PATH; {install}"
            ));
        };
        found.insert(name, path.clone());
        Ok(path)
    }

    fn under_name(&self, name: &str) -> Option<PathBuf> {
        let path = on_path(name)?;
        match self.locate {
            Some(arguments) => path_printed_by(&path, arguments),
            None => Some(path),
        }
    }
}

fn on_path(name: &str) -> Option<PathBuf> {
    let file_name = format!("{name}{}", env::consts::EXE_SUFFIX);
    let folders = env::var_os("PATH")?;
    let path = env::split_paths(&folders)
        .map(|folder| folder.join(&file_name))
        .find(|path| path.is_file())?;
    std::path::absolute(path).ok()
}

fn path_printed_by(program: &Path, arguments: &[&str]) -> Option<PathBuf> {
    let mut command = Command::new(program);
    let output = command.args(arguments).stdin(Stdio::null()).output().ok()?;
    let path = PathBuf::from(str::from_utf8(&output.stdout).ok()?.trim());
    if path.is_file() { Some(path) } else { None }
}
