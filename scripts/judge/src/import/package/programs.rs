//! A package's programs: copying them, and running them for the cases that it lacks.

use std::path::{Path, PathBuf};

use super::{METADATA, starting};
use crate::import::{Example, Import};
use crate::judging::launch;
use crate::language::{Builder, Language, Program, Purpose, Request, Style, Submission};
use crate::problem::HelperKind;
use crate::problem::cases::Case;
use crate::problem::store::Sample;
use crate::process::{Job, Keeper};
use crate::support::error::Result;
use crate::support::files::{self, MB};

const TESTLIB: &str = "third_party/testlib/testlib.h";
/// For a package without any test.
const GENERATED_CASES: usize = 3;

struct Taking<'a> {
    import: &'a mut Import,
    folder: PathBuf,
    /// The problem's name, and its future `examples` folder.
    name: String,
    examples: PathBuf,
    builder: &'a Builder,
    keeper: &'a mut Keeper,
    /// A line for each file taken.
    origins: String,
}

/// Takes the programs for the problem in `home`, and has the accepted solution answer the inputs that
/// lack an answer. Those files last as long as `keeper`.
pub fn complete(
    import: &mut Import,
    home: &Path,
    builder: &Builder,
    keeper: &mut Keeper,
) -> Result<()> {
    let Some(folder) = import.package.take() else {
        return Ok(());
    };
    let (folder, name, examples) = (
        files::absolute(&folder),
        files::name_of(home),
        home.join("examples"),
    );
    let mut taking = Taking {
        import,
        folder,
        name,
        examples,
        builder,
        keeper,
        origins: String::new(),
    };
    let generators = taking.take_all("generator", HelperKind::Generator)?;
    if taking.take_all("singlegen", HelperKind::Large)?.is_empty() && generators.is_empty() {
        taking.remark("the folder has no generator; for stress runs, start with `judge describe`");
    }
    taking.take_judges()?;
    match taking.take_reference()? {
        Some(reference) => {
            taking.generate_cases(&generators)?;
            taking.answer(&reference)?;
        }
        None => taking.remark(
            "the folder has no accepted solution that builds here, so there is no reference",
        ),
    }
    taking.record_origin();
    Ok(())
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .into_owned()
}

impl Taking<'_> {
    fn remark(&mut self, remark: impl Into<String>) {
        self.import.remarks.push(remark.into());
    }

    /// The root of the clone that the folder is in.
    fn clone_root(&self) -> Option<&Path> {
        self.folder
            .ancestors()
            .find(|top| top.join(TESTLIB).exists())
    }

    /// It also goes to the scratch folder, where it has the same neighbours as it will have.
    fn take(&mut self, path: &Path, name: &str) -> Result<()> {
        let code = files::read(path, 16 * MB)?;
        files::replace(&self.keeper.file(name), &code)?;
        self.origins += &format!("{name}  <-  {}\n", files::name_of(path));
        self.import.examples.push(Example {
            name: name.to_owned(),
            bytes: code,
        });
        Ok(())
    }

    /// Takes the programs whose names start so, and gives their new names.
    fn take_all(&mut self, start: &str, role: HelperKind) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for path in starting(&self.folder, start)?
            .into_iter()
            .filter(|path| extension(path) != "out")
        {
            if Language::of(&path, None).is_none() {
                self.remark(format!(
                    "{} was left out: the judge does not run its language",
                    files::name_of(&path)
                ));
                continue;
            }
            let own = files::name_of(&path.with_extension(""))[start.len()..].to_owned();
            let stem = role.stem(&self.name);
            let words = own
                .split(|c: char| !c.is_alphanumeric())
                .filter(|word| !word.is_empty());
            let stem = std::iter::once(stem.as_str())
                .chain(words)
                .collect::<Vec<_>>()
                .join("-");
            names.push(format!("{stem}.{}", extension(&path)));
            self.take(&path, &names[names.len() - 1])?;
        }
        Ok(names)
    }

    /// The checker, the validator, and the header that they and the generators include.
    fn take_judges(&mut self) -> Result<()> {
        let (checker, validator) = (
            self.folder.join("checker.cpp"),
            self.folder.join("validator.cpp"),
        );
        if checker.exists() {
            let name = format!("{}-checker.cpp", self.name);
            self.import.settings.checker = Some(format!("examples/{name}").into());
            self.take(&checker, &name)?;
        }
        if validator.exists() {
            self.take(
                &validator,
                &(HelperKind::Validator.stem(&self.name) + ".cpp"),
            )?;
        }
        if self
            .import
            .examples
            .iter()
            .any(|example| String::from_utf8_lossy(&example.bytes).contains("testlib.h"))
        {
            match self.clone_root().map(|top| top.join(TESTLIB)) {
                Some(header) => self.take(&header, "testlib.h")?,
                None => self.remark(format!(
                    "no {TESTLIB} lies above the folder; copy the clone's to examples/"
                )),
            }
        }
        Ok(())
    }

    /// Builds a source as the file `name` that it will become, so that it is built only once.
    fn build(&mut self, source: &Path, name: &str) -> Result<Option<Program>> {
        let submission = &Submission {
            path: self.examples.join(name),
            ..Submission::read(source, None)?
        };
        if submission.language.compiler.find().is_err() {
            return Ok(None);
        }
        // As a tool, a script would be run from its future place.
        let purpose = if submission.language.native().is_some() {
            Purpose::Tool
        } else {
            Purpose::Solution
        };
        let request = Request {
            submission,
            purpose,
            style: Style::Stdin,
            site: None,
        };
        Ok(self.builder.build(request, self.keeper)?.ok())
    }

    /// The first accepted solution that builds, the compiled ones first.
    fn take_reference(&mut self) -> Result<Option<Program>> {
        let mut solutions = starting(&self.folder, "correct")?;
        solutions.retain(|path| Language::of(path, None).is_some());
        solutions.sort_by_key(|path| {
            Language::of(path, None)
                .and_then(Language::native)
                .is_none()
        });
        for path in solutions {
            let name = format!(
                "{}.{}",
                HelperKind::Reference.stem(&self.name),
                extension(&path)
            );
            if let Some(program) = self.build(&path, &name)? {
                return self.take(&path, &name).map(|()| Some(program));
            }
        }
        Ok(None)
    }

    fn job(&self, input: Option<PathBuf>) -> Job {
        Job {
            input,
            limits: self.import.settings.tool_limits(),
            ..Job::default()
        }
    }

    /// Gives `test` and `paste` something to judge, if the package has no test.
    fn generate_cases(&mut self, generators: &[String]) -> Result<()> {
        let is_bare = self.import.cases.is_empty() && self.import.samples.is_empty();
        let Some(name) = generators.first().filter(|_| is_bare) else {
            return Ok(());
        };
        let Some(generator) = self.build(&self.keeper.file(name), name)? else {
            return Ok(());
        };
        for seed in 1..=GENERATED_CASES {
            let (name, command) = (
                format!("generated-{seed}"),
                vec![seed.to_string(), "10".to_owned()],
            );
            let run = launch(
                &generator,
                Job {
                    command,
                    ..self.job(None)
                },
                &name,
                self.keeper,
            )?;
            self.import
                .cases
                .extend(run.failure.is_none().then_some(Case {
                    name,
                    input: run.output,
                    answer: None,
                }));
        }
        Ok(())
    }

    fn answer(&mut self, reference: &Program) -> Result<()> {
        // That of a problem without input.
        if self.import.samples == [Sample::default()] {
            let run = launch(reference, self.job(None), "answer", self.keeper)?;
            self.import.samples[0].answer = run
                .failure
                .is_none()
                .then(|| files::read(&run.output, 64 * MB))
                .transpose()?;
        }
        let mut cases = std::mem::take(&mut self.import.cases);
        for (index, case) in cases
            .iter_mut()
            .enumerate()
            .filter(|(_, case)| case.answer.is_none())
        {
            let run = launch(
                reference,
                self.job(Some(case.input.clone())),
                &format!("answer-{index}"),
                self.keeper,
            )?;
            match run.failure {
                None => case.answer = Some(run.output),
                Some(failure) => self.remark(format!(
                    "the accepted solution gave no answer to {}: {}",
                    case.name, failure.detail
                )),
            }
        }
        self.import.cases = cases;
        Ok(())
    }

    /// The folder's credits and the clone's licence go with their files.
    fn record_origin(&mut self) {
        const REPOSITORY: &str = "https://github.com/testcase-ac/testcase-ac";
        let mut origin = format!(
            "From {REPOSITORY}, folder {}:\n\n{}",
            files::name_of(&self.folder),
            self.origins
        );
        for path in [
            Some(self.folder.join(METADATA)),
            self.clone_root().map(|top| top.join("LICENSE")),
        ]
        .into_iter()
        .flatten()
        {
            if let Ok(text) = files::read(&path, MB) {
                origin += &format!(
                    "\n--- {}\n{}",
                    files::name_of(&path),
                    String::from_utf8_lossy(&text)
                );
            }
        }
        self.import.examples.push(Example {
            name: "ORIGIN.txt".to_owned(),
            bytes: origin.into(),
        });
    }
}
