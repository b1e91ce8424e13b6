//! The text between two slashes.

use super::{Parsed, Parser};
use crate::spec::pattern::{Pattern, Step};
use crate::spec::syntax::Expr;

/// Letters in all classes of a description: enough for every Hangul syllable, many times.
const MAX_LETTERS: usize = 1_000_000;

#[derive(Default)]
struct Registers {
    count: usize,
    /// For each group, its first register once it is closed.
    groups: Vec<Option<usize>>,
}

impl Registers {
    fn take(&mut self, count: usize) -> usize {
        self.count += count;
        self.count - count
    }
}

impl Parser<'_> {
    /// After the opening slash.
    pub(super) fn pattern(&mut self) -> Parsed<Pattern> {
        let (start, mut registers) = (self.rest, Registers::default());
        let steps = self.alternatives(&mut registers)?;
        self.expect("/", "/ to end the pattern")?;
        let source = format!("/{}", &start[..start.len() - self.rest.len()]);
        Ok(Pattern {
            source,
            steps,
            registers: registers.count,
        })
    }

    fn alternatives(&mut self, registers: &mut Registers) -> Parsed<Vec<Step>> {
        let mut ways = vec![Vec::new()];
        while !self.rest.is_empty() && !self.rest.starts_with(['/', ')']) {
            if self.eat("|") {
                ways.push(Vec::new());
            } else {
                let last = ways.len() - 1;
                ways[last].extend(self.piece(registers)?);
            }
        }
        if ways.len() == 1 {
            return Ok(ways.remove(0));
        }
        let total = 1 + ways.iter().map(|way| way.len() + 1).sum::<usize>();
        let (mut steps, mut starts) = (vec![Step::Jump(1)], Vec::new());
        for way in ways {
            starts.push(steps.len());
            steps.extend(way);
            steps.push(Step::Jump((total - steps.len()) as isize));
        }
        steps[0] = Step::Fork(starts);
        Ok(steps)
    }

    fn piece(&mut self, registers: &mut Registers) -> Parsed<Vec<Step>> {
        let place = self.place();
        let body = if self.eat("(") {
            let (group, register) = (registers.groups.len(), registers.take(2));
            registers.groups.push(None);
            let mut steps = vec![Step::Mark(register)];
            steps.extend(self.nested(|parser| parser.alternatives(registers))?);
            self.expect(")", ") to end the group")?;
            steps.push(Step::Mark(register + 1));
            registers.groups[group] = Some(register);
            steps
        } else if let [b'\\', digit @ b'1'..=b'9', ..] = self.rest.as_bytes() {
            let group = registers
                .groups
                .get(usize::from(digit - b'1'))
                .copied()
                .flatten();
            self.rest = &self.rest[2..];
            vec![Step::Again(group.ok_or(
                place.fault("expected the number of an earlier group"),
            )?)]
        } else {
            let mut class = self.class()?;
            class.sort_unstable();
            class.dedup();
            let length = self.length()?.unwrap_or([Expr::number(1), Expr::number(1)]);
            return Ok(vec![Step::Run {
                class,
                length,
                register: registers.take(1),
            }]);
        };
        let Some(length) = self.length()? else {
            return Ok(body);
        };
        let (register, size) = (registers.take(1), body.len());
        let head = [
            Step::Start(register),
            Step::Repeat {
                length,
                register,
                exit: size + 2,
            },
        ];
        Ok(head
            .into_iter()
            .chain(body)
            .chain([Step::Jump(-1 - size as isize)])
            .collect())
    }

    fn class(&mut self) -> Parsed<Vec<char>> {
        let advice = match self.rest.chars().next() {
            Some('*') => {
                "* has no limit: write {0,100}, with the greatest length, or \\* for a star"
            }
            Some('+') => {
                "+ has no limit: write {1,100}, with the greatest length, or \\+ for a plus"
            }
            Some('.') => "write \\. for a point, or a class such as [a-z] for any of its letters",
            Some('?' | '{') => {
                "expected a letter, a class or a group before this; \\ makes it a letter"
            }
            Some('^' | '$') => {
                "a pattern always matches the whole text: leave this out, or put \\ before it"
            }
            _ if self.rest.starts_with("[^") => {
                "[^…] has no limit: list what may occur, as in [a-z]"
            }
            _ if !self.eat("[") => return self.letters(),
            _ => return self.listed_class(),
        };
        Err(self.place().fault(advice))
    }

    fn listed_class(&mut self) -> Parsed<Vec<char>> {
        let mut class = Vec::new();
        while class.is_empty() || !self.eat("]") {
            let place = self.place();
            if self.rest.is_empty() || self.rest.starts_with(']') {
                return Err(self.expected("the letters of a class, and then ]"));
            }
            let mut letters = self.letters()?;
            if !self.rest.starts_with("-]") && self.eat("-") {
                letters = match (&letters[..], &self.letters()?[..]) {
                    (&[first], &[last]) if first <= last => (first..=last).collect(),
                    _ => return Err(place.fault("expected a range that rises, such as a-z")),
                };
            }
            self.letters += letters.len();
            if self.letters > MAX_LETTERS {
                return Err(
                    place.fault("the classes of a description hold at most a million letters")
                );
            }
            class.extend(letters);
        }
        Ok(class)
    }

    /// One letter, or the ten of `\d`.
    fn letters(&mut self) -> Parsed<Vec<char>> {
        let (place, escaped) = (self.place(), self.eat("\\"));
        let letter = self
            .rest
            .chars()
            .next()
            .ok_or_else(|| self.expected("a letter"))?;
        self.rest = &self.rest[letter.len_utf8()..];
        match letter {
            'd' if escaped => Ok(('0'..='9').collect()),
            't' if escaped => Ok(vec!['\t']),
            _ if escaped && letter.is_alphanumeric() => Err(place.fault(format!(
                "there is no \\{letter}: write a class, such as [a-z]"
            ))),
            _ => Ok(vec![letter]),
        }
    }

    fn length(&mut self) -> Parsed<Option<[Expr; 2]>> {
        if self.eat("?") {
            return Ok(Some([Expr::number(0), Expr::number(1)]));
        } else if !self.eat("{") {
            return Ok(None);
        }
        let place = self.place();
        let low = self.enclosed(true, Parser::integer)?;
        let high = if self.eat(",") {
            self.enclosed(false, Parser::integer)?
        } else {
            low.clone()
        };
        self.expect("}", "} to end the length")?;
        self.check_count(&low, &high, place)?;
        Ok(Some([low, high]))
    }
}
