//! A pattern as a short program. Matching a text and drawing one both run it in a loop, without
//! recursion, since a text may be very long.
//!
//! ```text
//! /(ab|c){1,3}/    0  Start      4  Run a      8  Jump to 9
//!                  1  Repeat     5  Run b      9  Mark the group's end
//!                  2  Mark       6  Jump to 9  10 Jump to 1
//!                  3  Fork 4, 7  7  Run c
//! ```

use super::expression::{End, Expr};
use super::operator::Operator::{Add, Max, Min, Multiply};
use crate::description::value::Int;

/// This stands for a length that is not known, and is far beyond any real one.
pub const UNKNOWN_LENGTH: Int = 1 << 60;

#[derive(Clone)]
pub struct Pattern {
    /// The pattern as it was written, with its slashes.
    pub source: String,
    pub steps: Vec<Step>,
    /// How many numbers a run of the program keeps. Each group has two, for its start and end,
    /// and each repetition has one, for its count.
    pub registers: usize,
}

/// A distance is counted in steps, from the step that holds it.
#[derive(Clone)]
pub enum Step {
    /// Takes letters of a class, which is in ascending order, and notes how many in its register.
    Run {
        class: Vec<char>,
        length: [Expr; 2],
        register: usize,
    },
    /// Goes on at one of these distances.
    Fork(Vec<usize>),
    /// Goes on at this distance.
    Jump(isize),
    /// Notes the position in a register.
    Mark(usize),
    /// Takes again the text between the positions in this register and the next.
    Again(usize),
    /// Clears the register of the `Repeat` that follows.
    Start(usize),
    /// Goes on into its body, which jumps back here, or leaves by the distance `exit`.
    Repeat {
        length: [Expr; 2],
        register: usize,
        exit: usize,
    },
}

/// A `Repeat` whose body [`Pattern::longest`] is in.
struct OpenRepeat {
    /// The step after its body.
    end: usize,
    /// How often its body comes in the whole text.
    times: Int,
}

impl Pattern {
    pub fn classes(&self) -> impl Iterator<Item = &[char]> {
        self.steps.iter().filter_map(|step| match step {
            Step::Run { class, .. } => Some(&class[..]),
            _ => None,
        })
    }

    /// The least and the greatest count of each repetition.
    pub fn lengths(&self) -> impl Iterator<Item = &[Expr; 2]> {
        self.repetitions().map(|(length, _)| length)
    }

    /// The bounds and the register of each repetition.
    pub fn repetitions(&self) -> impl Iterator<Item = (&[Expr; 2], usize)> {
        self.steps.iter().filter_map(|step| match step {
            Step::Run {
                length, register, ..
            }
            | Step::Repeat {
                length, register, ..
            } => Some((length, *register)),
            _ => None,
        })
    }

    pub fn holds_space(&self) -> bool {
        self.classes()
            .any(|class| class.binary_search(&' ').is_ok() || class.binary_search(&'\t').is_ok())
    }

    /// At most how long a text is, where `most` gives the turns of each repetition.
    pub fn longest(&self, mut most: impl FnMut(&[Expr; 2]) -> Int) -> Int {
        let mut open: Vec<OpenRepeat> = Vec::new();
        let mut total: Int = 0;
        for (index, step) in self.steps.iter().enumerate() {
            open.retain(|repeat| index < repeat.end);
            let times = open.last().map_or(1, |repeat| repeat.times);
            match step {
                Step::Run { length, .. } => {
                    total = total.saturating_add(times.saturating_mul(most(length)));
                }
                Step::Repeat { length, exit, .. } => open.push(OpenRepeat {
                    end: index + exit,
                    times: times.saturating_mul(most(length)),
                }),
                _ => {}
            }
        }
        total
    }

    /// The class of a letter that has so many letters before and after it. Runs of a fixed length
    /// at either end tell. Between them, it is guessed to be the first class that holds the letter.
    pub fn class_at(&self, before: usize, after: usize, letter: u32) -> &[char] {
        if let Some(class) = fixed_class(self.steps.iter(), before) {
            return class;
        }
        if let Some(class) = fixed_class(self.steps.iter().rev(), after) {
            return class;
        }
        let holds_letter = |class: &[char]| class.binary_search_by_key(&letter, |&c| c.into());
        self.classes()
            .find(|class| class.len() > 1 && holds_letter(class).is_ok())
            .unwrap_or_default()
    }
}

/// The class of the letter at `offset`, if only runs of a fixed length lead up to it.
fn fixed_class<'a>(steps: impl Iterator<Item = &'a Step>, offset: usize) -> Option<&'a [char]> {
    let mut left = offset as Int;
    for step in steps {
        let Step::Run { class, length, .. } = step else {
            return None;
        };
        let [low, high] = length;
        if low != high {
            return None;
        }
        left -= low.constant()?;
        if left < 0 {
            return Some(class);
        }
    }
    None
}

/// The length of the shortest or the longest text that these steps give.
pub fn extreme_length(mut steps: &[Step], end: End) -> Expr {
    let count = |[low, high]: &[Expr; 2]| match end {
        End::Lower => low.clone(),
        End::Upper => high.clone(),
    };
    let mut total = Expr::number(0);
    while let Some(step) = steps.first() {
        let mut taken = 1;
        let letters = match (step, end) {
            (Step::Run { length, .. }, _) => count(length),
            (Step::Repeat { length, exit, .. }, _) => {
                taken = *exit;
                count(length).join(Multiply, extreme_length(&steps[1..*exit], end))
            }
            (Step::Fork(_), _) => {
                let ways = ways_of_fork(steps);
                taken += ways.iter().map(|way| way.len()).sum::<usize>();
                let extreme = if end == End::Lower { Min } else { Max };
                let lengths = ways.iter().map(|way| extreme_length(way, end));
                let length = lengths.reduce(|a, b| a.join(extreme, b));
                length.unwrap_or(Expr::number(0))
            }
            (Step::Again(_), End::Upper) => Expr::number(UNKNOWN_LENGTH),
            _ => Expr::number(0),
        };
        if letters.constant() != Some(0) {
            total = total.join(Add, letters);
        }
        steps = &steps[taken..];
    }
    total
}

/// The steps of each way of the fork that `steps` starts with.
pub fn ways_of_fork(steps: &[Step]) -> Vec<&[Step]> {
    let Step::Fork(starts) = &steps[0] else {
        return Vec::new();
    };
    // The first way ends in a jump past the last.
    let jump = starts[1] - 1;
    let Step::Jump(distance) = steps[jump] else {
        return Vec::new();
    };
    let ends = starts[1..]
        .iter()
        .copied()
        .chain([jump + distance as usize]);
    let ways = starts.iter().zip(ends);
    ways.map(|(&start, end)| &steps[start..end]).collect()
}
