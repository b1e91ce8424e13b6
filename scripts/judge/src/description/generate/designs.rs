//! Chooses the shapes of a description's largest inputs, and turns one into a recipe.

use std::ops::RangeInclusive;

use super::Plan;
use super::modes::{LARGEST, LEAST, Mode, RANDOM};
use super::recipe::Recipe;
use super::roles::Role;
use super::rules::Ceiling;
use super::shapes::{
    CHAIN, CONTRASTS, COUNTING, FIRST_SHAPES, Feature, LARGEST_VALUES, LATER_SHAPES, Modes, NEXT,
    SORTED, ShapeRow, WIDEST, nearly_all,
};
use super::sizes::{Focus, LARGEST_SIZE};
use crate::description::Shape;
use crate::description::pattern::Pattern;
use crate::description::syntax::{Field, Kind, Place, Slot};
use crate::description::value::Int;
use crate::support::text;

const MAX_SHAPES: usize = 30;

/// In an alphabet of this size, such as the cells of a map, each letter has a meaning of its own.
const SMALL_ALPHABET: RangeInclusive<usize> = 3..=5;

/// Where one line of an `either` is favoured, one line in this many is drawn at random.
const BRANCH_NOISE: usize = 10;

const SPLIT: &str =
    "all counts at their limits would be too many values, so one is large at a time";

/// A shape, with what it takes to build it.
pub struct Design {
    pub shape: Shape,
    modes: Modes,
    focus: Focus,
    /// A single number that is large while the others are not, and its mode.
    large: Option<(Slot, Mode)>,
}

impl Design {
    fn new(name: impl Into<String>, modes: Modes, focus: Focus) -> Design {
        let shape = Shape {
            name: name.into(),
            remark: None,
        };
        Design {
            shape,
            modes,
            focus,
            large: None,
        }
    }
}

impl Plan {
    /// Lists the shapes that suit the description, with the likeliest to hurt first.
    pub fn designs(&self) -> Vec<Design> {
        let usual = self.usual_focus();
        let (other, other_name) = match usual {
            Focus::Inner => (Focus::Outer, "many small parts"),
            _ => (Focus::Inner, "few large parts"),
        };
        let usual_sizes = self.sizes(LARGEST_SIZE, usual);
        let other_sizes = self.sizes(LARGEST_SIZE, other);

        let mut own = Vec::new();
        if other_sizes.tops != usual_sizes.tops {
            own.push(Design::new(other_name, Modes::all(RANDOM), other));
            let name = format!("{other_name}, largest values");
            own.push(Design::new(name, LARGEST_VALUES, other));
        }
        for slot in 0..self.description.fields.len() {
            own.extend(self.field_designs(slot, usual));
        }
        own.extend(self.contrast_designs(usual));

        let mut designs = self.table_designs(FIRST_SHAPES, usual);
        let later = self.table_designs(LATER_SHAPES, usual);
        own.truncate(MAX_SHAPES.saturating_sub(designs.len() + later.len()));
        designs.extend(own);
        designs.extend(later);
        if usual_sizes.is_split || other_sizes.is_split {
            for design in &mut designs {
                design.shape.remark = Some(SPLIT.to_owned());
            }
        }
        designs
    }

    fn table_designs(&self, table: &[ShapeRow], focus: Focus) -> Vec<Design> {
        let mut designs = Vec::new();
        for row in table {
            if row.suits.is_empty() || row.suits.iter().any(|&feature| self.has(feature)) {
                designs.push(Design::new(row.name, row.modes, focus));
            }
        }
        designs
    }

    /// The shapes in which each lone number in turn is large, if there is another single number.
    fn contrast_designs(&self, focus: Focus) -> Vec<Design> {
        let fields = &self.description.fields;
        let mut singles: Vec<Slot> = (0..fields.len()).collect();
        singles.retain(|&slot| self.shows(slot, Feature::Single));
        if singles.len() < 2 {
            return Vec::new();
        }
        singles.retain(|&slot| self.roles.of[slot] == Role::Lone);
        // With lists, a largest input takes long, and the lists' own shapes tell more.
        let has_lists = self.has(Feature::Lists) || self.has(Feature::Graph);
        let contrasts = if has_lists {
            &CONTRASTS[..1]
        } else {
            CONTRASTS
        };
        let mut designs = Vec::new();
        for contrast in contrasts {
            for &slot in &singles {
                let name = format!("{} {}", label(&fields[slot]), contrast.words);
                let modes = Modes::all(RANDOM).with_singles([contrast.others; 2]);
                designs.push(Design {
                    large: Some((slot, contrast.large)),
                    ..Design::new(name, modes, focus)
                });
            }
        }
        designs
    }

    /// The shapes for a factor of a bounded product, an `either`, or a text of few letters.
    fn field_designs(&self, slot: Slot, focus: Focus) -> Vec<Design> {
        let field = &self.description.fields[slot];
        let mut designs = Vec::new();
        let is_factor =
            |ceiling: &Ceiling| ceiling.term.name().is_none() && ceiling.term.uses(slot);
        if self.rules.ceilings.iter().any(is_factor) {
            let name = format!("largest {}", label(field));
            designs.push(Design::new(name, Modes::all(RANDOM), Focus::Only(slot)));
        }
        match &field.kind {
            Kind::Branch(count) => designs.extend(self.branch_designs(slot, *count, focus)),
            Kind::Pattern(pattern) => designs.extend(letter_designs(pattern, focus)),
            _ => {}
        }
        designs
    }

    /// One shape favours each line of an `either`, and a last one takes the lines in turn.
    fn branch_designs(&self, either: Slot, count: usize, focus: Focus) -> Vec<Design> {
        let fields = &self.description.fields;
        let mut designs = Vec::new();
        for branch in 0..count {
            let is_in_branch = |field: &&Field| field.branch == Some((either, branch));
            let first = fields.iter().find(is_in_branch).unwrap_or(&fields[either]);
            let name = format!("mostly line {}", first.place.line);
            let favoured = Mode::nth(branch, count).with_noise(BRANCH_NOISE);
            let modes = Modes::all(RANDOM).with_pairs(WIDEST);
            designs.push(Design::new(name, modes.with_branches(favoured), focus));
        }
        let line = fields[either].place.line;
        let name = format!("each kind of line in turn, from line {line}");
        let modes = Modes::all(SORTED).with_pairs(CHAIN).with_branches(SORTED);
        designs.push(Design::new(name, modes, focus));
        designs
    }

    fn has(&self, feature: Feature) -> bool {
        (0..self.description.fields.len()).any(|slot| self.shows(slot, feature))
    }

    /// Whether the description has `feature` on account of this field.
    fn shows(&self, slot: Slot, feature: Feature) -> bool {
        let field = &self.description.fields[slot];
        let role = self.roles.of[slot];
        let graphs = &self.rules.graphs;
        let is_edge_end = graphs.iter().any(|graph| graph.ends.contains(&slot));
        match feature {
            Feature::Graph => is_edge_end,
            // No mode has a say in these fields.
            _ if role == Role::Size || is_edge_end => false,
            Feature::Lists => self.is_list_like(field),
            Feature::Negatives => {
                let low = field.range().and_then(|(low, _)| low.constant());
                low.is_some_and(|low| low < 0)
            }
            Feature::Pointers => role == Role::Index && !self.is_single(field),
            Feature::Parents => self.is_parent(field),
            Feature::Pairs => self.is_paired(slot),
            Feature::Single => self.is_single(field),
        }
    }

    /// Whether the modes for items make a difference to the field.
    fn is_list_like(&self, field: &Field) -> bool {
        match &field.kind {
            Kind::Pattern(pattern) => {
                pattern.steps.len() > 1 || pattern.classes().any(|class| class.len() > 1)
            }
            Kind::Choice(options) => options.len() > 1,
            Kind::Derived | Kind::Branch(_) => false,
            _ => !self.is_single(field),
        }
    }

    /// Whether the field is a number that occurs once in a test.
    fn is_single(&self, field: &Field) -> bool {
        field.range().is_some() && field.loops.iter().all(|&id| self.roles.tests[id])
    }

    /// Whether the field's upper bound is a counter, as in `p:1..i`.
    fn is_parent(&self, field: &Field) -> bool {
        let Some((_, high)) = field.range() else {
            return false;
        };
        let is_counter = |slot: Slot| matches!(self.description.fields[slot].kind, Kind::Derived);
        high.names().into_iter().any(is_counter)
    }

    /// Two items with one range, such as `x y`, are a pair only if something ties them.
    fn is_paired(&self, slot: Slot) -> bool {
        let second = slot + usize::from(self.roles.is_first(slot));
        if !self.roles.second[second] {
            return false;
        }
        let first = second - 1;
        let mut guards = self.rules.guards[second].iter();
        self.roles.of[second] != Role::Item
            || self.description.fields[second].needs().contains(&first)
            || guards.any(|guard| guard.condition.uses(first))
    }

    /// The recipe for one shape, with the leading sizes at `share` of their limits.
    pub fn largest_recipe(&self, design: &Design, share: f64) -> Recipe {
        let mut sizes = self.sizes(LARGEST_SIZE, design.focus);
        let leading = self.leading_sizes(&sizes);
        if share < 1.0 {
            for &slot in &leading {
                sizes.caps[slot] = (sizes.tops[slot] as f64 * share).round() as Int;
            }
        }
        let mut modes: Vec<Mode> = (0..self.description.fields.len())
            .map(|slot| self.largest_mode(slot, &design.modes))
            .collect();
        let mut first_leading = leading.first().copied();
        if let Some((slot, mode)) = design.large {
            modes[slot] = mode;
            if leading.contains(&slot) {
                first_leading = Some(slot);
            }
        }
        let items = design.modes.items;
        let is_extreme = items == LEAST || items == LARGEST;
        Recipe {
            size: LARGEST_SIZE,
            sizes,
            modes,
            forks: if is_extreme { items } else { RANDOM },
            graph: design.modes.graph,
            leading: first_leading,
        }
    }

    fn largest_mode(&self, slot: Slot, modes: &Modes) -> Mode {
        let field = &self.description.fields[slot];
        let role = self.roles.of[slot];
        if role == Role::Size || (role == Role::Lone && modes.singles.is_none()) {
            return LARGEST;
        }
        let side = usize::from(self.roles.second[slot]);
        let is_paired = self.is_paired(slot);
        // Only a pair can be widest.
        if let Some(singles) = modes.singles
            && self.is_single(field)
            && (is_paired || singles != WIDEST)
        {
            return singles[side];
        }
        if is_paired {
            return modes.pairs[side];
        }
        if role == Role::Index {
            // A path starts at the first vertex, and a parent can only be an earlier one.
            if modes.pointers == NEXT && (self.is_single(field) || self.is_parent(field)) {
                return COUNTING;
            }
            return modes.pointers;
        }
        match field.kind {
            Kind::Branch(_) => modes.branches,
            _ => modes.items,
        }
    }
}

/// The field's name, or its place if it has none, so that no two shapes have one name.
fn label(field: &Field) -> String {
    if field.name.is_empty() {
        let Place { line, column } = field.place;
        return format!("the number at {line}:{column}");
    }
    field.name.clone()
}

/// The table has shapes for the first and the last letter. These are for the ones between.
fn letter_designs(pattern: &Pattern, focus: Focus) -> Vec<Design> {
    let is_small = |class: &&[char]| SMALL_ALPHABET.contains(&class.len());
    let Some(class) = pattern.classes().find(is_small) else {
        return Vec::new();
    };
    let design = |index: usize| {
        let name = format!("nearly all {}", text::visible(class[index].to_string()));
        let mode = nearly_all(Mode::nth(index, class.len()));
        Design::new(name, Modes::all(mode), focus)
    };
    (1..class.len() - 1).map(design).collect()
}
