//! Reads that have a bound, paths as text, hashes, and folders that clean up after themselves.

use std::fs::{self, DirBuilder, File};
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::io::Read;
use std::path::{Component, MAIN_SEPARATOR, Path, PathBuf};
use std::time::SystemTime;

use crate::support::error::{Context, Result, fail};

pub const MB: u64 = 1 << 20;

/// All of `reader`, which is refused as soon as it passes `limit` bytes. `name` is for the error.
pub fn read_all(reader: impl Read, name: &str, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    reader.take(limit + 1).read_to_end(&mut bytes).at(name)?;
    if bytes.len() as u64 > limit {
        let megabytes = limit / MB;
        return fail(format!("{name} is larger than the limit of {megabytes} MB"));
    }
    Ok(bytes)
}

/// All of a file, which is refused if it has more than `limit` bytes.
pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let file = File::open(path).at(path.display())?;
    read_all(file, &text_of(path), limit)
}

/// The first `most` bytes of a file, or all of a shorter one.
pub fn read_start(path: &Path, most: usize) -> Result<Vec<u8>> {
    // With room from the start, a short file takes one read.
    let mut bytes = Vec::with_capacity(most.min(4096));
    let mut start = File::open(path).at(path.display())?.take(most as u64);
    start.read_to_end(&mut bytes).at(path.display())?;
    Ok(bytes)
}

/// Writes a scratch file anew. Truncating the old one instead would make ext4 flush it to disk.
pub fn replace(path: &Path, bytes: impl AsRef<[u8]>) -> Result<()> {
    let _ = fs::remove_file(path);
    fs::write(path, bytes).at(path.display())
}

pub fn size(path: &Path) -> Result<u64> {
    Ok(fs::metadata(path).at(path.display())?.len())
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

/// The paths in a folder, sorted, without hidden ones.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in fs::read_dir(folder).at(folder.display())? {
        let path = entry.at(folder.display())?.path();
        if !name_of(&path).starts_with('.') {
            paths.push(path);
        }
    }
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(paths)
}

pub fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// The path as the user would type it. One inside the current directory is relative, and has `/`
/// on every system: Windows takes that too, and Git Bash would swallow a `\`.
pub fn from_here(path: &Path) -> String {
    let here = std::env::current_dir().unwrap_or_default();
    let path = path.strip_prefix(here).unwrap_or(path);
    if path.has_root() {
        return text_of(path);
    }
    text_of(path).replace(MAIN_SEPARATOR, "/")
}

/// The last part of the path.
pub fn name_of(path: &Path) -> String {
    let name = path.file_name().unwrap_or(path.as_os_str());
    name.to_string_lossy().into_owned()
}

/// The absolute path, with `.` and `..` worked out. Links stay, and so does a `..` after one, as
/// that leads somewhere else than to the link's own folder.
pub fn absolute(path: &Path) -> PathBuf {
    let full = std::path::absolute(path).unwrap_or_else(|_| path.to_owned());
    let mut plain = PathBuf::new();
    for part in full.components() {
        let is_kept = plain.is_symlink() || plain.ends_with("..");
        if part == Component::ParentDir && !is_kept {
            plain.pop();
        } else {
            plain.push(part);
        }
    }
    plain
}

/// A hash that is the same in every run of one build of the judge.
pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

const UNIQUE_DIGITS: usize = 16;

/// Sixteen hex digits that no other call gives.
pub fn unique() -> String {
    let number = RandomState::new().hash_one(0);
    format!("{number:0UNIQUE_DIGITS$x}")
}

/// A new folder, which is removed on drop unless it was renamed away.
pub struct Temporary(pub PathBuf);

impl Temporary {
    /// The dot hides the folder, so that no listing of its parent meets it half written.
    const PREFIX: &str = ".judge-";

    /// Makes the folder, and `parent` too if that is missing. On Unix only the user can enter it.
    pub fn inside(parent: &Path) -> Result<Self> {
        let path = parent.join(Self::PREFIX.to_owned() + &unique());
        let path = std::path::absolute(&path).at(parent.display())?;
        fs::create_dir_all(parent).at(parent.display())?;
        let builder = &mut DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&path).at(parent.display())?;
        Ok(Temporary(path))
    }

    /// Takes over a folder that another process made with `inside`. Any other folder is refused,
    /// since dropping the result would remove it.
    pub fn adopt(path: PathBuf) -> Result<Self> {
        let is_unique = |id: &str| id.len() == UNIQUE_DIGITS && u64::from_str_radix(id, 16).is_ok();
        if !name_of(&path)
            .strip_prefix(Self::PREFIX)
            .is_some_and(is_unique)
        {
            return fail(format!("{} is not a scratch folder", path.display()));
        }
        Ok(Temporary(path))
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
