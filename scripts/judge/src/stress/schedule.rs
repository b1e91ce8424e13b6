//! The order in which a hunt draws its inputs. It follows from the flags alone, never from timing.
//!
//! The order is breadth first. Every fifth draw is one of the largest inputs, until those run out.
//! The other draws are *ordinary*:
//!
//! ```text
//! draw   1   2   3   4   5        6   7   8   9   10       11 …
//! size   1   10  20  30  shape 1  5   25  45  15  shape 2  30 …
//! ```
//!
//! The description and the generators take the ordinary draws in turn, and each goes through the same
//! *steps*. The first forty take their sizes from `OPENING`, which visits small and middling sizes
//! alike. The next few hundred are nearly all cheap, so that a time budget buys many runs. Later ones
//! cover all sizes, the small ones most often.
//!
//! Where a description has so few legal inputs that all can be run, the ordinary draws after the
//! opening go through that list.

use super::inputs::Inputs;
use super::options::{Options, Selection};
use super::source::{LARGEST_SIZE, SMALL_SIZE, Source};
use crate::support::random::Random;

/// A seed is below this, so that it fits a C `int`.
const SEEDS: u64 = 1 << 31;
/// One draw in so many is a largest input.
const LARGEST_EVERY: usize = 5;
/// A generator makes so many largest inputs. Their seeds are consecutive, as are those of its other
/// runs, so one that picks its kind of input by `SEED % kinds` makes each kind.
const LARGEST_OF_A_GENERATOR: u64 = 6;
/// The greatest size of an ordinary draw.
const TOP_SIZE: usize = LARGEST_SIZE - 1;

#[rustfmt::skip]
const OPENING: [usize; 40] = [
    1, 10, 20, 30,    5, 25, 45, 15,    30, 60, 20, 3,     28, 38, 12, 75,    30, 22, 50, 8,
    26, 90, 18, 34,   30, 2, 65, 24,    14, 42, 30, 99,    20, 55, 6, 28,     82, 16, 30, 36,
];

/// Where the description makes middling inputs too, only so many steps give a generator one. Each
/// may cost as much as a largest input.
const MIDDLING_STEPS_BESIDE_A_DESCRIPTION: usize = 16;
/// Up to this step, only one draw in `ANY_SIZE_EVERY` may be a costly one.
const CHEAP_STEPS: usize = 400;
const ANY_SIZE_EVERY: usize = 17;
/// A description's inputs grow geometrically, so they are still cheap at this size. A generator's
/// may grow in any way.
const CHEAP_SIZE_OF_A_DESCRIPTION: usize = 50;

pub struct Schedule<'a> {
    inputs: &'a Inputs,
    options: &'a Options,
    largest: Vec<Source>,
}

/// What makes an ordinary input.
#[derive(Clone, Copy, PartialEq)]
enum Maker {
    Description,
    /// They take turns among themselves too.
    Generators,
}

impl<'a> Schedule<'a> {
    pub fn new(inputs: &'a Inputs, options: &'a Options) -> Schedule<'a> {
        let mut shapes = shapes(inputs, options).into_iter();
        let mut largest = Vec::new();
        for generated in largest_of_generators(inputs, options) {
            largest.extend(shapes.next());
            largest.push(generated);
        }
        largest.extend(shapes);
        largest.extend((0..inputs.fixed.len()).map(Source::Fixed));
        Schedule {
            inputs,
            options,
            largest,
        }
    }

    pub fn largest(&self) -> &[Source] {
        &self.largest
    }

    /// How many draws it takes to get through `OPENING` and all the largest inputs.
    pub fn opening(&self) -> usize {
        let largest = self.largest.len();
        if self.makers().is_empty() {
            return largest;
        }
        (self.ordinary_opening() + largest).max(LARGEST_EVERY * largest)
    }

    fn ordinary_opening(&self) -> usize {
        OPENING.len() * self.makers().len()
    }

    fn makers(&self) -> &'static [Maker] {
        if self.options.selection != Selection::AllSizes {
            return &[];
        }
        match (
            self.inputs.description.is_some(),
            self.inputs.has_generator(),
        ) {
            (true, true) => &[Maker::Description, Maker::Generators],
            (true, false) => &[Maker::Description],
            (false, true) => &[Maker::Generators],
            (false, false) => &[],
        }
    }

    /// The source of a draw, counted from 0. Gives None where the ordinary inputs have run out.
    pub fn source(&self, draw: usize) -> Option<Source> {
        let makers = self.makers();
        if makers.is_empty() {
            return self.largest.get(draw).cloned();
        }
        let turns_of_largest = draw / LARGEST_EVERY;
        let is_turn_of_largest = draw % LARGEST_EVERY == LARGEST_EVERY - 1;
        if is_turn_of_largest && turns_of_largest < self.largest.len() {
            return Some(self.largest[turns_of_largest].clone());
        }
        let ordinal = draw - turns_of_largest.min(self.largest.len());
        if self.inputs.are_all_listed() && ordinal >= self.ordinary_opening() {
            let index = ordinal - self.ordinary_opening();
            if index >= self.inputs.listed.len() {
                return None;
            }
            return Some(Source::Listed(index));
        }
        let maker = makers[ordinal % makers.len()];
        let step = ordinal / makers.len();
        Some(self.ordinary(maker, step, self.size(maker, step)))
    }

    /// So many small inputs, from the smallest size up. There are none if nothing makes them.
    pub fn small_ones(&self, count: usize) -> Vec<Source> {
        /// Their seeds are apart from those of the runs, which may have passed already.
        const FIRST_STEP: usize = 1 << 30;
        let most = self.options.max_size.min(SMALL_SIZE);
        let makers = self.makers();
        let mut sources = Vec::new();
        for (ordinal, &maker) in makers.iter().cycle().take(count).enumerate() {
            let step = FIRST_STEP + ordinal / makers.len();
            sources.push(self.ordinary(maker, step, 1 + most * ordinal / count));
        }
        sources
    }

    fn ordinary(&self, maker: Maker, step: usize, size: usize) -> Source {
        let seed_at = |turn: usize| (first_seed(self.options) + turn as u64) % SEEDS;
        if maker == Maker::Description {
            let seed = seed_at(step);
            return Source::Description { seed, size };
        }
        let generators = &self.inputs.generators;
        let index = step % generators.len();
        Source::Generator {
            index,
            seed: seed_at(step / generators.len()),
            size: Some(size).filter(|_| generators[index].takes_a_size),
        }
    }

    /// The size of an ordinary draw, scaled down to `--max-size`.
    fn size(&self, maker: Maker, step: usize) -> usize {
        let is_cheap = step < CHEAP_STEPS && !step.is_multiple_of(ANY_SIZE_EVERY);
        let spares_generators =
            self.inputs.description.is_some() && step >= MIDDLING_STEPS_BESIDE_A_DESCRIPTION;
        let size = match (OPENING.get(step), maker) {
            (Some(&size), Maker::Generators) if size > SMALL_SIZE && spares_generators => size / 4,
            (Some(&size), _) => size,
            (None, Maker::Description) if is_cheap => {
                size_at(scattered(step), CHEAP_SIZE_OF_A_DESCRIPTION)
            }
            (None, Maker::Generators) if is_cheap => size_at(scattered(step), SMALL_SIZE),
            (None, _) => size_at(mostly_small(scattered(step)), TOP_SIZE),
        };
        let most = self.options.max_size.min(TOP_SIZE);
        1 + ((size - 1) * (most - 1)).div_ceil(TOP_SIZE - 1)
    }
}

/// The seeds of hunts with neighbouring `--seed`s lie far apart.
fn first_seed(options: &Options) -> u64 {
    Random(options.seed).bits() % SEEDS
}

fn shapes(inputs: &Inputs, options: &Options) -> Vec<Source> {
    // Seeds that lie a whole round of shapes apart give the same shape with other values.
    let count = inputs.shapes.len() as u64;
    let round = options.seed.wrapping_sub(1) % SEEDS;
    let source = |shape| Source::Description {
        seed: round * count + shape,
        size: LARGEST_SIZE,
    };
    (1..=count).map(source).collect()
}

/// There are none below the full `--max-size`, which is how to spare a generator its largest size.
fn largest_of_generators(inputs: &Inputs, options: &Options) -> Vec<Source> {
    /// Their seeds are apart from those of the other runs, in case a generator ignores its size.
    const FIRST_TURN: u64 = 1 << 29;
    let mut sources = Vec::new();
    if options.max_size < LARGEST_SIZE {
        return sources;
    }
    for turn in 0..LARGEST_OF_A_GENERATOR {
        for (index, generator) in inputs.generators.iter().enumerate() {
            if generator.takes_a_size {
                sources.push(Source::Generator {
                    index,
                    seed: (first_seed(options) + FIRST_TURN + turn) % SEEDS,
                    size: Some(LARGEST_SIZE),
                });
            }
        }
    }
    sources
}

/// A share from 0 to 1. Steps of the golden ratio cover that range evenly, wherever they stop.
fn scattered(step: usize) -> f64 {
    const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
    (step as f64 * GOLDEN_RATIO).fract()
}

/// Bends a share towards 0, as most bugs show in small inputs. About three in five then get a size
/// that a brute force can answer.
fn mostly_small(share: f64) -> f64 {
    0.3 * share + 0.7 * share * share * share * share
}

fn size_at(share: f64, top: usize) -> usize {
    1 + ((top - 1) as f64 * share).round() as usize
}
