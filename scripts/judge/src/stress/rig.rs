//! One input on its way from its recipe, past the validator and the reference, to the solution.

use std::path::{Path, PathBuf};

use super::reference::{Patience, Reference};
use super::{Counterexample, Recipe};
use crate::judging::{Examiner, Finding, OrFinding, Trap, Verdict, build_tool, launch};
use crate::language::{Language, Program, Style};
use crate::problem::cases::Case;
use crate::problem::store::MAX_FILE;
use crate::process::{Job, Keeper, Limits, Pool};
use crate::spec::{Misfit, Shape, Spec};
use crate::support::error::{Context, Result};
use crate::support::files::{self, MB};
use crate::support::text;

/// The scratch file with the input.
pub(super) const INPUT: &str = "input";

pub struct Description {
    pub path: PathBuf,
    pub spec: Spec,
}

/// What makes and judges inputs.
#[derive(Default)]
pub struct Helpers {
    pub description: Option<Description>,
    pub generators: Vec<PathBuf>,
    pub large: Vec<PathBuf>,
    pub validator: Option<PathBuf>,
    pub reference: Option<PathBuf>,
}

pub struct Rig<'a> {
    pub examiner: &'a Examiner<'a>,
    /// The one whose checked build is run: for an export, the Rust that it was made from.
    pub native: &'a Examiner<'a>,
    pub description: Option<Description>,
    pub shapes: Vec<Shape>,
    pub generators: Vec<(PathBuf, Program)>,
    /// Without a program, the file is the input itself.
    pub large: Vec<(PathBuf, Option<Program>)>,
    pub(super) validator: Option<Program>,
    pub(super) reference: Option<Reference>,
}

pub(super) enum Trial {
    /// With a hash of the input.
    Passed(Box<Finding>, u64),
    Failed(Box<Counterexample>),
    /// The input is not legal, and nobody is to blame for that.
    Filtered,
}

/// How closely one input is looked at.
#[derive(Clone, Copy)]
pub(super) struct Scrutiny {
    pub patience: Patience,
    /// The largest inputs need no reference, and a brute force may well crash on them.
    pub is_largest: bool,
    /// The checked build runs if no answer was checked, or even then; with None, never.
    pub checks: Option<Checks>,
    pub limits: Limits,
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Checks {
    Unanswered,
    Always,
}

impl Description {
    fn misfit(&self, misfit: &Misfit) -> String {
        let Misfit {
            line,
            column,
            spec_line,
            cause,
        } = misfit;
        format!(
            "line {line}, column {column}: {cause} ({}, line {spec_line})",
            files::from_here(&self.path)
        )
    }

    /// The first case that does not fit, with both places.
    pub fn first_misfit(&self, cases: &[Case]) -> Result<Option<String>> {
        for case in cases.iter().filter(|case| !case.is_blank()) {
            if let Err(misfit) = self.spec.read(&files::read(&case.input, MAX_FILE)?) {
                let input = files::from_here(&case.input);
                return Ok(Some(format!("{input}, {}", self.misfit(&misfit))));
            }
        }
        Ok(None)
    }

    pub fn generate(&self, seed: u64, size: usize) -> Result<Vec<u8>> {
        self.spec
            .generate(seed, size)
            .at(files::from_here(&self.path))
    }
}

impl<'a> Rig<'a> {
    /// Builds the helpers, side by side. The inner error is JE.
    pub fn prepare(
        examiner: &'a Examiner<'a>,
        helpers: Helpers,
        pool: &mut Pool,
        mut progress: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<OrFinding<Rig<'a>>> {
        let Helpers {
            description,
            generators,
            large,
            validator,
            reference,
        } = helpers;
        let settings = examiner.entry.settings;
        // Through an interactor, a reference's output is no answer.
        let reference = reference.filter(|_| settings.interactor.is_none());
        let is_code = |path: &&PathBuf| Language::of(path, None).is_some();
        let printers = generators.iter().chain(large.iter().filter(is_code));
        let tools: Vec<(&str, &PathBuf, Style)> = (printers
            .map(|path| ("generator", path, Style::Stdin)))
        .chain(
            validator
                .iter()
                .map(|path| ("validator", path, settings.style())),
        )
        .chain(
            reference
                .iter()
                .map(|path| ("reference", path, settings.style())),
        )
        .collect();
        let build = |keeper: &mut Keeper, &(role, path, style): &(&str, &PathBuf, Style)| {
            build_tool(role, path, style, examiner.entry.builder, keeper)
        };
        let built = pool.map(&tools, build, |done| progress(done, tools.len()))?;
        Ok(built
            .into_iter()
            .collect::<OrFinding<Vec<Program>>>()
            .map(|programs| {
                let mut programs = programs.into_iter();
                let mut next = || programs.next().expect("each tool was built");
                Rig {
                    examiner,
                    native: examiner,
                    shapes: description
                        .as_ref()
                        .map(|description| description.spec.shapes())
                        .unwrap_or_default(),
                    description,
                    generators: generators
                        .iter()
                        .map(|path| (path.clone(), next()))
                        .collect(),
                    large: large
                        .iter()
                        .map(|path| (path.clone(), is_code(&path).then(&mut next)))
                        .collect(),
                    validator: validator.map(|_| next()),
                    reference: reference.map(|_| Reference::new(next(), settings.tool_limits())),
                }
            }))
    }

    pub fn has_reference(&self) -> bool {
        self.reference.is_some()
    }

    /// The shape that a description's recipe asks for, if it is one of the largest inputs.
    pub fn shape(&self, recipe: &Recipe) -> Option<&Shape> {
        let &Recipe::Description { seed, size: 100 } = recipe else {
            return None;
        };
        self.shapes.get((seed as usize - 1) % self.shapes.len())
    }

    /// Makes an input, or gives the generator's failure.
    pub(super) fn make(&self, recipe: &Recipe, keeper: &mut Keeper) -> Result<OrFinding<Vec<u8>>> {
        let (program, command) = match recipe {
            Recipe::Description { seed, size } => {
                return self
                    .description
                    .as_ref()
                    .expect("the plan saw one")
                    .generate(*seed, *size)
                    .map(Ok);
            }
            Recipe::Case(case) => return files::read(&case.input, MAX_FILE).map(Ok),
            Recipe::Generator { index, seed, size } => (
                &self.generators[*index].1,
                vec![seed.to_string(), size.to_string()],
            ),
            Recipe::Fixed(index) => match &self.large[*index] {
                (_, Some(program)) => (program, Vec::new()),
                (path, None) => return files::read(path, MAX_FILE).map(Ok),
            },
        };
        let limits = Limits {
            output: MAX_FILE,
            ..self.examiner.entry.settings.tool_limits()
        };
        let run = launch(
            program,
            Job {
                command,
                limits,
                ..Job::default()
            },
            "generated",
            keeper,
        )?;
        match run.failure {
            Some(failure) => Ok(Err(failure.blame("generator").into())),
            None => files::read(&run.output, MAX_FILE).map(Ok),
        }
    }

    pub(super) fn try_recipe(
        &self,
        recipe: &Recipe,
        patience: Patience,
        keeper: &mut Keeper,
    ) -> Result<Trial> {
        let input = match self.make(recipe, keeper)? {
            Ok(input) => input,
            Err(finding) => return Ok(Trial::Failed(Box::new((*finding).into()))),
        };
        let is_described = matches!(recipe, Recipe::Description { .. });
        match self.objection(&input, !is_described, keeper)? {
            // For a description, the validator holds the rules that it cannot state.
            Some(Objection::Illegal(_)) if is_described => return Ok(Trial::Filtered),
            Some(Objection::Illegal(finding) | Objection::Broken(finding)) => {
                return Ok(failed(finding, input));
            }
            None => {}
        }
        let (always, answer) = match recipe {
            Recipe::Case(case) => (true, case.answer.as_deref()),
            _ => (recipe.is_largest(), None),
        };
        let checks = Some(if always {
            Checks::Always
        } else {
            Checks::Unanswered
        });
        self.judge(
            input,
            answer,
            Scrutiny {
                patience,
                is_largest: recipe.is_largest(),
                checks,
                limits: self.examiner.limits,
            },
            keeper,
        )
    }

    /// Writes the input to its scratch file, and says what is wrong with it, if anything.
    pub(super) fn objection(
        &self,
        input: &[u8],
        read: bool,
        keeper: &mut Keeper,
    ) -> Result<Option<Objection>> {
        files::replace(&keeper.file(INPUT), text::without_bom(input))?;
        if let Some(description) = self.description.as_ref().filter(|_| read)
            && let Err(misfit) = description.spec.read(input)
        {
            let detail = format!(
                "the generated input does not fit the description: {}",
                description.misfit(&misfit)
            );
            return Ok(Some(Objection::Illegal(Finding::new(Verdict::Je, detail))));
        }
        let Some(validator) = &self.validator else {
            return Ok(None);
        };
        let settings = self.examiner.entry.settings;
        let job = Job {
            input: Some(keeper.file(INPUT)),
            limits: settings.tool_limits(),
            ..Job::default()
        };
        let run = launch(validator, job, "validation", keeper)?;
        let rejects = |why: &str| format!("the validator rejects the input: {why}");
        Ok(match run.failure {
            Some(failure) if failure.verdict == Verdict::Re => Some(Objection::Illegal(Finding {
                detail: rejects(&failure.detail),
                ..failure.blame("validator")
            })),
            Some(failure) => Some(Objection::Broken(failure.blame("validator"))),
            None if settings.style() == Style::Function
                && files::read_start(&run.output, 64)?.trim_ascii() == b"false" =>
            {
                Some(Objection::Illegal(Finding::new(
                    Verdict::Je,
                    rejects("it returned false"),
                )))
            }
            None => None,
        })
    }

    /// Judges the input that `objection` has written.
    pub(super) fn judge(
        &self,
        bytes: Vec<u8>,
        known: Option<&Path>,
        scrutiny: Scrutiny,
        keeper: &mut Keeper,
    ) -> Result<Trial> {
        let (input, reference) = (
            keeper.file(INPUT),
            self.reference.as_ref().filter(|_| known.is_none()),
        );
        let answered = match reference
            .map(|it| it.answer(&input, scrutiny.patience, keeper))
            .transpose()?
        {
            Some(Ok(answered)) => answered,
            Some(Err(finding)) if !scrutiny.is_largest => {
                return Ok(failed(*finding, bytes));
            }
            _ => None,
        };
        let answer = known.or(answered.as_ref().map(|(answer, _)| answer.as_path()));
        let mut finding = self
            .examiner
            .judge_within(scrutiny.limits, &input, answer, keeper)?;
        if let Some((reference, (_, took))) = reference.zip(answered.as_ref()) {
            reference.charge(*took, finding.wall.unwrap_or_default());
        }
        let wants_checks = |checks| {
            finding.verdict == Verdict::Na || (finding.passed() && checks == Checks::Always)
        };
        if scrutiny.checks.is_some_and(wants_checks)
            && let Some(checked) = self.native.checked(false, keeper)?
            && let Some(trap) = self.native.trap(&checked, &input, answer, keeper)?
            && !(finding.passed() && matches!(trap, Trap::Overflow(_)))
        {
            (finding.verdict, finding.detail, finding.trap) =
                (Verdict::Re, trap.to_string(), Some(trap));
        }
        if finding.is_clean() {
            return Ok(Trial::Passed(finding.into(), files::hash(&bytes)));
        }
        let output = finding
            .wall
            .map(|_| files::read_start(&keeper.file(Examiner::OUTPUT), MB as usize));
        Ok(Trial::Failed(Box::new(Counterexample {
            input: Some(bytes),
            expected: answer
                .map(|answer| files::read(answer, MAX_FILE))
                .transpose()?,
            output: output.transpose()?,
            ..finding.into()
        })))
    }

    /// Adds the explanation that `judge test` would give.
    pub fn explain(&self, found: &mut Counterexample, keeper: &mut Keeper) -> Result<()> {
        let input = keeper.file(INPUT);
        files::replace(&input, found.input.as_deref().unwrap_or_default())?;
        self.native
            .explain(&mut found.finding, &input, None, keeper)
            .map(drop)
    }
}

pub(super) enum Objection {
    Illegal(Finding),
    /// The validator could not tell.
    Broken(Finding),
}

fn failed(finding: Finding, input: Vec<u8>) -> Trial {
    Trial::Failed(Box::new(Counterexample {
        input: Some(input),
        ..finding.into()
    }))
}
