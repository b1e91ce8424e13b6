//! How large each count may be in one input.
//!
//! The size, from 1 to 100, gives each count a cap. Where all counts at their caps would be too
//! many values, or would break a rule such as `sum(n) <= 2e5`, they all start from their least and
//! grow one group after another, each for as long as the input fits. The `Focus` says which group
//! grows first.
//!
//! A field's *cap* is how far the recipe lets it go, whatever its range is, and its *top* is that
//! cap within its range. A *limit* is a trial value that a cap may not pass, while they grow.

use crate::description::plan::Plan;
use crate::description::plan::roles::{Role, stretches};
use crate::description::plan::rules::Ceiling;
use crate::description::scope::Scope;
use crate::description::syntax::{Expr, Field, Kind, Slot};
use crate::description::value::{Int, LETTERS_PER_VALUE, MAX_VALUES};

/// At this size, counts are at their limits.
pub const LARGEST_SIZE: usize = 100;

/// Up to this size a brute force can answer: counts stay within `BRUTE_REACH` of their least.
pub const BRUTE_SIZE: usize = 30;
const BRUTE_REACH: f64 = 10.0;

/// The factor from one size to the next that leads from 1 at size 2 to `BRUTE_REACH` at
/// `BRUTE_SIZE`. This alone decides those sizes, so change it with either of them. It is written
/// out because a computed root could differ between machines.
const BRUTE_GROWTH: f64 = 1.085;

/// Past `BRUTE_SIZE`, a count reaches its limit in 2⁶ equal steps. Their factor is then the result
/// of six square roots, which are exact on every machine, as `powf` is not.
const GROWTH_ROOTS: usize = 6;
const GROWTH_STEPS: usize = 1 << GROWTH_ROOTS;

/// A count with a low limit grows by at least this factor, and so reaches its limit earlier.
const LEAST_GROWTH: f64 = 1.06;

/// How many values the loops that have sizes of their own may hold together.
const OPEN_VALUES: f64 = 2e6;

/// The same where a rule bounds a sum, since the problem's own tests are then that large.
const OPEN_VALUES_WITH_SUM: f64 = 1e7;

/// One test at its limits is always tried, if it has no more values than this.
const ONE_TEST_VALUES: f64 = MAX_VALUES as f64 / 2.0;

/// The span that is assumed for a range whose upper bound cannot be estimated.
const UNKNOWN_SPAN: Int = 100;

/// When sizes are compared to find the leading ones, all above this count as equal.
const HUGE_SIZE: Int = 1_000_000;

/// Which sizes grow first.
#[derive(Clone, Copy, PartialEq)]
pub enum Focus {
    /// Those within loops, which gives few large tests.
    Inner,
    /// Those outside, which gives many small tests.
    Outer,
    /// This field, and then the inner ones.
    Only(Slot),
}

/// A size's place in the order of growing.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Rank {
    Focused,
    /// It is in no loop, and multiplies no other size.
    Independent,
    /// It is in a loop with sizes, or counts one. The lowest number grows first.
    Nested(isize),
}

pub struct Sizes {
    /// For each field, its greatest value, or for a text its greatest length.
    pub caps: Vec<Int>,
    /// What those caps come to within the fields' ranges.
    pub tops: Vec<Int>,
    /// Whether the number of values alone holds a size below its limit.
    pub is_split: bool,
    /// About how many values the loops with sizes of their own have.
    open_volume: f64,
    within_ceilings: bool,
}

/// The cap and the top of one field, as `Sizes` has them.
struct Extent {
    cap: Int,
    top: Int,
}

/// How far above its lowest value a count goes at this size, where it could go `span` above it.
pub fn reach(size: usize, span: Int) -> Int {
    if size <= 1 {
        return 0;
    }
    if size <= BRUTE_SIZE {
        return grown(1.0, BRUTE_GROWTH, size - 2).round() as Int;
    }
    if size >= BRUTE_SIZE + GROWTH_STEPS {
        return Int::MAX;
    }
    let mut factor = span.max(1) as f64 / BRUTE_REACH;
    for _ in 0..GROWTH_ROOTS {
        factor = factor.sqrt();
    }
    grown(BRUTE_REACH, factor.max(LEAST_GROWTH), size - BRUTE_SIZE) as Int
}

fn grown(start: f64, factor: f64, steps: usize) -> f64 {
    (0..steps).fold(start, |value, _| value * factor)
}

pub fn choose_sizes(plan: &Plan, size: usize, focus: Focus) -> Sizes {
    let unlimited = vec![Int::MAX; plan.syntax.fields.len()];
    let full = estimate(plan, size, &unlimited);
    if full.within_ceilings && full.open_volume <= open_values(plan) {
        return full;
    }
    grow_in_turn(plan, size, focus, &full)
}

/// A count that other fields refer to is the size of the problem, not a number of tests.
pub fn usual_focus(plan: &Plan) -> Focus {
    let fields = &plan.syntax.fields;
    let mut referred: Vec<Slot> = fields.iter().flat_map(Field::needs).collect();
    for ceiling in &plan.rules.ceilings {
        referred.extend(ceiling.limit.names());
    }
    let is_outer = |slot: Slot| fields[slot].loops.is_empty() && counts_open_loop(plan, slot);
    if referred.into_iter().any(is_outer) {
        Focus::Outer
    } else {
        Focus::Inner
    }
}

/// The fields that make the problem large, which are scaled to measure how its time grows. The
/// first is what a user would call n.
pub fn leading_sizes(plan: &Plan, sizes: &Sizes) -> Vec<Slot> {
    let tops = &sizes.tops;
    let mut leading = size_slots(plan);
    if leading.iter().all(|&slot| counts_tests(plan, slot)) {
        leading.extend((0..tops.len()).filter(|&slot| plan.roles.of[slot] == Role::Lone));
    }
    // Beside a real count, what is too large to list is only a bound on values.
    let is_listable = |slot: Slot| tops[slot] <= MAX_VALUES as Int;
    let is_real_count =
        |&slot: &Slot| is_listable(slot) && is_size(plan, slot) && !counts_tests(plan, slot);
    if leading.iter().any(is_real_count) {
        leading.retain(|&slot| is_listable(slot));
    }
    // A count below the square root of the greatest is a parameter.
    let greatest = leading.iter().map(|&slot| tops[slot]).max().unwrap_or(0);
    leading.retain(|&slot| tops[slot].saturating_mul(tops[slot]) >= greatest.min(HUGE_SIZE));
    // Tests only repeat the problem.
    if !leading.iter().all(|&slot| counts_tests(plan, slot)) {
        leading.retain(|&slot| !counts_tests(plan, slot));
    }
    leading
}

fn is_size(plan: &Plan, slot: Slot) -> bool {
    plan.roles.of[slot] == Role::Size || stretches(&plan.syntax.fields[slot])
}

fn size_slots(plan: &Plan) -> Vec<Slot> {
    let slots = 0..plan.syntax.fields.len();
    slots.filter(|&slot| is_size(plan, slot)).collect()
}

fn counts_open_loop(plan: &Plan, slot: Slot) -> bool {
    let mut loops = plan.syntax.loops.iter().zip(&plan.roles.open);
    loops.any(|(each, &is_open)| is_open && each.count.uses(slot))
}

fn counts_tests(plan: &Plan, slot: Slot) -> bool {
    let mut loops = plan.syntax.loops.iter().zip(&plan.roles.tests);
    loops.any(|(each, &is_tests)| is_tests && each.count.uses(slot))
}

fn open_values(plan: &Plan) -> f64 {
    let fields = &plan.syntax.fields;
    let is_sum = |ceiling: &Ceiling| {
        let mut names = ceiling.term.names().into_iter();
        names.any(|slot| fields[slot].loops.len() > ceiling.from)
    };
    if plan.rules.ceilings.iter().any(is_sum) {
        OPEN_VALUES_WITH_SUM
    } else {
        OPEN_VALUES
    }
}

fn rank(plan: &Plan, slot: Slot, focus: Focus) -> Rank {
    let depth = plan.syntax.fields[slot].loops.len() as isize;
    if focus == Focus::Only(slot) {
        Rank::Focused
    } else if depth == 0 && !counts_open_loop(plan, slot) {
        Rank::Independent
    } else if focus == Focus::Outer {
        Rank::Nested(depth)
    } else {
        Rank::Nested(-depth)
    }
}

/// Starts all sizes at their least, and raises those of each rank together as far as they fit.
fn grow_in_turn(plan: &Plan, size: usize, focus: Focus, full: &Sizes) -> Sizes {
    let mut slots = size_slots(plan);
    slots.sort_by_key(|&slot| rank(plan, slot, focus));
    let mut limits = vec![Int::MAX; plan.syntax.fields.len()];
    set_limits(&mut limits, &slots, 0);
    let mut usual_volume = ONE_TEST_VALUES;
    let mut is_split = false;
    for group in slots.chunk_by(|&a, &b| rank(plan, a, focus) == rank(plan, b, focus)) {
        let volume = usual_volume.max(estimate(plan, size, &limits).open_volume);
        let fits = |sizes: Sizes| sizes.within_ceilings && sizes.open_volume <= volume;
        let mut estimate_at = |limit: Int| {
            set_limits(&mut limits, group, limit);
            estimate(plan, size, &limits)
        };
        if !fits(estimate_at(Int::MAX)) {
            let greatest = group.iter().map(|&slot| full.tops[slot]).fold(0, Int::max);
            let too_many = greatest.saturating_add(1);
            let limit = bisect(0, too_many, None, |limit| fits(estimate_at(limit)));
            is_split |= estimate_at(limit + 1).within_ceilings;
            set_limits(&mut limits, group, limit);
        }
        // Whatever grows after a nested size multiplies it.
        if matches!(rank(plan, group[0], focus), Rank::Nested(_)) {
            usual_volume = open_values(plan);
        }
    }
    Sizes {
        is_split,
        ..estimate(plan, size, &limits)
    }
}

/// Works out the sizes of an input in which each field is at its top, and none above its limit.
fn estimate(plan: &Plan, size: usize, limits: &[Int]) -> Sizes {
    let fields = &plan.syntax.fields;
    let mut scope = Scope::new(fields.len());
    let mut caps = vec![0; fields.len()];
    let mut tops = vec![0; fields.len()];
    let mut open_volume = 0.0;
    for (slot, field) in fields.iter().enumerate() {
        let Extent { cap, top } = extent(plan, slot, size, limits[slot], &scope);
        caps[slot] = cap;
        tops[slot] = top;
        scope.values[slot] = top.into();
        if field.loops.iter().any(|&id| plan.roles.open[id]) {
            open_volume += weight(field, top) * total_turns(plan, &tops, &field.loops);
        }
    }
    let mut ceilings = plan.rules.ceilings.iter();
    let within_ceilings = ceilings.all(|ceiling| is_within(plan, ceiling, &tops, &scope));
    Sizes {
        caps,
        tops,
        is_split: false,
        open_volume,
        within_ceilings,
    }
}

/// `scope` holds the tops of the fields before this one.
fn extent(plan: &Plan, slot: Slot, size: usize, limit: Int, scope: &Scope) -> Extent {
    let grows_with_size = is_size(plan, slot) && size < LARGEST_SIZE;
    // A pattern has several ranges, and its cap is the greatest of theirs.
    let mut greatest_cap = 0;
    let mut top_of = |low: &Expr, high: &Expr| {
        let low = scope.number(low).unwrap_or(0);
        let guessed_high = low.saturating_add(UNKNOWN_SPAN);
        let high = scope.number(high).unwrap_or(guessed_high);
        let mut cap = limit;
        if grows_with_size {
            let reach = reach(size, high.saturating_sub(low));
            cap = cap.min(low.max(0).saturating_add(reach));
        }
        greatest_cap = cap.max(greatest_cap);
        cap.min(high).max(low)
    };
    let top = match &plan.syntax.fields[slot].kind {
        Kind::Range(low, high) => top_of(low, high),
        Kind::Choice(options) => {
            let low = Expr::Constant(options[0].clone());
            let high = Expr::Constant(options[options.len() - 1].clone());
            top_of(&low, &high)
        }
        Kind::Pattern(pattern) => {
            let longest = pattern.longest(|[low, high]| top_of(low, high));
            longest.min(plan.rules.most_letters(slot, scope))
        }
        _ => derived_top(plan, slot, scope),
    };
    Extent {
        cap: greatest_cap,
        top,
    }
}

/// The length of a loop is its count, and its counter is taken at the middle turn.
fn derived_top(plan: &Plan, slot: Slot, scope: &Scope) -> Int {
    for each in &plan.syntax.loops {
        if slot == each.length {
            return scope.number(&each.count).unwrap_or(1);
        }
        if slot == each.counter() {
            return scope.values[each.length].number().unwrap_or(0) / 2 + 1;
        }
    }
    1
}

/// How often the body of these nested loops comes.
fn total_turns(plan: &Plan, tops: &[Int], loops: &[usize]) -> f64 {
    let turns = |&id: &usize| tops[plan.syntax.loops[id].length].max(0) as f64;
    loops.iter().map(turns).product()
}

fn is_within(plan: &Plan, ceiling: &Ceiling, tops: &[Int], scope: &Scope) -> bool {
    let last = ceiling.term.last_name().unwrap_or(0);
    let around = &plan.syntax.fields[last].loops;
    let times = total_turns(plan, tops, around.get(ceiling.from..).unwrap_or(&[]));
    let term = scope.number(&ceiling.term).unwrap_or(Int::MAX);
    let limit = scope.number(&ceiling.limit).unwrap_or(Int::MAX);
    term.saturating_mul(times as Int) <= limit
}

fn set_limits(limits: &mut [Int], slots: &[Slot], limit: Int) {
    for &slot in slots {
        limits[slot] = limit;
    }
}

/// How many values one occurrence of the field counts as.
fn weight(field: &Field, top: Int) -> f64 {
    match field.kind {
        Kind::Derived => 0.0,
        Kind::Pattern(_) => (top as f64 / LETTERS_PER_VALUE as f64).max(1.0),
        _ => 1.0,
    }
}

/// The value nearest to `bad` that `holds` for, given that it holds for `good` and not for `bad`.
/// A `guess` and its two neighbours are tried before any halving.
pub fn bisect(
    mut good: Int,
    mut bad: Int,
    guess: Option<Int>,
    mut holds: impl FnMut(Int) -> bool,
) -> Int {
    let with_neighbours = |guess: Int| [guess, guess.saturating_sub(1), guess.saturating_add(1)];
    let mut guesses = guess.into_iter().flat_map(with_neighbours);
    while good.abs_diff(bad) > 1 {
        let guess = guesses.find(|&guess| good.min(bad) < guess && guess < good.max(bad));
        let middle = guess.unwrap_or(good.midpoint(bad));
        if holds(middle) {
            good = middle;
        } else {
            bad = middle;
        }
    }
    good
}
