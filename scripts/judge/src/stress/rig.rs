//! All that a hunt works with: the solution, the description, and the helper programs, built.

use std::path::{Path, PathBuf};

use super::references::Reference;
use super::source::LARGEST_SIZE;
use super::{DescriptionFile, HuntOptions, Selection, Source};
use crate::description::Shape;
use crate::judging::{Examiner, Finding, OrFinding, Verdict, build_tool, launch};
use crate::language::{Language, Program, Style};
use crate::problem::store::MAX_FILE;
use crate::process::{Job, Keeper, Limits, Pool};
use crate::support::error::Result;
use crate::support::{files, text};

/// A description's legal inputs are listed only if there are no more than this.
const MOST_LISTED: usize = 10_000;

/// The file of a helper program.
#[derive(Clone)]
pub struct Helper {
    pub path: PathBuf,
    /// It came from testcase.ac. The user did not write it, and may not be able to mend it.
    pub is_imported: bool,
}

/// What makes and judges a problem's inputs, before any of it is built.
#[derive(Default)]
pub struct Helpers {
    pub description: Option<DescriptionFile>,
    pub generators: Vec<Helper>,
    /// Each prints, or is, one fixed large input.
    pub fixed: Vec<Helper>,
    pub validator: Option<Helper>,
    pub references: Vec<Helper>,
}

pub struct GeneratorProgram {
    pub helper: Helper,
    program: Program,
}

pub struct FixedInput {
    pub path: PathBuf,
    /// Without a program, the file is the input itself.
    program: Option<Program>,
}

pub struct Rig<'a> {
    pub examiner: &'a Examiner<'a>,
    /// The one whose checked build is run. It is `examiner` itself, except where `paste` judges
    /// JavaScript that was exported from Rust: then it is that Rust.
    pub native: &'a Examiner<'a>,
    pub description: Option<DescriptionFile>,
    pub shapes: Vec<Shape>,
    /// All the description's legal inputs if the hunt is to run them all, and else empty.
    pub(super) listed: Vec<Vec<u8>>,
    pub generators: Vec<GeneratorProgram>,
    pub fixed: Vec<FixedInput>,
    pub(super) validator: Option<super::Validator>,
    pub(super) references: Vec<Reference>,
    /// One for each helper that was left out.
    pub notes: Vec<String>,
}

#[derive(Clone, Copy, PartialEq)]
enum Duty {
    Generate,
    PrintFixedInput,
    Validate,
    Answer,
}

/// A helper that did not build.
struct Unbuilt {
    duty: Duty,
    helper: Helper,
    finding: Box<Finding>,
}

impl Helper {
    pub fn name(&self) -> String {
        files::name_of(&self.path)
    }
}

impl Helpers {
    /// Whether anything here gives inputs.
    pub fn make_inputs(&self) -> bool {
        self.description.is_some() || !self.generators.is_empty() || !self.fixed.is_empty()
    }

    fn with_duties(&self) -> Vec<(Duty, &Helper)> {
        let mut all = Vec::new();
        all.extend(self.generators.iter().map(|it| (Duty::Generate, it)));
        all.extend(self.fixed.iter().map(|it| (Duty::PrintFixedInput, it)));
        all.extend(self.validator.iter().map(|it| (Duty::Validate, it)));
        all.extend(self.references.iter().map(|it| (Duty::Answer, it)));
        all
    }
}

impl<'a> Rig<'a> {
    /// Builds the helpers, side by side. The inner error is JE. `progress` hears how many of how
    /// many are done.
    pub fn prepare(
        examiner: &'a Examiner<'a>,
        mut helpers: Helpers,
        options: &HuntOptions,
        pool: &mut Pool,
        mut progress: impl FnMut(usize, usize) -> Result<()>,
    ) -> Result<OrFinding<Rig<'a>>> {
        // Through an interactor, a reference's output is no answer.
        if examiner.entry.settings.interactor.is_some() {
            helpers.references.clear();
        }
        let mut rig = Rig::without_programs(examiner, helpers.description.take());
        let duties = helpers.with_duties();
        let work = |keeper: &mut Keeper, &(duty, helper): &(Duty, &Helper)| {
            build(duty, helper, examiner, keeper)
        };
        let builds = pool.map(&duties, work, |done| progress(done, duties.len()))?;

        let mut unbuilt = Vec::new();
        for ((duty, helper), built) in duties.into_iter().zip(builds) {
            let helper = helper.clone();
            match built {
                Ok(program) => rig.add(duty, helper, program),
                Err(finding) => unbuilt.push(Unbuilt {
                    duty,
                    helper,
                    finding,
                }),
            }
        }
        for failure in unbuilt {
            if !rig.can_do_without(&failure) {
                return Ok(Err(failure.finding));
            }
            let name = failure.helper.name();
            let cause = first_error(&failure.finding);
            rig.notes.push(format!(
                "{name} was left out, as it does not build here: {cause}"
            ));
        }
        rig.list_inputs(options);
        Ok(Ok(rig))
    }

    fn without_programs(
        examiner: &'a Examiner<'a>,
        description: Option<DescriptionFile>,
    ) -> Rig<'a> {
        let shapes = match &description {
            Some(description) => description.spec.shapes(),
            None => Vec::new(),
        };
        Rig {
            examiner,
            native: examiner,
            description,
            shapes,
            listed: Vec::new(),
            generators: Vec::new(),
            fixed: Vec::new(),
            validator: None,
            references: Vec::new(),
            notes: Vec::new(),
        }
    }

    fn add(&mut self, duty: Duty, helper: Helper, program: Option<Program>) {
        if duty == Duty::PrintFixedInput {
            let path = helper.path;
            self.fixed.push(FixedInput { path, program });
            return;
        }
        let program = program.expect("only a fixed input can do without a program");
        match duty {
            Duty::Validate => {
                self.validator = Some(super::Validator::new(
                    &helper.path,
                    program,
                    self.examiner.entry.settings,
                ))
            }
            Duty::Answer => self.references.push(Reference::new(helper.path, program)),
            _ => self.generators.push(GeneratorProgram { helper, program }),
        }
    }

    /// A reference may go if another is left. Any other helper may go only if it was imported, and
    /// if something still makes inputs.
    fn can_do_without(&self, failure: &Unbuilt) -> bool {
        let makes_inputs =
            self.description.is_some() || !self.generators.is_empty() || !self.fixed.is_empty();
        match failure.duty {
            Duty::Answer => self.has_reference(),
            Duty::Validate => failure.helper.is_imported,
            Duty::Generate | Duty::PrintFixedInput => failure.helper.is_imported && makes_inputs,
        }
    }

    /// Lists the description's legal inputs, if the hunt can run them all.
    fn list_inputs(&mut self, options: &HuntOptions) {
        let wants_every_size =
            options.selection == Selection::AllSizes && options.max_size == LARGEST_SIZE;
        if let Some(description) = &self.description
            && wants_every_size
            && self.generators.is_empty()
        {
            let most = options.runs.min(MOST_LISTED);
            self.listed = description.spec.every_input(most).unwrap_or_default();
        }
    }

    pub(super) fn validate(&self, input: &Path, keeper: &mut Keeper) -> Result<super::Legality> {
        match &self.validator {
            Some(validator) => validator.validate(input, keeper),
            None => Ok(super::Legality::Legal),
        }
    }

    pub fn has_reference(&self) -> bool {
        !self.references.is_empty()
    }

    pub fn lists_all_inputs(&self) -> bool {
        !self.listed.is_empty()
    }

    /// The shape that a source asks for, if it is one of the description's largest inputs.
    pub fn shape(&self, source: &Source) -> Option<&Shape> {
        let Source::Description {
            seed,
            size: LARGEST_SIZE,
        } = source
        else {
            return None;
        };
        let index = (seed - 1) % self.shapes.len() as u64;
        self.shapes.get(index as usize)
    }

    /// Makes an input. The inner error is JE, for a generator that failed.
    pub(super) fn make(&self, source: &Source, keeper: &mut Keeper) -> Result<OrFinding<Vec<u8>>> {
        let input = match source {
            Source::Description { seed, size } => {
                let description = self.description.as_ref().expect("the schedule saw one");
                description.generate(*seed, *size)?
            }
            Source::Listed(index) => self.listed[*index].clone(),
            Source::Case(case) => files::read(&case.input, MAX_FILE)?,
            Source::Generator { index, seed, size } => {
                let mut arguments = vec![seed.to_string()];
                if let Some(size) = size {
                    arguments.push(size.to_string());
                }
                return self.printed_by(&self.generators[*index].program, arguments, keeper);
            }
            Source::Fixed(index) => {
                let fixed = &self.fixed[*index];
                match &fixed.program {
                    Some(program) => return self.printed_by(program, Vec::new(), keeper),
                    None => files::read(&fixed.path, MAX_FILE)?,
                }
            }
        };
        Ok(Ok(input))
    }

    fn printed_by(
        &self,
        generator: &Program,
        arguments: Vec<String>,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Vec<u8>>> {
        let job = Job {
            command: arguments,
            limits: Limits {
                output: MAX_FILE,
                ..self.tool_limits()
            },
            ..Job::default()
        };
        let run = launch(generator, job, "generated", keeper)?;
        if let Some(failure) = run.failure {
            return Ok(Err(Box::new(failure.blame("generator"))));
        }
        let mut input = files::read(&run.output, MAX_FILE)?;
        // Windows's runtimes end each printed line with CRLF, which the sites' data does not have.
        if cfg!(windows) {
            input.retain(|&byte| byte != b'\r');
        }
        Ok(Ok(input))
    }

    pub(super) fn tool_limits(&self) -> Limits {
        self.examiner.entry.settings.tool_limits()
    }
}

/// Writes an input to the worker's scratch file, from which all programs read it.
pub(super) fn write_input(input: &[u8], keeper: &Keeper) -> Result<PathBuf> {
    let path = keeper.file("input");
    files::replace(&path, text::without_bom(input))?;
    Ok(path)
}

/// Gives no program for a fixed input that is no code.
fn build(
    duty: Duty,
    helper: &Helper,
    examiner: &Examiner,
    keeper: &mut Keeper,
) -> Result<OrFinding<Option<Program>>> {
    if duty == Duty::PrintFixedInput && Language::of(&helper.path, None).is_none() {
        return Ok(Ok(None));
    }
    let style = examiner.entry.settings.style();
    let (role, style) = match duty {
        Duty::Generate | Duty::PrintFixedInput => ("generator", Style::Stdin),
        Duty::Validate => ("validator", style),
        Duty::Answer => ("reference", style),
    };
    if helper.is_imported
        && let Some(missing) = missing_toolchain(&helper.path)
    {
        let detail = format!("the {role} {} cannot be built:\n{missing}", helper.name());
        return Ok(Err(Box::new(Finding::new(Verdict::Je, detail))));
    }
    let built = build_tool(role, &helper.path, style, examiner.entry.builder, keeper)?;
    Ok(built.map(Some))
}

fn missing_toolchain(path: &Path) -> Option<String> {
    Language::of(path, None)?.compiler.find().err()
}

/// The line of a compiler's message that says most, such as the header that is missing.
fn first_error(unbuilt: &Finding) -> String {
    let message: Vec<&str> = unbuilt.detail.lines().skip(1).collect();
    let error = message.iter().find(|line| line.contains("error"));
    text::clip(error.or(message.first()).unwrap_or(&"").trim(), 160)
}
