//! What a size counts, and what in an input refers to that.
//!
//! A size such as `n` counts *things*: tests, items, columns or vertices. Here they are numbered
//! from 0. A *pointer* is a field whose values are things, such as `u` in `u:1..n`. When a thing
//! goes, whatever pointed at it points at its *heir* instead. A thing that stays is its own heir.
//!
//! ```text
//! a path of four vertices     0 - 1 - 2 - 3
//! vertex 2 is to go           the heirs are [0, 1, 1, 3]
//! what `removal` leaves       0 - 1 - 2
//! ```

use std::collections::{HashMap, VecDeque};
use std::ops::Range;

use crate::description::graph::Groups;
use crate::description::plan::Plan;
use crate::description::plan::roles::Role;
use crate::description::syntax::{Expr, Slot};
use crate::description::value::{Int, Value};

/// An input is taken to list at most so many things, and so many more for each of its bytes.
const LISTED_IN_ANY_INPUT: Int = 100;
const LISTED_PER_BYTE: Int = 4;

/// One value of a size field.
#[derive(Clone, Copy)]
pub struct Size<'a> {
    pub slot: Slot,
    /// Its turn in each loop around it, such as the number of its test.
    pub path: &'a [usize],
}

/// The things that one size counts in one input.
pub struct Things<'a> {
    pub plan: &'a Plan,
    pub values: &'a [Value],
    pub input_bytes: usize,
    pub size: Size<'a>,
}

impl Things<'_> {
    /// How many there are. A size far beyond what the input could list, such as the `n` of a
    /// sparse graph, counts as none and is left to the edits that lower numbers.
    pub fn count(&self) -> usize {
        let most = LISTED_IN_ANY_INPUT + LISTED_PER_BYTE * self.input_bytes as Int;
        let size = self.values[self.size.slot].at(self.size.path);
        match size.and_then(Value::number) {
            Some(count) if (0..=most).contains(&count) => count as usize,
            _ => 0,
        }
    }

    /// Whether `expr` uses the size, by its name or by the counter of a loop that does.
    pub fn depends_on_size(&self, expr: &Expr) -> bool {
        let loops = &self.plan.syntax.loops;
        expr.uses(self.size.slot)
            || loops
                .iter()
                .any(|each| each.count.uses(self.size.slot) && expr.uses(each.counter()))
    }

    /// Whether a field is within all the loops that the size is in.
    pub fn reaches(&self, slot: Slot) -> bool {
        let fields = &self.plan.syntax.fields;
        fields[slot]
            .loops
            .starts_with(&fields[self.size.slot].loops)
    }

    pub fn pointers(&self) -> Vec<Slot> {
        let later = self.size.slot + 1..self.plan.syntax.fields.len();
        later.filter(|&slot| self.is_pointer(slot)).collect()
    }

    fn is_pointer(&self, slot: Slot) -> bool {
        let is_bounded_by_size = |slot: Slot| {
            let range = self.plan.syntax.fields[slot].range();
            range.is_some_and(|(_, high)| self.depends_on_size(high))
        };
        self.reaches(slot)
            && self.plan.roles.of[slot] == Role::Index
            && (is_bounded_by_size(slot) || is_bounded_by_size(self.first_of_pair(slot)))
    }

    /// The `u` for the `v` of a pair, and otherwise the field itself.
    fn first_of_pair(&self, slot: Slot) -> Slot {
        if self.plan.roles.second[slot] {
            slot - 1
        } else {
            slot
        }
    }

    /// The pointers that come in pairs, such as the ends of edges or of intervals.
    pub fn pairs(&self) -> Vec<[Slot; 2]> {
        let mut firsts = self.pointers();
        firsts.retain(|&slot| self.plan.roles.is_first(slot));
        firsts.iter().map(|&first| [first, first + 1]).collect()
    }

    /// The number that a pointer gives the first thing: 0 in `0..n-1`, and otherwise 1.
    pub fn base(&self, pointer: Slot) -> Int {
        let field = &self.plan.syntax.fields[self.first_of_pair(pointer)];
        let Some((low, high)) = field.range() else {
            return 1;
        };
        let ends_below_size = high.shifted_name().is_some_and(|(_, shift)| shift < 0);
        if low.constant() == Some(0) && ends_below_size {
            0
        } else {
            1
        }
    }

    /// The thing that each value of a pointer stands for, or `None` if it stands for none.
    fn targets(&self, pointer: Slot) -> Vec<Option<usize>> {
        let Some(list) = self.values[pointer].at(self.size.path) else {
            return Vec::new();
        };
        let base = self.base(pointer);
        let count = self.count();
        let target = |number: Int| {
            let thing = usize::try_from(number.saturating_sub(base)).ok();
            thing.filter(|&thing| thing < count)
        };
        list.numbers().map(target).collect()
    }

    /// The edges that have a thing at both ends.
    pub fn edges(&self, ends: [Slot; 2]) -> Vec<(usize, usize)> {
        self.edge_of_each_turn(ends).into_iter().flatten().collect()
    }

    /// The edge that each turn lists, or `None` where an end stands for no thing.
    pub fn edge_of_each_turn(&self, [u, v]: [Slot; 2]) -> Vec<Option<(usize, usize)>> {
        let ends = self.targets(u).into_iter().zip(self.targets(v));
        ends.map(|(u, v)| u.zip(v)).collect()
    }

    /// The heir of each thing when a stretch of them goes. It is the nearest thing that stays,
    /// along edges and from parents to children, or else the one beside the stretch. If all things
    /// go, each gets an heir past the last, which `removal` takes for none.
    pub fn heirs_after_dropping(&self, gone: Range<usize>) -> Vec<usize> {
        let neighbours = self.neighbours();
        let mut heirs = vec![None; neighbours.len()];
        let mut queue = VecDeque::new();
        for thing in (0..heirs.len()).filter(|thing| !gone.contains(thing)) {
            heirs[thing] = Some(thing);
            queue.push_back(thing);
        }
        while let Some(thing) = queue.pop_front() {
            for &neighbour in &neighbours[thing] {
                if heirs[neighbour].is_none() {
                    heirs[neighbour] = heirs[thing];
                    queue.push_back(neighbour);
                }
            }
        }
        let beside = gone.start.checked_sub(1).unwrap_or(gone.end);
        heirs.iter().map(|heir| heir.unwrap_or(beside)).collect()
    }

    /// The heir of each thing when these edges are contracted: the first thing of its group.
    pub fn heirs_after_contracting(&self, edges: &[(usize, usize)]) -> Vec<usize> {
        let mut groups = Groups::new(self.count());
        for &(u, v) in edges {
            groups.join(u, v);
        }
        let mut firsts = HashMap::new();
        let first_of_group = |thing| *firsts.entry(groups.leader(thing)).or_insert(thing);
        (0..self.count()).map(first_of_group).collect()
    }

    /// For each thing, those that an edge joins it to, and its children in a list of parents.
    fn neighbours(&self) -> Vec<Vec<usize>> {
        let graphs = &self.plan.rules.graphs;
        let roles = &self.plan.roles;
        let mut neighbours = vec![Vec::new(); self.count()];
        for pointer in self.pointers() {
            let graph = graphs.iter().find(|graph| graph.ends.contains(&pointer));
            let links = match graph.map(|graph| graph.ends) {
                Some([u, v]) if u == pointer => self.edges([u, v]),
                Some([u, v]) => self.edges([v, u]),
                None if roles.is_first(pointer) || roles.second[pointer] => continue,
                None => self.parents_and_children(pointer),
            };
            for (from, to) in links {
                neighbours[from].push(to);
            }
        }
        neighbours
    }

    /// A pointer is taken for a list of parents if it has an item for each thing, or for each but
    /// the root.
    fn parents_and_children(&self, pointer: Slot) -> Vec<(usize, usize)> {
        let parents = self.targets(pointer);
        let count = self.count();
        let first_child = count.saturating_sub(parents.len());
        if first_child > 1 {
            return Vec::new();
        }
        let links = parents.into_iter().zip(first_child..count);
        links
            .filter_map(|(parent, child)| Some((parent?, child)))
            .collect()
    }
}
