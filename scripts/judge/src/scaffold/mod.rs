//! Writes new problems, and adds to those that exist. Each function returns what it did, in lines
//! for the user.

mod signature;
mod sources;

use std::fs;
use std::path::Path;

use crate::cases::store::{self, Sample, Stored};
use crate::error::{Context, Result, fail};
use crate::files::{self, MB, Temporary};
use crate::import::Import;
use crate::settings::{Settings, Style};
use crate::workspace::{self, Problem, Workspace};
use signature::Signature;

/// Names that Cargo, this workspace or Windows keep for themselves.
const RESERVED: [&str; 9] =
    ["judge", "build", "deps", "examples", "incremental", "con", "prn", "aux", "nul"];

/// The package name for what the user typed, if it is free.
pub fn free_name(workspace: &Workspace, typed: &str) -> Result<String> {
    let Some(name) = workspace::package_name(typed) else {
        return fail(format!(
            "`{typed}` cannot name a problem; use up to 50 letters, Hangul, digits, - and _"
        ));
    };
    let device = name
        .strip_prefix("com")
        .or(name.strip_prefix("lpt"))
        .is_some_and(|n| n.len() == 1 && n < "a");
    let alike = |other: &str| other.to_lowercase().replace('_', "-") == name.replace('_', "-");
    if device || RESERVED.contains(&name.as_str()) {
        fail(format!("the name `{name}` is reserved; choose another"))
    } else if workspace
        .problems
        .iter()
        .any(|problem| alike(&problem.name) || alike(&problem.package))
    {
        fail(format!("{name} exists already; to give it more cases, run: judge add {name} FILE"))
    } else {
        Ok(name)
    }
}

/// The settings that an import states, once they have proved valid.
fn metadata(import: &Import) -> Result<Vec<(&'static str, String)>> {
    let mut metadata = Vec::from_iter(import.url.clone().map(|url| ("url", url)));
    for (key, value) in &import.settings {
        Settings::default().set(key, value, Path::new(""))?;
        metadata.retain(|(earlier, _)| earlier != key);
        metadata.push((key, value.clone()));
    }
    Ok(metadata)
}

pub fn create(workspace: &Workspace, name: &str, mut import: Import) -> Result<Vec<String>> {
    let style = import.style.unwrap_or(Style::Stdin);
    let mut signature = None;
    if style == Style::Function {
        let inferred = Signature::infer(&import.parameters, &import.samples, &mut import.remarks);
        let inferred = signature.insert(inferred.at("cannot infer the signature")?);
        let tolerance =
            inferred.result.contains("f64").then(|| ("compare", "float:1e-6".to_owned()));
        import
            .settings
            .splice(..0, tolerance.into_iter().chain([("style", "function".to_owned())]));
    }
    let metadata = metadata(&import)?;
    let main = sources::main(
        import.title.as_deref().unwrap_or(name),
        import.url.as_deref(),
        signature.as_ref(),
    );

    // A half-written folder under problems/ would break the whole workspace.
    let staged = Temporary::inside(&workspace.root)?;
    let draft = staged.0.join(name);
    fs::create_dir_all(draft.join("src")).at(draft.display())?;
    files::replace(&draft.join("Cargo.toml"), sources::manifest(name, &metadata))?;
    files::replace(&draft.join("src").join("main.rs"), main)?;
    let (folder, cases) =
        (workspace.root.join("problems").join(name), workspace.root.join("cases").join(name));
    fs::rename(&draft, &folder).at(folder.display())?;

    let blank = import.samples.is_empty() && !cases.exists();
    let samples = if blank { vec![Sample::default()] } else { import.samples };
    let stored =
        store::add(&cases, &samples, style).inspect_err(|_| _ = fs::rename(&folder, &draft))?;
    let mut lines = vec![format!("created  problems/{name}/src/main.rs")];
    lines.extend(signature.map(|signature| format!("         fn {signature}")));
    lines.extend(
        metadata.iter().map(|(key, value)| {
            format!("set      {}", sources::metadata_line(key, value).trim_end())
        }),
    );
    lines.extend(describe(name, &stored));
    if blank {
        import
            .remarks
            .push(format!("1.in is empty: fill it and 1.out, or run: judge add {name} FILE"));
    }
    lines.extend(import.remarks.iter().map(|remark| format!("note     {remark}")));
    Ok(lines)
}

/// For a problem that arrives without a name. It is known by its address, and named after it.
pub fn create_or_extend(workspace: &Workspace, import: Import) -> Result<Vec<String>> {
    let address = |url: &str| {
        url.split_once("://").map_or(url, |(_, rest)| rest).trim_start_matches("www.").to_owned()
    };
    let own = import.url.as_deref().map(address);
    if let Some(problem) =
        workspace.problems.iter().find(|p| own.is_some() && p.url().map(address) == own)
    {
        return extend(problem, import);
    }
    // The last two words of the path: 1000 for /problem/1000, and 4-a for /problemset/problem/4/A.
    let path = own.as_deref().and_then(|own| Some(own.split_once('/')?.1));
    let words =
        path.or(import.title.as_deref()).unwrap_or_default().split(|c: char| !c.is_alphanumeric());
    let words: Vec<&str> = words
        .filter(|word| !word.starts_with("problem") && workspace::package_name(word).is_some())
        .collect();
    let stem: String = words[words.len().saturating_sub(2)..].join("-").chars().take(40).collect();
    let stem = workspace::package_name(&stem).unwrap_or("problem".to_owned());
    if let Some(problem) = workspace.problems.iter().find(|p| p.name == stem && p.url().is_none()) {
        return extend(problem, import);
    }
    let mut names = std::iter::once(stem.clone()).chain((2..).map(|n| format!("{stem}-{n}")));
    let name =
        names.find_map(|name| free_name(workspace, &name).ok()).expect("names never run out");
    create(workspace, &name, import)
}

/// Adds the samples, and the limits and URL that the manifest does not state yet.
pub fn extend(problem: &Problem, import: Import) -> Result<Vec<String>> {
    let (style, metadata) = (problem.settings()?.style, metadata(&import)?);
    if import.style.is_some_and(|imported| imported != style) {
        let (is, are) =
            if style == Style::Stdin { ("stdin", "function") } else { ("function", "stdin") };
        return fail(format!(
            "{} is {is} style, and these samples are {are} style; for a new problem, run: judge new NAME --from FILE",
            problem.name
        ));
    }
    let mut lines = describe(&problem.name, &store::add(&problem.cases, &import.samples, style)?);
    for (key, value) in metadata {
        let line = sources::metadata_line(key, &value);
        match &problem.metadata[key] {
            stated
                if format!("{key} = {stated}\n") == line
                    || stated.to_string() == format!("{value}.0") => {}
            crate::json::Value::Null if insert_metadata(problem, &line)? => {
                lines.push(format!("set      {}", line.trim_end()))
            }
            _ => lines.push(format!(
                "note     Cargo.toml is unchanged, but the import has {}",
                line.trim_end()
            )),
        }
    }
    lines.extend(import.remarks.iter().map(|remark| format!("note     {remark}")));
    Ok(lines)
}

/// False if the manifest has no line that opens the table.
fn insert_metadata(problem: &Problem, line: &str) -> Result<bool> {
    let path = problem.folder.join("Cargo.toml");
    let manifest = fs::read_to_string(&path).at(path.display())?;
    let mut lines: Vec<&str> = manifest.split_inclusive('\n').collect();
    let Some(table) = lines
        .iter()
        .position(|line| line.ends_with('\n') && line.trim() == sources::METADATA_TABLE)
    else {
        return Ok(false);
    };
    lines.insert(table + 1, line);
    let staged = Temporary::inside(&problem.folder)?;
    files::replace(&staged.0.join("manifest"), lines.concat())?;
    fs::rename(staged.0.join("manifest"), &path).at(path.display()).map(|()| true)
}

fn describe(problem: &str, stored: &[Stored]) -> Vec<String> {
    let line = |stored: &Stored| match stored {
        Stored::Added(name) => format!("added    cases/{problem}/{name}.in"),
        Stored::Known(name) => format!("had      cases/{problem}/{name}.in already"),
        Stored::Disputed(name) => {
            format!("kept     cases/{problem}/{name}.in, though the import gives it another answer")
        }
    };
    stored.iter().map(line).collect()
}

/// Writes those of the generator, reference and validator that are missing.
pub fn add_helpers(problem: &Problem) -> Result<Vec<String>> {
    let mut signature = None;
    if problem.settings()?.style == Style::Function {
        let found =
            Signature::find(&String::from_utf8_lossy(&files::read(&problem.main(), 16 * MB)?));
        signature = Some(
            found
                .ok_or("expected fn solution(name: Type, …) -> Type")
                .at(problem.main().display())?,
        );
    }
    let (name, examples) = (&problem.name, problem.folder.join("examples"));
    fs::create_dir_all(&examples).at(examples.display())?;
    let write = |(role, text): (&str, String)| {
        if let Some(path) = workspace::helper(&problem.folder, role) {
            return Ok(format!(
                "had      problems/{name}/examples/{} already",
                files::name_of(&path)
            ));
        }
        files::replace(&examples.join(format!("{name}-{role}.rs")), text)?;
        Ok(format!("created  problems/{name}/examples/{name}-{role}.rs"))
    };
    sources::helpers(signature.as_ref()).into_iter().map(write).collect()
}
