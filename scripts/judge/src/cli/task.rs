//! What a call asks to have judged: which solutions of which problems.

use std::path::{Path, PathBuf};

use super::{Call, judge_line};
use crate::judging::{Entry, Solution};
use crate::language::{Builder, Language, Style, Submission};
use crate::problem::Problem;
use crate::problem::settings::Settings;
use crate::problem::workspace::{self, Member, Workspace};
use crate::process::Limits;
use crate::report::Row;
use crate::support::error::{Result, fail};
use crate::support::{files, text};

/// A problem, as one call sees it.
pub struct Task {
    /// With the flags laid over its settings.
    pub problem: Problem,
    /// The call, with this problem alone.
    call: Call,
    root: Option<PathBuf>,
    target_directory: Option<PathBuf>,
}

impl Task {
    /// The problem that is named, or else the one whose folder the user is in.
    pub fn one(call: &Call) -> Result<Task> {
        Task::find(call)?.map_or_else(
            || {
                Workspace::find().and(fail(
                    "name a problem, work inside its folder, or give --cases DIR",
                ))
            },
            Ok,
        )
    }

    pub fn find(call: &Call) -> Result<Option<Task>> {
        let workspace = match (call.words.first(), &call.cases) {
            (None, Some(folder)) => return Task::of_folder(call, folder).map(Some),
            (None, None) if workspace::root().is_none() => return Ok(None),
            _ => Workspace::find()?,
        };
        let member = match call.words.first() {
            Some(word) => Some(workspace.member(word)?),
            None => workspace
                .member_at(Path::new("."))
                .or_else(|| workspace.member_at(call.settings.source.as_ref()?)),
        };
        member
            .map(|member| Task::of_member(call, &workspace, member, call.words.first()))
            .transpose()
    }

    /// Those that are named, or else all. One that is broken does not keep the others from being judged.
    pub fn all(call: &Call) -> Result<Vec<Result<Task>>> {
        if let Some(folder) = call.cases.as_ref().filter(|_| call.words.is_empty()) {
            return Ok(vec![Task::of_folder(call, folder)]);
        }
        let workspace = Workspace::find()?;
        let mut chosen: Vec<(&Member, Option<&String>)> = Vec::new();
        for word in &call.words {
            let member = workspace.member(word)?;
            let is_file = Path::new(word).is_file();
            chosen.extend(
                (is_file || chosen.iter().all(|(known, _)| known.name != member.name))
                    .then_some((member, Some(word))),
            );
        }
        let mut strays = Ok(());
        if chosen.is_empty() {
            strays = workspace.check_for_strays();
            chosen.extend(workspace.members.iter().map(|member| (member, None)));
        }
        let is_particular =
            call.settings.source.is_some() || !call.command.is_empty() || call.cases.is_some();
        if chosen.is_empty() {
            return strays.and(fail(
                "the workspace has no problems; start one with: judge new NAME",
            ));
        } else if chosen.len() > 1 && is_particular {
            return fail("--source, --cases and -- COMMAND go with one problem; name it");
        }
        let tasks = chosen
            .into_iter()
            .map(|(member, word)| Task::of_member(call, &workspace, member, word));
        Ok(tasks.chain(strays.err().map(Err)).collect())
    }

    pub fn of_folder(call: &Call, cases: &Path) -> Result<Task> {
        let name = files::name_of(&files::absolute(cases));
        Task::new(
            call.clone(),
            Problem {
                name,
                folder: None,
                cases: cases.to_owned(),
                settings: Settings::default(),
            },
        )
    }

    fn of_member(
        call: &Call,
        workspace: &Workspace,
        member: &Member,
        word: Option<&String>,
    ) -> Result<Task> {
        let (mut call, problem) = (
            Call {
                words: vec![member.name.clone()],
                ..call.clone()
            },
            workspace.problem(member)?,
        );
        // A file of code that is no part of the solution is itself what the user wants judged.
        if let Some(file) = word
            .map(Path::new)
            .filter(|file| file.is_file() && Language::of(file, None).is_some())
        {
            let main = problem
                .source()
                .and_then(|source| Submission::read(&source, None).ok());
            let is_file = |part: &PathBuf| part.canonicalize().ok() == file.canonicalize().ok();
            if !main.is_some_and(|main| main.origins.files.iter().any(is_file)) {
                call.settings.source.get_or_insert(file.to_owned());
            }
        }
        let (root, target_directory) = (
            Some(workspace.root.clone()),
            Some(workspace.target_directory.clone()),
        );
        Ok(Task {
            root,
            target_directory,
            ..Task::new(call, problem)?
        })
    }

    fn new(call: Call, mut problem: Problem) -> Result<Task> {
        problem.settings.overlay(&call.settings)?;
        problem.cases = call.cases.clone().unwrap_or(problem.cases);
        if call.settings.source.is_some() && !call.command.is_empty() {
            return fail("give --source FILE or -- COMMAND, not both");
        } else if problem.settings.interactor.is_some()
            && problem.settings.style() == Style::Function
        {
            return fail("an interactor goes with style = \"stdin\", not \"function\"");
        }
        Ok(Task {
            problem,
            call,
            root: None,
            target_directory: None,
        })
    }

    pub fn builder(&self) -> Builder {
        Builder::new(self.target_directory.as_deref())
    }

    pub fn solution(&self) -> Result<Solution> {
        match self.problem.source() {
            _ if !self.call.command.is_empty() => Ok(Solution::Command(self.call.command.clone())),
            Some(source) => self.read(&source),
            None => fail("--cases needs a solution: --source FILE, or -- COMMAND"),
        }
    }

    /// The files that are judged along with the problem's own solution.
    pub fn ports(&self) -> Vec<PathBuf> {
        let is_own = self.call.settings.source.is_none() && self.call.command.is_empty();
        let is_port = |port: &PathBuf| is_own && Some(port) != self.problem.source().as_ref();
        self.problem.ports().into_iter().filter(is_port).collect()
    }

    pub fn read(&self, source: &Path) -> Result<Solution> {
        Submission::read(source, self.problem.settings.lang).map(Solution::Submitted)
    }

    pub fn entry<'a>(&'a self, solution: &'a Solution, builder: &'a Builder) -> Entry<'a> {
        Entry {
            solution,
            settings: &self.problem.settings,
            builder,
            isolated: false,
        }
    }

    /// How reports name a solution: a problem's own files from the workspace's root.
    pub fn row(&self, solution: &Solution) -> Row {
        let source = match solution {
            Solution::Command(command) => text::shell_line(command),
            Solution::Submitted(Submission { path, .. }) => {
                match self
                    .root
                    .as_ref()
                    .filter(|_| self.call.settings.source.is_none())
                    .and_then(|root| path.strip_prefix(root).ok())
                {
                    Some(inside) => files::text_of(inside).replace(std::path::MAIN_SEPARATOR, "/"),
                    None => files::text_of(path),
                }
            }
        };
        Row {
            problem: self.problem.name.clone(),
            source,
            case: None,
        }
    }

    /// A solution's limits, if the site's extra makes them other than the problem's.
    pub fn extended_limits(&self, solution: &Solution) -> Option<Limits> {
        let [own, plain] =
            [solution.language(), None].map(|language| self.problem.settings.limits(language));
        ((own.cpu, own.memory) != (plain.cpu, plain.memory)).then_some(own)
    }

    /// This call again as `command`, with `more` arguments.
    pub fn again(&self, command: &str, more: &[impl AsRef<str>]) -> String {
        let call = &self.call;
        let mut words = [vec![command.to_owned()], call.words.clone()].concat();
        words.extend(
            call.cases
                .iter()
                .flat_map(|cases| ["--cases".to_owned(), files::text_of(cases)]),
        );
        words.extend(
            call.settings
                .stated()
                .flat_map(|(key, value)| [format!("--{key}"), value.unquoted()]),
        );
        words.extend(
            call.jobs
                .iter()
                .flat_map(|jobs| ["-j".to_owned(), jobs.to_string()]),
        );
        words.extend(more.iter().map(|word| word.as_ref().to_owned()));
        words.extend((!call.command.is_empty()).then(|| "--".to_owned()));
        judge_line(&[words, call.command.clone()].concat())
    }
}
