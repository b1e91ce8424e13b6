//! Where an input comes from.

use crate::description;
use crate::problem::cases::Case;
use crate::reference;

/// Up to this size, a brute force can answer a generated input.
pub const SMALL_SIZE: usize = description::BRUTE_SIZE;
/// At this size, an input is at the problem's limits.
pub const LARGEST_SIZE: usize = description::LARGEST_SIZE;
/// From this size on, a generated input is as good as one of the largest.
const NEARLY_LARGEST_SIZE: usize = 90;
/// A case or a program's input with more bytes is large. A description's goes by its size alone.
pub const SMALL_BYTES: usize = reference::SMALL_BYTES;

/// How one input is made.
#[derive(Clone)]
pub enum Source {
    /// The generator program with this index prints it. An imported one gets no size.
    Generator {
        index: usize,
        seed: u64,
        size: Option<usize>,
    },
    /// It is generated from the description. At the largest size, the seed chooses a shape.
    Description {
        seed: u64,
        size: usize,
    },
    /// It is the one with this index among all the legal inputs, where those are few.
    Listed(usize),
    /// It is the fixed large input with this index.
    Fixed(usize),
    Case(Case),
}

impl Source {
    /// The size that was asked for, from 1 to 100.
    pub fn size(&self) -> Option<usize> {
        match self {
            Source::Generator { size, .. } => *size,
            Source::Description { size, .. } => Some(*size),
            Source::Fixed(_) => Some(LARGEST_SIZE),
            Source::Listed(_) | Source::Case(_) => None,
        }
    }

    /// Whether it is one of the largest inputs, which every hunt runs.
    pub fn is_largest(&self) -> bool {
        self.size() == Some(LARGEST_SIZE)
    }

    pub fn is_near_the_limits(&self) -> bool {
        self.size() >= Some(NEARLY_LARGEST_SIZE)
    }

    /// Whether its input, which has so many bytes, is surely large on purpose, so that passing a
    /// limit on it is about its size. This is narrower than `is_large`, as a generator program may
    /// ignore the size that it is given.
    pub fn is_large_on_purpose(&self, bytes: usize) -> bool {
        match self {
            Source::Description { size, .. } => *size > SMALL_SIZE,
            Source::Generator { size, .. } => *size > Some(SMALL_SIZE) && bytes > SMALL_BYTES,
            Source::Fixed(_) => true,
            Source::Listed(_) | Source::Case(_) => false,
        }
    }

    /// Whether this source's input, which has so many bytes, may be too much for a brute force.
    pub fn is_large(&self, bytes: usize) -> bool {
        match self {
            Source::Description { size, .. } => *size > SMALL_SIZE,
            _ => self.size() > Some(SMALL_SIZE) || bytes > SMALL_BYTES,
        }
    }

    pub fn is_from_description(&self) -> bool {
        matches!(self, Source::Description { .. } | Source::Listed(_))
    }
}
