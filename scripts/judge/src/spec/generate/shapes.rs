//! The shapes of the largest input. A random tree is shallow and a random list is kind to
//! quicksort, so most shapes are not random.

use super::Plan;
use super::edges::{Form, Labels};
use super::modes::{LARGEST, LEAST, MIDDLE, Mode, Order, RANDOM, Window};
use super::recipe::Recipe;
use super::roles::Role;
use super::sizes::Focus;
use crate::spec::Shape;
use crate::spec::syntax::{Field, Kind, Slot};
use crate::spec::value::Int;
use crate::support::text;

const MAX_SHAPES: usize = 30;
const SPLIT: &str =
    "all counts at their limits would be too many values, so one is large at a time";

/// What a description must have for a shape to differ from the others.
#[derive(Clone, Copy, PartialEq)]
enum Has {
    Lists,
    Negatives,
    Graph,
    /// A list of vertices or positions.
    Pointers,
    Parents,
    Pairs,
    /// A number that is in no list.
    Single,
}

#[derive(Clone, Copy)]
struct Modes {
    items: Mode,
    /// For the first and the second of a pair. The others take the first's.
    pairs: [Mode; 2],
    /// For a vertex or a position that is in no pair.
    pointers: Mode,
    /// For numbers in no list, if they are not to be the largest.
    singles: Option<[Mode; 2]>,
    branches: Mode,
    graph: (Form, Labels),
}

pub struct Design {
    pub shape: Shape,
    modes: Modes,
    focus: Focus,
}

const fn all(mode: Mode) -> Modes {
    let graph = (Form::Random, Labels::Shuffled);
    Modes {
        items: mode,
        pairs: [RANDOM; 2],
        pointers: mode,
        singles: None,
        branches: RANDOM,
        graph,
    }
}

const fn tree(form: Form, labels: Labels, pointers: Mode) -> Modes {
    Modes {
        pointers,
        graph: (form, labels),
        ..all(LARGEST)
    }
}

const fn mostly(mode: Mode) -> Mode {
    Mode { noise: 50, ..mode }
}

const SORTED: Mode = Mode::of(Order::Sorted);
const COUNTING: Mode = Mode::of(Order::Counting(0));
const NEXT: Mode = Mode::of(Order::Counting(1));
const CHAIN: [Mode; 2] = [COUNTING, Mode::of(Order::Successor)];
const WIDEST: [Mode; 2] = [LEAST, LARGEST];
const NEAR_ZERO: Mode = Mode::near(0, 1);
const NEAR_TOP: Mode = Mode::near(Int::MAX, 100);

/// The likeliest to hurt come first. The first of all is for every description.
#[rustfmt::skip]
const SHAPES: [(&str, &[Has], Modes); 23] = {
    use {Form::*, Has::*, Labels::*};
    [
        ("largest values", &[], Modes { pairs: [LARGEST; 2], ..tree(Path, Shuffled, LARGEST) }),
        ("random", &[Lists, Graph], all(RANDOM)),
        ("path", &[Graph, Pointers], Modes { pairs: CHAIN, ..tree(Path, InOrder, NEXT) }),
        ("sorted", &[Lists], all(SORTED)),
        ("reversed", &[Lists], all(Mode::of(Order::Reversed))),
        ("widest ranges", &[Pairs], Modes { pairs: WIDEST, singles: Some(WIDEST), ..all(LARGEST) }),
        ("path, shuffled labels", &[Graph], tree(Path, Shuffled, RANDOM)),
        ("star", &[Graph, Pointers], Modes { pairs: [LEAST, NEXT], ..tree(Star, InOrder, LEAST) }),
        ("least values", &[Lists], Modes { pairs: WIDEST, ..all(LEAST) }),
        ("all equal", &[Lists], all(MIDDLE)),
        ("path, reversed", &[Graph], tree(Path, Reversed, LEAST)),
        ("broom", &[Graph], tree(Broom, Shuffled, RANDOM)),
        ("caterpillar", &[Graph], tree(Caterpillar, InOrder, RANDOM)),
        ("binary tree", &[Graph, Parents], tree(Binary, InOrder, MIDDLE)),
        ("deep tree", &[Parents], tree(Path, Shuffled, Mode::near(Int::MAX, 3))),
        ("alternating", &[Lists], all(Mode::of(Order::Alternating))),
        ("nearly all largest", &[Lists], all(mostly(LARGEST))),
        ("nearly all least", &[Lists], all(mostly(LEAST))),
        ("two values", &[Lists], all(Mode { window: Window::Few(2, 1 << 63), ..RANDOM })),
        ("up, then down", &[Lists], all(Mode::of(Order::Peak))),
        ("around zero", &[Negatives], Modes { singles: Some([NEAR_ZERO; 2]), ..all(NEAR_ZERO) }),
        ("least single numbers", &[Single], Modes { singles: Some([LEAST; 2]), ..all(RANDOM) }),
        ("near the limits", &[Single], Modes { singles: Some([NEAR_TOP; 2]), ..all(NEAR_TOP) }),
    ]
};

impl Plan {
    pub fn designs(&self) -> Vec<Design> {
        let (fields, usual) = (&self.description.fields, self.usual_focus());
        let has = |has: &Has| (0..fields.len()).any(|slot| self.has(slot, *has));
        let wanted = SHAPES
            .iter()
            .filter(|(_, needs, _)| needs.is_empty() || needs.iter().any(has));
        let mut shapes: Vec<_> = wanted
            .map(|&(name, _, modes)| (name.to_owned(), modes, usual))
            .collect();

        let (other, name) = match usual {
            Focus::Inner => (Focus::Outer, "many small parts"),
            _ => (Focus::Inner, "few large parts"),
        };
        let (sizes, other_sizes) = (self.sizes(100, usual), self.sizes(100, other));
        let mut own = Vec::new();
        if other_sizes.tops != sizes.tops {
            own.push((name.to_owned(), all(RANDOM), other));
            own.push((format!("{name}, largest values"), SHAPES[0].2, other));
        }
        for (slot, field) in fields
            .iter()
            .enumerate()
            .take_while(|_| shapes.len() < MAX_SHAPES)
        {
            let mut products = self
                .rules
                .ceilings
                .iter()
                .filter(|ceiling| ceiling.term.name().is_none());
            if own.len() < MAX_SHAPES && products.any(|ceiling| ceiling.term.uses(slot)) {
                own.push((
                    format!("largest {}", field.title()),
                    all(RANDOM),
                    Focus::Only(slot),
                ));
            }
            own.extend(
                self.own_shapes(slot)
                    .into_iter()
                    .map(|(name, modes)| (name, modes, usual)),
            );
        }
        own.truncate(MAX_SHAPES - shapes.len());
        shapes.splice(shapes.len().min(6)..shapes.len().min(6), own);
        let remark = (sizes.is_split || other_sizes.is_split).then(|| SPLIT.to_owned());
        let design = |(name, modes, focus)| Design {
            shape: Shape {
                name,
                remark: remark.clone(),
            },
            modes,
            focus,
        };
        shapes.into_iter().map(design).collect()
    }

    /// For the lines of an `either`, and for the middle letters of a small alphabet.
    fn own_shapes(&self, slot: Slot) -> Vec<(String, Modes)> {
        let (fields, mut shapes) = (&self.description.fields, Vec::new());
        if let Kind::Branch(count) = fields[slot].kind {
            for branch in 0..count {
                let first = fields
                    .iter()
                    .find(|field| field.branch == Some((slot, branch)));
                let name = format!("mostly line {}", first.unwrap_or(&fields[slot]).place.line);
                let branches = Mode {
                    noise: 10,
                    ..Mode::nth(branch, count)
                };
                shapes.push((
                    name,
                    Modes {
                        branches,
                        pairs: WIDEST,
                        ..all(RANDOM)
                    },
                ));
            }
            let name = format!(
                "each kind of line in turn, from line {}",
                fields[slot].place.line
            );
            shapes.push((
                name,
                Modes {
                    branches: SORTED,
                    pairs: CHAIN,
                    ..all(SORTED)
                },
            ));
        }
        let mut classes = fields[slot]
            .pattern()
            .into_iter()
            .flat_map(|pattern| pattern.classes());
        if let Some(class) = classes.find(|class| (3..=5).contains(&class.len())) {
            for middle in 1..class.len() - 1 {
                let name = format!("nearly all {}", text::visible(class[middle].to_string()));
                shapes.push((name, all(mostly(Mode::nth(middle, class.len())))));
            }
        }
        shapes
    }

    fn has(&self, slot: Slot, has: Has) -> bool {
        let (field, role) = (&self.description.fields[slot], self.roles.of[slot]);
        let is_free = role != Role::Size
            && !self
                .rules
                .graphs
                .iter()
                .any(|graph| graph.ends.contains(&slot));
        match (has, &field.kind) {
            (Has::Graph, _) => !self.rules.graphs.is_empty(),
            _ if !is_free => false,
            (Has::Lists, Kind::Pattern(pattern)) => {
                pattern.steps.len() > 1 || pattern.classes().any(|class| class.len() > 1)
            }
            (Has::Lists, Kind::Choice(options)) => options.len() > 1,
            (Has::Lists, kind) => {
                !self.is_single(field) && !matches!(kind, Kind::Derived | Kind::Branch(_))
            }
            (Has::Negatives, Kind::Range(low, _)) => low.constant().is_some_and(|low| low < 0),
            (Has::Pointers, _) => role == Role::Index && !self.is_single(field),
            (Has::Parents, _) => self.is_parent(field),
            (Has::Pairs, _) => self.is_paired(slot),
            (Has::Single, _) => self.is_single(field),
            _ => false,
        }
    }

    fn is_single(&self, field: &Field) -> bool {
        field.range().is_some() && field.loops.iter().all(|&id| self.roles.tests[id])
    }

    /// Whether its upper bound is a counter, as in `p:1..i`.
    fn is_parent(&self, field: &Field) -> bool {
        let is_counter = |slot: Slot| matches!(self.description.fields[slot].kind, Kind::Derived);
        field
            .range()
            .is_some_and(|(_, high)| high.names().into_iter().any(is_counter))
    }

    /// Two items with one range, such as `x y`, are a pair only if something ties them.
    fn is_paired(&self, slot: Slot) -> bool {
        let second = slot + usize::from(self.roles.is_first(slot));
        self.roles.second[second]
            && (self.roles.of[second] != Role::Item
                || self.description.fields[second]
                    .needs()
                    .contains(&(second - 1))
                || self.rules.guards[second]
                    .iter()
                    .any(|guard| guard.condition.uses(second - 1)))
    }

    /// Also names the field whose value is the input's magnitude.
    pub fn recipe(&self, design: &Design, share: f64) -> (Recipe, Option<Slot>) {
        let (modes, mut sizes) = (&design.modes, self.sizes(100, design.focus));
        let leading = self.scale(&mut sizes, share);
        let mode = |(slot, field): (Slot, &Field)| {
            let side = usize::from(self.roles.second[slot]);
            match (self.roles.of[slot], modes.singles) {
                (Role::Size, _) | (Role::Lone, None) => LARGEST,
                (_, Some(singles))
                    if self.is_single(field) && (self.is_paired(slot) || singles != WIDEST) =>
                {
                    singles[side]
                }
                _ if self.is_paired(slot) => modes.pairs[side],
                // A path starts at the first vertex, and a parent can only be an earlier one.
                (Role::Index, _)
                    if modes.pointers == NEXT
                        && (self.is_single(field) || self.is_parent(field)) =>
                {
                    COUNTING
                }
                (Role::Index, _) => modes.pointers,
                _ if matches!(field.kind, Kind::Branch(_)) => modes.branches,
                _ => modes.items,
            }
        };
        let values = self
            .description
            .fields
            .iter()
            .enumerate()
            .map(mode)
            .collect();
        let forks = if WIDEST.contains(&modes.items) {
            modes.items
        } else {
            RANDOM
        };
        (
            Recipe {
                size: 100,
                sizes,
                values,
                forks,
                graph: modes.graph,
            },
            leading,
        )
    }
}
