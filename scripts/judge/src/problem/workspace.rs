//! The Cargo workspace around the current directory, and its packages under `problems/`.

use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use super::settings::Settings;
use super::{Problem, cases};
use crate::support::error::{Context, Result, fail};
use crate::support::json::{self, Value};
use crate::support::{files, text};

pub struct Workspace {
    pub root: PathBuf,
    pub target_directory: PathBuf,
    /// In natural order.
    pub members: Vec<Member>,
}

/// A problem's package, as Cargo describes it.
pub struct Member {
    /// The name of its folder, and of its folder of cases.
    pub name: String,
    pub package: String,
    pub folder: PathBuf,
    /// `[package.metadata.judge]`
    pub metadata: Value,
}

/// The root of the workspace that the current directory is in.
pub fn root() -> Option<PathBuf> {
    // Git keeps no empty folder, so a workspace without problems may lack problems/.
    let is_root = |folder: &&Path| {
        folder.join("Cargo.toml").is_file()
            && ["problems", "scripts/judge"]
                .iter()
                .any(|top| folder.join(top).is_dir())
    };
    std::env::current_dir()
        .ok()?
        .ancestors()
        .find(is_root)
        .map(Path::to_owned)
}

impl Workspace {
    pub fn find() -> Result<Workspace> {
        let Some(root) = root() else {
            return fail(format!(
                "no workspace (a Cargo.toml beside problems/) in or above {}\n\
                 To get one, clone the judge's repository and work inside it.\n\
                 Without one, use: judge test --cases DIR --source FILE",
                files::absolute(Path::new(".")).display()
            ));
        };
        // With `cargo judge`, this is the cargo that started us, and not rustup's slower proxy.
        let mut cargo = Command::new(std::env::var_os("CARGO").unwrap_or("cargo".into()));
        cargo.args([
            "metadata",
            "--no-deps",
            "--offline",
            "--format-version=1",
            "--color=never",
        ]);
        let output = cargo
            .current_dir(&root)
            .stdin(Stdio::null())
            .output()
            .at("cannot run cargo")?;
        if !output.status.success() {
            return unreadable(root, &String::from_utf8_lossy(&output.stderr));
        }
        let metadata = json::parse(output.stdout).at("cargo metadata")?;
        let path = |value: &Value| PathBuf::from(value.unquoted());
        let root = path(&metadata["workspace_root"]);
        let member = |package: &Value| {
            let folder = path(&package["manifest_path"]).parent()?.to_owned();
            (folder.parent()? == root.join("problems")).then(|| Member {
                name: files::name_of(&folder),
                package: package["name"].unquoted(),
                metadata: package["metadata"]["judge"].clone(),
                folder,
            })
        };
        let mut members: Vec<Member> = metadata["packages"]
            .items()
            .iter()
            .filter_map(member)
            .collect();
        members.sort_by_cached_key(|member| cases::natural(&member.name));
        Ok(Workspace {
            target_directory: path(&metadata["target_directory"]),
            root,
            members,
        })
    }

    /// Finds a problem by its name, its number, or the path of its folder or a file in it.
    pub fn member(&self, wanted: &str) -> Result<&Member> {
        let last = files::name_of(Path::new(wanted));
        let named = |name: &str| {
            self.members
                .iter()
                .find(|m| m.name == name || m.package == name)
        };
        let by_path = || self.member_at(Path::new(wanted));
        let by_name = || named(&last).or_else(|| named(&package_name(&last)?));
        let found = if last == wanted {
            by_name().or_else(by_path)
        } else {
            by_path().or_else(by_name)
        };
        let numbered = |member: &&Member| member.url().and_then(number_in) == Some(&last);
        match (
            found,
            &self.members.iter().filter(numbered).collect::<Vec<_>>()[..],
        ) {
            (Some(member), _) | (None, &[member]) => Ok(member),
            (None, []) if self.members.is_empty() => fail(format!(
                "no problem `{wanted}`; start one with: judge new NAME"
            )),
            (None, []) => {
                let nearest = text::nearest(
                    &last,
                    self.members.iter().map(|member| member.name.as_str()),
                );
                fail(format!(
                    "no problem `{wanted}`; the nearest names are: {}",
                    nearest.join(", ")
                ))
            }
            (None, several) => {
                let names: Vec<&str> = several.iter().map(|member| member.name.as_str()).collect();
                fail(format!("`{wanted}` could be any of: {}", names.join(", ")))
            }
        }
    }

    /// The problem whose folder, or folder of cases, is or holds this path.
    pub fn member_at(&self, path: &Path) -> Option<&Member> {
        let (path, root) = (path.canonicalize().ok()?, self.root.canonicalize().ok()?);
        let inside = ["problems", "cases"]
            .iter()
            .find_map(|top| path.strip_prefix(root.join(top)).ok())?;
        self.members
            .iter()
            .find(|member| inside.starts_with(&member.name))
    }

    pub fn cases_of(&self, name: &str) -> PathBuf {
        self.root.join("cases").join(name)
    }

    pub fn problem(&self, member: &Member) -> Result<Problem> {
        let place = format!(
            "problems/{}/Cargo.toml, [package.metadata.judge]",
            member.name
        );
        if !matches!(member.metadata, Value::Null | Value::Object(_)) {
            return fail(format!("{place}: expected a table"));
        }
        let mut settings = Settings::default();
        for (key, value) in member.metadata.fields() {
            settings.set(key, &value.unquoted()).at(&place)?;
        }
        for path in [
            &mut settings.source,
            &mut settings.checker,
            &mut settings.interactor,
        ]
        .into_iter()
        .flatten()
        {
            *path = member.folder.join(&path);
        }
        let (name, folder) = (member.name.clone(), Some(member.folder.clone()));
        Ok(Problem {
            cases: self.cases_of(&name),
            name,
            folder,
            settings,
        })
    }

    /// Fails on a problem or a case that judging all members would pass over.
    pub fn check_for_strays(&self) -> Result<()> {
        let is_member = |name: &str| self.members.iter().any(|member| member.name == name);
        for path in files::list(&self.root.join("problems")).unwrap_or_default() {
            let name = files::name_of(&path);
            if path.join("Cargo.toml").exists() && !is_member(&name) {
                return fail(format!(
                    "problems/{name} is not in the workspace; it needs a src/ folder"
                ));
            }
        }
        for path in files::list(&self.root.join("cases")).unwrap_or_default() {
            let name = files::name_of(&path);
            let remedy = if path.is_dir() && !is_member(&name) {
                format!("rename the folder after its problem, or run: judge new {name}")
            } else if cases::role(&name).is_some() && name != "1.in" && name != "1.out" {
                "move it into cases/PROBLEM/".to_owned()
            } else {
                continue;
            };
            return fail(format!("cases/{name} belongs to no problem; {remedy}"));
        }
        Ok(())
    }
}

/// Says which folder keeps Cargo from reading the workspace, and what to do about it.
fn unreadable(root: PathBuf, said: &str) -> Result<Workspace> {
    let (said, folders) = (
        said.trim_end(),
        files::list(&root.join("problems")).unwrap_or_default(),
    );
    let slashed = said.replace('\\', "/");
    let is_named = |name: &String| {
        ["/", "`"]
            .iter()
            .any(|end| slashed.contains(&format!("{name}{end}")))
    };
    let names = folders
        .iter()
        .map(|folder| format!("problems/{}", files::name_of(folder)));
    let remedy = match &names.filter(is_named).collect::<Vec<_>>()[..] {
        // Cargo refuses `problems/*` while it matches nothing. The first problem mends that.
        [] if folders.is_empty() && slashed.contains("problems/*") => {
            return Ok(Workspace {
                target_directory: root.join("target"),
                root,
                members: Vec::new(),
            });
        }
        [] => "mend the Cargo.toml that it names".to_owned(),
        [name] if root.join(name).join("Cargo.toml").exists() => {
            format!("mend {name}/Cargo.toml, or move that folder out of problems/")
        }
        [name] => format!("{name} has no Cargo.toml; move that folder out of problems/"),
        names => format!(
            "{} have the same package name; change it in the copy's Cargo.toml",
            names.join(" and ")
        ),
    };
    fail(format!("cargo cannot read the workspace: {remedy}\n{said}"))
}

impl Member {
    pub fn url(&self) -> Option<&str> {
        self.metadata["url"].as_str()
    }
}

/// The name of the package and folders for what a user calls a problem: `1000` is `p1000`.
pub fn package_name(typed: &str) -> Option<String> {
    let name = typed.trim().replace(' ', "-").to_ascii_lowercase();
    let letter = |c: char| matches!(c, 'a'..='z' | '가'..='힣');
    let allowed = name
        .chars()
        .all(|c| letter(c) || matches!(c, '0'..='9' | '-' | '_'));
    let prefix = if name.starts_with(letter) { "" } else { "p" };
    (allowed && (1..=50).contains(&name.chars().count())).then(|| format!("{prefix}{name}"))
}

/// The number that ends a problem's address.
fn number_in(url: &str) -> Option<&str> {
    let last = url
        .split(['?', '#'])
        .next()?
        .trim_end_matches('/')
        .rsplit('/')
        .next()?;
    Some(last).filter(|last| !last.is_empty() && last.bytes().all(|byte| byte.is_ascii_digit()))
}
