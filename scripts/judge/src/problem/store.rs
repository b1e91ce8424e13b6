//! Adds cases to a folder: never twice, never over another, and never in part.

use std::collections::{HashMap, HashSet};
use std::fs::File;
use std::hash::{DefaultHasher, Hasher};
use std::io::{self, BufReader, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use super::Problem;
use super::batch::Batch;
use super::cases::{self, Case};
use crate::language::Style;
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};
use crate::support::{json, text};

/// The largest file of a case that is imported, generated or read against a description.
pub const MAX_FILE: u64 = 256 * MB;
/// Up to this size, a function's case is known by its values and not by their spelling.
const MAX_RESPELLED: u64 = MB / 2;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Sample {
    /// Without one, it gets the next free number.
    pub name: Option<String>,
    pub input: Vec<u8>,
    pub answer: Option<Vec<u8>>,
}

/// What became of a sample, and the name of the case that has its input.
#[derive(Debug, PartialEq)]
pub enum Stored {
    Added(String),
    Known(String),
    /// The case that was there has another answer, and keeps it.
    Disputed(String),
}

pub struct Store<'a> {
    batch: &'a mut Batch,
    folder: PathBuf,
    style: Style,
    /// Case names, in lower case.
    taken: HashSet<String>,
    next_number: u64,
    /// By the input's fingerprint: the case's name, and the file with its answer.
    known: HashMap<u64, (String, Option<PathBuf>)>,
    blank: Option<PathBuf>,
}

impl<'a> Store<'a> {
    /// What is added appears when `batch` is committed.
    pub fn open(folder: &Path, style: Style, batch: &'a mut Batch) -> Result<Store<'a>> {
        let mut cases = cases::own(folder)?;
        if is_nested(folder) {
            let folder = files::from_here(folder);
            return fail(format!(
                "a case in {folder} would hide those in its subfolders; move them up first"
            ));
        }
        let blank = cases
            .extract_if(.., |case| case.is_blank())
            .next()
            .map(|case| case.input);
        let taken = cases.iter().map(|case| case.name.to_lowercase()).collect();
        let mut known = HashMap::new();
        for case in cases {
            known
                .entry(fingerprint(&case.input, style)?)
                .or_insert((case.name, case.answer));
        }
        Ok(Store {
            batch,
            folder: folder.to_owned(),
            style,
            taken,
            next_number: 1,
            known,
            blank,
        })
    }

    /// Byte for byte.
    pub fn add(&mut self, sample: &Sample) -> Result<Stored> {
        let input = self.batch.draft(&sample.input)?;
        let answer = sample
            .answer
            .as_ref()
            .map(|answer| self.batch.draft(answer))
            .transpose()?;
        self.place(sample.name.as_deref(), input, answer)
    }

    /// As a site would have it: no BOM, and lines that all end in a line feed.
    pub fn copy(&mut self, case: &Case) -> Result<Stored> {
        let mut draft = |from: &PathBuf| {
            let to = self.batch.draft("")?;
            copy_clean(from, &to).at(from.display()).map(|()| to)
        };
        let (input, answer) = (
            draft(&case.input)?,
            case.answer.as_ref().map(draft).transpose()?,
        );
        self.place(Some(&case.name.replace('/', "-")), input, answer)
    }

    fn free_name(&mut self, wanted: Option<&str>) -> String {
        let mut free = |name: &String| self.taken.insert(name.to_lowercase());
        let name = match wanted {
            Some(name) if !name.bytes().all(|byte| byte.is_ascii_digit()) => {
                text::numbered(name).find(free)
            }
            number => number.map(String::from).filter(&mut free).or_else(|| {
                self.next_number = (self.next_number..).find(|number| free(&number.to_string()))?;
                Some(self.next_number.to_string())
            }),
        };
        name.expect("names never run out")
    }

    fn place(
        &mut self,
        name: Option<&str>,
        input: PathBuf,
        answer: Option<PathBuf>,
    ) -> Result<Stored> {
        let key = fingerprint(&input, self.style)?;
        let is_new = !self.known.contains_key(&key);
        if is_new {
            let name = self.free_name(name);
            self.blank
                .take()
                .into_iter()
                .for_each(|blank| self.batch.remove(blank));
            // The input comes first: alone it is a case that the same import completes.
            self.batch
                .create(input, self.folder.join(format!("{name}.in")));
            self.known.insert(key, (name, None));
        }
        let (name, known) = self.known.get_mut(&key).expect("it is known by now");
        let fate = match (&known, answer) {
            (None, Some(new)) => {
                self.batch.create(
                    known.insert(new).clone(),
                    self.folder.join(format!("{name}.out")),
                );
                Stored::Added
            }
            (Some(old), Some(new))
                if fingerprint(old, self.style)? != fingerprint(&new, self.style)? =>
            {
                Stored::Disputed
            }
            _ if is_new => Stored::Added,
            _ => Stored::Known,
        };
        Ok(fate(name.clone()))
    }
}

/// Adds one sample to a problem at once, even after Ctrl-C. It gives the name of the case with that
/// input, and the new file or why there is none.
pub fn save(
    problem: &Problem,
    sample: &Sample,
) -> Result<(String, std::result::Result<PathBuf, String>)> {
    let folder = if is_nested(&problem.cases) {
        problem.cases.join("saved")
    } else {
        problem.cases.clone()
    };
    let mut batch = Batch::near(&folder)?;
    batch.despite_ctrl_c = true;
    let stored = Store::open(&folder, problem.settings.style(), &mut batch)?.add(sample)?;
    batch.commit()?;
    let (Stored::Added(name) | Stored::Known(name) | Stored::Disputed(name)) = &stored;
    let input = folder.join(format!("{name}.in"));
    let listed = cases::list(&problem.cases)?
        .into_iter()
        .find(|case| case.input == input);
    let name = listed.map_or(name.clone(), |case| case.name);
    let saved = match stored {
        Stored::Added(_) => Ok(input),
        Stored::Known(_) => Err(format!("no: it is case {name} already")),
        Stored::Disputed(_) => Err(format!("no: it is case {name}, which has another answer")),
    };
    Ok((name, saved))
}

/// All its cases are in subfolders, and one of its own would hide them.
fn is_nested(folder: &Path) -> bool {
    !cases::subfolders_with_cases(folder).is_empty()
        && cases::own(folder).is_ok_and(|own| own.is_empty())
}

/// The file's bytes after its BOM.
fn bytes(path: &Path) -> io::Result<io::Bytes<BufReader<File>>> {
    let mut reader = BufReader::with_capacity(64 << 10, File::open(path)?);
    if io::BufRead::fill_buf(&mut reader)?.starts_with(text::BOM.as_bytes()) {
        reader.seek_relative(text::BOM.len() as i64)?;
    }
    Ok(reader.bytes())
}

fn copy_clean(from: &Path, to: &Path) -> io::Result<()> {
    let (mut out, mut last) = (BufWriter::with_capacity(64 << 10, File::create(to)?), b'\n');
    for byte in bytes(from)? {
        let byte = byte?;
        if last == b'\r' && byte != b'\n' {
            out.write_all(b"\r")?;
        }
        if byte != b'\r' {
            out.write_all(&[byte])?;
        }
        last = byte;
    }
    if last != b'\n' {
        out.write_all(b"\n")?;
    }
    out.flush()
}

/// The same for files that differ only in how they were saved.
fn fingerprint(path: &Path, style: Style) -> Result<u64> {
    if style == Style::Function
        && files::size(path)? <= MAX_RESPELLED
        && let Ok(values) = json::parse_sequence(files::read(path, MAX_RESPELLED)?)
    {
        return Ok(files::hash(json::Value::List(values).to_string()));
    }
    // Of a gap between tokens, only its line ends and what follows the last of them count.
    let (mut hasher, mut block, mut lines, mut indent) =
        (DefaultHasher::new(), Vec::new(), 0u64, 0u64);
    for byte in bytes(path).at(path.display())? {
        match byte.at(path.display())? {
            b'\n' => (lines, indent) = (lines + 1, 0),
            blank if blank.is_ascii_whitespace() => {
                indent = indent.wrapping_mul(257).wrapping_add(blank.into())
            }
            byte => {
                if (lines, indent) != (0, 0) {
                    block.push(b' ');
                    block.extend((indent ^ lines.rotate_right(32)).to_le_bytes());
                    (lines, indent) = (0, 0);
                }
                block.push(byte);
            }
        }
        if block.len() >= 4096 {
            hasher.write(&block);
            block.clear();
        }
    }
    hasher.write(&block);
    Ok(hasher.finish())
}
