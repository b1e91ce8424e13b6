//! Finds the layouts that fit all samples in stdin style, the likeliest first.
//!
//! Layouts grow one part at a time, and the cheapest is always taken next. While it grows, a layout
//! is tried on the beginnings of a few samples only. One that accounts for all of those is then read
//! against every sample in full.
//!
//! Where the page announces the lines, each part must be one that it announces. Otherwise any
//! earlier integer may count the next part.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use super::cost::{GLANCE, cost};
use super::division::{ALL, Division, Extent, Layout, Times};
use super::format::NarrowLines;
use super::word::Line;
use super::{announced, sampled};
use crate::draft::statement::Announcement;

const MAX_TRIES: usize = 3000;
const MAX_FULL_READS: usize = 8;

pub struct Search<'a> {
    samples: &'a [Vec<Line<'a>>],
    /// It is empty if no page guides the search.
    announcements: &'a [Announcement],
    queue: BinaryHeap<Reverse<Candidate>>,
    tries: usize,
    full_reads: usize,
}

/// The order of the fields is the order in which candidates are taken.
#[derive(Default, PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    cost: usize,
    /// It accounts for the whole of each sample, and not only for a beginning.
    is_whole: bool,
    layout: Layout,
}

/// The division that any lines have: each line is a test of its own.
pub fn any_lines<'a>(samples: &'a [Vec<Line<'a>>]) -> Option<Division<'a>> {
    let tests = Layout::default().with_tests(Times::ToEnd);
    let extent = Extent::Whole { most_tests: ALL };
    tests.with_part(Times::Once).divide(samples, extent)
}

impl<'a> Search<'a> {
    pub fn new(samples: &'a [Vec<Line<'a>>], announcements: &'a [Announcement]) -> Self {
        Search {
            samples,
            announcements,
            queue: BinaryHeap::from([Reverse(Candidate::default())]),
            tries: 0,
            full_reads: 0,
        }
    }

    fn glance(&self, layout: &Layout, extent: Extent) -> Option<Division<'a>> {
        let few = &self.samples[..self.samples.len().min(GLANCE)];
        layout.divide(few, extent)
    }

    /// The layouts with one more part.
    fn longer(&self, layout: &Layout) -> Vec<Layout> {
        if !self.announcements.is_empty() {
            return announced::longer(layout, self.announcements);
        }
        let Some(division) = self.glance(layout, Extent::Beginning) else {
            return Vec::new();
        };
        let formats = sampled::formats(&division, GLANCE, NarrowLines::Fields);
        sampled::longer(layout, &formats.integers, self.samples)
    }

    /// Queues the layout as a beginning and as a whole, where it fits as such.
    fn add(&mut self, layout: &Layout) {
        let mut extents = vec![Extent::Beginning];
        if layout.parts.len() >= self.announcements.len() {
            extents.push(Extent::Whole { most_tests: GLANCE });
        }
        for extent in extents {
            let Some(division) = self.glance(layout, extent) else {
                continue;
            };
            let cost = match self.announcements {
                [] => cost(&division),
                announcements => announced::cost(layout, announcements),
            };
            self.queue.push(Reverse(Candidate {
                cost,
                is_whole: extent != Extent::Beginning,
                layout: division.layout,
            }));
        }
    }
}

impl<'a> Iterator for Search<'a> {
    type Item = Division<'a>;

    fn next(&mut self) -> Option<Division<'a>> {
        while self.full_reads < MAX_FULL_READS {
            let Reverse(candidate) = self.queue.pop()?;
            if candidate.is_whole {
                self.full_reads += 1;
                let extent = Extent::Whole { most_tests: ALL };
                if let Some(division) = candidate.layout.divide(self.samples, extent) {
                    return Some(division);
                }
            } else if self.tries < MAX_TRIES {
                for layout in self.longer(&candidate.layout) {
                    self.tries += 1;
                    self.add(&layout);
                }
            }
        }
        None
    }
}
