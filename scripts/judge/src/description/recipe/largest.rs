//! Chooses the shapes of a description's largest inputs, and turns one into a recipe.

use std::ops::RangeInclusive;

use super::Recipe;
use super::modes::{LARGEST, LEAST, Mode, RANDOM};
use super::shapes::{
    CHAIN, CONTRASTS, COUNTING, FIRST_SHAPES, Feature, LARGEST_VALUES, LATER_SHAPES, NEXT, SORTED,
    ShapeModes, ShapeRow, WIDEST, all, nearly_all,
};
use super::sizes::{Focus, LARGEST_SIZE, choose_sizes, leading_sizes, usual_focus};
use crate::description::fault::LineColumn;
use crate::description::plan::Plan;
use crate::description::plan::roles::Role;
use crate::description::plan::rules::Ceiling;
use crate::description::syntax::pattern::Pattern;
use crate::description::syntax::{Field, Kind, Slot};
use crate::description::value::Int;
use crate::support::text;

const MAX_SHAPES: usize = 30;

/// In an alphabet of this size, such as the cells of a map, each letter has a meaning of its own.
const SMALL_ALPHABET: RangeInclusive<usize> = 3..=5;

/// Where one line of an `either` is favoured, one line in this many is drawn at random.
const BRANCH_NOISE: usize = 10;

const SPLIT: &str =
    "all counts at their limits would be too many values, so one is large at a time";

/// One kind of largest input.
#[derive(Clone)]
pub struct Shape {
    pub name: String,
    pub remark: Option<String>,
    modes: ShapeModes,
    focus: Focus,
    /// A single number that is large while the others are not, and its mode.
    large: Option<(Slot, Mode)>,
}

impl Shape {
    fn new(name: impl Into<String>, modes: ShapeModes, focus: Focus) -> Shape {
        Shape {
            name: name.into(),
            remark: None,
            modes,
            focus,
            large: None,
        }
    }
}

/// Lists the shapes that suit the description, with the likeliest to hurt first.
pub fn shapes(plan: &Plan) -> Vec<Shape> {
    let usual = usual_focus(plan);
    let (other, other_name) = match usual {
        Focus::Inner => (Focus::Outer, "many small parts"),
        _ => (Focus::Inner, "few large parts"),
    };
    let usual_sizes = choose_sizes(plan, LARGEST_SIZE, usual);
    let other_sizes = choose_sizes(plan, LARGEST_SIZE, other);

    let mut own = Vec::new();
    if other_sizes.tops != usual_sizes.tops {
        own.push(Shape::new(other_name, all(RANDOM), other));
        let name = format!("{other_name}, largest values");
        own.push(Shape::new(name, LARGEST_VALUES, other));
    }
    for slot in 0..plan.syntax.fields.len() {
        own.extend(field_shapes(plan, slot, usual));
    }
    own.extend(contrast_shapes(plan, usual));

    let mut shapes = table_shapes(plan, FIRST_SHAPES, usual);
    let later = table_shapes(plan, LATER_SHAPES, usual);
    own.truncate(MAX_SHAPES.saturating_sub(shapes.len() + later.len()));
    shapes.extend(own);
    shapes.extend(later);
    if usual_sizes.is_split || other_sizes.is_split {
        for shape in &mut shapes {
            shape.remark = Some(SPLIT.to_owned());
        }
    }
    shapes
}

fn table_shapes(plan: &Plan, table: &[ShapeRow], focus: Focus) -> Vec<Shape> {
    let mut shapes = Vec::new();
    for row in table {
        if row.suits.is_empty() || row.suits.iter().any(|&feature| has(plan, feature)) {
            shapes.push(Shape::new(row.name, row.modes, focus));
        }
    }
    shapes
}

/// The shapes in which each lone number in turn is large, if there is another single number.
fn contrast_shapes(plan: &Plan, focus: Focus) -> Vec<Shape> {
    let fields = &plan.syntax.fields;
    let mut singles: Vec<Slot> = (0..fields.len()).collect();
    singles.retain(|&slot| shows(plan, slot, Feature::Single));
    if singles.len() < 2 {
        return Vec::new();
    }
    singles.retain(|&slot| plan.roles.of[slot] == Role::Lone);
    // With lists, a largest input takes long, and the lists' own shapes tell more.
    let has_lists = has(plan, Feature::Lists) || has(plan, Feature::Graph);
    let contrasts = if has_lists {
        &CONTRASTS[..1]
    } else {
        CONTRASTS
    };
    let mut shapes = Vec::new();
    for contrast in contrasts {
        for &slot in &singles {
            let name = format!("{} {}", label(&fields[slot]), contrast.words);
            let modes = all(RANDOM).with_singles([contrast.others; 2]);
            shapes.push(Shape {
                large: Some((slot, contrast.large)),
                ..Shape::new(name, modes, focus)
            });
        }
    }
    shapes
}

/// The shapes for a factor of a bounded product, an `either`, or a text of few letters.
fn field_shapes(plan: &Plan, slot: Slot, focus: Focus) -> Vec<Shape> {
    let field = &plan.syntax.fields[slot];
    let mut shapes = Vec::new();
    let is_factor = |ceiling: &Ceiling| ceiling.term.name().is_none() && ceiling.term.uses(slot);
    if plan.rules.ceilings.iter().any(is_factor) {
        let name = format!("largest {}", label(field));
        shapes.push(Shape::new(name, all(RANDOM), Focus::Only(slot)));
    }
    match &field.kind {
        Kind::Branch(count) => shapes.extend(branch_shapes(plan, slot, *count, focus)),
        Kind::Pattern(pattern) => shapes.extend(letter_shapes(pattern, focus)),
        _ => {}
    }
    shapes
}

/// One shape favours each line of an `either`, and a last one takes the lines in turn.
fn branch_shapes(plan: &Plan, either: Slot, count: usize, focus: Focus) -> Vec<Shape> {
    let fields = &plan.syntax.fields;
    let mut shapes = Vec::new();
    for branch in 0..count {
        let is_in_branch = |field: &&Field| field.branch == Some((either, branch));
        let first = fields.iter().find(is_in_branch).unwrap_or(&fields[either]);
        let name = format!("mostly line {}", first.place.line);
        let favoured = Mode::nth(branch, count).with_noise(BRANCH_NOISE);
        let modes = all(RANDOM).with_pairs(WIDEST);
        shapes.push(Shape::new(name, modes.with_branches(favoured), focus));
    }
    let line = fields[either].place.line;
    let name = format!("each kind of line in turn, from line {line}");
    let modes = all(SORTED).with_pairs(CHAIN).with_branches(SORTED);
    shapes.push(Shape::new(name, modes, focus));
    shapes
}

fn has(plan: &Plan, feature: Feature) -> bool {
    (0..plan.syntax.fields.len()).any(|slot| shows(plan, slot, feature))
}

/// Whether the description has `feature` on account of this field.
fn shows(plan: &Plan, slot: Slot, feature: Feature) -> bool {
    let field = &plan.syntax.fields[slot];
    let role = plan.roles.of[slot];
    let graphs = &plan.rules.graphs;
    let is_edge_end = graphs.iter().any(|graph| graph.ends.contains(&slot));
    match feature {
        Feature::Graph => is_edge_end,
        // No mode has a say in these fields.
        _ if role == Role::Size || is_edge_end => false,
        Feature::Lists => is_list_like(plan, field),
        Feature::Negatives => {
            let low = field.range().and_then(|(low, _)| low.constant());
            low.is_some_and(|low| low < 0)
        }
        Feature::Pointers => role == Role::Index && !is_single(plan, field),
        Feature::Parents => is_parent(plan, field),
        Feature::Pairs => is_paired(plan, slot),
        Feature::Single => is_single(plan, field),
    }
}

/// Whether the modes for items make a difference to the field.
fn is_list_like(plan: &Plan, field: &Field) -> bool {
    match &field.kind {
        Kind::Pattern(pattern) => {
            pattern.steps.len() > 1 || pattern.classes().any(|class| class.len() > 1)
        }
        Kind::Choice(options) => options.len() > 1,
        Kind::Derived | Kind::Branch(_) => false,
        _ => !is_single(plan, field),
    }
}

/// Whether the field is a number that occurs once in a test.
fn is_single(plan: &Plan, field: &Field) -> bool {
    field.range().is_some() && field.loops.iter().all(|&id| plan.roles.tests[id])
}

/// Whether the field's upper bound is a counter, as in `p:1..i`.
fn is_parent(plan: &Plan, field: &Field) -> bool {
    let Some((_, high)) = field.range() else {
        return false;
    };
    let is_counter = |slot: Slot| matches!(plan.syntax.fields[slot].kind, Kind::Derived);
    high.names().into_iter().any(is_counter)
}

/// Two items with one range, such as `x y`, are a pair only if something ties them.
fn is_paired(plan: &Plan, slot: Slot) -> bool {
    let second = slot + usize::from(plan.roles.is_first(slot));
    if !plan.roles.second[second] {
        return false;
    }
    let first = second - 1;
    let mut guards = plan.rules.guards[second].iter();
    plan.roles.of[second] != Role::Item
        || plan.syntax.fields[second].needs().contains(&first)
        || guards.any(|guard| guard.condition.uses(first))
}

/// The recipe for one shape, with the leading sizes at `share` of their limits.
pub fn largest_recipe(plan: &Plan, shape: &Shape, share: f64) -> Recipe {
    let mut sizes = choose_sizes(plan, LARGEST_SIZE, shape.focus);
    let leading = leading_sizes(plan, &sizes);
    if share < 1.0 {
        for &slot in &leading {
            sizes.caps[slot] = (sizes.tops[slot] as f64 * share).round() as Int;
        }
    }
    let mut modes: Vec<Mode> = (0..plan.syntax.fields.len())
        .map(|slot| largest_mode(plan, slot, &shape.modes))
        .collect();
    let mut first_leading = leading.first().copied();
    if let Some((slot, mode)) = shape.large {
        modes[slot] = mode;
        if leading.contains(&slot) {
            first_leading = Some(slot);
        }
    }
    let items = shape.modes.items;
    let is_extreme = items == LEAST || items == LARGEST;
    Recipe {
        size: LARGEST_SIZE,
        sizes,
        modes,
        forks: if is_extreme { items } else { RANDOM },
        graph: shape.modes.graph,
        leading: first_leading,
    }
}

fn largest_mode(plan: &Plan, slot: Slot, modes: &ShapeModes) -> Mode {
    let field = &plan.syntax.fields[slot];
    let role = plan.roles.of[slot];
    if role == Role::Size || (role == Role::Lone && modes.singles.is_none()) {
        return LARGEST;
    }
    let side = usize::from(plan.roles.second[slot]);
    let is_paired = is_paired(plan, slot);
    // Only a pair can be widest.
    if let Some(singles) = modes.singles
        && is_single(plan, field)
        && (is_paired || singles != WIDEST)
    {
        return singles[side];
    }
    if is_paired {
        return modes.pairs[side];
    }
    if role == Role::Index {
        // A path starts at the first vertex, and a parent can only be an earlier one.
        if modes.pointers == NEXT && (is_single(plan, field) || is_parent(plan, field)) {
            return COUNTING;
        }
        return modes.pointers;
    }
    match field.kind {
        Kind::Branch(_) => modes.branches,
        _ => modes.items,
    }
}

/// The field's name, or its place if it has none, so that no two shapes have one name.
fn label(field: &Field) -> String {
    if field.name.is_empty() {
        let LineColumn { line, column } = field.place;
        return format!("the number at {line}:{column}");
    }
    field.name.clone()
}

/// The table has shapes for the first and the last letter. These are for the ones between.
fn letter_shapes(pattern: &Pattern, focus: Focus) -> Vec<Shape> {
    let is_small = |class: &&[char]| SMALL_ALPHABET.contains(&class.len());
    let Some(class) = pattern.classes().find(is_small) else {
        return Vec::new();
    };
    let shape = |index: usize| {
        let name = format!("nearly all {}", text::visible(class[index].to_string()));
        let mode = nearly_all(Mode::nth(index, class.len()));
        Shape::new(name, all(mode), focus)
    };
    (1..class.len() - 1).map(shape).collect()
}
