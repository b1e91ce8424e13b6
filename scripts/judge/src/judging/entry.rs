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
    Submitted(Box<Submission>),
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

/// When the checked build is made.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Checking {
    OnDemand,
    /// It is sure to be needed, so it is made beside the site's build.
    Ahead,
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
    /// Making it now only fills the cache.
    Checked {
        quick: bool,
    },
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

    pub(super) fn has_checked_build(&self) -> bool {
        self.solution
            .language()
            .and_then(Language::native)
            .is_some()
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
    pub(super) fn build_all(
        &self,
        checking: Checking,
        pool: &mut Pool,
    ) -> Result<OrFinding<Programs>> {
        let needs = self.needs(checking, pool);
        let build = |keeper: &mut Keeper, need: &Need| self.build_one(need, keeper);
        let builds = pool.map(&needs, build, |_| Ok(()))?;

        let mut checker = None;
        let mut interactor = None;
        let mut solution = None;
        for (need, built) in needs.iter().zip(builds) {
            match (need, built) {
                (Need::Checked { .. }, _) => {}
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

    fn needs(&self, checking: Checking, pool: &Pool) -> Vec<Need<'_>> {
        let mut needs = Vec::new();
        if let Some(path) = &self.settings.checker {
            needs.push(Need::Checker(path));
        }
        if let Some(path) = &self.settings.interactor {
            needs.push(Need::Interactor(path));
        }
        needs.push(Need::Solution);
        let submission = self.solution.submission();
        let failed_last_time = submission.is_some_and(|source| self.builder.take_failure(source));
        if !pool.is_parallel() || !self.has_checked_build() {
            return needs;
        }
        if checking == Checking::Ahead {
            needs.push(Need::Checked { quick: false });
        } else if failed_last_time {
            // A failure mostly follows a failure, and its explanation need not wait for a compiler.
            needs.push(Need::Checked { quick: true });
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
            Need::Checked { quick } => Purpose::Checked { quick: *quick },
        };
        let built = self.build(purpose, keeper)?;
        Ok(built.map_err(|message| self.compile_error(&message).into()))
    }
}
