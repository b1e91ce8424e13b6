//! A program that prints inputs.

use std::path::{Path, PathBuf};

use crate::judging::{OrFinding, build_tool, launch};
use crate::language::{Builder, Program, Style};
use crate::problem::settings::Settings;
use crate::problem::store::MAX_FILE;
use crate::process::{Job, Keeper, Limits};
use crate::support::error::Result;
use crate::support::files;

pub struct Generator {
    pub path: PathBuf,
    program: Program,
    limits: Limits,
}

impl Generator {
    /// The inner error is the JE for a generator that does not compile.
    pub fn build(
        path: &Path,
        settings: &Settings,
        builder: &Builder,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Generator>> {
        let built = build_tool("generator", path, Style::Stdin, builder, keeper)?;
        Ok(built.map(|program| Generator {
            path: path.to_owned(),
            program,
            limits: Limits {
                output: MAX_FILE,
                ..settings.tool_limits()
            },
        }))
    }

    /// Runs it with these arguments: a seed and a size, a seed alone, or none. The inner error is
    /// the JE for a generator that failed.
    pub fn generate(&self, arguments: &[u64], keeper: &mut Keeper) -> Result<OrFinding<Vec<u8>>> {
        let job = Job {
            command: arguments.iter().map(u64::to_string).collect(),
            limits: self.limits,
            ..Job::default()
        };
        let run = launch(&self.program, job, "generated", keeper)?;
        if let Some(failure) = run.failure {
            return Ok(Err(Box::new(failure.blame("generator"))));
        }
        let mut input = files::read(&run.output, MAX_FILE)?;
        // Windows's runtimes end each printed line with CRLF, which the sites' data does not have.
        if cfg!(windows) {
            input.retain(|&byte| byte != b'\r');
        }
        Ok(Ok(input))
    }
}
