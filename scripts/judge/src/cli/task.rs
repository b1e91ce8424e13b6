//! What a call asks to have judged: which solutions of which problems.

use std::path::{MAIN_SEPARATOR, Path, PathBuf};

use super::call::{Call, Given, judge_line};
use crate::import::scaffold;
use crate::judging::{Entry, Solution};
use crate::language::{Builder, Language, Manifest, Style, Submission};
use crate::problem::Problem;
use crate::problem::settings::Settings;
use crate::problem::workspace::{self, Member, Workspace};
use crate::report::{ExtendedLimits, Row};
use crate::support::error::{Result, fail};
use crate::support::{files, text};

/// A problem, as one call sees it.
pub struct Task {
    /// The call's flags are laid over its settings.
    pub problem: Problem,
    /// The call, with this problem alone.
    call: Call,
    /// The workspace's folders, if the problem is in one.
    root: Option<PathBuf>,
    target_directory: Option<PathBuf>,
    /// It names the crates that the problem's code may use.
    manifest: Manifest,
}

impl Task {
    /// The problem that is named, or else the one whose folder the user is in.
    pub fn one(call: &Call) -> Result<Task> {
        if let Some(task) = Task::find(call)? {
            return Ok(task);
        }
        // Outside a workspace, its own error says more.
        Workspace::find()?;
        fail("name a problem, work inside its folder, or give --cases DIR")
    }

    /// The same as `one`, but gives None where nothing points to a problem.
    pub fn find(call: &Call) -> Result<Option<Task>> {
        if let Some(word) = call.words.first() {
            let workspace = Workspace::find()?;
            return Ok(Some(Task::of_word(call, &workspace, word)?));
        }
        if let Some(folder) = &call.cases {
            return Ok(Some(Task::of_folder(call, folder)?));
        }
        if workspace::root().is_none() {
            return Ok(None);
        }
        let workspace = Workspace::find()?;
        let mut member = workspace.member_at(Path::new("."));
        if let Some(source) = &call.settings.source {
            member = member.or_else(|| workspace.member_at(source));
        }
        match member {
            Some(member) => Ok(Some(Task::of_member(call, &workspace, member)?)),
            None => Ok(None),
        }
    }

    /// The problems that are named, or else all. Each has a result of its own, so that a broken
    /// one does not keep the others from being judged.
    pub fn all(call: &Call) -> Result<Vec<Result<Task>>> {
        if let Some(folder) = &call.cases
            && call.words.is_empty()
        {
            return Ok(vec![Task::of_folder(call, folder)]);
        }
        let workspace = Workspace::find()?;
        if call.words.is_empty() {
            return Task::of_workspace(call, &workspace);
        }
        let mut names = Vec::new();
        let mut tasks = Vec::new();
        for word in &call.words {
            let name = &workspace.member(word)?.name;
            // Two files of one problem may be two solutions.
            if !names.contains(&name) || Path::new(word).is_file() {
                names.push(name);
                tasks.push(Task::of_word(call, &workspace, word));
            }
        }
        check_flags_fit(call, tasks.len())?;
        Ok(tasks)
    }

    fn of_workspace(call: &Call, workspace: &Workspace) -> Result<Vec<Result<Task>>> {
        let strays = workspace.check_for_strays();
        if workspace.members.is_empty() {
            strays?;
            return fail("the workspace has no problems; start one with: judge new NAME");
        }
        check_flags_fit(call, workspace.members.len())?;
        let mut tasks = Vec::new();
        for member in &workspace.members {
            tasks.push(Task::of_member(call, workspace, member));
        }
        if let Err(error) = strays {
            tasks.push(Err(error));
        }
        Ok(tasks)
    }

    pub fn of_folder(call: &Call, cases: &Path) -> Result<Task> {
        let problem = Problem {
            name: files::name_of(&files::absolute(cases)),
            folder: None,
            cases: cases.to_owned(),
            settings: Settings::default(),
        };
        Task::new(call.clone(), problem)
    }

    /// `word` is a problem's name, its number, or a path inside its folder.
    fn of_word(call: &Call, workspace: &Workspace, word: &str) -> Result<Task> {
        let member = workspace.member(word)?;
        let mut call = call.clone();
        if call.settings.source.is_none()
            && is_another_solution(Path::new(word), &workspace.problem(member)?)
        {
            call.settings.source = Some(PathBuf::from(word));
            call.shared_flags.push(Given {
                name: "source",
                text: word.to_owned(),
            });
        }
        Task::of_member(&call, workspace, member)
    }

    fn of_member(call: &Call, workspace: &Workspace, member: &Member) -> Result<Task> {
        let mut call = call.clone();
        call.words = vec![member.name.clone()];
        let mut task = Task::new(call, workspace.problem(member)?)?;
        task.root = Some(workspace.root.clone());
        task.target_directory = Some(workspace.target_directory.clone());
        task.manifest = workspace.manifest(member);
        Ok(task)
    }

    fn new(call: Call, mut problem: Problem) -> Result<Task> {
        problem.settings.overlay(&call.settings)?;
        if let Some(cases) = &call.cases {
            problem.cases = cases.clone();
        }
        if call.settings.source.is_some() && !call.command.is_empty() {
            return fail("give --source FILE or -- COMMAND, not both");
        }
        let settings = &problem.settings;
        if settings.interactor.is_some() && settings.style() == Style::Function {
            return fail("an interactor goes with style = \"stdin\", not \"function\"");
        }
        Ok(Task {
            problem,
            call,
            root: None,
            target_directory: None,
            manifest: Manifest::default(),
        })
    }

    pub fn builder(&self) -> Builder {
        Builder::new(self.target_directory.as_deref()).with_manifest(self.manifest.clone())
    }

    pub fn solution(&self) -> Result<Solution> {
        if !self.call.command.is_empty() {
            return Ok(Solution::Command(self.call.command.clone()));
        }
        match self.problem.source() {
            Some(source) => self.read(&source),
            None => fail("--cases needs a solution: --source FILE, or -- COMMAND"),
        }
    }

    /// The files that are judged along with the problem's own solution.
    pub fn ports(&self) -> Vec<PathBuf> {
        if self.call.settings.source.is_some() || !self.call.command.is_empty() {
            return Vec::new();
        }
        let source = self.problem.source();
        let mut ports = self.problem.ports();
        ports.retain(|port| Some(port) != source.as_ref());
        ports
    }

    pub fn read(&self, source: &Path) -> Result<Solution> {
        let submission = Submission::read_with(source, self.problem.settings.lang, &self.manifest)?;
        Ok(Solution::Submitted(Box::new(submission)))
    }

    pub fn entry<'a>(&'a self, solution: &'a Solution, builder: &'a Builder) -> Entry<'a> {
        Entry {
            solution,
            settings: &self.problem.settings,
            builder,
            isolated: false,
        }
    }

    /// How reports name a solution.
    pub fn row(&self, solution: &Solution) -> Row {
        let source = match solution {
            Solution::Command(command) => text::shell_line(command),
            Solution::Submitted(submission) => self.name_of_source(&submission.path),
        };
        Row {
            problem: self.problem.name.clone(),
            source,
            case: None,
        }
    }

    /// A problem's own file is named from the workspace's root, and any other as it was typed.
    fn name_of_source(&self, path: &Path) -> String {
        if self.call.settings.source.is_none()
            && let Some(root) = &self.root
            && let Ok(inside) = path.strip_prefix(root)
        {
            return files::text_of(inside).replace(MAIN_SEPARATOR, "/");
        }
        files::text_of(path)
    }

    /// A solution's limits, if its language makes them other than the problem's.
    pub fn extended_limits(&self, solution: &Solution) -> Option<ExtendedLimits> {
        let settings = &self.problem.settings;
        let language = solution.language()?;
        let limits = settings.limits(Some(language));
        let plain = settings.limits(None);
        if limits.cpu == plain.cpu && limits.memory == plain.memory {
            return None;
        }
        let are_stated = settings.time_limit_for.contains_key(language.name)
            || settings.memory_limit_for.contains_key(language.name);
        Some(ExtendedLimits { limits, are_stated })
    }

    /// Whether the problem's own solution is what would be judged, and is still a scaffold.
    pub fn is_untouched(&self) -> bool {
        let is_own = self.call.settings.source.is_none() && self.call.command.is_empty();
        let root = self.root.as_deref();
        is_own && root.is_some_and(|root| scaffold::is_untouched(root, &self.problem))
    }

    /// The line that runs `command` with this call's problem and shared flags, and `more`.
    pub fn again(&self, command: &str, more: &[&str]) -> String {
        let mut words = vec![command.to_owned()];
        words.extend_from_slice(&self.call.words);
        words.extend(self.call.shared_flags.iter().flat_map(Given::words));
        words.extend(more.iter().map(|word| word.to_string()));
        if !self.call.command.is_empty() {
            words.push("--".to_owned());
            words.extend_from_slice(&self.call.command);
        }
        judge_line(&words)
    }

    /// The line that gets the problem a description, references and a checker. A bare folder of
    /// cases has none.
    pub fn ask_line(&self) -> Option<String> {
        self.problem.folder.as_ref()?;
        Some(judge_line(&["ask", &self.problem.name]))
    }

    /// The same as `again`, with the call's own flags too. Those in `changes` take the place of
    /// what was typed, and `--json` is left out, as the line is for a person.
    pub fn replay(&self, command: &str, changes: &[Given]) -> String {
        let mut flags = self.call.own_flags.clone();
        flags.retain(|flag| flag.name != "json");
        flags.retain(|flag| changes.iter().all(|change| change.name != flag.name));
        flags.extend_from_slice(changes);
        let words: Vec<String> = flags.iter().flat_map(Given::words).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        self.again(command, &words)
    }
}

fn check_flags_fit(call: &Call, problems: usize) -> Result<()> {
    let is_for_one_problem =
        call.settings.source.is_some() || !call.command.is_empty() || call.cases.is_some();
    if is_for_one_problem && problems > 1 {
        return fail("--source, --cases and -- COMMAND go with one problem; name it");
    }
    Ok(())
}

/// Whether `path` is a file of code that is no part of the problem's own solution.
fn is_another_solution(path: &Path, problem: &Problem) -> bool {
    if !path.is_file() || Language::of(path, None).is_none() {
        return false;
    }
    let Some(source) = problem.source() else {
        return true;
    };
    let Ok(own) = Submission::read(&source, None) else {
        return true;
    };
    let real = path.canonicalize().ok();
    let mut parts = own.origins.files.iter();
    parts.all(|part| part.canonicalize().ok() != real)
}
