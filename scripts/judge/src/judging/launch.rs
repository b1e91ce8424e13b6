//! Hands a case to a program, and says what went wrong before its answer was even read.
//!
//! Most programs read the case on stdin and print their answer. A *driven* program is a function
//! inside one of our drivers: it reads its arguments as one JSON list, and writes the returned
//! value to a file of its own, so that the function's debug prints do no harm.

use std::fs::{self, File};
use std::io::{self, Read};
use std::path::{Path, PathBuf};

use super::crash;
use super::finding::{Finding, OrFinding, Verdict};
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
    /// It is None if the case could not be given to the program.
    pub outcome: Option<Outcome>,
    /// A TLE, MLE, OLE or RE, or a JE if the program never ran.
    pub failure: Option<Finding>,
    /// The file with the program's answer.
    pub output: PathBuf,
}

/// Runs `program` as `job` describes, with `job.command` as further arguments. Its answer goes to
/// the scratch file that is named `output`.
pub fn launch(program: &Program, mut job: Job, output: &str, keeper: &mut Keeper) -> Result<Run> {
    let output = keeper.file(output);
    job.output = Some(output.clone());
    if program.driven
        && let Some(input) = job.input.take()
    {
        files::replace(&output, "")?;
        job.output = Some(keeper.file(PRINTED));
        if let Err(broken) = call_with(&mut job, &input, &output, keeper)? {
            return Ok(Run {
                outcome: None,
                failure: Some(*broken),
                output,
            });
        }
    }
    job.command = program.with_arguments(job.command);
    job.warm_start = program.warm_start;
    let outcome = keeper.run(&job)?;
    let failure = crash::classify(&outcome, program, &job.limits);
    Ok(Run {
        outcome: Some(outcome),
        failure,
        output,
    })
}

/// Has a driver's job read `input` as its arguments, and write the returned value to `result`.
pub fn call_with(
    job: &mut Job,
    input: &Path,
    result: &Path,
    keeper: &Keeper,
) -> Result<OrFinding<()>> {
    let arguments = match arguments_of(input)? {
        Ok(arguments) => arguments,
        Err(broken) => return Ok(Err(broken)),
    };
    let file = keeper.file("arguments");
    files::replace(&file, arguments.to_string())?;
    job.input = Some(file);
    job.command.push(files::text_of(result));
    Ok(Ok(()))
}

/// A function's case as one list. A case that is not JSON is a JE.
pub fn arguments_of(input: &Path) -> Result<OrFinding<Value>> {
    match json::parse_sequence(files::read(input, MAX_VALUE)?) {
        Ok(arguments) => Ok(Ok(Value::List(arguments))),
        Err(error) => {
            let detail = format!("the input is not JSON: {error}");
            Ok(Err(Finding::new(Verdict::Je, detail).into()))
        }
    }
}

/// The file itself or, if an editor put a BOM in it, a copy without: no site would send one.
pub fn without_bom(path: &Path, copy: PathBuf) -> Result<PathBuf> {
    let mut file = File::open(path).at(path.display())?;
    let mut start = [0; text::BOM.len()];
    if file.read_exact(&mut start).is_err() || start != text::BOM.as_bytes() {
        return Ok(path.to_owned());
    }
    let _ = fs::remove_file(&copy);
    let mut rest = File::create(&copy).at(copy.display())?;
    io::copy(&mut file, &mut rest).at(copy.display())?;
    Ok(copy)
}

/// A folder to run a program in. It holds nothing, not even what the run before left there.
pub fn empty_folder(keeper: &Keeper) -> Result<PathBuf> {
    let folder = keeper.file("empty");
    // Looking costs far less than making the folder anew, and few programs leave anything.
    if fs::read_dir(&folder).is_ok_and(|mut entries| entries.next().is_none()) {
        return Ok(folder);
    }
    let _ = fs::remove_dir_all(&folder);
    fs::create_dir(&folder).at(folder.display())?;
    Ok(folder)
}
