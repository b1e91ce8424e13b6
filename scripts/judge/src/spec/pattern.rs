//! A pattern as a short program, and matching it without recursion, as a text may be very long.

use super::scope::{Scope, Trouble, UNSET};
use super::syntax::{Expr, Slot};
use super::value::Int;

pub struct Pattern {
    pub source: String,
    pub steps: Vec<Step>,
    /// Each group has two, for its start and end, and each repetition has one, for its count.
    pub registers: usize,
}

/// Distances are counted in steps, from the step that holds them.
pub enum Step {
    /// So many letters of a class, which is in ascending order.
    Run {
        class: Vec<char>,
        length: [Expr; 2],
        register: usize,
    },
    /// Goes on at one of these distances.
    Fork(Vec<usize>),
    Jump(isize),
    /// Notes the position in a register.
    Mark(usize),
    /// The text between this register and the next.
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

/// A way back, for when a match fails.
enum Retreat {
    /// Resume at `step`, at any position from `last` down to `first`, noting how far that is.
    Resume {
        step: usize,
        first: usize,
        last: usize,
        run: Option<(usize, usize)>,
    },
    Restore {
        register: usize,
        held: usize,
    },
}

impl Pattern {
    pub fn classes(&self) -> impl Iterator<Item = &[char]> {
        self.steps.iter().filter_map(|step| match step {
            Step::Run { class, .. } => Some(&class[..]),
            _ => None,
        })
    }

    fn repetitions(&self) -> impl Iterator<Item = (&[Expr; 2], usize)> {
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

    pub fn lengths(&self) -> impl Iterator<Item = &[Expr; 2]> {
        self.repetitions().map(|(length, _)| length)
    }

    pub fn holds_space(&self) -> bool {
        self.classes().any(|class| {
            [' ', '\t']
                .iter()
                .any(|space| class.binary_search(space).is_ok())
        })
    }

    /// At most how long a text is, where `most` gives the turns of each repetition.
    pub fn longest(&self, mut most: impl FnMut(&[Expr; 2]) -> Int) -> Int {
        // For each repetition that has begun, the step after it and how often its body comes.
        let (mut open, mut total): (Vec<(usize, Int)>, Int) = (Vec::new(), 0);
        for (index, step) in self.steps.iter().enumerate() {
            open.retain(|&(end, _)| index < end);
            let times = open.last().map_or(1, |&(_, times)| times);
            match step {
                Step::Run { length, .. } => {
                    total = total.saturating_add(times.saturating_mul(most(length)))
                }
                Step::Repeat { length, exit, .. } => {
                    open.push((index + exit, times.saturating_mul(most(length))))
                }
                _ => {}
            }
        }
        total
    }

    /// The class of a letter that has so many before and after it. Runs of a fixed length at
    /// either end tell; between them, it is guessed to be the first class that holds the letter.
    pub fn class_at(&self, before: usize, after: usize, letter: u32) -> &[char] {
        fn within<'a>(
            steps: impl Iterator<Item = &'a Step>,
            mut offset: Int,
        ) -> Option<&'a [char]> {
            for step in steps {
                let Step::Run {
                    class,
                    length: [low, high],
                    ..
                } = step
                else {
                    return None;
                };
                offset -= low.constant().filter(|_| low == high)?;
                if offset < 0 {
                    return Some(class);
                }
            }
            None
        }
        let holds = |class: &&[char]| class.binary_search_by_key(&letter, |&c| c.into()).is_ok();
        within(self.steps.iter(), before as Int)
            .or_else(|| within(self.steps.iter().rev(), after as Int))
            .or_else(|| self.classes().filter(|class| class.len() > 1).find(holds))
            .unwrap_or(&[])
    }

    /// If `text` matches, the values that this gives to `let` fields not yet known.
    pub fn fit(&self, text: &[char], scope: &Scope) -> Result<Option<Vec<(Slot, Int)>>, Trouble> {
        let Some(registers) = self.search(text, scope)? else {
            return Ok(None);
        };
        let learnt = self.repetitions().filter_map(|([low, high], register)| {
            let (slot, shift) = low.shifted_name().filter(|_| low == high)?;
            let unknown = scope.number(low) == Err(UNSET) && registers[register] != usize::MAX;
            unknown.then(|| (slot, (registers[register] as Int).saturating_sub(shift)))
        });
        Ok(Some(learnt.collect()))
    }

    fn search(&self, text: &[char], scope: &Scope) -> Result<Option<Vec<usize>>, Trouble> {
        let bounds = |[low, high]: &[Expr; 2]| match (scope.number(low), scope.number(high)) {
            (Err(UNSET), _) | (_, Err(UNSET)) => Ok((0, text.len() as Int)),
            (low, high) => Ok::<_, Trouble>((low?.max(0), high?)),
        };
        let mut registers = vec![usize::MAX; self.registers];
        let mut retreats = Vec::new();
        let (mut step, mut at, mut work) = (0, 0, 0);
        let resume = |step, at| Retreat::Resume {
            step,
            first: at,
            last: at,
            run: None,
        };
        while work < 1_000_000 + 20 * self.steps.len() * text.len() {
            work += 1;
            let mut set = |register: usize, value, retreats: &mut Vec<Retreat>| {
                let held = std::mem::replace(&mut registers[register], value);
                retreats.push(Retreat::Restore { register, held });
            };
            // Each step leaves the ways on, the best last, and the loop below takes that one.
            match self.steps.get(step) {
                None if at == text.len() => return Ok(Some(registers)),
                None => {}
                Some(Step::Run {
                    class,
                    length,
                    register,
                }) => {
                    let (low, high) = bounds(length)?;
                    let most = high.clamp(0, text.len() as Int) as usize;
                    let letters = text[at..].iter().take(most);
                    let run = letters
                        .take_while(|c| class.binary_search(c).is_ok())
                        .count();
                    work += run;
                    if low <= high.min(run as Int) {
                        set(*register, run, &mut retreats);
                        let (first, last) = (at + low as usize, at + run);
                        let run = Some((*register, at));
                        retreats.push(Retreat::Resume {
                            step: step + 1,
                            first,
                            last,
                            run,
                        });
                    }
                }
                Some(Step::Fork(ways)) => {
                    retreats.extend(ways.iter().rev().map(|way| resume(step + way, at)));
                }
                Some(Step::Jump(by)) => retreats.push(resume(step.wrapping_add_signed(*by), at)),
                Some(this @ (Step::Mark(register) | Step::Start(register))) => {
                    let value = if matches!(this, Step::Mark(_)) {
                        at
                    } else {
                        usize::MAX
                    };
                    set(*register, value, &mut retreats);
                    retreats.push(resume(step + 1, at));
                }
                Some(Step::Again(register)) => {
                    let group = text.get(registers[*register]..registers[register + 1]);
                    let group = group.unwrap_or_default();
                    work += group.len();
                    if text[at..].starts_with(group) {
                        retreats.push(resume(step + 1, at + group.len()));
                    }
                }
                Some(Step::Repeat {
                    length,
                    register,
                    exit,
                }) => {
                    let (low, high) = bounds(length)?;
                    let done = registers[*register].wrapping_add(1);
                    let held = std::mem::replace(&mut registers[*register], done);
                    retreats.push(Retreat::Restore {
                        register: *register,
                        held,
                    });
                    if (low..=high).contains(&(done as Int)) {
                        retreats.push(resume(step + exit, at));
                    }
                    // Past that many turns, only empty ones are left.
                    if (done as Int) < high.min(low.max(text.len() as Int)) {
                        retreats.push(resume(step + 1, at));
                    }
                }
            }
            (step, at) = loop {
                match retreats.pop() {
                    None => return Ok(None),
                    Some(Retreat::Restore { register, held }) => registers[register] = held,
                    Some(Retreat::Resume {
                        step,
                        first,
                        last,
                        run,
                    }) => {
                        if first < last {
                            retreats.push(Retreat::Resume {
                                step,
                                first,
                                last: last - 1,
                                run,
                            });
                        }
                        if let Some((register, start)) = run {
                            registers[register] = last - start;
                        }
                        break (step, last);
                    }
                }
            };
        }
        Err("its pattern can match in too many ways to try them all")
    }
}
