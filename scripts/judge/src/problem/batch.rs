//! Changes to a user's files that happen together or not at all.
//!
//! Everything is written as a draft in a hidden folder first, and `commit` renames the drafts into
//! place. So even a killed judge leaves no cut file under a real name. If one step fails, the
//! earlier ones are renamed back.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::process::platform;
use crate::support::error::{Context, Error, Result, fail};
use crate::support::files::{self, Temporary};

/// A folder of drafts that is this old was left by a judge that was killed.
const ABANDONED_AFTER: Duration = Duration::from_secs(24 * 3600);

enum Step {
    /// A draft, which is a file or a folder, moves to a place that is free.
    Create {
        draft: PathBuf,
        place: PathBuf,
    },
    /// A draft takes the place of a file.
    Replace {
        draft: PathBuf,
        place: PathBuf,
    },
    Remove(PathBuf),
}

/// A rename that takes back part of a step.
struct Undo {
    from: PathBuf,
    to: PathBuf,
}

pub struct Batch {
    drafts: Temporary,
    paths_given: usize,
    steps: Vec<Step>,
    undos: Vec<Undo>,
    stops_at_ctrl_c: bool,
}

impl Batch {
    /// Starts a batch. `folder` is on the same file system as all that will change, since a rename
    /// cannot leave one. It need not exist yet.
    pub fn near(folder: &Path) -> Result<Batch> {
        platform::defer_interrupts();
        let folder = files::absolute(folder);
        let existing = folder.ancestors().find(|ancestor| ancestor.is_dir());
        let parent = existing.unwrap_or(&folder);
        remove_abandoned_drafts(parent)?;
        Ok(Batch {
            drafts: Temporary::inside(parent)?,
            paths_given: 0,
            steps: Vec::new(),
            undos: Vec::new(),
            stops_at_ctrl_c: true,
        })
    }

    /// Lets the batch finish after Ctrl-C, for what the judge saves on its way out.
    pub fn despite_ctrl_c(mut self) -> Batch {
        self.stops_at_ctrl_c = false;
        self
    }

    /// Gives a hidden path that is free.
    pub fn spare_path(&mut self) -> PathBuf {
        self.paths_given += 1;
        self.drafts.0.join(self.paths_given.to_string())
    }

    /// Writes a hidden file, to be passed to `create` or `replace`.
    pub fn draft(&mut self, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        self.check_for_ctrl_c()?;
        let path = self.spare_path();
        fs::write(&path, bytes).at(path.display())?;
        Ok(path)
    }

    pub fn create(&mut self, draft: PathBuf, place: PathBuf) {
        self.steps.push(Step::Create { draft, place });
    }

    pub fn replace(&mut self, draft: PathBuf, place: PathBuf) {
        self.steps.push(Step::Replace { draft, place });
    }

    pub fn remove(&mut self, file: PathBuf) {
        self.steps.push(Step::Remove(file));
    }

    /// Carries out all steps in their order, or none.
    pub fn commit(mut self) -> Result<()> {
        for step in std::mem::take(&mut self.steps) {
            if let Err(error) = self.apply(step) {
                self.roll_back();
                return Err(error);
            }
        }
        Ok(())
    }

    fn check_for_ctrl_c(&self) -> Result<()> {
        if self.stops_at_ctrl_c && platform::interrupted() {
            return Err(Error::Stopped);
        }
        Ok(())
    }

    fn apply(&mut self, step: Step) -> Result<()> {
        self.check_for_ctrl_c()?;
        match step {
            Step::Create { draft, place } => {
                check_is_free(&place)?;
                let place = files::absolute(&place);
                self.create_folders_above(&place)?;
                fs::rename(&draft, &place).at(place.display())?;
                self.undo_by_renaming(place, draft);
            }
            Step::Replace { draft, place } => {
                let backup = self.spare_path();
                fs::copy(&place, &backup).at(place.display())?;
                fs::rename(draft, &place).at(place.display())?;
                self.undo_by_renaming(backup, place);
            }
            Step::Remove(file) => {
                let backup = self.spare_path();
                fs::rename(&file, &backup).at(file.display())?;
                self.undo_by_renaming(backup, file);
            }
        }
        Ok(())
    }

    fn create_folders_above(&mut self, place: &Path) -> Result<()> {
        let folders = place.ancestors().skip(1);
        let Some(topmost) = folders.take_while(|folder| !folder.exists()).last() else {
            return Ok(());
        };
        fs::create_dir_all(place.with_file_name("")).at(topmost.display())?;
        let hidden = self.spare_path();
        self.undo_by_renaming(topmost.to_owned(), hidden);
        Ok(())
    }

    fn undo_by_renaming(&mut self, from: PathBuf, to: PathBuf) {
        self.undos.push(Undo { from, to });
    }

    fn roll_back(&self) {
        for undo in self.undos.iter().rev() {
            // The error that started this is the one to report.
            let _ = fs::rename(&undo.from, &undo.to);
        }
    }
}

/// Fails if something is at `place`. An empty folder holds nothing to lose, and is removed.
fn check_is_free(place: &Path) -> Result<()> {
    let is_taken = fs::symlink_metadata(place).is_ok();
    if is_taken && fs::remove_dir(place).is_err() {
        let place = files::from_here(place);
        return fail(format!("{place} is in the way; move it"));
    }
    Ok(())
}

fn remove_abandoned_drafts(parent: &Path) -> Result<()> {
    for entry in fs::read_dir(parent).at(parent.display())?.flatten() {
        let age = files::modified(&entry.path()).and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > ABANDONED_AFTER) {
            // Only a folder of our own can be adopted, and dropping it removes it.
            drop(Temporary::adopt(entry.path()));
        }
    }
    Ok(())
}
