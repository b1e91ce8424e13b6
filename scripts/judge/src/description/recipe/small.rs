//! Picks the recipe of an input below the largest size.
//!
//! `Random::pick` takes each item of its list equally often, so an item is repeated to favour it.

use super::Recipe;
use super::graph_style::{GraphStyle, Labels, TreeForm};
use super::modes::{FIRST_FEW, Fraction, LARGEST, LEAST, Mode, NEAR_TOP, RANDOM};
use super::sizes::{BRUTE_SIZE, Focus, Sizes, choose_sizes, reach};
use crate::description::plan::Plan;
use crate::description::plan::roles::Role;
use crate::description::syntax::{Kind, Slot};
use crate::description::value::Int;
use crate::support::random::Random;

/// The radius of a narrow window grows like a count with this limit, until `RADIUS_SIZE`.
const RADIUS_SPAN: Int = 1000;
const RADIUS_SIZE: usize = 60;

/// A brute force may well count up to a number of this size, but not to a greater one.
const COUNTABLE: Int = 1000;

/// The mode of every field in the smallest input.
const NEAREST_TO_ZERO: Mode = Mode::near(0, 0);

/// Picks a recipe at random, for a size below the largest.
pub fn any_recipe(plan: &Plan, random: &mut Random, size: usize) -> Recipe {
    let sizes = choose_sizes(plan, size, random.pick(&[Focus::Inner, Focus::Outer]));
    let picker = ModePicker::new(plan, size, &sizes, random);
    let modes = (0..plan.syntax.fields.len())
        .map(|slot| picker.mode(slot, random))
        .collect();
    let forks = any_forks(random);
    let graph = any_graph_style(random);
    Recipe {
        size,
        sizes,
        modes,
        forks: if size <= 1 { LEAST } else { forks },
        graph,
        leading: None,
    }
}

/// Picks the mode of each field, from what all fields of one input have in common.
struct ModePicker<'a> {
    plan: &'a Plan,
    size: usize,
    sizes: &'a Sizes,
    palette: Fraction,
    /// How far a narrow window reaches from its centre.
    radius: Int,
    /// A mode that several fields may take, so that their values meet.
    shared: Mode,
}

impl<'a> ModePicker<'a> {
    fn new(plan: &'a Plan, size: usize, sizes: &'a Sizes, random: &mut Random) -> ModePicker<'a> {
        let palette = random.bits();
        let radius = 2 + reach(size.min(RADIUS_SIZE), RADIUS_SPAN);
        ModePicker {
            plan,
            size,
            sizes,
            palette,
            radius,
            shared: Mode::any(random, radius, palette),
        }
    }

    fn mode(&self, slot: Slot, random: &mut Random) -> Mode {
        let own = Mode::any(random, self.radius, self.palette);
        if self.size <= 1 {
            return NEAREST_TO_ZERO;
        }
        let is_branch = matches!(self.plan.syntax.fields[slot].kind, Kind::Branch(_));
        match self.plan.roles.of[slot] {
            Role::Size => self.size_mode(slot, random),
            Role::Lone => self.lone_mode(slot, own, random),
            Role::Index if random.below(2) == 0 => RANDOM,
            Role::Item if self.may_be_whole_test(slot) => Mode {
                window: Mode::near(0, 2 * self.radius).window,
                ..own
            },
            Role::Item if is_branch && random.below(3) > 0 => RANDOM,
            Role::Index | Role::Item => self.item_mode(own, random),
        }
    }

    /// A count mostly takes the upper third of what the size allows it.
    fn size_mode(&self, slot: Slot, random: &mut Random) -> Mode {
        let upper = Mode::near(Int::MAX, self.sizes.tops[slot] / 3);
        let tiny = Mode::near(0, 1);
        random.pick(&[LARGEST, LARGEST, upper, upper, upper, RANDOM, RANDOM, tiny])
    }

    /// Past the sizes of a brute force, a lone number varies apart from the other fields. Beside a
    /// list it may only be a value, so there it also comes near its limit while the list is short.
    fn lone_mode(&self, slot: Slot, own: Mode, random: &mut Random) -> Mode {
        let growing = self.growing_mode(slot, own, random);
        if self.size <= BRUTE_SIZE {
            return growing;
        }
        let roles = &self.plan.roles;
        if roles.has_lists() {
            let item = self.item_mode(own, random);
            return random.pick(&[growing, growing, item, FIRST_FEW, NEAR_TOP]);
        }
        let is_number = |role: &&Role| matches!(role, Role::Lone | Role::Index);
        if roles.of.iter().filter(is_number).count() > 1 {
            return random.pick(&[growing, growing, FIRST_FEW]);
        }
        growing
    }

    /// The mode of a number that grows with the size, as a count does.
    fn growing_mode(&self, slot: Slot, own: Mode, random: &mut Random) -> Mode {
        let span = self.sizes.tops[slot].saturating_abs();
        let mut mode = Mode::near(0, reach(self.size, span).saturating_mul(2));
        if random.below(4) == 0 {
            mode.order = own.order;
        }
        mode
    }

    fn item_mode(&self, own: Mode, random: &mut Random) -> Mode {
        let own_order = Mode {
            window: self.shared.window,
            ..own
        };
        random.pick(&[self.shared, own, own_order])
    }

    /// Whether an item must stay small for a brute force, because it may be all of a test. The
    /// lines of a sole `repeat` may be tests, whatever its count is called.
    fn may_be_whole_test(&self, slot: Slot) -> bool {
        let syntax = &self.plan.syntax;
        let has_sole_repeat = matches!(&syntax.loops[..], [only] if !only.within_line);
        let is_number = syntax.fields[slot].range().is_some();
        let is_wide = is_number && self.sizes.tops[slot] > COUNTABLE;
        has_sole_repeat && is_wide && self.size <= BRUTE_SIZE
    }
}

fn any_forks(random: &mut Random) -> Mode {
    let rarely = LEAST.with_noise(4);
    let mostly = LARGEST.with_noise(4);
    random.pick(&[RANDOM, RANDOM, rarely, rarely, mostly, LEAST])
}

/// Half of the graphs have a random form, and half have shuffled labels.
fn any_graph_style(random: &mut Random) -> GraphStyle {
    let special_form = random.pick(&[
        TreeForm::Path,
        TreeForm::Star,
        TreeForm::Binary,
        TreeForm::Caterpillar,
        TreeForm::Broom,
    ]);
    let form = random.pick(&[TreeForm::Random, special_form]);
    let ordered_labels = random.pick(&[Labels::InOrder, Labels::Reversed]);
    let labels = random.pick(&[Labels::Shuffled, ordered_labels]);
    GraphStyle {
        form,
        labels,
        has_short_edges: false,
    }
}
