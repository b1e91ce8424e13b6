//! All that is chosen once for an input, and how a small input chooses it.

use super::Plan;
use super::edges::{Form, Labels};
use super::modes::{LARGEST, LEAST, Mode, Order, RANDOM};
use super::roles::Role;
use super::sizes::{BRUTE_SIZE, Focus, Sizes, reach};
use crate::spec::syntax::{Kind, Slot};
use crate::spec::value::Int;
use crate::support::random::Random;

pub struct Recipe {
    pub size: usize,
    pub sizes: Sizes,
    /// For each field, how its values or letters are drawn.
    pub values: Vec<Mode>,
    /// How patterns take their alternatives and optional parts.
    pub forks: Mode,
    pub graph: (Form, Labels),
}

impl Plan {
    pub fn any_recipe(&self, random: &mut Random, size: usize) -> Recipe {
        let (fields, loops) = (&self.description.fields, &self.description.loops);
        let sizes = self.sizes(size, random.pick(&[Focus::Inner, Focus::Outer]));
        let (palette, radius) = (random.bits(), 2 + reach(size.min(60), 1000));
        let shared = Mode::any(random, radius, palette);
        let has_lists = self.roles.tests.contains(&false);
        // The lines of a sole repeat may be tests, whatever its count is called.
        let may_be_tests = matches!(&loops[..], [only] if !only.within_line);
        let mode = |slot: Slot| {
            let own = Mode::any(random, radius, palette);
            let is_wide = sizes.tops[slot] > 1000 && fields[slot].range().is_some();
            match self.roles.of[slot] {
                _ if size <= 1 => Mode::near(0, 0),
                Role::Size => {
                    let (upper, tiny) =
                        (Mode::near(Int::MAX, sizes.tops[slot] / 3), Mode::near(0, 1));
                    random.pick(&[LARGEST, LARGEST, upper, upper, upper, RANDOM, RANDOM, tiny])
                }
                Role::Lone if !(has_lists && size > BRUTE_SIZE && random.below(3) == 0) => {
                    let radius = reach(size, sizes.tops[slot].saturating_abs()).saturating_mul(2);
                    let order = if random.below(4) == 0 {
                        own.order
                    } else {
                        Order::Random
                    };
                    Mode {
                        order,
                        ..Mode::near(0, radius)
                    }
                }
                Role::Item if may_be_tests && is_wide && size <= BRUTE_SIZE => Mode {
                    window: Mode::near(0, 2 * radius).window,
                    ..own
                },
                Role::Index if random.below(2) == 0 => RANDOM,
                _ if matches!(fields[slot].kind, Kind::Branch(_)) && random.below(3) > 0 => RANDOM,
                _ => random.pick(&[
                    shared,
                    own,
                    Mode {
                        window: shared.window,
                        ..own
                    },
                ]),
            }
        };
        let values = (0..fields.len()).map(mode).collect();
        let [rarely, mostly] = [LEAST, LARGEST].map(|mode| Mode { noise: 4, ..mode });
        let forks = random.pick(&[RANDOM, RANDOM, rarely, rarely, mostly, LEAST]);
        let form = random.pick(&[
            Form::Path,
            Form::Star,
            Form::Binary,
            Form::Caterpillar,
            Form::Broom,
        ]);
        let form = random.pick(&[Form::Random, form]);
        let labels = random.pick(&[Labels::InOrder, Labels::Reversed]);
        let graph = (form, random.pick(&[Labels::Shuffled, labels]));
        Recipe {
            size,
            sizes,
            values,
            forks: if size <= 1 { LEAST } else { forks },
            graph,
        }
    }
}
