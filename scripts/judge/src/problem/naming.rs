//! What the name of a file says: which case it belongs to, and where that comes in a list.

/// The two files of a case.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Side {
    Input,
    Answer,
}

/// The place of one file among the cases.
#[derive(Debug, PartialEq)]
pub struct CaseFile {
    /// The name of its case.
    pub case: String,
    pub side: Side,
}

const ENDINGS: [(&str, Side); 3] = [
    (".in", Side::Input),
    (".out", Side::Answer),
    (".ans", Side::Answer),
];
const BEGINNINGS: [(&str, Side); 2] = [("input", Side::Input), ("output", Side::Answer)];

impl CaseFile {
    pub fn new(case: &str, side: Side) -> CaseFile {
        let case = case.to_owned();
        CaseFile { case, side }
    }

    /// Reads a file's name, in any mix of capitals. It gives `None` for a file of no case.
    pub fn from_name(name: &str) -> Option<CaseFile> {
        // Notepad adds `.txt` to whatever name it is given.
        let file = match without_ending(name, ".txt") {
            Some(stem) => by_ending(stem)
                .or_else(|| by_beginning(stem))
                .or_else(|| by_middle(stem)),
            None => by_ending(name).or_else(|| by_middle(name)),
        };
        file.filter(|file| !file.case.is_empty())
    }
}

/// Reads `1.in`, `1.out` and `1.ans`.
fn by_ending(stem: &str) -> Option<CaseFile> {
    ENDINGS.into_iter().find_map(|(ending, side)| {
        let case = without_ending(stem, ending)?;
        Some(CaseFile::new(case, side))
    })
}

/// Reads `input1` and `output_1`. A bare `input` and `output` make a case that is called `input`.
fn by_beginning(stem: &str) -> Option<CaseFile> {
    BEGINNINGS.into_iter().find_map(|(beginning, side)| {
        let case = match without_beginning(stem, beginning)? {
            "" => "input",
            rest => rest.trim_start_matches(['_', '-', ' ', '.']),
        };
        Some(CaseFile::new(case, side))
    })
}

/// Reads `task.in.1`, but not `1.in.bak`.
fn by_middle(stem: &str) -> Option<CaseFile> {
    let (front, number) = stem.rsplit_once('.')?;
    if !number.starts_with(|c: char| c.is_ascii_digit()) {
        return None;
    }
    let task = by_ending(front)?;
    let case = format!("{}.{}", task.case, number.to_ascii_lowercase());
    Some(CaseFile::new(&case, task.side))
}

fn without_ending<'a>(name: &'a str, ending: &str) -> Option<&'a str> {
    let (rest, end) = name.split_at_checked(name.len().checked_sub(ending.len())?)?;
    if !end.eq_ignore_ascii_case(ending) {
        return None;
    }
    Some(rest)
}

fn without_beginning<'a>(name: &'a str, beginning: &str) -> Option<&'a str> {
    let (start, rest) = name.split_at_checked(beginning.len())?;
    if !start.eq_ignore_ascii_case(beginning) {
        return None;
    }
    Some(rest)
}

/// Whether a name consists of digits.
pub fn is_number(name: &str) -> bool {
    !name.is_empty() && name.bytes().all(|byte| byte.is_ascii_digit())
}

/// A sort key under which `2` comes before `10`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct NaturalKey {
    /// The name, with the length of each number in front of its digits.
    spelled: Vec<u8>,
    /// The name itself, which keeps `01` and `1` apart.
    name: String,
}

pub fn natural_key(name: &str) -> NaturalKey {
    let same_kind = |a: &u8, b: &u8| a.is_ascii_digit() == b.is_ascii_digit();
    let mut spelled = Vec::new();
    for run in name.as_bytes().chunk_by(same_kind) {
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        let significant = &run[zeros..];
        if run[0].is_ascii_digit() {
            // The `0` makes a number sort against other characters as any digit does.
            spelled.extend([b'0', significant.len() as u8]);
        }
        spelled.extend(significant);
    }
    let name = name.to_owned();
    NaturalKey { spelled, name }
}
