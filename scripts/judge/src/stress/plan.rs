//! Which inputs a hunt tries. They follow from its numbers alone, and never from timing.

use std::ops::Range;

use super::Rig;
use super::reference::Patience;
use crate::problem::cases::Case;
use crate::support::error::{Result, fail};
use crate::support::random::Random;

/// A generator's seed is below this, so that it fits a C `int`.
const SEEDS: usize = 1 << 31;
/// Up to this size, a brute force can answer a description's input.
const SMALL: usize = 30;

/// How one input is made.
#[derive(Clone)]
pub enum Recipe {
    /// By the generator program with this index.
    Generator {
        index: usize,
        seed: usize,
        size: usize,
    },
    /// From the description. At size 100 the seed chooses a shape.
    Description {
        seed: u64,
        size: usize,
    },
    /// The fixed large input with this index.
    Fixed(usize),
    Case(Case),
}

impl Recipe {
    pub fn is_largest(&self) -> bool {
        matches!(
            self,
            Recipe::Description { size: 100, .. } | Recipe::Fixed(_)
        )
    }

    pub fn is_large(&self) -> bool {
        self.is_largest() || matches!(self, Recipe::Description { size, .. } if *size > SMALL)
    }

    /// Other recipes of its kind, from the smallest size up to its own.
    pub(super) fn variations(&self, count: usize) -> Vec<Recipe> {
        let &Recipe::Generator { index, seed, size } = self else {
            return Vec::new();
        };
        let vary = |step| Recipe::Generator {
            index,
            seed: (seed + 1 + step) % SEEDS,
            size: 1 + size * step / count,
        };
        (0..count).map(vary).collect()
    }
}

pub struct Plan {
    pub seed: u64,
    /// The largest inputs count among them, unless that would leave under half for the rest.
    pub runs: usize,
    pub max_size: usize,
    pub only_largest: bool,
    /// This run alone, counted from 1.
    pub only: Option<usize>,
    /// This case, in place of generated inputs.
    pub case: Option<Case>,
}

impl Default for Plan {
    fn default() -> Self {
        Plan {
            seed: 1,
            runs: 1000,
            max_size: 100,
            only_largest: false,
            only: None,
            case: None,
        }
    }
}

impl Plan {
    fn small_runs(&self, rig: &Rig) -> usize {
        if self.only_largest || (rig.generators.is_empty() && rig.description.is_none()) {
            return 0;
        }
        self.runs
            .saturating_sub(rig.shapes.len() + rig.large.len())
            .max(self.runs.div_ceil(2))
    }

    /// The indexes of the small runs, and of the largest.
    pub(super) fn phases(&self, rig: &Rig) -> Result<[Range<usize>; 2]> {
        let small = self.small_runs(rig);
        let all = small + rig.shapes.len() + rig.large.len();
        match self.only {
            _ if self.case.is_some() => Ok([0..1, 0..0]),
            Some(run) if run > all => fail(format!("--only is {run}, and there are {all} runs")),
            Some(run) => Ok([run - 1..run, 0..0]),
            None => Ok([0..small, small..all]),
        }
    }

    pub(super) fn recipe(&self, rig: &Rig, index: usize) -> Recipe {
        let (small, shapes, generators) =
            (self.small_runs(rig), rig.shapes.len(), rig.generators.len());
        // The seeds of nearby plans lie apart.
        let seed = (Random(self.seed).below(SEEDS) + index) % SEEDS;
        let last = small.saturating_sub(1).max(1);
        match (&self.case, index.checked_sub(small)) {
            (Some(case), _) => Recipe::Case(case.clone()),
            (_, Some(shape)) if shape < shapes => {
                let round = self.seed.wrapping_sub(1) % SEEDS as u64;
                Recipe::Description {
                    seed: round * shapes as u64 + shape as u64 + 1,
                    size: 100,
                }
            }
            (_, Some(beyond)) => Recipe::Fixed(beyond - shapes),
            _ if generators > 0 => Recipe::Generator {
                index: index % generators,
                seed,
                size: 1 + (self.max_size - 1) * index / last,
            },
            // A description's inputs grow geometrically, and most bugs show in small ones.
            _ => {
                let along = index as f64 / last as f64;
                let share = 0.3 * along + 0.7 * along * along * along * along;
                let size = 1 + ((self.max_size.min(99) - 1) as f64 * share).round() as usize;
                Recipe::Description {
                    seed: seed as u64,
                    size,
                }
            }
        }
    }

    /// The reference must answer the smallest input, and the one run that is replayed.
    pub(super) fn patience(&self, rig: &Rig, index: usize) -> Patience {
        let is_smallest = index == 0 && self.case.is_none() && self.small_runs(rig) > 0;
        if is_smallest {
            Patience::Required
        } else if self.only.is_some() {
            Patience::Long
        } else {
            Patience::Paced
        }
    }
}
