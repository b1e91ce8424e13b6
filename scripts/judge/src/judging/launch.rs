//! Hands a case to a program, and says what went wrong before its answer was even read.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::{Finding, OrFinding, Verdict, crash};
use crate::language::Program;
use crate::process::{Job, Keeper, Outcome};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::json::{self, Value};
use crate::support::text;

/// The most JSON that is read into memory as a value.
pub const MAX_VALUE: u64 = 64 * MB;
/// The scratch file with what a driven function printed.
pub const PRINTED: &str = "printed";

pub struct Run {
    /// None if the case could not be given to the program.
    pub outcome: Option<Outcome>,
    /// TLE, MLE, OLE or RE; JE if it never ran.
    pub failure: Option<Finding>,
    /// The file with its answer.
    pub output: PathBuf,
}

/// A function's case as one list, or else JE.
pub fn arguments_of(input: &Path) -> Result<OrFinding<Value>> {
    let arguments = json::parse_sequence(files::read(input, MAX_VALUE)?).map(Value::List);
    Ok(arguments.map_err(|error| {
        Finding::new(Verdict::Je, format!("the input is not JSON: {error}")).into()
    }))
}

/// Has a driver's job read `input` as its arguments, and write its result to `result`.
pub fn call_with(
    job: &mut Job,
    input: &Path,
    result: &Path,
    keeper: &Keeper,
) -> Result<OrFinding<()>> {
    let arguments = match arguments_of(input)? {
        Ok(arguments) => arguments.to_string(),
        Err(failure) => return Ok(Err(failure)),
    };
    job.command.push(files::text_of(result));
    files::replace(job.input.insert(keeper.file("arguments")), arguments).map(Ok)
}

/// Runs `program` as `job` describes, with `job.command` as further arguments. Its answer goes to
/// the scratch file `output`.
pub fn launch(program: &Program, mut job: Job, output: &str, keeper: &mut Keeper) -> Result<Run> {
    let output = keeper.file(output);
    job.output = Some(output.clone());
    if let Some(input) = job.input.take_if(|_| program.driven) {
        files::replace(&output, "")?;
        if let Err(failure) = call_with(&mut job, &input, &output, keeper)? {
            return Ok(Run {
                outcome: None,
                failure: Some(*failure),
                output,
            });
        }
        job.output = Some(keeper.file(PRINTED));
    }
    job.command = program.with_arguments(job.command);
    let outcome = keeper.run(&job)?;
    Ok(Run {
        failure: crash::classify(&outcome, program, &job.limits),
        outcome: Some(outcome),
        output,
    })
}

/// The file itself or, if an editor put a BOM in it, a copy without: no site would send one.
pub fn without_bom(path: &Path, copy: PathBuf) -> Result<PathBuf> {
    let mut file = File::open(path).at(path.display())?;
    let mut start = [0; text::BOM.len()];
    if file.read_exact(&mut start).is_err() || start != text::BOM.as_bytes() {
        return Ok(path.to_owned());
    }
    let _ = fs::remove_file(&copy);
    File::create(&copy)
        .and_then(|mut copy| io::copy(&mut file, &mut copy))
        .at(copy.display())?;
    Ok(copy)
}
