//! Finished builds, each kept while everything that went into it stays the same.
//!
//! ```text
//! builds/SLOT/CONTENT-UNIQUE/Main.cc, Main, …   the compiler's input and output
//!                            record.json        written last, which makes the build usable
//!                            lease-UNIQUE       one for each judge that may be running the build
//! ```
//!
//! `SLOT` and `CONTENT` are the two halves of a [`BuildKey`]. Several judges may share the folder, and
//! they take no lock: each builds in a folder of its own, and none removes a build with a lease.
//!
//! A slot holds two builds: the new one, and the one that was used last before it. A slot that has
//! not been used for 90 days is removed.

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::{Duration, SystemTime};
use std::{env, fs};

use super::dependencies::Dependencies;
use crate::support::error::{Context, Result};
use crate::support::files;
use crate::support::json::{self, Value};

const RECORD: &str = "record.json";
const LEASE: &str = "lease-";

const DAY: Duration = Duration::from_secs(24 * 3600);
/// An older lease was left by a judge that was killed.
const LEASE_LIFE: Duration = DAY;
const SLOT_LIFE: Duration = DAY.saturating_mul(90);

pub struct Cache {
    folder: PathBuf,
    /// The leases that this process holds. They are removed when the cache is dropped.
    leases: Mutex<Vec<PathBuf>>,
}

pub struct BuildKey {
    /// A hash that all builds of one file for one purpose share.
    pub slot: u64,
    /// A hash of what is known before compiling: the text, the arguments and the compiler.
    pub content: u64,
}

pub struct CachedBuild {
    pub folder: PathBuf,
    /// What the builder gave to [`NewBuild::finish`].
    pub notes: Value,
    pub dependencies: Dependencies,
}

/// A folder to compile in, which no one will reuse until it is finished.
pub struct NewBuild {
    pub folder: PathBuf,
    started: SystemTime,
}

impl Cache {
    /// The cache lies in a workspace's target directory, or else in the user's cache folder.
    pub fn new(target_directory: Option<&Path>) -> Cache {
        let base = target_directory.map_or_else(users_cache_folder, Path::to_owned);
        Cache {
            folder: files::absolute(&base).join("judge").join("builds"),
            leases: Mutex::default(),
        }
    }

    /// The place of an empty folder that exists if `file`'s last failure needed a checked build.
    pub fn failure_mark(&self, file: &Path) -> PathBuf {
        let hash = files::hash(files::absolute(file));
        self.folder.join(format!("{hash:016x}-mark"))
    }

    /// Finds and leases a build with this key whose dependencies are unchanged.
    pub fn find(&self, key: &BuildKey) -> Option<CachedBuild> {
        let content = format!("{:016x}", key.content);
        for folder in files::list(&self.slot(key)).ok()? {
            if files::name_of(&folder).starts_with(&content)
                && let Some(build) = CachedBuild::read(folder)
                && self.lease(&build.folder).is_ok()
            {
                return Some(build);
            }
        }
        None
    }

    /// Clears out old builds, and then makes and leases an empty folder for a new one.
    pub fn start(&self, key: &BuildKey) -> Result<NewBuild> {
        let slot = self.slot(key);
        self.remove_forgotten_slots();
        remove_all_but_the_last(&slot);

        let folder = slot.join(format!("{:016x}-{}", key.content, files::unique()));
        fs::create_dir_all(&folder).at(folder.display())?;
        self.lease(&folder)?;
        // This time is compared with those of files, so it comes from the same clock.
        let started = files::modified(&folder).unwrap_or(SystemTime::UNIX_EPOCH);
        Ok(NewBuild { folder, started })
    }

    fn slot(&self, key: &BuildKey) -> PathBuf {
        self.folder.join(format!("{:016x}", key.slot))
    }

    /// Writing a lease also renews the time of the build's folder, which so tells its last use.
    fn lease(&self, build: &Path) -> Result<()> {
        let lease = build.join(format!("{LEASE}{}", files::unique()));
        fs::write(&lease, "").at(lease.display())?;
        self.leases.lock().expect("no holder panics").push(lease);
        Ok(())
    }

    fn remove_forgotten_slots(&self) {
        for slot in files::list(&self.folder).unwrap_or_default() {
            if is_forgotten(&slot) {
                let _ = fs::remove_dir_all(slot);
            }
        }
    }
}

impl Drop for Cache {
    fn drop(&mut self) {
        for lease in self.leases.get_mut().expect("no holder panics") {
            let _ = fs::remove_file(lease);
        }
    }
}

impl CachedBuild {
    /// The build in `folder`, if it was finished, is whole, and its dependencies are as they were.
    fn read(folder: PathBuf) -> Option<CachedBuild> {
        let record = json::parse(fs::read(folder.join(RECORD)).ok()?).ok()?;
        if inventory(&folder) != record["inventory"] {
            return None;
        }
        let texts = |key| record[key].items().iter().map(Value::unquoted);
        let dependencies = Dependencies {
            files: texts("files").map(PathBuf::from).collect(),
            variables: texts("variables").collect(),
        };
        if Value::from(dependencies.state()?) != record["state"] {
            return None;
        }
        Some(CachedBuild {
            folder,
            notes: record["notes"].clone(),
            dependencies,
        })
    }
}

impl NewBuild {
    /// Makes the build reusable, unless a dependency changed while the compiler ran.
    pub fn finish(&self, notes: Value, dependencies: &Dependencies) -> Result<()> {
        // The state is taken first, so that no change can fall between it and the check.
        let state = dependencies.state();
        if dependencies.changed_since(self.started) {
            return Ok(());
        }
        let paths = dependencies.files.iter().map(|file| files::text_of(file));
        let record = Value::object([
            ("notes", notes),
            ("inventory", inventory(&self.folder)),
            ("files", Value::list(paths)),
            ("variables", Value::list(dependencies.variables.clone())),
            ("state", state.into()),
        ]);
        files::replace(&self.folder.join(RECORD), record.to_string())
    }
}

fn users_cache_folder() -> PathBuf {
    for variable in ["XDG_CACHE_HOME", "LOCALAPPDATA"] {
        let folder = PathBuf::from(env::var_os(variable).unwrap_or_default());
        if folder.is_absolute() {
            return folder;
        }
    }
    env::home_dir().unwrap_or_default().join(".cache")
}

/// A slot's own time tells when it was last built in, and those of its builds when they were used.
fn is_forgotten(slot: &Path) -> bool {
    if !is_older(slot, SLOT_LIFE) {
        return false;
    }
    let builds = files::list(slot).unwrap_or_default();
    builds.iter().all(|build| is_older(build, SLOT_LIFE))
}

/// A hash of the names and sizes of what was written for a build, and by its compiler. A cleaner or
/// a virus scanner may remove a binary, and leave the record.
fn inventory(build: &Path) -> Value {
    let mut inventory = Vec::new();
    for file in files::list(build).unwrap_or_default() {
        let name = files::name_of(&file);
        if name != RECORD && !name.starts_with(LEASE) && file.is_file() {
            inventory.push((name, files::size(&file).ok()));
        }
    }
    files::hash(inventory).into()
}

/// The finished build that was used last stays, so that undoing an edit compiles nothing.
fn remove_all_but_the_last(slot: &Path) {
    let mut builds = files::list(slot).unwrap_or_default();
    builds.sort_by_cached_key(|build| (build.join(RECORD).exists(), files::modified(build)));
    builds.pop();
    for build in builds {
        if !is_in_use(&build) {
            let _ = fs::remove_dir_all(build);
        }
    }
}

fn is_in_use(build: &Path) -> bool {
    let inside = files::list(build).unwrap_or_default();
    if inside.is_empty() {
        // It may be about to get its first lease.
        return !is_older(build, LEASE_LIFE);
    }
    inside
        .iter()
        .any(|file| files::name_of(file).starts_with(LEASE) && !is_older(file, LEASE_LIFE))
}

fn is_older(path: &Path, age: Duration) -> bool {
    let elapsed = files::modified(path).and_then(|time| time.elapsed().ok());
    elapsed.is_some_and(|elapsed| elapsed > age)
}
