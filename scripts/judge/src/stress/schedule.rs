//! The order in which a hunt draws its inputs. It follows from the flags alone, never from timing.
//!
//! The order is breadth first. Every fifth draw is one of the largest inputs, until those run out.
//! The other draws are *ordinary*. The first forty of them take their sizes from `OPENING`, which
//! visits small and middling sizes alike. Later ones cover all sizes, the small ones most often:
//!
//! ```text
//! draw   1   2   3   4   5        6   7   8   9   10       11 …
//! size   1   10  20  30  shape 1  5   25  45  15  shape 2  30 …
//! ```
//!
//! Where a description has so few legal inputs that all can be run, the ordinary draws after the
//! opening go through that list.

use super::source::{LARGEST_SIZE, SMALL_SIZE};
use super::{HuntOptions, Rig, Selection, Source};
use crate::support::random::Random;

/// A seed is below this, so that it fits a C `int`.
const SEEDS: u64 = 1 << 31;
/// One draw in so many is a largest input.
const LARGEST_EVERY: usize = 5;
/// Which of every `LARGEST_EVERY` opening draws, from 0, gives a generator its largest size.
const GENERATOR_LARGEST_TURN: usize = LARGEST_EVERY - 2;

#[rustfmt::skip]
const OPENING: [usize; 40] = [
    1, 10, 20, 30,    5, 25, 45, 15,    30, 60, 20, 3,     28, 38, 12, 75,    30, 22, 50, 8,
    26, 90, 18, 34,   30, 2, 65, 24,    14, 42, 30, 99,    20, 55, 6, 28,     82, 16, 30, 36,
];

pub struct Schedule<'a> {
    rig: &'a Rig<'a>,
    options: &'a HuntOptions,
    largest: Vec<Source>,
}

impl<'a> Schedule<'a> {
    pub fn new(rig: &'a Rig<'a>, options: &'a HuntOptions) -> Schedule<'a> {
        // Seeds that lie a whole round of shapes apart give the same shape with other values.
        let shapes = rig.shapes.len() as u64;
        let round = options.seed.wrapping_sub(1) % SEEDS;
        let mut largest = Vec::new();
        for shape in 1..=shapes {
            largest.push(Source::Description {
                seed: round * shapes + shape,
                size: LARGEST_SIZE,
            });
        }
        largest.extend((0..rig.fixed.len()).map(Source::Fixed));
        Schedule {
            rig,
            options,
            largest,
        }
    }

    pub fn largest(&self) -> &[Source] {
        &self.largest
    }

    fn has_ordinary(&self) -> bool {
        let has_maker = self.rig.description.is_some() || !self.rig.generators.is_empty();
        has_maker && self.options.selection == Selection::AllSizes
    }

    /// The source of a draw, counted from 0. Gives None where the ordinary inputs have run out.
    pub fn source(&self, draw: usize) -> Option<Source> {
        if !self.has_ordinary() {
            return self.largest.get(draw).cloned();
        }
        let turns_of_largest = draw / LARGEST_EVERY;
        let is_turn_of_largest = draw % LARGEST_EVERY == LARGEST_EVERY - 1;
        if is_turn_of_largest && turns_of_largest < self.largest.len() {
            return Some(self.largest[turns_of_largest].clone());
        }
        let ordinal = draw - turns_of_largest.min(self.largest.len());
        if self.rig.lists_all_inputs() && ordinal >= OPENING.len() {
            let index = ordinal - OPENING.len();
            if index >= self.rig.listed.len() {
                return None;
            }
            return Some(Source::Listed(index));
        }
        Some(self.ordinary(ordinal, self.size(ordinal)))
    }

    /// So many small inputs, from the smallest size up. There are none if nothing makes them.
    pub fn small_ones(&self, count: usize) -> Vec<Source> {
        /// Their seeds are apart from those of the runs, which may have passed already.
        const FIRST_ORDINAL: usize = 1 << 30;
        if !self.has_ordinary() {
            return Vec::new();
        }
        let most = self.options.max_size.min(SMALL_SIZE);
        (0..count)
            .map(|step| self.ordinary(FIRST_ORDINAL + step, 1 + most * step / count))
            .collect()
    }

    /// Generator programs take turns. Without any, the description makes the input.
    fn ordinary(&self, ordinal: usize, size: usize) -> Source {
        // The seeds of hunts with neighbouring `--seed`s lie far apart.
        let first_seed = Random(self.options.seed).bits() % SEEDS;
        let seed = (first_seed + ordinal as u64) % SEEDS;
        if self.rig.generators.is_empty() {
            return Source::Description { seed, size };
        }
        let index = ordinal % self.rig.generators.len();
        let is_imported = self.rig.generators[index].helper.is_imported;
        let size = if is_imported { None } else { Some(size) };
        Source::Generator { index, seed, size }
    }

    /// The size of an ordinary draw, scaled down to `--max-size`.
    fn size(&self, ordinal: usize) -> usize {
        let has_generators = !self.rig.generators.is_empty();
        // The largest size of a description is for its shapes.
        let top = if has_generators {
            LARGEST_SIZE
        } else {
            LARGEST_SIZE - 1
        };
        let size = match OPENING.get(ordinal) {
            // A generator has no shapes, so its own largest size takes their turns.
            Some(_) if has_generators && ordinal % LARGEST_EVERY == GENERATOR_LARGEST_TURN => top,
            Some(&size) => size,
            None if has_generators => size_at(scattered(ordinal), top),
            None => size_at(mostly_small(scattered(ordinal)), top),
        };
        let most = self.options.max_size.min(top);
        1 + ((size - 1) * (most - 1)).div_ceil(top - 1)
    }
}

/// A share from 0 to 1. Steps of the golden ratio cover that range evenly, wherever they stop.
fn scattered(ordinal: usize) -> f64 {
    const GOLDEN_RATIO: f64 = 0.618_033_988_749_895;
    (ordinal as f64 * GOLDEN_RATIO).fract()
}

/// Bends a share towards 0, as a description's inputs grow geometrically and most bugs show in
/// small ones. About three in five then get a size that a brute force can answer.
fn mostly_small(share: f64) -> f64 {
    0.3 * share + 0.7 * share * share * share * share
}

fn size_at(share: f64, top: usize) -> usize {
    1 + ((top - 1) as f64 * share).round() as usize
}
