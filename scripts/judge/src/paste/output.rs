//! The file of `--output`. It may replace an earlier paste, but never a solution or a case.

use std::fs;
use std::io;
use std::path::{Path, PathBuf};

use crate::problem::cases::Case;
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, Temporary};

/// Refuses a file that is one of `sources`, belongs to one of `cases`, or lies among the problems
/// and cases of the workspace at `root`.
pub fn check_output(
    output: &Path,
    sources: &[PathBuf],
    cases: &[Case],
    root: Option<&Path>,
) -> Result<()> {
    // A file that does not exist yet holds nothing to lose.
    let Ok(real) = output.canonicalize() else {
        return Ok(());
    };
    let mut protected = sources.to_vec();
    for case in cases {
        protected.push(case.input.clone());
        if let Some(answer) = &case.answer {
            protected.push(answer.clone());
        }
    }
    if let Some(root) = root {
        protected.push(root.join("problems"));
        protected.push(root.join("cases"));
    }
    for path in protected {
        if path.canonicalize().is_ok_and(|path| real.starts_with(path)) {
            let output = output.display();
            return fail(format!(
                "--output would overwrite {output}, which belongs to a problem"
            ));
        }
    }
    Ok(())
}

/// Writes the text beside the file and then renames it, so a failure leaves the file as it was.
pub fn write_output(output: &Path, text: &[u8]) -> Result<()> {
    // Through a link, the file that it points to is the one to replace.
    let place = output
        .canonicalize()
        .unwrap_or_else(|_| files::absolute(output));
    let folder = place.parent().unwrap_or(&place);
    // A device cannot be replaced, and a missing folder gets the system's own error.
    if (output.exists() && !output.is_file()) || !folder.is_dir() {
        return fs::write(output, text).at(output.display());
    }
    let drafts = Temporary::inside(folder)?;
    replace(&place, &drafts.0.join("text"), text).at(output.display())
}

fn replace(place: &Path, draft: &Path, text: &[u8]) -> io::Result<()> {
    fs::write(draft, text)?;
    if let Ok(old) = fs::metadata(place) {
        fs::set_permissions(draft, old.permissions())?;
    }
    fs::rename(draft, place)
}
