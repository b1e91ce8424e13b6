//! Writes a new problem.

use std::fs;
use std::path::{Path, PathBuf};

use super::changes::{Changes, IGNORE_ALL, STATEMENT, add_cases, notes};
use super::{function, manifest, sources};
use crate::draft;
use crate::import::form::Import;
use crate::import::pages::programmers;
use crate::language::{Language, RUST, Site, Style};
use crate::problem::batch::Batch;
use crate::problem::settings::Settings;
use crate::problem::store::Sample;
use crate::problem::workspace::Workspace;
use crate::support::error::{Context, Result};

/// Writes `problems/NAME` and `cases/NAME`. The solution is in `import.settings.lang`, or in Rust.
pub fn create(workspace: &Workspace, name: &str, mut import: Import) -> Result<Changes> {
    let language = import.settings.lang.unwrap_or(&RUST);
    import.state_title();
    fill_in_site(&mut import.settings);
    state_language(&mut import.settings, language);

    let mut batch = Batch::near(&workspace.root)?;
    let mut package = Package {
        name,
        draft: batch.spare_path(),
        changes: Changes::new(),
    };
    package.write_solution(workspace, language, &mut import)?;
    package.write_manifest(&import.settings)?;
    if let Some(limits) = &import.limits {
        package.write_and_report(draft::FILE, limits.as_bytes())?;
    }
    if let Some(statement) = &import.statement {
        package.write(IGNORE_ALL.0, IGNORE_ALL.1)?;
        package.write_and_report(STATEMENT, statement.as_bytes())?;
    }
    for example in &import.examples {
        package.write_and_report(&format!("examples/{}", example.name), &example.bytes)?;
    }

    let cases = workspace.cases_of(name);
    if import.has_no_cases() && !cases.exists() {
        import.samples.push(Sample::default());
        import.remark(format!(
            "fill in 1.in and 1.out, or run: judge add {name} FILE"
        ));
    }
    let mut changes = package.changes;
    changes.extend(add_cases(name, &cases, &import, &mut batch)?);
    changes.extend(notes(import));

    // The package comes last: until it is there, the same command can be run again.
    batch.create(package.draft, workspace.root.join("problems").join(name));
    batch.commit()?;
    Ok(changes)
}

/// Takes the site from the URL, and adds the settings that follow from the site.
fn fill_in_site(settings: &mut Settings) {
    if settings.site.is_none() {
        settings.site = settings.url.as_deref().and_then(Site::of);
    }
    if settings.site == Some(Site::Programmers) {
        let seconds = programmers::TIME_LIMIT_SECONDS;
        settings.time_limit.get_or_insert(seconds);
        settings.style.get_or_insert(Style::Function);
    }
}

/// States no more than is needed: `source` unless it is Rust's, and `lang` only where the file's
/// extension does not tell it, as for PyPy.
fn state_language(settings: &mut Settings, language: &Language) {
    let source = PathBuf::from(solution_file(language));
    if Language::of(&source, None) == Some(language) {
        settings.lang = None;
    }
    settings.source = if *language == RUST {
        None
    } else {
        Some(source)
    };
}

fn solution_file(language: &Language) -> String {
    format!("src/main.{}", language.extensions[0])
}

/// The problem's package, while it is being written in a hidden folder.
struct Package<'a> {
    name: &'a str,
    draft: PathBuf,
    changes: Changes,
}

impl Package<'_> {
    fn write(&self, file: &str, bytes: impl AsRef<[u8]>) -> Result<()> {
        let path = self.draft.join(file);
        let folder = path.parent().unwrap_or(Path::new(""));
        fs::create_dir_all(folder).at(path.display())?;
        fs::write(&path, bytes).at(path.display())
    }

    fn write_and_report(&mut self, file: &str, bytes: &[u8]) -> Result<()> {
        let shown = format!("problems/{}/{file}", self.name);
        self.changes.push(("created", shown));
        self.write(file, bytes)
    }

    fn write_solution(
        &mut self,
        workspace: &Workspace,
        language: &Language,
        import: &mut Import,
    ) -> Result<()> {
        let file = solution_file(language);
        let title = import.title.clone().unwrap_or(self.name.to_owned());
        if import.settings.style() == Style::Function {
            let signature = function::infer(import, language)?;
            let code = sources::skeleton(language, &title, &import.settings, Some(&signature));
            self.write_and_report(&file, code.as_bytes())?;
            if let Some(declaration) = function::declaration(&code) {
                self.changes.push(("", declaration.to_owned()));
            }
        } else if let Some(template) = sources::users_template(&workspace.root, language)? {
            self.write_and_report(&file, &template)?;
        } else {
            let code = sources::skeleton(language, &title, &import.settings, None);
            self.write_and_report(&file, code.as_bytes())?;
        }
        // Cargo loads no package without a Rust target.
        if *language != RUST {
            self.write("src/lib.rs", "")?;
        }
        Ok(())
    }

    fn write_manifest(&mut self, settings: &Settings) -> Result<()> {
        let keys = manifest::keys(settings)?;
        for key in &keys {
            self.changes.push(("set", key.to_string()));
        }
        self.write("Cargo.toml", manifest::new(self.name, &keys))
    }
}
