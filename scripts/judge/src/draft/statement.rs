//! What a page says, in terms of its own names. `text` makes these, and knows of no samples.

use super::formula::Formula;

pub struct Page {
    pub sentences: Vec<Sentence>,
    /// What it says of the lines of stdin, in their order.
    pub announcements: Vec<Announcement>,
    /// The function's parameters as the page spells them.
    pub parameters: Vec<String>,
    pub rows: Vec<RowNames>,
}

/// One sentence of the page, and what was read from it.
pub struct Sentence {
    pub text: String,
    pub statements: Vec<Statement>,
    /// Nothing in it that may restrict the input is missing from `statements`.
    pub is_understood: bool,
}

#[derive(Clone, Debug)]
pub enum Statement {
    Compare(Formula<Term>, Sign, Formula<Term>),
    /// Some terms have a quality: `a와 b는 서로 다릅니다`.
    Are(Vec<Term>, Quality),
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sign {
    Less,
    AtMost,
    Equal,
    Differs,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Quality {
    /// At least 1, unless the page gives another least value.
    Positive,
    /// Made of these letters, or one of these values. Which is meant depends on the term's type.
    Among {
        letters: String,
        values: Vec<String>,
    },
    Distinct,
    Ascending,
    Descending,
    /// All of one length, as the rows of a grid are.
    Alike,
    Odd,
    Even,
    /// A row of fields with these names.
    Row(Vec<String>),
}

/// Something in the input: `jobs[i]의 길이` is the name `jobs`, then `Item`, then `Length`.
#[derive(Clone, Debug, PartialEq)]
pub struct Term {
    pub head: Head,
    pub steps: Vec<Step>,
}

#[derive(Clone, Debug, PartialEq)]
pub enum Head {
    Name(String),
    /// "Each number" or "the items", of whatever the page is speaking of.
    Items,
    /// "The string" or "each word", likewise.
    Texts,
    /// "All strings".
    AllTexts,
    /// What the line of input that the sentence announces holds.
    Line,
    /// Any other words, which may repeat those that announced a line.
    Words(String),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Item,
    Index(usize),
    Length,
    /// The length of a grid's rows.
    Width,
    /// Both the length and the width of a grid.
    Sides,
    /// The value of a number, and the length of anything else.
    Size,
    /// `|x|`, which is a length if `x` is a text.
    Absolute,
    Sum,
}

/// The page's names for the fields in a row of a function's argument: `[from, to, cost]`.
pub struct RowNames {
    pub parameter: String,
    pub names: Vec<String>,
}

/// A passage that says what the next lines of stdin hold.
#[derive(Default)]
pub struct Announcement {
    /// The index of the sentence in which it begins.
    pub sentence: usize,
    pub text: String,
    pub lines: Lines,
    /// The names that it brings in, in order.
    pub names: Vec<String>,
    /// Each count of things that it mentions: the `N` of `N개의 정수`.
    pub amounts: Vec<Formula<Term>>,
    pub cues: Vec<Cue>,
}

#[derive(Clone, Default, PartialEq)]
pub enum Lines {
    #[default]
    One,
    Counted(Formula<Term>),
    /// Up to the line of this number.
    UpTo(Formula<Term>),
    /// Several, and it does not say how many.
    Several,
}

/// What else an announcement's words give away.
#[derive(Clone, Copy, PartialEq)]
pub enum Cue {
    /// It says where its lines stand: "the second line", "the next n lines".
    Placed,
    /// It is about the first line of the input or of a test.
    First,
    /// It is about each of some lines, which may have been announced already.
    Each,
    Tests,
    Text,
    Grid,
}

impl Step {
    pub fn is_length(self) -> bool {
        matches!(self, Step::Length | Step::Width | Step::Sides | Step::Size)
    }
}

impl Term {
    pub fn of(head: Head) -> Term {
        let steps = Vec::new();
        Term { head, steps }
    }

    pub fn then(&self, step: Step) -> Term {
        let mut term = self.clone();
        if step == Step::Item || term.steps.last() != Some(&step) {
            term.steps.push(step);
        }
        term
    }

    pub fn is_length(&self) -> bool {
        self.steps.last().is_some_and(|step| step.is_length())
    }

    /// The thing itself, where the term is its length.
    pub fn without_length(&self) -> Term {
        let mut term = self.clone();
        if self.is_length() {
            term.steps.pop();
        }
        term
    }

    pub fn name(&self) -> Option<&str> {
        match &self.head {
            Head::Name(name) => Some(name),
            _ => None,
        }
    }
}

impl Statement {
    pub fn terms(&self) -> Vec<&Term> {
        match self {
            Statement::Compare(left, _, right) => [left.variables(), right.variables()].concat(),
            Statement::Are(terms, _) => terms.iter().collect(),
        }
    }
}

/// The name without its running index, as a line of stdin declares it: `A_i`, `Ai` and `A` are one.
pub fn stem(name: &str) -> String {
    let name = name.replace('_', "");
    let stem = name.trim_end_matches(['i', 'j']);
    if stem.len() == 1 {
        stem.to_owned()
    } else {
        name
    }
}
