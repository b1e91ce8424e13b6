//! How a field's values are spread over its range. Bugs need ties, runs and extremes, which
//! independent draws rarely give, so one mode holds for a field throughout an input.
//!
//! A value is drawn in two steps. The mode's `Order` turns the value's position in its list into a
//! fraction, and its `Window` turns that fraction into a number of the range.

use crate::description::value::Int;
use crate::support::random::Random;

/// A fraction of 2⁶⁴: 0 stands for the low end of something, and `Fraction::MAX` for its high end.
pub type Fraction = u64;

pub const HALF: Fraction = 1 << 63;

/// The greatest power of two that can be a radius, with room left to calculate.
const MAX_MAGNITUDE_BITS: u32 = 125;

#[derive(Clone, Copy, PartialEq)]
pub struct Mode {
    pub window: Window,
    pub order: Order,
    /// One value in this many ignores the order. At 0, none does.
    pub noise: usize,
}

/// The part of the range that is used.
#[derive(Clone, Copy, PartialEq)]
pub enum Window {
    Whole,
    /// As near to `centre` as the range allows.
    Near {
        centre: Int,
        radius: Int,
    },
    /// `count` values, evenly apart and shifted by a fraction of their distance.
    Few {
        count: u64,
        shift: Fraction,
    },
    /// The two ends, their neighbours, and 0.
    Ends,
    /// Every number of digits is as likely as any other.
    Magnitudes,
}

/// How the values of a list follow each other.
#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Random,
    Fixed(Fraction),
    Sorted,
    Reversed,
    /// Up, then down.
    Peak,
    /// Low and high in turn. In a grid, this is a chessboard.
    Alternating,
    /// Runs of equal values. In a grid, these are square blocks.
    Runs {
        length: usize,
        seed: u64,
    },
    /// A palindrome. In a grid, this gives rings.
    Mirrored {
        seed: u64,
    },
    /// Counts up from `start` above the lowest value, whatever the window.
    Counting {
        start: usize,
    },
    /// One more than the field before, whatever the window.
    Successor,
    /// One below the highest value, whatever the window. It has the parity that the limit lacks.
    NextToLargest,
    /// 2, or one above the lowest value if that is more, whatever the window. It is the first value
    /// at which a base, a step or a divisor does any work.
    Small,
}

/// One of `count` turns or letters, counted from 0.
#[derive(Clone, Copy)]
pub struct Turn {
    pub index: usize,
    pub count: usize,
}

/// Where a value stands in its row, and where that row stands in its grid.
#[derive(Clone, Copy)]
pub struct Position {
    pub column: Turn,
    pub row: Option<Turn>,
    /// The value of the field before this one.
    pub previous: Int,
}

pub const RANDOM: Mode = Mode::of(Order::Random);
pub const LEAST: Mode = Mode::of(Order::Fixed(0));
pub const MIDDLE: Mode = Mode::of(Order::Fixed(HALF));
pub const LARGEST: Mode = Mode::of(Order::Fixed(Fraction::MAX));
pub const NEXT_TO_LARGEST: Mode = Mode::of(Order::NextToLargest);
pub const SMALL: Mode = Mode::of(Order::Small);
pub const FIRST_FEW: Mode = Mode::near(0, 2);
pub const NEAR_TOP: Mode = Mode::near(Int::MAX, 100);

impl Turn {
    /// The place of a value that is in no list.
    const ONLY: Turn = Turn { index: 0, count: 1 };

    /// How far it is from the nearer end.
    fn depth(self) -> usize {
        self.index.min(self.count - 1 - self.index)
    }
}

impl Position {
    /// The position in the innermost of these turns, which are given outermost first.
    pub fn within(turns: &[Turn], previous: Int) -> Position {
        let mut outwards = turns.iter().rev().copied();
        let column = outwards.next().unwrap_or(Turn::ONLY);
        Position {
            column,
            row: outwards.next(),
            previous,
        }
    }

    /// One of `count` values in a row of their own, which is the innermost of these turns.
    pub fn in_row(turns: &[Turn], index: usize, count: usize) -> Position {
        Position {
            column: Turn { index, count },
            row: turns.last().copied(),
            previous: 0,
        }
    }
}

impl Mode {
    pub const fn of(order: Order) -> Mode {
        Mode {
            window: Window::Whole,
            order,
            noise: 0,
        }
    }

    pub const fn near(centre: Int, radius: Int) -> Mode {
        Mode {
            window: Window::Near { centre, radius },
            ..RANDOM
        }
    }

    /// Always draws the one at `index` of `count` values.
    pub fn nth(index: usize, count: usize) -> Mode {
        Mode::of(Order::Fixed(along(index, count)))
    }

    pub const fn with_noise(self, noise: usize) -> Mode {
        Mode { noise, ..self }
    }

    /// Picks a mode at random. `palette` is the same for all fields of an input, so that they can
    /// share values.
    pub fn any(random: &mut Random, radius: Int, palette: Fraction) -> Mode {
        let window = Window::any(random, radius, palette);
        let order = Order::any(random, palette);
        let noise = random.pick(&[0, 3, 6, 12]);
        Mode {
            window,
            order,
            noise,
        }
    }

    /// Draws a value from `low` to `high`.
    pub fn draw(&self, low: Int, high: Int, at: Position, random: &mut Random) -> Int {
        let is_noise = self.noise > 0 && random.below(self.noise) == 0;
        let order = if is_noise { Order::Random } else { self.order };
        let Turn { index, count } = at.column;
        let row = at.row.map_or(0, |row| row.index);
        let fraction = match order {
            Order::Random => random.bits(),
            Order::Fixed(fraction) => fraction,
            Order::Sorted => along(index, count),
            Order::Reversed => Fraction::MAX - along(index, count),
            Order::Peak => along(at.column.depth(), count.div_ceil(2)),
            Order::Alternating if (index + row).is_multiple_of(2) => 0,
            Order::Alternating => Fraction::MAX,
            Order::Runs { length, seed } => hash(seed, row / length, index / length),
            Order::Mirrored { seed } => {
                let row_depth = at.row.map_or(count, Turn::depth);
                hash(seed, 0, at.column.depth().min(row_depth))
            }
            Order::Counting { start } => {
                let values = high.saturating_sub(low).saturating_add(1);
                return low + (index + start) as Int % values;
            }
            Order::Successor => return at.previous.saturating_add(1).clamp(low, high),
            Order::NextToLargest => return high.saturating_sub(1).max(low),
            Order::Small => return low.saturating_add(1).max(2).min(high),
        };
        self.window.value(low, high, fraction, random)
    }
}

impl Window {
    /// The width of each arm is its chance in 20.
    fn any(random: &mut Random, radius: Int, palette: Fraction) -> Window {
        let radius = random.pick(&[1, 2, radius, radius]);
        let around = |centre| Window::Near { centre, radius };
        match random.below(20) {
            0..5 => Window::Whole,
            5..10 => around(0),
            // All of these are negative, where the range allows it.
            10 => around(-radius - 1),
            11 => around(Int::MIN),
            12..14 => around(Int::MAX),
            14..17 => Window::Few {
                count: random.pick(&[2, 2, 3, 3, 5]),
                shift: palette,
            },
            17..19 => Window::Ends,
            _ => Window::Magnitudes,
        }
    }

    #[inline]
    fn value(self, low: Int, high: Int, fraction: Fraction, random: &mut Random) -> Int {
        match self {
            Window::Whole => between(low, high, fraction),
            Window::Near { centre, radius } => near(centre, radius, low, high, fraction),
            Window::Few { count, shift } => {
                let step = Fraction::MAX / count;
                let which = (fraction / step).min(count - 1);
                between(low, high, which * step + shift / count)
            }
            Window::Ends => {
                let above_low = low.saturating_add(1);
                let below_high = high.saturating_sub(1);
                let ends = [low, low, above_low, 0, below_high, high, high];
                let which = between(0, ends.len() as Int - 1, fraction);
                ends[which as usize].clamp(low, high)
            }
            Window::Magnitudes => {
                let most_bits = (high.abs_diff(low) | 1).ilog2().min(MAX_MAGNITUDE_BITS);
                let bits = between(0, most_bits.into(), fraction);
                near(0, 1 << bits, low, high, random.bits())
            }
        }
    }
}

impl Order {
    /// The width of each arm is its chance in 20.
    fn any(random: &mut Random, palette: Fraction) -> Order {
        match random.below(20) {
            0..11 => Order::Random,
            11..15 => Order::Fixed(random.pick(&[0, 0, Fraction::MAX, Fraction::MAX, palette])),
            15 => Order::Sorted,
            16 => Order::Reversed,
            17 => random.pick(&[Order::Peak, Order::Alternating]),
            18 => Order::Runs {
                length: 2 + random.below(3),
                seed: random.bits(),
            },
            _ => Order::Mirrored {
                seed: random.bits(),
            },
        }
    }
}

/// A random fraction that is the same whenever the arguments are.
fn hash(seed: u64, row: usize, column: usize) -> Fraction {
    Random(seed ^ ((row as u64) << 32) ^ column as u64).bits()
}

/// The middle of one of `count` equal parts.
fn along(index: usize, count: usize) -> Fraction {
    let half_part = Fraction::MAX / count as u64 / 2;
    half_part * (2 * index as u64 + 1)
}

/// The value that lies `fraction` of the way from `low` to `high`.
pub fn between(low: Int, high: Int, fraction: Fraction) -> Int {
    let span = high.abs_diff(low);
    let share = u128::from(fraction);
    // The span is multiplied in two halves of 64 bits, since the whole product would overflow.
    let upper_half = span >> 64;
    let lower_half = span & u128::from(u64::MAX);
    let offset = if upper_half == 0 {
        ((span + 1) * share) >> 64
    } else if fraction == Fraction::MAX {
        span
    } else {
        // The last term reaches the values that lie between two fractions.
        upper_half * share + ((lower_half * share) >> 64) + share % upper_half
    };
    low.wrapping_add_unsigned(offset.min(span))
}

/// Like `between`, but within `radius` of `centre`, or of the end of the range that is nearest to
/// it.
pub fn near(centre: Int, radius: Int, low: Int, high: Int, fraction: Fraction) -> Int {
    let centre = centre.clamp(low, high);
    let from = centre.saturating_sub(radius).max(low);
    let to = centre.saturating_add(radius).min(high);
    between(from, to, fraction)
}
