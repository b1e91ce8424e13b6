//! Writes new problems, and adds to those that exist.

mod manifest;
mod names;
mod sources;

use std::fs;
use std::path::Path;

pub use names::{Home, free_name, home};

use super::Import;
use crate::judging::compare;
use crate::language::signature::{self, Call, Signature, Type};
use crate::language::{Harness, Language, RUST, Site, Style};
use crate::problem::batch::Batch;
use crate::problem::cases::{self, Case};
use crate::problem::settings::Compare;
use crate::problem::store::{Fate, Sample, Store, Stored};
use crate::problem::workspace::{Member, Workspace};
use crate::problem::{HelperKind, Problem};
use crate::support::error::{Context, Result, fail};
use crate::support::files::{self, MB};
use crate::support::json::{self, Value};

/// What was done, as a verb and its object each.
pub type Changes = Vec<(&'static str, String)>;

/// The solution is in `import.settings.lang`, or else in Rust.
pub fn create(workspace: &Workspace, name: &str, mut import: Import) -> Result<Changes> {
    let settings = &mut import.settings;
    settings.site = settings.site.or(settings.url.as_deref().and_then(Site::of));
    if settings.site == Some(Site::Programmers) {
        settings.style.get_or_insert(Style::Function);
        settings.time_limit.get_or_insert(10.0);
    }
    let language = settings.lang.unwrap_or(&RUST);
    let source = format!("src/main.{}", language.extensions[0]);
    settings.source = (*language != RUST).then(|| source.clone().into());
    settings
        .lang
        .take_if(|_| Language::of(source.as_ref(), None) == Some(language));
    let is_function = settings.style() == Style::Function;
    let signature = is_function
        .then(|| make_function(&mut import, language))
        .transpose()?;
    let entries = manifest::entries(&import.settings)?;
    let (templates, title) = (
        workspace.root.join("scripts").join("templates"),
        import.title.as_deref().unwrap_or(name),
    );
    let main = sources::main(
        language,
        &templates,
        title,
        &import.settings,
        signature.as_ref(),
    )?;

    let (mut batch, cases) = (Batch::near(&workspace.root)?, workspace.cases_of(name));
    let mut changes = vec![("created", format!("problems/{name}/{source}"))];
    let declared = String::from_utf8_lossy(&main)
        .lines()
        .rfind(|line| line.contains("solution(") && !line.contains("adapter"))
        .map(String::from);
    changes.extend(
        declared
            .filter(|_| is_function)
            .map(|line| ("", line.trim_matches([' ', '{', ':']).to_owned())),
    );
    changes.extend(entries.iter().map(|entry| ("set", manifest::line(entry))));
    if import.samples.is_empty() && import.cases.is_empty() && !cases.exists() {
        import.samples.push(Sample::default());
        import.remarks.push(format!(
            "fill in 1.in and 1.out, or run: judge add {name} FILE"
        ));
    }
    let stored = store(name, &cases, &import, &mut batch)?;

    let draft = batch.spare_path();
    let mut contents = vec![
        (
            "Cargo.toml".to_owned(),
            manifest::new(name, &entries).into_bytes(),
        ),
        (source, main),
    ];
    // Cargo loads no package without a Rust target.
    contents.extend((*language != RUST).then(|| ("src/lib.rs".to_owned(), Vec::new())));
    for (file, bytes) in import.examples {
        changes.push(("created", format!("problems/{name}/examples/{file}")));
        contents.push((format!("examples/{file}"), bytes));
    }
    for (file, bytes) in contents {
        let path = draft.join(file);
        fs::create_dir_all(path.with_file_name(""))
            .and_then(|()| fs::write(&path, bytes))
            .at(path.display())?;
    }
    // The problem comes last: until it is there, the same command can be run again.
    batch.create(draft, workspace.root.join("problems").join(name));
    batch.commit()?;
    Ok(changes
        .into_iter()
        .chain(stored)
        .chain(notes(import.remarks))
        .collect())
}

/// Infers the signature, and adds the settings and remarks that go with it.
fn make_function(import: &mut Import, language: &Language) -> Result<Signature> {
    if language.harness == Harness::OwnMain {
        return fail(format!(
            "the judge cannot call `solution` in {}; choose another --lang",
            language.on_the_site
        ));
    }
    let calls = calls(&import.samples, &import.cases)?;
    let signature = Signature::infer(&import.parameters, &calls, &mut import.remarks)
        .at("cannot infer the signature")?;
    if *signature.result.scalar() == Type::Float {
        import.settings.compare.get_or_insert(Compare::Float(1e-6));
    }
    import.remarks.push(
        "compare the signature with the site's: a table may list the parameters in another order"
            .to_owned(),
    );
    Ok(signature)
}

/// The samples, and those cases that are small enough to be read for their types.
fn calls(samples: &[Sample], cases: &[Case]) -> Result<Vec<Call>> {
    fn call(input: &[u8], answer: Option<&[u8]>) -> std::result::Result<Call, json::SyntaxError> {
        Ok((
            json::parse_sequence(input)?,
            answer.map(json::parse).transpose()?,
        ))
    }
    let mut calls = Vec::new();
    for (number, sample) in (1..).zip(samples) {
        calls.push(
            call(&sample.input, sample.answer.as_deref()).at(format_args!("sample {number}"))?,
        );
    }
    let mut cases: Vec<&Case> = cases.iter().filter(|case| !case.is_blank()).collect();
    cases.sort_by_cached_key(|case| files::size(&case.input).unwrap_or(0));
    for case in cases.into_iter().take(100) {
        if calls.is_empty() || files::size(&case.input)? < MB / 4 {
            let answer = case
                .answer
                .as_ref()
                .map(|answer| files::read(answer, 64 * MB))
                .transpose()?;
            calls.push(
                call(&files::read(&case.input, 64 * MB)?, answer.as_deref())
                    .at(case.input.display())?,
            );
        }
    }
    Ok(calls)
}

/// Adds the cases and programs, and the settings that the manifest does not state yet.
pub fn extend(workspace: &Workspace, member: &Member, mut import: Import) -> Result<Changes> {
    let (name, problem) = (&member.name, workspace.problem(member)?);
    let style = problem.settings.style();
    if import
        .settings
        .style
        .replace(style)
        .is_some_and(|imported| imported != style)
    {
        let own = if style == Style::Stdin {
            "stdin"
        } else {
            "function"
        };
        return fail(format!(
            "{name} is {own} style, and these samples are not; use: judge new NAME --from FILE"
        ));
    }
    let mut batch = Batch::near(&workspace.root)?;
    let stored = store(name, &problem.cases, &import, &mut batch)?;
    let mut changes = add_examples(&problem, import.examples, &mut batch)?;
    let path = member.folder.join("Cargo.toml");
    let before = fs::read_to_string(&path).at(path.display())?;
    let mut text = before.clone();
    for entry in manifest::entries(&import.settings)? {
        let own = &member.metadata[entry.0];
        match manifest::with_entry(&text, &entry).filter(|_| *own == Value::Null) {
            _ if compare::values(&entry.1, own, None).is_none() => {}
            Some(longer) => {
                text = longer;
                changes.push(("set", manifest::line(&entry)));
            }
            None => changes.push((
                "kept",
                format!(
                    "Cargo.toml as it is, though the import has {}",
                    manifest::line(&entry)
                ),
            )),
        }
    }
    if text != before {
        let draft = batch.draft(text)?;
        batch.replace(draft, path);
    }
    batch.commit()?;
    Ok(changes
        .into_iter()
        .chain(stored)
        .chain(notes(import.remarks))
        .collect())
}

fn store(problem: &str, folder: &Path, import: &Import, batch: &mut Batch) -> Result<Changes> {
    let mut store = Store::open(folder, import.settings.style(), batch)?;
    let mut stored = import
        .samples
        .iter()
        .map(|sample| store.add(sample))
        .collect::<Result<Vec<_>>>()?;
    for case in &import.cases {
        stored.push(store.copy(case)?);
    }
    let change = |Stored { name, fate, .. }| {
        let (verb, more) = match fate {
            Fate::Added => ("added", ""),
            Fate::Known => ("had", " already"),
            Fate::Disputed => ("kept", ", though the import gives it another answer"),
        };
        (verb, format!("cases/{problem}/{name}.in{more}"))
    };
    Ok(stored.into_iter().map(change).collect())
}

fn notes(remarks: Vec<String>) -> impl Iterator<Item = (&'static str, String)> {
    remarks.into_iter().map(|remark| ("note", remark))
}

/// Those of the files that the problem does not have yet.
fn add_examples(
    problem: &Problem,
    examples: Vec<(String, Vec<u8>)>,
    batch: &mut Batch,
) -> Result<Changes> {
    let add = |(file, bytes): (String, Vec<u8>)| {
        let shown = format!("problems/{}/examples/{file}", problem.name);
        let path = problem
            .file(&format!("examples/{file}"))
            .expect("it has a package");
        if path.exists() {
            return Ok(("had", shown + " already"));
        }
        let draft = batch.draft(bytes)?;
        batch.create(draft, path);
        Ok(("created", shown))
    };
    examples.into_iter().map(add).collect()
}

/// The names of the parameters in the problem's solution, if it has a function.
pub fn parameter_names(problem: &Problem) -> Vec<String> {
    let source = problem
        .source()
        .and_then(|source| fs::read_to_string(source).ok());
    signature::parameter_names(&source.unwrap_or_default())
}

fn signature_of(problem: &Problem) -> Result<Option<Signature>> {
    if problem.settings.style() == Style::Stdin {
        return Ok(None);
    }
    let calls = calls(&[], &cases::list(&problem.cases)?)?;
    Signature::infer(&parameter_names(problem), &calls, &mut Vec::new())
        .map(Some)
        .at("cannot infer the signature")
}

/// Writes those of the generator, reference and validator that are missing.
pub fn add_stubs(problem: &Problem) -> Result<Changes> {
    let stub = |(role, text): (HelperKind, String)| {
        let own = problem
            .helpers(role)
            .first()
            .map(|path| files::name_of(path));
        (
            own.unwrap_or(role.stem(&problem.name) + ".rs"),
            text.into_bytes(),
        )
    };
    let stubs = sources::stubs(signature_of(problem)?.as_ref()).map(stub);
    let mut batch = Batch::near(problem.folder.as_ref().expect("it has a package"))?;
    let changes = add_examples(problem, stubs.into(), &mut batch)?;
    batch.commit().map(|()| changes)
}

pub fn is_stub(problem: &Problem, path: &Path) -> bool {
    let text = fs::read_to_string(path)
        .ok()
        .filter(|_| Language::of(path, None) == Some(&RUST));
    text.is_some_and(|text| sources::is_stub(&text, || signature_of(problem).ok()?))
}
