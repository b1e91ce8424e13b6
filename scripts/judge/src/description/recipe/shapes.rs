//! The tables of shapes for the largest input. A random tree is shallow and a random list is kind
//! to quicksort, so most shapes are not random.
//!
//! A row names a shape, says which descriptions it suits, and gives a mode to each kind of field.
//! `largest` picks the rows for a description, and adds shapes for its own fields.

use super::graph_style::{GraphStyle, Labels, TreeForm};
use super::modes::{
    FIRST_FEW, HALF, LARGEST, LEAST, MIDDLE, Mode, NEAR_TOP, NEXT_TO_LARGEST, Order, RANDOM, SMALL,
    Window,
};
use crate::description::value::Int;

/// What a description must have for a shape to differ from the others.
#[derive(Clone, Copy, PartialEq)]
pub enum Feature {
    Lists,
    Negatives,
    Graph,
    /// A list of vertices or positions.
    Pointers,
    /// A list in which each item points at an earlier one.
    Parents,
    Pairs,
    /// A number that is in no list.
    Single,
}

/// The mode of each kind of field. Sizes are always at their largest.
#[derive(Clone, Copy)]
pub struct ShapeModes {
    pub items: Mode,
    /// For the first and the second of a pair.
    pub pairs: [Mode; 2],
    /// For a vertex or a position that is in no pair.
    pub pointers: Mode,
    /// For numbers in no list, if they are not to be the largest. The second mode is for the second
    /// of a pair.
    pub singles: Option<[Mode; 2]>,
    /// For the choice among the lines of an `either`.
    pub branches: Mode,
    pub graph: GraphStyle,
}

pub struct ShapeRow {
    pub name: &'static str,
    /// The shape suits a description that has any of these. With none listed, it suits all.
    pub suits: &'static [Feature],
    pub modes: ShapeModes,
}

/// Items and pointers take `mode`, and all else is random.
pub const fn all(mode: Mode) -> ShapeModes {
    ShapeModes {
        items: mode,
        pairs: [RANDOM; 2],
        pointers: mode,
        singles: None,
        branches: RANDOM,
        graph: GraphStyle::RANDOM,
    }
}

/// Items are at their largest. A graph has this form, and `pointers` gives a list of parents
/// one like it.
const fn tree(form: TreeForm, labels: Labels, pointers: Mode) -> ShapeModes {
    ShapeModes {
        pointers,
        graph: GraphStyle {
            form,
            labels,
            has_short_edges: matches!(form, TreeForm::Path),
        },
        ..all(LARGEST)
    }
}

impl ShapeModes {
    pub const fn with_pairs(self, pairs: [Mode; 2]) -> ShapeModes {
        ShapeModes { pairs, ..self }
    }

    pub const fn with_singles(self, singles: [Mode; 2]) -> ShapeModes {
        ShapeModes {
            singles: Some(singles),
            ..self
        }
    }

    pub const fn with_branches(self, branches: Mode) -> ShapeModes {
        ShapeModes { branches, ..self }
    }
}

/// The mode, but for one value in 50.
pub const fn nearly_all(mode: Mode) -> Mode {
    mode.with_noise(50)
}

pub const SORTED: Mode = Mode::of(Order::Sorted);
const DESCENDING: Mode = Mode::of(Order::Reversed);
const ALTERNATING: Mode = Mode::of(Order::Alternating);
const PEAK: Mode = Mode::of(Order::Peak);
const NEAR_ZERO: Mode = Mode::near(0, 1);
const LAST_FEW: Mode = Mode::near(Int::MAX, 3);
const TWO_VALUES: Mode = Mode {
    window: Window::Few {
        count: 2,
        shift: HALF,
    },
    ..RANDOM
};

/// 1, 2, 3 and so on, in a range that starts at 1.
pub const COUNTING: Mode = Mode::of(Order::Counting { start: 0 });
/// 2, 3, 4 and so on, so that each item points at the next.
pub const NEXT: Mode = Mode::of(Order::Counting { start: 1 });
/// The pairs (1, 2), (2, 3) and so on.
pub const CHAIN: [Mode; 2] = [COUNTING, Mode::of(Order::Successor)];
pub const WIDEST: [Mode; 2] = [LEAST, LARGEST];

pub const LARGEST_VALUES: ShapeModes =
    tree(TreeForm::Path, Labels::Shuffled, LARGEST).with_pairs([LARGEST; 2]);

const fn row(name: &'static str, suits: &'static [Feature], modes: ShapeModes) -> ShapeRow {
    ShapeRow { name, suits, modes }
}

/// The shapes that are likeliest to hurt. Those for a description's own fields come after these.
#[rustfmt::skip]
pub const FIRST_SHAPES: &[ShapeRow] = {
    use {Feature::*, TreeForm::*, Labels::*};
    &[
        row("largest values", &[], LARGEST_VALUES),
        row("random", &[Lists, Graph], all(RANDOM)),
        row("path", &[Graph, Pointers], tree(Path, InOrder, NEXT).with_pairs(CHAIN)),
        row("widest ranges", &[Pairs], all(LARGEST).with_pairs(WIDEST).with_singles(WIDEST)),
        row("star", &[Graph, Pointers], tree(Star, InOrder, LEAST).with_pairs([LEAST, NEXT])),
        row("sorted", &[Lists], all(SORTED)),
    ]
};

/// The remaining shapes, with the likelier to hurt first.
#[rustfmt::skip]
pub const LATER_SHAPES: &[ShapeRow] = {
    use {Feature::*, TreeForm::*, Labels::*};
    &[
        row("least values", &[Lists], all(LEAST).with_pairs(WIDEST)),
        row("reversed", &[Lists], all(DESCENDING)),
        row("least single numbers", &[Single], all(RANDOM).with_singles([LEAST; 2])),
        row("small single numbers", &[Single], all(RANDOM).with_singles([SMALL; 2])),
        row("path, shuffled labels", &[Graph], tree(Path, Shuffled, RANDOM)),
        row("alternating", &[Lists], all(ALTERNATING)),
        row("broom", &[Graph], tree(Broom, Shuffled, RANDOM)),
        row("binary tree", &[Graph, Parents], tree(Binary, InOrder, MIDDLE)),
        row("deep tree", &[Parents], tree(Path, Shuffled, LAST_FEW)),
        row("one below the limits", &[Single], all(NEXT_TO_LARGEST).with_singles([NEXT_TO_LARGEST; 2])),
        row("two values", &[Lists], all(TWO_VALUES)),
        row("nearly all largest", &[Lists], all(nearly_all(LARGEST))),
        row("nearly all least", &[Lists], all(nearly_all(LEAST))),
        row("all equal", &[Lists], all(MIDDLE)),
        row("path, reversed", &[Graph], tree(Path, Reversed, LEAST)),
        row("caterpillar", &[Graph], tree(Caterpillar, InOrder, RANDOM)),
        row("up, then down", &[Lists], all(PEAK)),
        row("around zero", &[Negatives], all(NEAR_ZERO).with_singles([NEAR_ZERO; 2])),
        row("near the limits", &[Single], all(NEAR_TOP).with_singles([NEAR_TOP; 2])),
    ]
};

/// A shape in which one single number is large, and the other single numbers are not. A loop that
/// runs `n / k` times is quick while both are at their limits.
pub struct Contrast {
    /// What follows the name of the large number in the name of the shape.
    pub words: &'static str,
    pub large: Mode,
    pub others: Mode,
}

const fn contrast(words: &'static str, large: Mode, others: Mode) -> Contrast {
    Contrast {
        words,
        large,
        others,
    }
}

/// Between them, these have an odd and an even large number beside each of the small ones.
#[rustfmt::skip]
pub const CONTRASTS: &[Contrast] = &[
    contrast("at its limit, other numbers least", LARGEST, LEAST),
    contrast("one below its limit, other numbers small", NEXT_TO_LARGEST, SMALL),
    contrast("at its limit, other numbers small", LARGEST, SMALL),
    contrast("one below its limit, other numbers least", NEXT_TO_LARGEST, LEAST),
    contrast("near its limit, other numbers near zero", NEAR_TOP, FIRST_FEW),
];
