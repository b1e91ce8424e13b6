//! The names that a draft gives its fields. The page's or the function's own names come first.

use std::collections::{BTreeMap, BTreeSet};

use super::formula::Formula;
use super::model::Draft;
use super::outline::{Content, FieldId, FieldType};
use crate::description::Description;
use crate::language::Style;

pub type Names = BTreeMap<FieldId, String>;

/// Names each value, and each length that something else depends on.
pub fn choose(draft: &Draft) -> Names {
    let used = used_fields(draft);
    let mut names = Names::new();
    let mut unnamed = Vec::new();
    for (field, own) in draft.outline.fields.iter().enumerate() {
        let needs_let = used.contains(&field) && draft.ranges[field].only().is_none();
        let wanted = match own.field_type {
            FieldType::Sum(_) => continue,
            FieldType::Length(_) if !needs_let => continue,
            FieldType::Length(_) => alias(draft, field).unwrap_or_default(),
            _ => &own.name,
        };
        let wanted = wanted.replace(' ', "_");
        let choices = [wanted.clone(), wanted + "_"];
        match choices.into_iter().find(|name| is_free(name, &names)) {
            Some(name) => drop(names.insert(field, name)),
            None => unnamed.push(field),
        }
    }
    for field in unnamed {
        let name = first_free(initials(draft, field, &used), &names);
        names.insert(field, name);
    }
    names
}

/// The fields that a bound or a rule names, or that are chosen once for many rows.
fn used_fields(draft: &Draft) -> BTreeSet<FieldId> {
    let mut used = draft.facts.shared.clone();
    for range in &draft.ranges {
        let ends = range.low.iter().chain(&range.high);
        used.extend(ends.flat_map(Formula::variables));
    }
    for rule in &draft.facts.rules {
        used.extend(rule.condition.fields());
    }
    used
}

/// The page's name for a length.
fn alias<'a>(draft: &'a Draft, length: FieldId) -> Option<&'a str> {
    let mut aliases = draft.facts.aliases.iter();
    let (name, _) = aliases.find(|&(name, &of)| {
        name.is_ascii() && draft.simplified(&Formula::Variable(of)) == Formula::Variable(length)
    })?;
    Some(name)
}

/// The letters that people use for such a field.
fn initials(draft: &Draft, field: FieldId, used: &BTreeSet<FieldId>) -> &'static str {
    let outline = &draft.outline;
    let own = &outline.fields[field];
    let is_single = outline.stands_once(own.line);
    let neighbours = match &outline.lines[own.line].content {
        Content::Fields { fields, .. } => &fields[..],
        Content::Repeat { .. } => &[],
    };
    let has_size = neighbours.len() == 1 || neighbours.iter().any(|other| used.contains(other));
    match own.field_type {
        FieldType::Length(_) => "nmkl",
        _ if outline.list_of(field).is_some() => "abcd",
        FieldType::Text { .. } | FieldType::Bool => "stw",
        _ if draft.facts.initials.contains_key(&field) => draft.facts.initials[&field],
        _ if outline.counts_tests(field) && neighbours.len() == 1 => "t",
        _ if is_single && has_size => "nmkqxyz",
        _ if is_single => "abcdxyz",
        _ if used.contains(&field) => "kc",
        _ if neighbours.len() > 3 => "abcdef",
        _ => "xyzabc",
    }
}

/// The first of these letters that is free, or else the first that is free with a number.
fn first_free(initials: &str, names: &Names) -> String {
    let mut suffix = String::new();
    let mut number = 1;
    loop {
        let mut choices = initials.chars().map(|letter| format!("{letter}{suffix}"));
        if let Some(name) = choices.find(|name| is_free(name, names)) {
            return name;
        }
        number += 1;
        suffix = number.to_string();
    }
}

/// Whether this is a name that no field has, and no keyword.
fn is_free(name: &str, names: &Names) -> bool {
    let is_allowed = |letter: char| letter.is_alphanumeric() || letter == '_';
    name.starts_with(char::is_alphabetic)
        && name.chars().all(is_allowed)
        && names.values().all(|taken| taken != name)
        && Description::parse(format!("{name}:1..1").as_bytes(), Style::Stdin).is_ok()
}
