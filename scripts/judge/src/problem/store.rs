//! Adds cases to a folder: never twice, never over another, and never in part.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::Problem;
use super::batch::Batch;
use super::cases::{self, Case, encoding};
use super::fingerprint::{Fingerprint, open_after_bom};
use super::naming;
use crate::language::Style;
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};
use crate::support::text;

/// The largest file of a case that is imported, generated or read against a description.
pub const MAX_FILE: u64 = 256 * MB;

/// A case that is held in memory.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    /// Without a name, it gets the next free number.
    pub name: Option<String>,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// What became of a case that was offered to a store.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Fate {
    /// Its input was new, or its answer completed a case that had none.
    Added,
    Known,
    /// The case that was there has another answer, and keeps it.
    Disputed,
}

#[derive(Debug, PartialEq)]
pub struct Stored {
    /// The name of the case that has the input now.
    pub name: String,
    /// That case's input file.
    pub input: PathBuf,
    pub fate: Fate,
}

impl Stored {
    /// Says why nothing was written, if that is so.
    pub fn refusal(&self) -> Option<String> {
        let name = &self.name;
        match self.fate {
            Fate::Added => None,
            Fate::Known => Some(format!("no: it is case {name} already")),
            Fate::Disputed => Some(format!("no: it is case {name}, which has another answer")),
        }
    }
}

/// A folder of cases that is being added to.
pub struct Store<'a> {
    batch: &'a mut Batch,
    folder: PathBuf,
    style: Style,
    names: Names,
    /// The cases so far, by their inputs. The answer of a new one is still a draft.
    known: HashMap<Fingerprint, Case>,
    /// The empty `1.in` of a new problem, which the first real case replaces.
    blank: Option<PathBuf>,
}

impl<'a> Store<'a> {
    /// What is added to the store appears when `batch` is committed.
    pub fn open(folder: &Path, style: Style, batch: &'a mut Batch) -> Result<Store<'a>> {
        let cases = cases::own(folder)?;
        if has_only_nested_cases(folder) {
            let folder = files::from_here(folder);
            return fail(format!(
                "a case in {folder} would hide those in its subfolders; move them up first"
            ));
        }
        let mut store = Store {
            batch,
            folder: folder.to_owned(),
            style,
            names: Names::default(),
            known: HashMap::new(),
            blank: None,
        };
        for case in cases {
            if case.is_blank() {
                store.blank = Some(case.input);
                continue;
            }
            store.names.take(&case.name);
            let fingerprint = Fingerprint::of(&case.input, style)?;
            store.known.entry(fingerprint).or_insert(case);
        }
        Ok(store)
    }

    /// Adds a sample byte for byte.
    pub fn add(&mut self, sample: &Sample) -> Result<Stored> {
        let input = self.batch.draft(&sample.input)?;
        let answer = match &sample.answer {
            Some(answer) => Some(self.batch.draft(answer)?),
            None => None,
        };
        self.place(sample.name.as_deref(), input, answer)
    }

    /// Copies a case as a site would have it: with no BOM, and lines that all end in a line feed.
    pub fn copy(&mut self, case: &Case) -> Result<Stored> {
        encoding::check(&case.input, case.answer.as_deref())?;
        let input = self.clean_draft(&case.input)?;
        let answer = match &case.answer {
            Some(answer) => Some(self.clean_draft(answer)?),
            None => None,
        };
        self.place(Some(&case.name.replace('/', "-")), input, answer)
    }

    fn clean_draft(&mut self, file: &Path) -> Result<PathBuf> {
        let draft = self.batch.draft("")?;
        copy_clean(file, &draft).at(file.display())?;
        Ok(draft)
    }

    /// Has the batch move those of the two drafts into the folder that it lacks.
    fn place(
        &mut self,
        wanted_name: Option<&str>,
        input: PathBuf,
        answer: Option<PathBuf>,
    ) -> Result<Stored> {
        let fingerprint = Fingerprint::of(&input, self.style)?;
        let mut fate = Fate::Known;
        // The input comes first: alone, it is a case that running the same import again completes.
        let mut case = match self.known.remove(&fingerprint) {
            Some(case) => case,
            None => {
                fate = Fate::Added;
                self.place_input(wanted_name, input)
            }
        };
        match (&case.answer, answer) {
            (None, Some(new)) => {
                let place = self.folder.join(format!("{}.out", case.name));
                self.batch.create(new.clone(), place);
                case.answer = Some(new);
                fate = Fate::Added;
            }
            (Some(old), Some(new)) if self.differ(old, &new)? => fate = Fate::Disputed,
            _ => {}
        }
        let stored = Stored {
            name: case.name.clone(),
            input: case.input.clone(),
            fate,
        };
        self.known.insert(fingerprint, case);
        Ok(stored)
    }

    fn place_input(&mut self, wanted_name: Option<&str>, draft: PathBuf) -> Case {
        if let Some(blank) = self.blank.take() {
            self.batch.remove(blank);
        }
        let name = self.names.take_like(wanted_name);
        let input = self.folder.join(format!("{name}.in"));
        self.batch.create(draft, input.clone());
        Case {
            name,
            input,
            answer: None,
        }
    }

    fn differ(&self, one: &Path, other: &Path) -> Result<bool> {
        Ok(Fingerprint::of(one, self.style)? != Fingerprint::of(other, self.style)?)
    }
}

/// Hands out the names of cases.
#[derive(Default)]
struct Names {
    /// These are in lower case, since Windows and macOS take `A.in` for `a.in`.
    taken: HashSet<String>,
    last_number: u64,
}

impl Names {
    /// Takes a name, and says whether it was free.
    fn take(&mut self, name: &str) -> bool {
        self.taken.insert(name.to_lowercase())
    }

    /// Takes the wanted name or, if that is not free, the nearest that is: `big-2` for `big`, and
    /// the first free number for a number.
    fn take_like(&mut self, wanted: Option<&str>) -> String {
        let Some(wanted) = wanted else {
            return self.take_number();
        };
        if self.take(wanted) {
            return wanted.to_owned();
        }
        if naming::is_number(wanted) {
            return self.take_number();
        }
        let free = text::numbered(wanted).find(|name| self.take(name));
        free.expect("names never run out")
    }

    fn take_number(&mut self) -> String {
        loop {
            self.last_number += 1;
            let name = self.last_number.to_string();
            if self.take(&name) {
                return name;
            }
        }
    }
}

/// Adds one sample to a problem's cases at once, even after Ctrl-C.
pub fn save(problem: &Problem, sample: &Sample) -> Result<Stored> {
    let mut folder = problem.cases.clone();
    if has_only_nested_cases(&folder) {
        folder.push("saved");
    }
    let mut batch = Batch::near(&folder)?.despite_ctrl_c();
    let mut stored = Store::open(&folder, problem.settings.style(), &mut batch)?.add(sample)?;
    batch.commit()?;

    // In a subfolder, the name by which `--case` finds it is longer.
    let listed = cases::list(&problem.cases)?;
    if let Some(case) = listed.into_iter().find(|case| case.input == stored.input) {
        stored.name = case.name;
    }
    Ok(stored)
}

/// Whether all of a folder's cases are in subfolders, so that one of its own would hide them.
fn has_only_nested_cases(folder: &Path) -> bool {
    !cases::subfolders_with_cases(folder).is_empty()
        && cases::own(folder).is_ok_and(|own| own.is_empty())
}

/// Copies a file without its BOM, turns CRLF into LF, and ends its last line.
fn copy_clean(from: &Path, to: &Path) -> io::Result<()> {
    let mut out = BufWriter::with_capacity(64 << 10, File::create(to)?);
    let mut previous = b'\n';
    for byte in open_after_bom(from)?.bytes() {
        let byte = byte?;
        // A CR is held back until the next byte shows whether it ends a line.
        if previous == b'\r' && byte != b'\n' {
            out.write_all(b"\r")?;
        }
        if byte != b'\r' {
            out.write_all(&[byte])?;
        }
        previous = byte;
    }
    if previous != b'\n' {
        out.write_all(b"\n")?;
    }
    out.flush()
}
