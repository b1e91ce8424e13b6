//! Takes a package's programs for the problem's `examples`, under the names that `stress` knows.

use std::fs;
use std::path::{Path, PathBuf};

use super::answers;
use super::contents::{CHECKER, files_starting};
use super::metadata::{self, Metadata};
use super::workshop::Workshop;
use crate::import::form::{Example, Import};
use crate::judging::OutputJudge;
use crate::language::{Builder, Language, Program};
use crate::problem::cases::Case;
use crate::problem::settings::Settings;
use crate::problem::{HelperKind, origin};
use crate::process::Pool;
use crate::reference::{Reference, References};
use crate::support::error::{Result, fail};
use crate::support::files::{self, MB};
use crate::support::text;

const REPOSITORY: &str = "https://github.com/testcase-ac/testcase-ac";
/// Where a clone has the header that its generators, validators and checkers include.
const TESTLIB: &str = "third_party/testlib/testlib.h";
const MAX_PROGRAM: u64 = 16 * MB;
/// A package without any case gets so many from a generator.
const GENERATED_CASES: usize = 3;

/// Takes the programs for the problem in `home`, and has the accepted solutions answer the cases
/// that lack an answer. Those answers are files that last as long as `pool`.
///
/// `stated` are the settings that the problem has already, such as its comparison. They come before
/// the package's.
pub fn complete(
    import: &mut Import,
    home: &Path,
    stated: &Settings,
    builder: &Builder,
    pool: &mut Pool,
) -> Result<()> {
    let Some(folder) = import.package.take() else {
        return Ok(());
    };
    let metadata = Metadata::read(&folder)?;
    let folder = files::absolute(&folder);
    let mut taking = Taking {
        folder: folder.clone(),
        problem: files::name_of(home),
        workshop: Workshop {
            examples: home.join("examples"),
            builder,
            keeper: pool.keeper()?,
            limits: import.settings.tool_limits(),
        },
        import,
        taken: Vec::new(),
    };

    let generators = taking.take_generators()?;
    taking.take_validator()?;
    let checker = taking.take_checker()?;
    taking.take_testlib()?;
    let checker = taking.build_checker(checker)?;
    let solutions = taking.take_accepted()?;

    if metadata.is_true("outputOnly") && taking.import.has_no_cases() {
        taking.add_empty_case()?;
    }
    if solutions.is_empty() {
        let remark =
            "the folder has no accepted solution that builds here, so there is no reference";
        taking.import.remark(remark);
    } else if taking.import.has_no_cases() {
        taking.generate_cases(&generators)?;
    }
    let root = taking.clone_root().map(Path::to_owned);
    let mut taken = taking.taken;

    let mut settings = import.settings.clone();
    settings.overlay(stated)?;
    let mut output_judge = OutputJudge::new(&settings, checker);
    if stated.checker.is_some() {
        output_judge = match OutputJudge::prepare(&settings, builder, pool.keeper()?)? {
            Ok(own) => own,
            Err(fault) => return fail(fault.detail),
        };
    }
    let references = References::new(&settings, builder, output_judge);
    let dropped = answers::fill_in(solutions, references, import, pool)?;
    taken.retain(|file| !dropped.contains(&file.original));

    let record = record_of_origin(&taken, &folder, root.as_deref(), &home.join("examples"));
    import
        .examples
        .extend(taken.into_iter().map(|file| file.example));
    import.examples.push(Example {
        name: origin::FILE.to_owned(),
        bytes: record.into_bytes(),
    });
    Ok(())
}

/// The taking of one package's programs, while it is under way.
struct Taking<'a> {
    folder: PathBuf,
    /// The name of the problem that they are for.
    problem: String,
    import: &'a mut Import,
    workshop: Workshop<'a>,
    taken: Vec<Taken>,
}

/// A file of the package that is going to be in `examples`.
struct Taken {
    example: Example,
    /// Its name in the package.
    original: String,
}

impl Taking<'_> {
    /// Takes a file as `STEM.EXTENSION`, with a number if that is taken, and gives its new name.
    fn take(&mut self, path: &Path, stem: &str) -> Result<String> {
        let extension = path.extension().unwrap_or_default().to_string_lossy();
        let name = text::numbered(stem)
            .map(|stem| format!("{stem}.{extension}"))
            .find(|name| self.taken.iter().all(|file| file.example.name != *name))
            .expect("names never run out");
        let bytes = files::read(path, MAX_PROGRAM)?;
        self.workshop.write(&name, &bytes)?;
        self.taken.push(Taken {
            example: Example {
                name: name.clone(),
                bytes,
            },
            original: files::name_of(path),
        });
        Ok(name)
    }

    /// Lists the programs whose names start so, without those in a language that we cannot run.
    fn programs(&mut self, start: &str) -> Result<Vec<PathBuf>> {
        let mut programs = Vec::new();
        for path in files_starting(&self.folder, start)? {
            let name = files::name_of(&path);
            if Language::of(&path, None).is_some() {
                programs.push(path);
            } else if !name.ends_with(".out") {
                let remark = format!("{name} was left out: the judge does not run its language");
                self.import.remark(remark);
            }
        }
        Ok(programs)
    }

    /// Gives `p7-generate-big-tree` for `generator_big_tree.cpp`, whose name starts with `start`.
    fn further_stem(&self, kind: HelperKind, path: &Path, start: &str) -> String {
        let original = files::name_of(&path.with_extension(""));
        let mut stem = kind.stem(&self.problem);
        for word in original[start.len()..].split(|c: char| !c.is_alphanumeric()) {
            if !word.is_empty() {
                stem += &format!("-{word}");
            }
        }
        stem
    }

    /// Takes the programs whose names start so, and gives their new names.
    fn take_all(&mut self, start: &str, kind: HelperKind) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for path in self.programs(start)? {
            let stem = self.further_stem(kind, &path, start);
            names.push(self.take(&path, &stem)?);
        }
        Ok(names)
    }

    /// Takes the generators of both kinds, and gives the names of those that take a seed.
    fn take_generators(&mut self) -> Result<Vec<String>> {
        let seeded = self.take_all("generator", HelperKind::Generator)?;
        let fixed = self.take_all("singlegen", HelperKind::Large)?;
        if seeded.is_empty() && fixed.is_empty() {
            let remark = "the folder has no generator; for stress runs, start with `judge ask` or `judge describe`";
            self.import.remark(remark);
        }
        Ok(seeded)
    }

    fn take_validator(&mut self) -> Result<()> {
        let path = self.folder.join("validator.cpp");
        if path.exists() {
            self.take(&path, &HelperKind::Validator.stem(&self.problem))?;
        }
        Ok(())
    }

    fn take_checker(&mut self) -> Result<Option<String>> {
        let path = self.folder.join(CHECKER);
        if !path.exists() {
            return Ok(None);
        }
        let name = self.take(&path, &format!("{}-checker", self.problem))?;
        Ok(Some(name))
    }

    /// The root of the clone that the package is in.
    fn clone_root(&self) -> Option<&Path> {
        let mut folders = self.folder.ancestors();
        folders.find(|folder| folder.join(TESTLIB).exists())
    }

    /// Takes `testlib.h`, if one of the programs taken includes it.
    fn take_testlib(&mut self) -> Result<()> {
        let includes_it =
            |file: &Taken| String::from_utf8_lossy(&file.example.bytes).contains("testlib.h");
        if !self.taken.iter().any(includes_it) {
            return Ok(());
        }
        let Some(root) = self.clone_root() else {
            self.import.remark(format!(
                "no {TESTLIB} lies above the folder; copy the clone's to examples/"
            ));
            return Ok(());
        };
        self.take(&root.join(TESTLIB), "testlib")?;
        Ok(())
    }

    /// Builds and sets the checker that was taken. One that does not build would make every verdict
    /// a JE, so it is copied but not set.
    fn build_checker(&mut self, name: Option<String>) -> Result<Option<Program>> {
        let Some(name) = name else {
            return Ok(None);
        };
        let path = format!("examples/{name}");
        match self.workshop.build(&name)? {
            Ok(program) => {
                self.import.settings.checker = Some(path.into());
                Ok(Some(program))
            }
            Err(cause) => {
                self.import.settings.special_judge = Some(true);
                self.import.remark(format!(
                    "{CHECKER} does not build here ({cause}), so another answer than the stored \
                     one is NA; once it builds, set checker = \"{path}\" in Cargo.toml"
                ));
                Ok(None)
            }
        }
    }

    /// Takes the accepted solutions that build. The compiled ones come first, as they are faster,
    /// and the very first gets the plain name.
    fn take_accepted(&mut self) -> Result<Vec<Reference>> {
        const START: &str = "correct";
        let is_compiled = |path: &Path| {
            Language::of(path, None)
                .and_then(Language::native)
                .is_some()
        };
        let mut paths = self.programs(START)?;
        paths.sort_by_key(|path| !is_compiled(path));

        let mut solutions = Vec::new();
        for path in paths {
            let stem = if solutions.is_empty() {
                HelperKind::Reference.stem(&self.problem)
            } else {
                self.further_stem(HelperKind::Reference, &path, START)
            };
            let name = self.take(&path, &stem)?;
            let original = files::name_of(&path);
            match self.workshop.build(&name)? {
                Ok(program) => {
                    let mut solution = Reference::new(&self.workshop.keeper.file(&name), program);
                    solution.name = original;
                    solutions.push(solution);
                }
                Err(cause) => {
                    self.taken.pop();
                    let remark =
                        format!("{original} was left out: it does not build here ({cause})");
                    self.import.remark(remark);
                }
            }
        }
        Ok(solutions)
    }

    /// Adds the one case of a problem that has no input.
    fn add_empty_case(&mut self) -> Result<()> {
        self.import.cases.push(Case {
            name: "1".to_owned(),
            input: self.workshop.write("no-input", b"")?,
            answer: None,
        });
        Ok(())
    }

    /// Gives `test` and `paste` something to judge, from the first generator that works.
    fn generate_cases(&mut self, generators: &[String]) -> Result<()> {
        for name in generators {
            let generator = match self.workshop.build(name)? {
                Ok(generator) => generator,
                Err(cause) => {
                    let remark = format!("{name} does not build here ({cause})");
                    self.import.remark(remark);
                    continue;
                }
            };
            for seed in 1..=GENERATED_CASES {
                if let Some(input) = self.workshop.generate(&generator, seed)? {
                    self.import.cases.push(Case {
                        name: format!("generated-{seed}"),
                        input,
                        answer: None,
                    });
                }
            }
            if !self.import.has_no_cases() {
                break;
            }
        }
        Ok(())
    }
}

/// Lists the files taken. The package's credits go with them, and so does the licence in the `root`
/// of its clone.
fn record_of_origin(
    taken: &[Taken],
    folder: &Path,
    root: Option<&Path>,
    examples: &Path,
) -> String {
    let name = files::name_of(folder);
    let mut record = format!("From {REPOSITORY}, folder {name}:\n\n");
    for Taken { example, original } in taken {
        // A file of the user's that has the same name stays, and must not pass for imported.
        let existing = fs::read(examples.join(&example.name));
        if !existing.is_ok_and(|bytes| bytes != example.bytes) {
            record += &origin::line(&example.name, original);
        }
    }

    let mut credits = vec![folder.join(metadata::FILE)];
    credits.extend(root.map(|root| root.join("LICENSE")));
    for path in credits {
        if let Ok(text) = files::read(&path, MB) {
            let name = files::name_of(&path);
            record += &format!("\n--- {name}\n{}", String::from_utf8_lossy(&text));
        }
    }
    record
}
