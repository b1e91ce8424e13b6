//! Bounded reads, and folders that clean up after themselves.

use std::fs::{self, File};
use std::hash::{BuildHasher, DefaultHasher, Hash, Hasher, RandomState};
use std::io::Read;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use crate::support::error::{Context, Result, fail};

pub const MB: u64 = 1 << 20;

/// All of `reader`, refused as soon as it passes `limit` bytes.
pub fn read_all(reader: impl Read, name: &str, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    if reader.take(limit + 1).read_to_end(&mut bytes).at(name)? as u64 > limit {
        return fail(format!(
            "{name} is larger than the limit of {} MB",
            limit / MB
        ));
    }
    Ok(bytes)
}

pub fn read(path: &Path, limit: u64) -> Result<Vec<u8>> {
    read_all(File::open(path).at(path.display())?, &text_of(path), limit)
}

/// The first `most` bytes.
pub fn read_start(path: &Path, most: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(most.min(4096));
    let file = File::open(path).at(path.display())?;
    file.take(most as u64)
        .read_to_end(&mut bytes)
        .at(path.display())?;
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

/// The paths in a folder, sorted, without hidden ones.
pub fn list(folder: &Path) -> Result<Vec<PathBuf>> {
    let entries = fs::read_dir(folder).at(folder.display())?;
    let paths: std::io::Result<Vec<PathBuf>> = entries.map(|entry| Ok(entry?.path())).collect();
    let mut paths = paths.at(folder.display())?;
    paths.retain(|path| !name_of(path).starts_with('.'));
    paths.sort_unstable_by(|a, b| a.as_os_str().cmp(b.as_os_str()));
    Ok(paths)
}

pub fn text_of(path: &Path) -> String {
    path.to_string_lossy().into_owned()
}

/// Relative to the current directory, if it lies inside it.
pub fn from_here(path: &Path) -> String {
    text_of(
        path.strip_prefix(std::env::current_dir().unwrap_or_default())
            .unwrap_or(path),
    )
}

pub fn name_of(path: &Path) -> String {
    path.file_name()
        .unwrap_or(path.as_os_str())
        .to_string_lossy()
        .into_owned()
}

/// Absolute, with `.` and `..` worked out.
pub fn absolute(path: &Path) -> PathBuf {
    let mut plain = PathBuf::new();
    for part in std::path::absolute(path)
        .as_deref()
        .unwrap_or(path)
        .components()
    {
        match part {
            Component::ParentDir if !plain.is_symlink() => _ = plain.pop(),
            _ => plain.push(part),
        }
    }
    plain
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    fs::metadata(path).ok()?.modified().ok()
}

pub fn hash(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

/// Sixteen hex digits that no other call gives.
pub fn unique() -> String {
    format!("{:016x}", RandomState::new().hash_one(0))
}

/// A new folder, removed on drop unless it was renamed away.
pub struct Temporary(pub PathBuf);

impl Temporary {
    /// It is hidden, so that no listing of `parent` meets it half written.
    pub fn inside(parent: &Path) -> Result<Self> {
        let path = parent.join(format!(".judge-{}", unique()));
        let path = std::path::absolute(&path).at(parent.display())?;
        fs::create_dir_all(parent).at(parent.display())?;
        let builder = &mut fs::DirBuilder::new();
        #[cfg(unix)]
        std::os::unix::fs::DirBuilderExt::mode(builder, 0o700);
        builder.create(&path).at(parent.display())?;
        Ok(Temporary(path))
    }

    /// Takes over a folder that another process made with `inside`, and no other.
    pub fn adopt(path: PathBuf) -> Result<Self> {
        let name = name_of(&path);
        match name
            .strip_prefix(".judge-")
            .filter(|id| id.len() == 16)
            .map(|id| u64::from_str_radix(id, 16))
        {
            Some(Ok(_)) => Ok(Temporary(path)),
            _ => fail(format!("{} is not a scratch folder", path.display())),
        }
    }
}

impl Drop for Temporary {
    fn drop(&mut self) {
        let _ = fs::remove_dir_all(&self.0);
    }
}
