//! Waits for a change to the files that a verdict depends on, by looking at them again and again.

use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};
use std::thread;
use std::time::{Duration, SystemTime};

use crate::problem::cases;
use crate::process::platform;
use crate::support::error::{Error, Result};
use crate::support::files;

const BETWEEN_LOOKS: Duration = Duration::from_millis(200);
/// An editor saves in steps, so the files must hold still for this long after a change.
const SETTLING: Duration = Duration::from_millis(50);

#[derive(Clone, Copy, PartialEq)]
struct Stamp {
    bytes: u64,
    modified: SystemTime,
}

/// A file that is missing has no stamp.
type Snapshot = BTreeMap<PathBuf, Option<Stamp>>;

#[derive(Default)]
pub struct Watch {
    pub files: BTreeSet<PathBuf>,
    pub case_folders: BTreeSet<PathBuf>,
}

/// How things stood when a round of judging began.
pub struct Before {
    snapshot: Snapshot,
    time: SystemTime,
}

impl Watch {
    pub fn before_round(&self) -> Before {
        Before {
            snapshot: self.look(),
            time: SystemTime::now(),
        }
    }

    /// Returns once the files have changed and then held still.
    pub fn wait(&self, before: &Before) -> Result<()> {
        let mut seen = self.look();
        let mut has_changed = before.differs_from(&seen);
        while !platform::interrupted() {
            thread::sleep(if has_changed { SETTLING } else { BETWEEN_LOOKS });
            let now = self.look();
            if now != seen {
                seen = now;
                has_changed = true;
            } else if has_changed {
                return Ok(());
            }
        }
        Err(Error::Stopped)
    }

    fn look(&self) -> Snapshot {
        let mut paths: Vec<PathBuf> = self.files.iter().cloned().collect();
        for folder in &self.case_folders {
            paths.extend(files_of_cases(folder));
        }
        let mut snapshot = Snapshot::new();
        for path in paths {
            let stamp = stamp(&path);
            snapshot.insert(path, stamp);
        }
        snapshot
    }
}

impl Before {
    fn differs_from(&self, after: &Snapshot) -> bool {
        let during_the_round = self.time..SystemTime::now();
        for (path, stamp) in after {
            let has_changed = match self.snapshot.get(path) {
                Some(old) => old != stamp,
                // The round came upon a file that was not watched yet. It may have changed since.
                None => stamp.is_some_and(|stamp| during_the_round.contains(&stamp.modified)),
            };
            if has_changed {
                return true;
            }
        }
        self.snapshot.keys().any(|path| !after.contains_key(path))
    }
}

/// Where the cases cannot be listed, a change to any file in their folder may mend that.
fn files_of_cases(folder: &Path) -> Vec<PathBuf> {
    let Ok(cases) = cases::list(folder) else {
        return files::list(folder).unwrap_or_default();
    };
    let mut paths = Vec::new();
    for case in cases {
        paths.push(case.input);
        if let Some(answer) = case.answer {
            paths.push(answer);
        }
    }
    paths
}

fn stamp(path: &Path) -> Option<Stamp> {
    let metadata = path.metadata().ok()?;
    Some(Stamp {
        bytes: metadata.len(),
        modified: metadata.modified().ok()?,
    })
}
