//! Waits for a change to the files that a verdict depends on.

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, SystemTime};

use crate::problem::cases;
use crate::process::platform;
use crate::support::error::{Error, Result};
use crate::support::files;

/// The size and time of each file; None for one that is missing.
type Snapshot = BTreeMap<PathBuf, Option<(u64, SystemTime)>>;

#[derive(Default)]
pub struct Watch {
    pub files: Vec<PathBuf>,
    pub case_folders: Vec<PathBuf>,
}

/// How things stood when a round began.
pub struct Before(Snapshot, SystemTime);

impl Watch {
    fn look(&self) -> Snapshot {
        let in_folder = |folder: &PathBuf| match cases::list(folder) {
            Ok(cases) => cases
                .into_iter()
                .flat_map(|case| case.answer.into_iter().chain([case.input]))
                .collect(),
            Err(_) => files::list(folder).unwrap_or_default(),
        };
        let stamp = |path: PathBuf| {
            let stamp = path
                .metadata()
                .ok()
                .and_then(|file| Some((file.len(), file.modified().ok()?)));
            (path, stamp)
        };
        self.files
            .iter()
            .cloned()
            .chain(self.case_folders.iter().flat_map(in_folder))
            .map(stamp)
            .collect()
    }

    pub fn before_round(&mut self) -> Before {
        for paths in [&mut self.files, &mut self.case_folders] {
            paths.sort();
            paths.dedup();
        }
        Before(self.look(), SystemTime::now())
    }

    /// Returns once the files have changed and then held still, as an editor saves in steps.
    pub fn wait(&self, Before(before, began): Before) -> Result<()> {
        let (mut seen, now) = (self.look(), SystemTime::now());
        // The round may have come upon a file that was not watched yet, and that changed under it.
        let is_recent = |stamp: &Option<(u64, SystemTime)>| {
            stamp.is_some_and(|(_, time)| (began..now).contains(&time))
        };
        let mut changed = seen.iter().any(|(path, stamp)| {
            before
                .get(path)
                .map_or(is_recent(stamp), |old| old != stamp)
        }) || before.keys().any(|path| !seen.contains_key(path));
        while !platform::interrupted() {
            std::thread::sleep(Duration::from_millis(if changed { 50 } else { 200 }));
            let now = self.look();
            if now != seen {
                (seen, changed) = (now, true);
            } else if changed {
                return Ok(());
            }
        }
        Err(Error::Stopped)
    }
}
