//! A folder of cases, such as a contest's archive of tests.

use std::path::Path;

use super::form::{Import, MAX_SAMPLES};
use crate::problem::cases::{self, Case};
use crate::problem::store::MAX_FILE;
use crate::support::error::{Result, fail};
use crate::support::files::{self, MB};

const MAX_FOLDER: u64 = 4096 * MB;

pub fn read(folder: &Path) -> Result<Import> {
    let cases = cases::nested(folder)?;
    let name = folder.display();
    if cases.is_empty() {
        return fail(format!(
            "{name} has no cases; expected pairs such as 1.in and 1.out, or input1.txt and \
             output1.txt"
        ));
    }
    if is_too_large(&cases)? {
        return fail(format!(
            "{name} is over the limit of {MAX_SAMPLES} cases, 256 MB a file or 4 GB in all"
        ));
    }
    let mut import = Import::default();
    for case in &cases {
        if case.answer.is_none() {
            import.remark(format!("{} has no answer file", case.input.display()));
        }
    }
    import.cases = cases;
    Ok(import)
}

fn is_too_large(cases: &[Case]) -> Result<bool> {
    let mut sizes = Vec::new();
    for case in cases {
        sizes.push(files::size(&case.input)?);
        if let Some(answer) = &case.answer {
            sizes.push(files::size(answer)?);
        }
    }
    let total: u64 = sizes.iter().sum();
    let has_huge_file = sizes.iter().any(|&size| size > MAX_FILE);
    Ok(cases.len() > MAX_SAMPLES || total > MAX_FOLDER || has_huge_file)
}
