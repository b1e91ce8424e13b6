//! What makes a hunt's inputs and tells whether they are legal. It knows of no solution.

use std::path::{Path, PathBuf};

use super::description::DescriptionFile;
use super::generator::Generator;
use super::source::{LARGEST_SIZE, Source};
use super::validator::{Legality, Validator};
use crate::description::Shape;
use crate::judging::{Finding, OrFinding, Verdict};
use crate::problem::store::MAX_FILE;
use crate::process::Keeper;
use crate::support::error::Result;
use crate::support::{files, text};

/// A description's legal inputs are listed only if there are no more than this.
const MOST_LISTED: usize = 10_000;

#[derive(Default)]
pub struct Inputs {
    pub description: Option<DescriptionFile>,
    pub shapes: Vec<Shape>,
    /// All the description's legal inputs if the hunt is to run them all, and else empty.
    pub(super) listed: Vec<Vec<u8>>,
    pub(super) generators: Vec<SeededGenerator>,
    pub(super) fixed: Vec<FixedInput>,
    pub(super) validator: Option<Validator>,
}

pub(super) struct SeededGenerator {
    pub program: Generator,
    pub takes_a_size: bool,
}

pub(super) enum FixedInput {
    File(PathBuf),
    Program(Box<Generator>),
}

impl Inputs {
    pub(super) fn described_by(description: Option<DescriptionFile>) -> Inputs {
        let shapes = match &description {
            Some(file) => file.description.shapes(),
            None => Vec::new(),
        };
        Inputs {
            description,
            shapes,
            ..Inputs::default()
        }
    }

    pub(super) fn has_a_source(&self) -> bool {
        self.description.is_some() || self.has_generator() || !self.fixed.is_empty()
    }

    pub fn has_generator(&self) -> bool {
        !self.generators.is_empty()
    }

    /// Lists the description's legal inputs, if there are no more than `most`.
    pub(super) fn list_if_few(&mut self, most: usize) {
        if let Some(file) = &self.description {
            let listed = file.description.every_input(most.min(MOST_LISTED));
            self.listed = listed.unwrap_or_default();
        }
    }

    pub fn are_all_listed(&self) -> bool {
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

    /// The file of the generator or the fixed input that a source names.
    pub fn file_of(&self, source: &Source) -> Option<&Path> {
        match source {
            Source::Generator { index, .. } => Some(&self.generators[*index].program.path),
            Source::Fixed(index) => match &self.fixed[*index] {
                FixedInput::File(path) => Some(path),
                FixedInput::Program(program) => Some(&program.path),
            },
            _ => None,
        }
    }

    /// Makes an input. The inner error is JE, for a generator that failed.
    pub(super) fn make(&self, source: &Source, keeper: &mut Keeper) -> Result<OrFinding<Vec<u8>>> {
        let input = match source {
            Source::Description { seed, size } => {
                let file = self.description.as_ref().expect("the schedule saw one");
                file.generate(*seed, *size)?
            }
            Source::Listed(index) => self.listed[*index].clone(),
            Source::Case(case) => files::read(&case.input, MAX_FILE)?,
            Source::Generator { index, seed, size } => {
                let mut arguments = vec![*seed];
                arguments.extend(size.map(|size| size as u64));
                return self.generators[*index].program.generate(&arguments, keeper);
            }
            Source::Fixed(index) => match &self.fixed[*index] {
                FixedInput::File(path) => files::read(path, MAX_FILE)?,
                FixedInput::Program(program) => return program.generate(&[], keeper),
            },
        };
        Ok(Ok(input))
    }

    /// Whether an input that was just made is legal. The description's own inputs always fit it.
    pub(super) fn legality(
        &self,
        source: &Source,
        input: &Input,
        keeper: &mut Keeper,
    ) -> Result<Legality> {
        if !source.is_from_description()
            && let Some(description) = &self.description
            && let Some(misfit) = description.misfit(input.bytes)
        {
            let detail = format!("the generated input does not fit the description: {misfit}");
            return Ok(Legality::Rejected {
                reason: misfit,
                finding: Box::new(Finding::new(Verdict::Je, detail)),
            });
        }
        self.validate(&input.path, keeper)
    }

    pub(super) fn validate(&self, input: &Path, keeper: &mut Keeper) -> Result<Legality> {
        match &self.validator {
            Some(validator) => validator.validate(input, keeper),
            None => Ok(Legality::Legal),
        }
    }
}

/// An input, and the worker's scratch file from which all programs read it.
pub(super) struct Input<'a> {
    pub bytes: &'a [u8],
    pub path: PathBuf,
}

impl<'a> Input<'a> {
    pub fn write(bytes: &'a [u8], keeper: &Keeper) -> Result<Input<'a>> {
        let path = keeper.file("input");
        files::replace(&path, text::without_bom(bytes))?;
        Ok(Input { bytes, path })
    }
}
