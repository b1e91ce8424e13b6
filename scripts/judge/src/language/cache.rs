//! Finished builds, each kept while everything that went into it stays the same.
//!
//! A build is the folder `SLOT/CONTENT-UNIQUE`. Its record is written last, and makes it usable.

use std::hash::Hash;
use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::json::{self, Value};

const RECORD: &str = "record.json";
const LEASE: &str = "lease-";
const DAY: Duration = Duration::from_secs(24 * 3600);

pub struct Cache {
    folder: PathBuf,
    /// A file in each build that this process may be running, so that no other removes it.
    leases: Mutex<Vec<PathBuf>>,
}

pub struct Key {
    /// Shared by all builds of one file for one purpose.
    pub slot: u64,
    pub content: u64,
}

/// What the compiler said it read besides the source: files, and variables of the environment.
#[derive(Default)]
pub struct Inputs {
    pub files: Vec<PathBuf>,
    variables: Vec<String>,
}

impl Inputs {
    /// From the rule for `make` that a compiler wrote in `folder`. Files in there are our own.
    pub fn listed(folder: &Path) -> Inputs {
        let listing = fs::read_to_string(folder.join("Main.d")).unwrap_or_default();
        let listing = listing.replace("\r\n", "\n").replace("\\\n", " ");
        let rule = listing
            .lines()
            .find_map(|line| line.split_once(": "))
            .unwrap_or_default()
            .1;
        let rule = rule
            .replace("\\ ", "\0")
            .replace("\\#", "#")
            .replace("$$", "$");
        let files = rule.split(' ').filter(|name| !name.is_empty());
        let files = files.map(|name| files::absolute(&folder.join(name.replace('\0', " "))));
        let variables = listing
            .lines()
            .filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        Inputs {
            files: files.filter(|file| !file.starts_with(folder)).collect(),
            variables: variables.map(String::from).collect(),
        }
    }

    fn of(record: &Value) -> Inputs {
        let texts = |key| record[key].items().iter().map(Value::unquoted);
        Inputs {
            files: texts("files").map(PathBuf::from).collect(),
            variables: texts("variables").collect(),
        }
    }

    /// None if one cannot be read.
    fn state(&self) -> Option<Value> {
        let content = |file: &PathBuf| files::read(file, 256 * MB).ok().map(files::hash);
        let contents: Vec<u64> = self.files.iter().map(content).collect::<Option<_>>()?;
        let values: Vec<_> = self.variables.iter().map(env::var_os).collect();
        Some(files::hash((contents, values)).into())
    }
}

impl Cache {
    /// In a workspace's target directory, or else in the user's cache folder.
    pub fn new(target_directory: Option<&Path>) -> Cache {
        let variable = |name| {
            env::var_os(name)
                .map(PathBuf::from)
                .filter(|path| path.is_absolute())
        };
        let base = (target_directory.map(Path::to_owned))
            .or_else(|| variable("XDG_CACHE_HOME").or_else(|| variable("LOCALAPPDATA")))
            .unwrap_or_else(|| env::home_dir().unwrap_or_default().join(".cache"));
        Cache {
            folder: files::absolute(&base).join("judge").join("builds"),
            leases: Mutex::default(),
        }
    }

    fn slot(&self, key: &Key) -> PathBuf {
        self.folder.join(format!("{:016x}", key.slot))
    }

    /// The place of an empty folder that stands for one fact about a file.
    pub fn mark(&self, file: &Path) -> PathBuf {
        self.folder
            .join(format!("{:016x}-mark", files::hash(files::absolute(file))))
    }

    fn lease(&self, build: &Path) -> Result<()> {
        let lease = build.join(format!("{LEASE}{}", files::unique()));
        fs::write(&lease, "").at(lease.display())?;
        self.leases.lock().expect("no holder panics").push(lease);
        Ok(())
    }

    /// A build whose inputs are unchanged: its folder, the notes kept with it, and those inputs.
    pub fn find(&self, key: &Key) -> Option<(PathBuf, Value, Inputs)> {
        let builds = files::list(&self.slot(key)).ok()?.into_iter();
        let content = format!("{:016x}", key.content);
        builds
            .filter(|build| files::name_of(build).starts_with(&content))
            .find_map(|build| {
                let record = json::parse(fs::read(build.join(RECORD)).ok()?).ok()?;
                let inputs = Inputs::of(&record);
                (inputs.state()? == record["state"]).then(|| self.lease(&build).ok())??;
                Some((build, record["notes"].clone(), inputs))
            })
    }

    /// An empty folder to build in. Of the slot's other builds, the last one used stays.
    pub fn start(&self, key: &Key) -> Result<PathBuf> {
        let older = |path: &Path, age| {
            files::modified(path).and_then(|time| time.elapsed().ok()) > Some(age)
        };
        let in_use = |build: &PathBuf| {
            let inside = files::list(build).unwrap_or_default();
            let is_lease =
                |file: &PathBuf| files::name_of(file).starts_with(LEASE) && !older(file, DAY);
            // An empty one may be about to get its first lease.
            inside.iter().any(is_lease) || (inside.is_empty() && !older(build, DAY))
        };
        let mut builds = files::list(&self.slot(key)).unwrap_or_default();
        builds.sort_by_cached_key(|build| (build.join(RECORD).exists(), files::modified(build)));
        builds.pop();
        builds.retain(|build| !in_use(build));
        let slots = files::list(&self.folder).unwrap_or_default();
        let forgotten = slots.into_iter().filter(|slot| older(slot, 90 * DAY));
        forgotten
            .chain(builds)
            .for_each(|old| _ = fs::remove_dir_all(old));

        let build = self
            .slot(key)
            .join(format!("{:016x}-{}", key.content, files::unique()));
        fs::create_dir_all(&build).at(build.display())?;
        self.lease(&build).map(|()| build)
    }

    /// Makes a build reusable, unless an input changed after the compiler had `started`.
    pub fn finish(
        &self,
        build: &Path,
        notes: &Value,
        inputs: &Inputs,
        started: SystemTime,
    ) -> Result<()> {
        let state = inputs.state();
        if inputs
            .files
            .iter()
            .any(|file| files::modified(file) >= Some(started))
        {
            return Ok(());
        }
        let record = Value::object([
            ("notes", notes.clone()),
            (
                "files",
                Value::list(inputs.files.iter().map(|file| files::text_of(file))),
            ),
            ("variables", Value::list(inputs.variables.clone())),
            ("state", state.into()),
        ]);
        files::replace(&build.join(RECORD), record.to_string())
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        let leases = self.leases.get_mut().expect("no holder panics");
        leases.iter().for_each(|lease| _ = fs::remove_file(lease));
    }
}

/// Changes when the compiler, or where it searches, does, and is found without running it. `rustc`
/// may be rustup's proxy, so rustup's choice and its toolchains count too.
pub fn compiler_identity(compiler: &Path) -> impl Hash + use<> {
    let rustup = env::var_os("RUSTUP_HOME").map(PathBuf::from);
    let rustup = rustup
        .or_else(|| Some(env::home_dir()?.join(".rustup")))
        .unwrap_or_default();
    let toolchains = files::list(&rustup.join("toolchains")).unwrap_or_default();
    let mut watched = vec![compiler.to_owned(), rustup.join("settings.toml")];
    watched.extend(toolchains.iter().map(|toolchain| toolchain.join("bin")));
    let times: Vec<Option<SystemTime>> = watched.iter().map(|path| files::modified(path)).collect();
    let variables = [
        "RUSTUP_TOOLCHAIN",
        "CPATH",
        "C_INCLUDE_PATH",
        "CPLUS_INCLUDE_PATH",
        "CLASSPATH",
    ];
    (watched, times, variables.map(env::var_os))
}
