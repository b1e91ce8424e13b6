//! A solution as it is entered for judging, and the builds that judging it needs.

use std::path::Path;

use super::finding::{Finding, Label, OrFinding, Verdict};
use super::testlib::build_tool;
use crate::language::{Builder, Built, Language, Program, Purpose, Request, Style, Submission};
use crate::problem::settings::Settings;
use crate::process::{Keeper, Pool};
use crate::support::error::Result;

pub(super) const FUNCTION_STYLE_HINT: &str =
    "it defines `solution`; to have that called, give --style function";

#[derive(Clone)]
pub enum Solution {
    Submitted(Submission),
    /// Any program of the user's, with its arguments.
    Command(Vec<String>),
}

impl Solution {
    pub fn submission(&self) -> Option<&Submission> {
        match self {
            Solution::Submitted(submission) => Some(submission),
            Solution::Command(_) => None,
        }
    }

    pub fn language(&self) -> Option<&'static Language> {
        Some(self.submission()?.language)
    }
}

/// A solution, with the settings under which it is built and judged.
#[derive(Clone, Copy)]
pub struct Entry<'a> {
    pub solution: &'a Solution,
    pub settings: &'a Settings,
    pub builder: &'a Builder,
    /// The solution is built and run as on the site: without the user's environment.
    pub isolated: bool,
}

/// The programs that judging a solution takes.
pub(super) struct Programs {
    pub solution: Program,
    pub checker: Option<Program>,
    pub interactor: Option<Program>,
}

/// A program that is built before the first case is judged.
enum Need<'a> {
    Checker(&'a Path),
    Interactor(&'a Path),
    Solution,
    /// The build that explains a failure. Making it now only fills the cache.
    QuickChecked,
}

impl Entry<'_> {
    pub fn build(&self, purpose: Purpose, keeper: &mut Keeper) -> Result<Built> {
        let submission = match self.solution {
            Solution::Submitted(submission) => submission,
            Solution::Command(command) => return Ok(Ok(Program::command(command.clone()))),
        };
        let request = Request {
            submission,
            purpose,
            style: self.settings.style(),
            site: self.settings.site,
        };
        self.builder.build(request, keeper)
    }

    pub fn compile_error(&self, message: &str) -> Finding {
        let finding = Finding::new(Verdict::Ce, message.trim_end());
        if self.is_function_without_main() {
            return finding.with(Label::Hint, vec![FUNCTION_STYLE_HINT.to_owned()]);
        }
        finding
    }

    /// Whether the source defines `solution`, although it is judged on stdin.
    pub(super) fn is_uncalled_function(&self) -> bool {
        let submission = self.solution.submission();
        self.settings.style() == Style::Stdin && submission.is_some_and(Submission::names_solution)
    }

    pub(super) fn is_function_without_main(&self) -> bool {
        let submission = self.solution.submission();
        self.is_uncalled_function() && submission.is_some_and(|source| !source.mentions("main"))
    }

    /// Builds the solution and the programs that judge it, side by side. The inner error is a JE
    /// for one of those programs, or else a CE.
    pub(super) fn build_all(&self, pool: &mut Pool) -> Result<OrFinding<Programs>> {
        let needs = self.needs(pool);
        let build = |keeper: &mut Keeper, need: &Need| self.build_one(need, keeper);
        let builds = pool.map(&needs, build, |_| Ok(()))?;

        let mut checker = None;
        let mut interactor = None;
        let mut solution = None;
        for (need, built) in needs.iter().zip(builds) {
            match (need, built) {
                (Need::QuickChecked, _) => {}
                (_, Err(failure)) => return Ok(Err(failure)),
                (Need::Checker(_), Ok(program)) => checker = Some(program),
                (Need::Interactor(_), Ok(program)) => interactor = Some(program),
                (Need::Solution, Ok(program)) => solution = Some(program),
            }
        }
        let solution = solution.expect("the solution is always needed");
        Ok(Ok(Programs {
            solution,
            checker,
            interactor,
        }))
    }

    fn needs(&self, pool: &Pool) -> Vec<Need<'_>> {
        let mut needs = Vec::new();
        if let Some(path) = &self.settings.checker {
            needs.push(Need::Checker(path));
        }
        if let Some(path) = &self.settings.interactor {
            needs.push(Need::Interactor(path));
        }
        needs.push(Need::Solution);
        // A failure mostly follows a failure, and its explanation need not then wait for a compiler.
        if let Some(submission) = self.solution.submission()
            && self.builder.take_failure(submission)
            && pool.is_parallel()
        {
            needs.push(Need::QuickChecked);
        }
        needs
    }

    fn build_one(&self, need: &Need, keeper: &mut Keeper) -> Result<OrFinding<Program>> {
        let mut tool = |role, path| build_tool(role, path, Style::Stdin, self.builder, keeper);
        let purpose = match need {
            Need::Checker(path) => return tool("checker", path),
            Need::Interactor(path) => return tool("interactor", path),
            Need::Solution if self.isolated => Purpose::Paste,
            Need::Solution => Purpose::Solution,
            Need::QuickChecked => Purpose::Checked { quick: true },
        };
        let built = self.build(purpose, keeper)?;
        Ok(built.map_err(|message| self.compile_error(&message).into()))
    }
}
