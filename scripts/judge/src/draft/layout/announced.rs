//! What the page's announcements suggest: which part may come next, and the format of each part.
//!
//! Each announcement is one part. It may leave open how many lines it is about, and whether it is
//! repeated for each test. The samples then decide.

use super::division::{
    ALL, Count, Division, Layout, Row, Spot, Times, counts_letters, counts_words, even_width,
    integer_spots,
};
use super::format::{Form, Format};
use crate::draft::formula::Formula;
use crate::draft::statement::{Announcement, Cue, Lines, Page, Sentence, Statement, Term, stem};

/// A line of more values than this, which the page does not name, is a list.
const MAX_UNNAMED: usize = 4;
/// So much that any layout without tests comes first.
const COST_OF_TESTS: usize = 100;
const TEST_COUNT: Spot = Spot { part: 0, column: 0 };

/// The layouts that also have the next announcement.
pub fn longer(layout: &Layout, announcements: &[Announcement]) -> Vec<Layout> {
    let part = layout.parts.len();
    let Some(next) = announcements.get(part) else {
        return Vec::new();
    };
    let first = &announcements[0];
    let may_begin_test = part == 1 && first.cues.contains(&Cue::Tests) && first.names.len() < 2;
    let mut beginnings = Vec::new();
    if !may_begin_test || next.lines != Lines::One {
        beginnings.push(layout.clone());
    }
    if may_begin_test {
        beginnings.push(layout.with_tests(Times::Counted(Formula::Variable(TEST_COUNT))));
    }
    let mut all = Vec::new();
    for times in likely_times(announcements, part) {
        all.extend(beginnings.iter().map(|old| old.with_part(times.clone())));
    }
    all
}

/// How many likelier readings of the announcements a layout passes over.
pub fn cost(layout: &Layout, announcements: &[Announcement]) -> usize {
    let mut cost = COST_OF_TESTS * usize::from(layout.tests.is_some());
    for (part, times) in layout.parts.iter().enumerate() {
        let likely = likely_times(announcements, part);
        cost += likely.iter().take_while(|other| *other != times).count();
    }
    cost
}

/// How often an announcement's line may come, the likeliest first.
fn likely_times(announcements: &[Announcement], part: usize) -> Vec<Times> {
    let (earlier, announcement) = (&announcements[..part], &announcements[part]);
    let mut amounts = announcement.amounts.clone();
    amounts.retain(|amount| amount.number().is_none());
    let amounts = amounts.iter().filter_map(|amount| locate(amount, earlier));
    let is_about_tests = announcement.cues.contains(&Cue::Tests);
    let is_about_each = announcement.cues.contains(&Cue::Each) && !is_about_tests;

    let mut likely = Vec::new();
    let counts: Vec<Count> = match &announcement.lines {
        Lines::Counted(count) => Vec::from_iter(locate(count, earlier)),
        Lines::UpTo(last) => match locate(last, earlier) {
            Some(last) => vec![last.plus(-1), last.plus(-2), last],
            None => Vec::new(),
        },
        Lines::One if !is_about_each => {
            likely.push(Times::Once);
            amounts.collect()
        }
        Lines::One | Lines::Several => amounts.chain(lone_number(earlier)).collect(),
    };
    likely.extend(counts.into_iter().map(Times::Counted));
    // "From the second line on, each test is …" may be about the first line of each.
    if announcement.lines == Lines::Several && is_about_tests {
        likely.push(Times::Once);
    }
    likely
}

/// The number on the line before, if it is alone there, so that nothing else can be the count.
fn lone_number(earlier: &[Announcement]) -> Option<Count> {
    let last = earlier.last()?;
    let part = earlier.len() - 1;
    let is_alone = last.lines == Lines::One && last.names.len() < 2;
    is_alone.then_some(Formula::Variable(Spot { part, column: 0 }))
}

/// The formula over the spots of its names, if these announcements have them all.
fn locate(formula: &Formula<Term>, announcements: &[Announcement]) -> Option<Count> {
    formula.replace(&|term: &Term| {
        let name = stem(term.name()?);
        for (part, announcement) in announcements.iter().enumerate() {
            if let Some(column) = announcement.names.iter().position(|own| stem(own) == name) {
                return Some(Formula::Variable(Spot { part, column }));
            }
        }
        None
    })
}

/// The format of each part. None if the page and the samples do not agree on one.
pub fn formats(division: &Division, page: &Page) -> Option<Vec<Format>> {
    let layout = &division.layout;
    let mut formats = Vec::new();
    let mut integers = Vec::new();
    for (index, times) in layout.parts.iter().enumerate() {
        let rows = division.rows(index, ALL);
        let part = Part {
            index,
            rows: &rows,
            layout,
            page,
            earlier: &formats,
            integers: &integers,
        };
        let format = part.format()?;
        if layout.tests.is_some() && index == TEST_COUNT.part {
            even_width(&rows).filter(|&width| width == 1)?;
        } else if format.form == Form::Fields && !format.is_text && *times == Times::Once {
            integers.extend(integer_spots(index, &rows));
        }
        formats.push(format);
    }
    Some(formats)
}

/// The lines of one announcement, and what is known when their turn comes.
struct Part<'a> {
    index: usize,
    rows: &'a [Row<'a>],
    layout: &'a Layout,
    page: &'a Page,
    earlier: &'a [Format],
    /// The earlier integers that stand once, other than a count of tests.
    integers: &'a [Spot],
}

impl Part<'_> {
    fn format(&self) -> Option<Format> {
        let rows = self.rows;
        let width = rows.first()?.words.len();
        let names = self.names(width);
        let mut format = Format::default();
        if even_width(rows) == Some(names.len()) && width > 1 {
            format.columns = names;
            return Some(format);
        }
        format.form = self.form(&names)?;
        match format.form {
            Form::List(_) => format.name = self.only_name(),
            Form::Fields if width > 1 => {}
            _ => format.columns.push(self.only_name()),
        }

        let is_called_text = self.has_cue(Cue::Text);
        let has_long_word =
            even_width(rows) == Some(1) && rows.iter().any(|row| row.text.len() > 3);
        format.text_length = self.only_integer(counts_letters);
        let is_grid = format.text_length.is_some() && (rows.len() > 2 || is_called_text);
        format.is_text = is_grid || (is_called_text && has_long_word && self.index > 0);
        Some(format)
    }

    /// The form of lines that do not have one name for each of several words.
    fn form(&self, names: &[String]) -> Option<Form> {
        let rows = self.rows;
        let width = even_width(rows);
        let stands_once = self.layout.parts[self.index] == Times::Once;
        let announcements = &self.page.announcements;
        for amount in &announcements[self.index].amounts {
            let Some(count) = locate(amount, &announcements[..self.index]) else {
                continue;
            };
            let is_constant = count.number().is_some();
            let is_one_field = width == Some(1) && (is_constant || !stands_once);
            let is_named_row = is_constant && names.len() > 1;
            if counts_words(&count, rows) && !is_one_field && !is_named_row {
                return Some(Form::List(Some(count)));
            }
        }
        if names.len() > 1 {
            return None;
        }
        if width == Some(1) {
            return Some(Form::Fields);
        }
        let mut words = rows.iter().flat_map(|row| row.words);
        let is_grid = self.has_cue(Cue::Grid);
        if words.any(|word| !word.is_number()) && !is_grid && (stands_once || width.is_none()) {
            return Some(Form::WholeLine);
        }
        let is_narrow = width.is_some_and(|width| width <= MAX_UNNAMED);
        let Some(spot) = self.only_integer(counts_words) else {
            return (is_narrow && names.is_empty()).then_some(Form::Fields);
        };
        // A few values are as many as some number by chance, above all in a repeated line.
        let is_list = !is_narrow || (width > Some(2) && (stands_once || is_grid));
        is_list.then_some(Form::List(Some(Formula::Variable(spot))))
    }

    fn has_cue(&self, cue: Cue) -> bool {
        self.page.announcements[self.index].cues.contains(&cue)
    }

    /// The stems of the announced names. If they are too many for the line, those that have bounds.
    fn names(&self, width: usize) -> Vec<String> {
        let announced = &self.page.announcements[self.index].names;
        let mut names: Vec<String> = announced.iter().map(|name| stem(name)).collect();
        if names.len() > width {
            let bounded = compared_names(&self.page.sentences);
            names.retain(|name| bounded.contains(name));
        }
        names
    }

    /// The name of a line's one field or list: its own, or the only new one in the bounds after it.
    fn only_name(&self) -> String {
        if let [name] = &self.names(1)[..] {
            return name.clone();
        }
        let announcements = &self.page.announcements;
        let sentences = &self.page.sentences;
        let first = announcements[self.index].sentence;
        let next = announcements.get(self.index + 1);
        let end = next.map_or(sentences.len(), |next| next.sentence);
        let mut names = compared_names(&sentences[first..end]);
        let announced = announcements.iter().flat_map(|other| &other.names);
        let announced: Vec<String> = announced.map(|name| stem(name)).collect();
        names.retain(|name| !announced.contains(name) && name != "i" && name != "j");
        let [name] = &names[..] else {
            return String::new();
        };
        let has_name = |format: &Format| format.name == *name || format.columns.contains(name);
        if self.earlier.iter().any(has_name) {
            return String::new();
        }
        name.clone()
    }

    /// The earlier integer that counts something in each row. Of several, it is the only one that
    /// has no use yet.
    fn only_integer(&self, counts: fn(&Count, &[Row]) -> bool) -> Option<Spot> {
        let mut matching = self.integers.to_vec();
        matching.retain(|&spot| counts(&Formula::Variable(spot), self.rows));
        if matching.len() > 1 {
            matching.retain(|&spot| !self.is_used(Formula::Variable(spot)));
        }
        match matching[..] {
            [only] => Some(only),
            _ => None,
        }
    }

    fn is_used(&self, count: Count) -> bool {
        let list = Form::List(Some(count.clone()));
        let counts_a_list = self.earlier.iter().any(|format| format.form == list);
        counts_a_list || self.layout.parts[..=self.index].contains(&Times::Counted(count))
    }
}

/// The stems of the names that these sentences compare with something, each once.
fn compared_names(sentences: &[Sentence]) -> Vec<String> {
    let statements = sentences.iter().flat_map(|sentence| &sentence.statements);
    let comparisons = statements.filter(|statement| matches!(statement, Statement::Compare(..)));
    let terms = comparisons.flat_map(Statement::terms);
    let mut names: Vec<String> = terms.filter_map(|term| term.name()).map(stem).collect();
    names.sort();
    names.dedup();
    names
}
