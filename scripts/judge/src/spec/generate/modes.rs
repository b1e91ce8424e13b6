//! How a field's values are spread over its range. Bugs need ties, runs and extremes, so one mode
//! holds for a whole input.

use crate::spec::value::Int;
use crate::support::random::Random;

/// A fraction of 2⁶⁴.
pub type Fraction = u64;

#[derive(Clone, Copy, PartialEq)]
pub struct Mode {
    pub window: Window,
    pub order: Order,
    /// One value in so many ignores the order. None does at 0.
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
    /// So many values, evenly apart and shifted by a fraction of their distance.
    Few(u64, Fraction),
    /// The ends, 0, and their neighbours.
    Ends,
    /// Every number of digits is as likely.
    Magnitudes,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Order {
    Random,
    Fixed(Fraction),
    Sorted,
    Reversed,
    /// Up, then down.
    Peak,
    /// A chessboard, in a grid.
    Alternating,
    /// Of this length, and with this seed. Blocks, in a grid.
    Runs(usize, u64),
    /// A palindrome with this seed. Rings, in a grid.
    Mirrored(u64),
    /// Counts up, from so far above the lowest value.
    Counting(usize),
    /// One more than the field before.
    Successor,
}

/// Where a value stands: which of how many, in its row and among the rows.
#[derive(Clone, Copy)]
pub struct Position {
    pub column: (usize, usize),
    pub row: Option<(usize, usize)>,
    pub previous: Int,
}

pub const RANDOM: Mode = Mode::of(Order::Random);
pub const LEAST: Mode = Mode::of(Order::Fixed(0));
pub const MIDDLE: Mode = Mode::of(Order::Fixed(1 << 63));
pub const LARGEST: Mode = Mode::of(Order::Fixed(Fraction::MAX));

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

    /// Always the one at `index` of `count` values.
    pub fn nth(index: usize, count: usize) -> Mode {
        Mode::of(Order::Fixed(along(index, count)))
    }

    /// `palette` is the same for all fields of an input, so that they can share values.
    pub fn any(random: &mut Random, radius: Int, palette: Fraction) -> Mode {
        let radius = random.pick(&[1, 2, radius, radius]);
        let window = match random.below(16) {
            0..4 => Window::Whole,
            4..8 => Window::Near { centre: 0, radius },
            8 => Window::Near {
                centre: -radius - 1,
                radius,
            },
            9 => Window::Near {
                centre: random.pick(&[Int::MIN, Int::MAX, Int::MAX]),
                radius,
            },
            10..14 => Window::Few(random.pick(&[2, 2, 3, 3, 5]), palette),
            14 => Window::Ends,
            _ => Window::Magnitudes,
        };
        let order = match random.below(20) {
            0..10 => Order::Random,
            10..15 => Order::Fixed(random.pick(&[0, 0, Fraction::MAX, Fraction::MAX, palette])),
            15 => Order::Sorted,
            16 => Order::Reversed,
            17 => random.pick(&[Order::Peak, Order::Alternating]),
            18 => Order::Runs(2 + random.below(3), random.bits()),
            _ => Order::Mirrored(random.bits()),
        };
        Mode {
            window,
            order,
            noise: random.pick(&[0, 3, 6, 12]),
        }
    }

    /// A value from `low` to `high`.
    pub fn draw(&self, low: Int, high: Int, at: Position, random: &mut Random) -> Int {
        let ((index, count), row) = (at.column, at.row.map_or(0, |row| row.0));
        let hash =
            |seed: u64, a: usize, b: usize| Random(seed ^ (a as u64) << 32 ^ b as u64).bits();
        let depth = |(index, count): (usize, usize)| index.min(count - 1 - index);
        let fraction = match self.order {
            _ if self.noise > 0 && random.below(self.noise) == 0 => random.bits(),
            Order::Random => random.bits(),
            Order::Fixed(fraction) => fraction,
            Order::Sorted => along(index, count),
            Order::Reversed => !along(index, count),
            Order::Peak => along(depth(at.column), count.div_ceil(2)),
            Order::Alternating => [0, Fraction::MAX][(index + row) % 2],
            Order::Runs(length, seed) => hash(seed, row / length, index / length),
            Order::Mirrored(seed) => {
                hash(seed, 0, depth(at.column).min(at.row.map_or(count, depth)))
            }
            Order::Counting(from) => {
                return low + (index + from) as Int % high.saturating_sub(low).saturating_add(1);
            }
            Order::Successor => return at.previous.saturating_add(1).clamp(low, high),
        };
        let zero = Int::clamp(0, low, high);
        match self.window {
            Window::Whole => between(low, high, fraction),
            Window::Near { centre, radius } => near(centre, radius, low, high, fraction),
            Window::Few(count, shift) => {
                let step = Fraction::MAX / count;
                between(
                    low,
                    high,
                    (fraction / step).min(count - 1) * step + shift / count,
                )
            }
            Window::Ends => {
                let (base, by) = [
                    (low, 0),
                    (low, 0),
                    (low, 1),
                    (zero, 0),
                    (high, -1),
                    (high, 0),
                    (high, 0),
                ][between(0, 6, fraction) as usize];
                base.saturating_add(by).clamp(low, high)
            }
            Window::Magnitudes => {
                let bits = between(
                    0,
                    (high.abs_diff(low) | 1).ilog2().min(125).into(),
                    fraction,
                );
                near(zero, 1 << bits, low, high, random.bits())
            }
        }
    }
}

/// The middle of one of `count` equal parts.
fn along(index: usize, count: usize) -> Fraction {
    Fraction::MAX / count as u64 / 2 * (2 * index as u64 + 1)
}

/// The value that lies so far from `low` to `high`.
pub fn between(low: Int, high: Int, fraction: Fraction) -> Int {
    let (span, wide) = (high.abs_diff(low), u128::from(fraction));
    let offset = match span >> 64 {
        0 => ((span + 1) * wide) >> 64,
        _ if fraction == Fraction::MAX => span,
        // The last term reaches the values that lie between two fractions.
        step => step * wide + (((span & u128::from(u64::MAX)) * wide) >> 64) + wide % step,
    };
    low.wrapping_add_unsigned(offset.min(span))
}

pub fn near(centre: Int, radius: Int, low: Int, high: Int, fraction: Fraction) -> Int {
    let centre = centre.clamp(low, high);
    between(
        centre.saturating_sub(radius).max(low),
        centre.saturating_add(radius).min(high),
        fraction,
    )
}
