//! The text of a description.
//!
//! The page's own text gets into it in three ways only: as a name that the parser takes for one,
//! escaped within a pattern or quotes, and in a comment. No sentence has a line break.

use std::collections::{BTreeMap, BTreeSet};

use super::comments;
use super::facts::{Condition, Domain};
use super::formula::{Formula, Int};
use super::outline::Outline;
use super::patterns::{class, quoted};
use super::shape::{Content, FieldId, Kind, Shape};
use super::statement::Sign;
use crate::description::Description;
use crate::language::Style;
use crate::support::text;

/// A comment is cut to keep its line within this, which is less than a description allows.
const MAX_WIDTH: usize = 700;

/// How a bound that is not known is written.
#[derive(Clone, Copy, PartialEq)]
pub enum Holes {
    /// As `?`, with comments for the user.
    Shown,
    /// As the samples have it, so that they can be read with the rest.
    Filled,
}

/// What a line of the description was made from: an index of the shape's lines, or of the rules.
#[derive(Clone, Copy)]
pub enum Origin {
    Line(usize),
    Rule(usize),
}

#[derive(Default)]
pub struct Written {
    pub text: String,
    /// One for each line of the text.
    pub origins: Vec<Origin>,
    /// Some bound is not known.
    pub is_open: bool,
}

/// Where a rule stands: after which of the shape's lines, and how deep.
#[derive(Clone, Copy, PartialEq)]
pub struct Position {
    after: usize,
    depth: usize,
}

struct Writer<'a> {
    outline: &'a Outline<'a>,
    shape: &'a Shape,
    holes: Holes,
    /// The names of the values, and of the lengths that need a `let`.
    names: BTreeMap<FieldId, String>,
    /// The fields that have a hole in the line that is being written.
    open: BTreeSet<FieldId>,
    /// What else the user should know of that line.
    hints: Vec<String>,
    written: Written,
}

pub fn lines(outline: &Outline, holes: Holes) -> Written {
    let mut writer = Writer {
        outline,
        shape: &outline.shape,
        holes,
        names: choose_names(outline),
        open: BTreeSet::new(),
        hints: Vec::new(),

        written: Written::default(),
    };
    let rules = outline.facts.rules.iter().enumerate();
    let mut rules: Vec<(Position, usize)> = rules
        .filter_map(|(index, rule)| Some((position(&outline.shape, &rule.condition)?, index)))
        .collect();
    rules.sort_by_key(|(position, _)| std::cmp::Reverse(position.depth));
    for line in 0..outline.shape.lines.len() {
        writer.line(line);
        for &(position, index) in rules.iter().filter(|rule| rule.0.after == line) {
            let condition = writer.condition(&outline.facts.rules[index].condition);
            writer.push(
                position.depth,
                &format!("where {condition}"),
                Origin::Rule(index),
            );
        }
    }
    writer.written
}

/// None if the condition is about the items of two lists, which have no place in common.
pub fn position(shape: &Shape, condition: &Condition) -> Option<Position> {
    let fields = fields_of(condition);
    let last = *fields
        .iter()
        .max_by_key(|&&field| (shape.fields[field].line, shape.fields[field].scope.len()))?;
    let mut scope = &shape.fields[last].scope[..];
    match condition {
        Condition::OfLists(..) => scope = scope.split_last()?.1,
        Condition::Compare(left, _, right)
            if left.lost_power().or(right.lost_power()).is_some() =>
        {
            return None;
        }
        _ => {
            let is_listed = |&&field: &&FieldId| !scope.starts_with(&shape.fields[field].scope);
            let lists: BTreeSet<_> = fields
                .iter()
                .filter(is_listed)
                .map(|&field| &shape.fields[field].scope)
                .collect();
            if lists.len() + usize::from(shape.list_of(last).is_some()) > 1 {
                return None;
            }
        }
    }
    let depth = shape.depth_of(scope);
    let mut after = shape.fields[last].line;
    while shape
        .lines
        .get(after + 1)
        .is_some_and(|next| next.depth > depth)
    {
        after += 1;
    }
    Some(Position { after, depth })
}

fn fields_of(condition: &Condition) -> Vec<FieldId> {
    match condition {
        Condition::Compare(left, _, right) => left
            .variables()
            .into_iter()
            .chain(right.variables())
            .copied()
            .collect(),
        Condition::OfLists(_, fields) => fields.clone(),
        Condition::Parity(field, _) => vec![*field],
    }
}

/// Names each value, and each length that something else depends on. The page's names come first.
fn choose_names(outline: &Outline) -> BTreeMap<FieldId, String> {
    let mut used: BTreeSet<FieldId> = outline.facts.shared.clone();
    for range in &outline.ranges {
        used.extend(
            range
                .low
                .iter()
                .chain(&range.high)
                .flat_map(Formula::variables),
        );
    }
    used.extend(
        outline
            .facts
            .rules
            .iter()
            .flat_map(|rule| fields_of(&rule.condition)),
    );

    let mut names = BTreeMap::new();
    let mut unnamed = Vec::new();
    for (field, own) in outline.shape.fields.iter().enumerate() {
        let alias = outline.facts.aliases.iter().find(|(name, of)| {
            name.is_ascii()
                && outline.simplified(&Formula::Variable(**of)) == Formula::Variable(field)
        });
        let (wanted, letters) = match own.kind {
            Kind::Sum(_) => continue,
            Kind::Length(_) if !used.contains(&field) || outline.ranges[field].only().is_some() => {
                continue;
            }
            Kind::Length(_) => (alias.map_or("", |alias| alias.0), "nmkl"),
            Kind::Text { .. } => (&*own.name, "stw"),
            _ if outline.shape.list_of(field).is_some() => (&*own.name, "abcd"),
            _ => (&*own.name, "xyzw"),
        };
        let wanted = wanted.replace(' ', "_");
        let choices = [wanted.clone(), wanted + "_"];
        match choices.into_iter().find(|name| is_free(name, &names)) {
            Some(name) => drop(names.insert(field, name)),
            None => unnamed.push((field, letters)),
        }
    }
    for (field, letters) in unnamed {
        let numbered = (2..).flat_map(|number| {
            letters
                .chars()
                .map(move |letter| format!("{letter}{number}"))
        });
        let mut choices = letters.chars().map(String::from).chain(numbered);
        let name = choices.find(|name| is_free(name, &names));
        names.insert(field, name.expect("the choices have no end"));
    }
    names
}

/// Whether this is a name that no field has, and no keyword.
fn is_free(name: &str, names: &BTreeMap<FieldId, String>) -> bool {
    name.starts_with(char::is_alphabetic)
        && name
            .chars()
            .all(|letter| letter.is_alphanumeric() || letter == '_')
        && names.values().all(|taken| taken != name)
        && Description::parse(format!("{name}:1..1").as_bytes(), Style::Stdin).is_ok()
}

impl Writer<'_> {
    fn push(&mut self, depth: usize, line: &str, origin: Origin) {
        let open = std::mem::take(&mut self.open);
        let hints = std::mem::take(&mut self.hints);
        self.written.is_open |= !open.is_empty();
        self.written.text += &"  ".repeat(depth);
        self.written.text += line;
        if self.holes == Holes::Shown && !open.is_empty() {
            let room = MAX_WIDTH.saturating_sub(2 * depth + line.chars().count());
            self.written.text += &text::clip(&comments::about(&open, hints, self.outline), room);
        }
        self.written.text.push('\n');
        self.written.origins.push(origin);
    }

    fn line(&mut self, index: usize) {
        let line = &self.shape.lines[index];
        let is_let = |&field: &FieldId| {
            let own = &self.shape.fields[field];
            own.line == index && matches!(own.kind, Kind::Length(_))
        };
        let lets: Vec<FieldId> = self.names.keys().copied().filter(is_let).collect();
        for length in lets {
            let range = self.ends(length).join("..");
            self.push(
                line.depth,
                &format!("let {}:{range}", self.names[&length]),
                Origin::Line(index),
            );
        }
        let text = match &line.content {
            Content::Repeat { length } => format!("repeat {}", self.length(*length, "..")),
            Content::Fields(fields) => {
                let fields: Vec<String> = fields.iter().map(|&field| self.field(field)).collect();
                fields.join(" ")
            }
        };
        self.push(line.depth, &text, Origin::Line(index));
    }

    fn field(&mut self, field: FieldId) -> String {
        let mut name = self.names[&field].clone();
        if let Some(length) = self.shape.list_of(field) {
            name += &format!("[{}]", self.length(length, ".."));
        }
        let domain = self.outline.facts.domains.get(&field);
        let values = match (&self.shape.fields[field].kind, domain) {
            (Kind::Bool, _) => "bool".to_owned(),
            (Kind::Decimal, _) => self.hole(
                field,
                "?..?",
                "-1e18..1000000000000000000.000000000000000000",
            ),
            (Kind::Text { .. }, Some(Domain::Choice(words))) => words
                .iter()
                .map(|word| quoted(word))
                .collect::<Vec<_>>()
                .join("|"),
            (Kind::Text { length, seen }, _) => self.pattern(field, *length, seen),
            (_, Some(Domain::Choice(numbers))) => Vec::from_iter(numbers.iter().cloned()).join("|"),
            _ => self.ends(field).join(".."),
        };
        format!("{name}:{values}")
    }

    fn pattern(&mut self, field: FieldId, length: FieldId, seen: &BTreeSet<String>) -> String {
        let count = match self.length(length, ",").as_str() {
            "1" => String::new(),
            count => format!("{{{count}}}"),
        };
        let with = |letters: &BTreeSet<char>| format!("/{}{count}/", class(letters));
        if let Some(Domain::Letters(letters)) = self.outline.facts.domains.get(&field) {
            return with(letters);
        }
        let mut letters: BTreeSet<char> = seen.iter().flat_map(|text| text.chars()).collect();
        if letters.is_empty() {
            letters.insert('a');
        }
        self.hints
            .push(format!("letters seen: {}", class(&letters)));
        self.hole(field, &format!("/?{count}/"), &with(&letters))
    }

    fn hole(&mut self, field: FieldId, shown: &str, filled: &str) -> String {
        self.open.insert(field);
        match self.holes {
            Holes::Shown => shown.to_owned(),
            Holes::Filled => filled.to_owned(),
        }
    }

    /// A length as its name, its one value, or its two ends with `between` them.
    fn length(&mut self, length: FieldId, between: &str) -> String {
        if let Some(name) = self.names.get(&length) {
            return name.clone();
        }
        match self.outline.ranges[length].only() {
            Some(only) => self.formula(only),
            None => self.ends(length).join(between),
        }
    }

    fn ends(&mut self, field: FieldId) -> [String; 2] {
        let range = &self.outline.ranges[field];
        // A field that no sample has gets whatever makes its range not empty.
        let known: Option<Int> = range
            .low
            .iter()
            .chain(&range.high)
            .find_map(Formula::number);
        let unseen = known.unwrap_or(0);
        let (least, greatest) = self.shape.fields[field].seen.unwrap_or((unseen, unseen));
        [(&range.low, least), (&range.high, greatest)].map(|(end, seen)| match end {
            Some(bound) => self.formula(bound),
            None => self.hole(field, "?", &seen.to_string()),
        })
    }

    fn formula(&self, formula: &Formula<FieldId>) -> String {
        self.outline
            .simplified(formula)
            .show(&|&field| match self.shape.fields[field].kind {
                Kind::Sum(of) => format!("sum({})", self.names[&of]),
                _ => self.names[&field].clone(),
            })
    }

    fn condition(&self, condition: &Condition) -> String {
        match condition {
            Condition::Compare(left, sign, right) => {
                let sign = match sign {
                    Sign::Less => "<",
                    Sign::AtMost => "<=",
                    Sign::Equal => "==",
                    Sign::Differs => "!=",
                };
                format!("{} {sign} {}", self.formula(left), self.formula(right))
            }
            Condition::OfLists(function, fields) => {
                let names: Vec<&str> = fields.iter().map(|field| &*self.names[field]).collect();
                format!("{function}({})", names.join(", "))
            }
            Condition::Parity(field, rest) => {
                format!("{} % 2 == {rest}", self.formula(&Formula::Variable(*field)))
            }
        }
    }
}
