//! The Cargo workspace around the current directory, and its packages under `problems/`.
//!
//! The judge parses no TOML. It asks `cargo metadata`, so it sees the manifests as Cargo does.

use std::env;
use std::path::{Path, PathBuf};
use std::process::{Command, Output, Stdio};
use std::sync::Arc;

use super::Problem;
use super::naming::{self, CaseFile};
use super::settings::Settings;
use crate::language::Manifest;
use crate::support::error::{Context, Result, fail};
use crate::support::json::{self, Value};
use crate::support::{files, hangul, text};

const MAX_NAME_LENGTH: usize = 50;

pub struct Workspace {
    pub root: PathBuf,
    pub target_directory: PathBuf,
    /// The problems, in the natural order of their names.
    pub members: Vec<Member>,
    /// All that `cargo metadata` printed.
    metadata: Arc<Value>,
}

/// A problem's package, as Cargo describes it.
pub struct Member {
    /// The name of its folder, and of its folder of cases.
    pub name: String,
    pub package: String,
    pub folder: PathBuf,
    /// The table `[package.metadata.judge]` of its manifest.
    pub metadata: Value,
}

/// Finds the root of the workspace that the current directory is in.
pub fn root() -> Option<PathBuf> {
    let current = env::current_dir().ok()?;
    let root = current.ancestors().find(|folder| is_root(folder))?;
    Some(root.to_owned())
}

fn is_root(folder: &Path) -> bool {
    // Git keeps no empty folder, so a workspace without problems may lack problems/.
    let has_our_folders = folder.join("problems").is_dir() || folder.join("scripts/judge").is_dir();
    has_our_folders && folder.join("Cargo.toml").is_file()
}

impl Workspace {
    /// Reads the workspace that the current directory is in.
    pub fn find() -> Result<Workspace> {
        let Some(root) = root() else {
            return fail(format!(
                "no workspace (a Cargo.toml beside problems/) in or above {}\n\
                 To get one, clone the judge's repository and work inside it.\n\
                 Without one, use: judge test --cases DIR --source FILE",
                files::absolute(Path::new(".")).display()
            ));
        };
        let output = run_cargo_metadata(&root)?;
        if output.status.success() {
            let metadata = json::parse(output.stdout).at("cargo metadata")?;
            let workspace = Workspace::from_metadata(metadata);
            if has_bracket(&root) && workspace.misses_a_package() {
                return fail(explain_bracket(&root));
            }
            return Ok(workspace);
        }

        let complaint = String::from_utf8_lossy(&output.stderr);
        if has_bracket(&root) && complaint.contains('*') {
            return fail(explain_bracket(&root));
        }
        if only_lacks_problems(&root, &complaint) {
            return Ok(Workspace {
                target_directory: root.join("target"),
                root,
                members: Vec::new(),
                metadata: Arc::new(Value::Null),
            });
        }
        fail(format!(
            "cargo cannot read the workspace: {}\n{}",
            remedy(&root, &complaint),
            complaint.trim_end()
        ))
    }

    fn from_metadata(metadata: Value) -> Workspace {
        let root = PathBuf::from(metadata["workspace_root"].unquoted());
        let packages = metadata["packages"].items().iter();
        let mut members: Vec<Member> = packages
            .filter_map(|package| Member::from_metadata(package, &root))
            .collect();
        members.sort_by_cached_key(|member| naming::natural_key(&member.name));
        Workspace {
            root,
            target_directory: metadata["target_directory"].unquoted().into(),
            members,
            metadata: Arc::new(metadata),
        }
    }

    /// What tells which crates a problem's code may use.
    pub fn manifest(&self, member: &Member) -> Manifest {
        Manifest::new(self.metadata.clone(), &member.folder)
    }

    /// Finds a problem by its name, the path of its folder or of a file in it, its number, or its
    /// title, in that order.
    pub fn member(&self, wanted: &str) -> Result<&Member> {
        let path = Path::new(wanted);
        if let Some(member) = self.member_named(wanted).or_else(|| self.member_at(path)) {
            return Ok(member);
        }
        let mut found = self.members_that(|member| member.number() == Some(wanted));
        if found.is_empty() {
            let title = plain_title(wanted);
            found = self.members_that(|member| member.has_title(&title));
        }
        let last_part = files::name_of(path);
        match found[..] {
            [member] => Ok(member),
            // Such as `problems/sum`, typed in another folder. This comes last, as a title may have a `/`.
            [] => match self.member_named(&last_part) {
                Some(member) => Ok(member),
                None => fail(format!("no problem `{wanted}`; {}", self.hint(&last_part))),
            },
            _ => {
                let names: Vec<&str> = found.iter().map(|member| &*member.name).collect();
                fail(format!("`{wanted}` could be any of: {}", names.join(", ")))
            }
        }
    }

    fn members_that(&self, fit: impl Fn(&Member) -> bool) -> Vec<&Member> {
        self.members.iter().filter(|member| fit(member)).collect()
    }

    /// Finds a problem by its own name, or by what the user typed to make it.
    fn member_named(&self, typed: &str) -> Option<&Member> {
        let named = |name: &str| {
            let mut members = self.members.iter();
            members.find(|member| member.name == name || member.package == name)
        };
        named(typed).or_else(|| named(&package_name(typed)?))
    }

    /// Finds the problem whose folder, or folder of cases, is or holds this path.
    pub fn member_at(&self, path: &Path) -> Option<&Member> {
        let path = path.canonicalize().ok()?;
        let root = self.root.canonicalize().ok()?;
        let inside = ["problems", "cases"]
            .iter()
            .find_map(|top| path.strip_prefix(root.join(top)).ok())?;
        self.members
            .iter()
            .find(|member| inside.starts_with(&member.name))
    }

    /// What to tell a user who asked for a problem that is not there.
    fn hint(&self, typed: &str) -> String {
        if self.members.is_empty() {
            return "start one with: judge new NAME".to_owned();
        }
        let names = self.members.iter().map(|member| member.name.as_str());
        let nearest = text::nearest(typed, names).join(", ");
        format!("the nearest names are: {nearest}")
    }

    fn has_member(&self, name: &str) -> bool {
        self.members.iter().any(|member| member.name == name)
    }

    /// Whether a folder in `problems/` has all that a package needs, and still is no member.
    fn misses_a_package(&self) -> bool {
        entries_of_problems(&self.root).iter().any(|folder| {
            let is_package = folder.join("Cargo.toml").is_file() && folder.join("src").is_dir();
            is_package && !self.has_member(&files::name_of(folder))
        })
    }

    pub fn cases_of(&self, name: &str) -> PathBuf {
        self.root.join("cases").join(name)
    }

    pub fn problem(&self, member: &Member) -> Result<Problem> {
        Ok(Problem {
            name: member.name.clone(),
            folder: Some(member.folder.clone()),
            cases: self.cases_of(&member.name),
            settings: member.settings()?,
        })
    }

    /// Fails on a problem or a case that judging all members would pass over.
    pub fn check_for_strays(&self) -> Result<()> {
        for path in entries_of_problems(&self.root) {
            let name = files::name_of(&path);
            if path.join("Cargo.toml").exists() && !self.has_member(&name) {
                return fail(format!(
                    "problems/{name} is not in the workspace; it needs a src/ folder"
                ));
            }
        }
        for path in files::list(&self.root.join("cases")).unwrap_or_default() {
            let name = files::name_of(&path);
            let stray = |remedy: &str| format!("cases/{name} belongs to no problem; {remedy}");
            if path.is_dir() && !self.has_member(&name) {
                return fail(stray(&format!(
                    "rename the folder after its problem, or run: judge new {name}"
                )));
            }
            // The repository keeps this one case for `cargo run -p lights < cases/1.in`.
            let is_demonstration = name == "1.in" || name == "1.out";
            if CaseFile::from_name(&name).is_some() && !is_demonstration {
                return fail(stray("move it into cases/PROBLEM/"));
            }
        }
        Ok(())
    }
}

impl Member {
    /// Gives `None` for a package that is no problem, such as the judge itself.
    fn from_metadata(package: &Value, root: &Path) -> Option<Member> {
        let manifest = PathBuf::from(package["manifest_path"].unquoted());
        let folder = manifest.parent()?;
        if folder.parent()? != root.join("problems") {
            return None;
        }
        Some(Member {
            name: files::name_of(folder),
            package: package["name"].unquoted(),
            folder: folder.to_owned(),
            metadata: package["metadata"]["judge"].clone(),
        })
    }

    pub fn url(&self) -> Option<&str> {
        self.metadata["url"].as_str()
    }

    pub fn title(&self) -> Option<&str> {
        self.metadata["title"].as_str()
    }

    fn has_title(&self, plain: &str) -> bool {
        self.title()
            .is_some_and(|title| plain_title(title) == plain)
    }

    /// The number that ends the path of its URL.
    fn number(&self) -> Option<&str> {
        let path = self.url()?.split(['?', '#']).next()?;
        let last = path.trim_end_matches('/').rsplit('/').next()?;
        if !naming::is_number(last) {
            return None;
        }
        Some(last)
    }

    fn settings(&self) -> Result<Settings> {
        let name = &self.name;
        let place = format!("problems/{name}/Cargo.toml, [package.metadata.judge]");
        if !matches!(self.metadata, Value::Null | Value::Object(_)) {
            return fail(format!("{place}: expected a table"));
        }
        let mut settings = Settings::default();
        for (key, value) in self.metadata.fields() {
            settings.set(key, &value.unquoted()).at(&place)?;
        }
        settings.source = settings.source.map(|path| self.folder.join(path));
        settings.checker = settings.checker.map(|path| self.folder.join(path));
        settings.interactor = settings.interactor.map(|path| self.folder.join(path));
        Ok(settings)
    }
}

/// Turns what a user calls a problem into the name of its package and folders: `1000` is `p1000`,
/// since a package's name starts with a letter. It gives `None` for what cannot be a name.
pub fn package_name(typed: &str) -> Option<String> {
    let is_letter = |c: char| matches!(c, 'a'..='z' | '가'..='힣');
    let is_allowed = |c: char| is_letter(c) || matches!(c, '0'..='9' | '-' | '_');
    let name = typed.trim().replace(' ', "-").to_ascii_lowercase();
    if name.is_empty() || name.chars().count() > MAX_NAME_LENGTH || !name.chars().all(is_allowed) {
        return None;
    }
    let prefix = if name.starts_with(is_letter) { "" } else { "p" };
    Some(format!("{prefix}{name}"))
}

/// A title without what users type in different ways: spaces and capitals.
fn plain_title(title: &str) -> String {
    hangul::compose(title)
        .to_lowercase()
        .split_whitespace()
        .collect()
}

fn entries_of_problems(root: &Path) -> Vec<PathBuf> {
    files::list(&root.join("problems")).unwrap_or_default()
}

fn run_cargo_metadata(root: &Path) -> Result<Output> {
    // With `cargo judge`, this is the cargo that started us, and not rustup's slower proxy.
    let cargo = env::var_os("CARGO").unwrap_or("cargo".into());
    Command::new(cargo)
        .args(["metadata", "--no-deps", "--offline"])
        .args(["--format-version=1", "--color=never"])
        .current_dir(root)
        .stdin(Stdio::null())
        .output()
        .at("cannot run cargo")
}

/// Cargo joins the root's path to each pattern in `members`, and then reads the whole as a pattern.
/// So under a folder such as `[백준]`, no pattern matches anything.
fn has_bracket(root: &Path) -> bool {
    files::text_of(root).contains('[')
}

fn explain_bracket(root: &Path) -> String {
    format!(
        "cargo cannot find the problems in {}, because it reads the `[` in that path as the start \
         of a pattern; rename that folder, or move the workspace out of it",
        root.display()
    )
}

/// Cargo refuses `members = ["problems/*"]` while that matches nothing. The first problem will mend
/// it, so the judge must be able to write one.
fn only_lacks_problems(root: &Path, complaint: &str) -> bool {
    entries_of_problems(root).is_empty() && complaint.replace('\\', "/").contains("problems/*")
}

/// Says what to do about the folders that Cargo's complaint names.
fn remedy(root: &Path, complaint: &str) -> String {
    let complaint = complaint.replace('\\', "/");
    let mut named = Vec::new();
    for path in entries_of_problems(root) {
        let folder = format!("problems/{}", files::name_of(&path));
        if complaint.contains(&format!("{folder}/")) || complaint.contains(&format!("{folder}`")) {
            named.push(folder);
        }
    }
    match &named[..] {
        [] => "mend the Cargo.toml that it names".to_owned(),
        [folder] if root.join(folder).join("Cargo.toml").exists() => {
            format!("mend {folder}/Cargo.toml, or move that folder out of problems/")
        }
        [folder] => format!("{folder} has no Cargo.toml; move that folder out of problems/"),
        folders => format!(
            "{} have the same package name; change it in the copy's Cargo.toml",
            folders.join(" and ")
        ),
    }
}
