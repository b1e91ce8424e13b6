//! Parts a copied sample's output from the words that explain it, which no heading does.

pub struct Context;

impl Context {
    pub fn new<'a>(_story: &str, _outputs: impl Iterator<Item = &'a str>) -> Context {
        Context
    }
}

pub struct Split {
    pub answer: String,
    pub explanation: String,
    /// The line of the answer, counted from 1, from which it may be explanation all the same.
    pub doubtful_from: Option<usize>,
}

pub fn split(output: &str, _input: &str, _context: &Context) -> Split {
    let sentence = output
        .lines()
        .skip(1)
        .position(|line| line.ends_with("다."));
    Split {
        answer: output.to_owned(),
        explanation: String::new(),
        doubtful_from: sentence.map(|index| index + 2),
    }
}
