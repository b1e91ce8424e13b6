//! Makes inputs as a reply would in a stress run, and tells whether they are legal.

use std::fmt;
use std::path::PathBuf;

use super::evidence::{cause, on_input};
use crate::description::{BRUTE_SIZE, Description, LARGEST_SIZE};
use crate::process::Keeper;
use crate::stress::{Generator, Legality, Validator};
use crate::support::error::Result;
use crate::support::files;

/// The prompt allows the generator this many kinds of largest input.
const LARGEST_KINDS: u64 = 6;
/// Each maker gives this many inputs below the largest size.
const DRAWS: u64 = 200;
/// This many of them come before the largest inputs, as a failure on a small one says more.
const EARLY_DRAWS: u64 = 24;
/// One in this many of the later ones is middling.
const MIDDLING_EVERY: u64 = 7;

pub struct Inputs {
    pub description: Option<Description>,
    pub generator: Option<Generator>,
    pub validator: Option<Validator>,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Maker {
    Description,
    Generator,
}

/// How one input is made.
#[derive(Clone, Copy)]
pub struct Draw {
    pub maker: Maker,
    pub seed: u64,
    pub size: usize,
}

pub enum Made {
    Legal(Vec<u8>),
    /// The validator rejects an input of the description, for this reason. That is its job.
    Filtered(String),
    Failed(String),
}

impl fmt::Display for Draw {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Draw { seed, size, .. } = self;
        match self.maker {
            Maker::Description => write!(f, "a random input from input.spec"),
            Maker::Generator => write!(f, "the generator's input for SEED {seed} and SIZE {size}"),
        }
    }
}

impl Inputs {
    /// The inputs to try, in order, and how many of the first of them no time budget may cut.
    pub fn draws(&self) -> (Vec<Draw>, usize) {
        let mut makers = Vec::new();
        makers.extend(self.description.as_ref().map(|_| Maker::Description));
        makers.extend(self.generator.as_ref().map(|_| Maker::Generator));
        let of_each = |seed, size| makers.iter().map(move |&maker| Draw { maker, seed, size });

        let mut draws = Vec::new();
        for seed in 1..=EARLY_DRAWS {
            draws.extend(of_each(seed, seed as usize));
        }
        for seed in 1..=LARGEST_KINDS {
            // Only a description's first largest input can fail: it stands in for any other that does.
            let is_telling = |draw: &Draw| draw.maker == Maker::Generator || seed == 1;
            draws.extend(of_each(seed, LARGEST_SIZE).filter(is_telling));
        }
        let essential = draws.len();
        for seed in EARLY_DRAWS + 1..=DRAWS {
            draws.extend(of_each(seed, later_size(seed)));
        }
        (draws, essential)
    }

    /// Makes an input, which the keeper's scratch file `input_file` then holds if it is legal.
    pub fn make(&self, draw: Draw, keeper: &mut Keeper) -> Result<Made> {
        let input = match self.print(draw, keeper)? {
            Ok(input) => input,
            Err(failure) => return Ok(Made::Failed(failure)),
        };
        if draw.maker == Maker::Generator
            && let Some(description) = &self.description
            && let Some(misfit) = misfit(description, &input)
        {
            let failure = format!("input.spec does not fit {draw}: {misfit}");
            return Ok(Made::Failed(on_input(&failure, &input)));
        }
        let failure = match self.validate(&input, keeper)? {
            Legality::Legal => return Ok(Made::Legal(input)),
            Legality::Rejected { reason, .. } if draw.maker == Maker::Description => {
                return Ok(Made::Filtered(reason));
            }
            Legality::Rejected { reason, .. } => format!("The validator rejects {draw}: {reason}"),
            Legality::Unknown(finding) => format!("On {draw}, {}", cause(&finding)),
        };
        Ok(Made::Failed(on_input(&failure, &input)))
    }

    fn print(
        &self,
        draw: Draw,
        keeper: &mut Keeper,
    ) -> Result<std::result::Result<Vec<u8>, String>> {
        let Draw { seed, size, .. } = draw;
        if draw.maker == Maker::Description {
            let description = self.description.as_ref().expect("it has draws");
            let input = description.generate(seed, size);
            return Ok(input.map_err(|fault| {
                format!(
                    "input.spec gives no input of size {size}: {fault}\n\
                     Move a rule that random values seldom meet to the validator."
                )
            }));
        }
        let generator = self.generator.as_ref().expect("it has draws");
        let input = generator.generate(&[seed, size as u64], keeper)?;
        Ok(
            input
                .map_err(|finding| format!("For SEED {seed} and SIZE {size}, {}", cause(&finding))),
        )
    }

    /// Writes an input to the keeper's `input_file`, and asks the validator about it.
    pub fn validate(&self, input: &[u8], keeper: &mut Keeper) -> Result<Legality> {
        let path = input_file(keeper);
        files::replace(&path, input)?;
        match &self.validator {
            Some(validator) => validator.validate(&path, keeper),
            None => Ok(Legality::Legal),
        }
    }
}

pub fn input_file(keeper: &Keeper) -> PathBuf {
    keeper.file("input")
}

/// Where an input breaks a description, if it does.
pub fn misfit(description: &Description, input: &[u8]) -> Option<String> {
    let misfit = description.read(input).err()?;
    Some(format!(
        "at line {}, column {} of the input, {} (line {} of input.spec)",
        misfit.line, misfit.column, misfit.cause, misfit.description_line
    ))
}

/// Sizes are scattered over the seeds, so that each of a generator's kinds meets many of them.
fn later_size(seed: u64) -> usize {
    let scattered = files::hash(seed) as usize;
    if seed.is_multiple_of(MIDDLING_EVERY) {
        return BRUTE_SIZE + 1 + scattered % BRUTE_SIZE;
    }
    1 + scattered % BRUTE_SIZE
}
