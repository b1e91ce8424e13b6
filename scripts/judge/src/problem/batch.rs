//! Changes to a user's files that happen together or not at all.
//!
//! Everything is written in a hidden folder first, and then renamed into place. So even a killed
//! judge leaves no cut file under a real name.

use std::fs;
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::process::platform;
use crate::support::error::{Context, Error, Result, fail};
use crate::support::files::{self, Temporary};

enum Step {
    /// A draft, a file or a folder, moves to a place that is free.
    Create(PathBuf, PathBuf),
    /// A draft takes the place of a file.
    Replace(PathBuf, PathBuf),
    Remove(PathBuf),
}

pub struct Batch {
    drafts: Temporary,
    drafted: usize,
    steps: Vec<Step>,
    /// It holds what the judge saves on its way out.
    pub despite_ctrl_c: bool,
}

impl Batch {
    /// `near` is a folder on the same file system as all that will change. It need not exist yet.
    pub fn near(near: &Path) -> Result<Batch> {
        const ABANDONED: Duration = Duration::from_secs(24 * 3600);
        platform::defer_interrupts();
        let near = files::absolute(near);
        let parent = near
            .ancestors()
            .find(|folder| folder.is_dir())
            .unwrap_or(&near);
        for entry in fs::read_dir(parent).at(parent.display())?.flatten() {
            if files::modified(&entry.path()).and_then(|time| time.elapsed().ok()) > Some(ABANDONED)
            {
                drop(Temporary::adopt(entry.path()));
            }
        }
        let drafts = Temporary::inside(parent)?;
        Ok(Batch {
            drafts,
            drafted: 0,
            steps: Vec::new(),
            despite_ctrl_c: false,
        })
    }

    fn check_for_ctrl_c(&self) -> Result<()> {
        if platform::interrupted() && !self.despite_ctrl_c {
            Err(Error::Stopped)
        } else {
            Ok(())
        }
    }

    /// A hidden path that is free.
    pub fn spare_path(&mut self) -> PathBuf {
        self.drafted += 1;
        self.drafts.0.join(self.drafted.to_string())
    }

    pub fn draft(&mut self, bytes: impl AsRef<[u8]>) -> Result<PathBuf> {
        self.check_for_ctrl_c()?;
        let path = self.spare_path();
        fs::write(&path, bytes).at(path.display()).map(|()| path)
    }

    pub fn create(&mut self, draft: PathBuf, place: PathBuf) {
        self.steps.push(Step::Create(draft, place));
    }

    pub fn replace(&mut self, draft: PathBuf, place: PathBuf) {
        self.steps.push(Step::Replace(draft, place));
    }

    pub fn remove(&mut self, file: PathBuf) {
        self.steps.push(Step::Remove(file));
    }

    pub fn commit(mut self) -> Result<()> {
        let mut undo = Vec::new();
        let steps = std::mem::take(&mut self.steps);
        let done = steps
            .into_iter()
            .try_for_each(|step| self.apply(step, &mut undo));
        if done.is_err() {
            undo.into_iter()
                .rev()
                .for_each(|(now, before)| _ = fs::rename(now, before));
        }
        done
    }

    /// Adds to `undo` the renames that take it back.
    fn apply(&mut self, step: Step, undo: &mut Vec<(PathBuf, PathBuf)>) -> Result<()> {
        self.check_for_ctrl_c()?;
        let spare = self.spare_path();
        match step {
            Step::Create(draft, place) => {
                // An empty folder holds nothing to lose.
                if fs::symlink_metadata(&place).is_ok() && fs::remove_dir(&place).is_err() {
                    return fail(format!(
                        "{} is in the way; move it",
                        files::from_here(&place)
                    ));
                }
                let place = files::absolute(&place);
                if let Some(top) = place
                    .ancestors()
                    .skip(1)
                    .take_while(|folder| !folder.exists())
                    .last()
                {
                    fs::create_dir_all(place.with_file_name("")).at(top.display())?;
                    undo.push((top.to_owned(), spare));
                }
                fs::rename(&draft, &place).at(place.display())?;
                undo.push((place, draft));
            }
            Step::Replace(draft, place) => {
                fs::copy(&place, &spare)
                    .and_then(|_| fs::rename(draft, &place))
                    .at(place.display())?;
                undo.push((spare, place));
            }
            Step::Remove(file) => {
                fs::rename(&file, &spare).at(file.display())?;
                undo.push((spare, file));
            }
        }
        Ok(())
    }
}
