//! Compiles the text between two slashes into the steps of a [`Pattern`].

use super::cursor::Cursor;
use super::declarations::Declarations;
use super::expression::{check_count, integer};
use crate::description::fault::Parsed;
use crate::description::syntax::Expr;
use crate::description::syntax::pattern::{Pattern, Step};

/// The letters in all classes of a description: enough for every Hangul syllable, many times.
const MAX_LETTERS: usize = 1_000_000;

/// The registers that a pattern has been given so far.
#[derive(Default)]
struct Registers {
    count: usize,
    /// For each group, its first register once it is closed.
    groups: Vec<Option<usize>>,
}

impl Registers {
    /// Takes so many new registers, and returns the first.
    fn take(&mut self, count: usize) -> usize {
        let first = self.count;
        self.count += count;
        first
    }
}

/// Reads a pattern, after its opening slash.
pub fn pattern(cursor: &mut Cursor, declared: &mut Declarations) -> Parsed<Pattern> {
    let start = cursor.rest;
    let mut registers = Registers::default();
    let steps = alternatives(cursor, declared, &mut registers)?;
    cursor.expect("/", "/ to end the pattern")?;
    let written = &start[..start.len() - cursor.rest.len()];
    Ok(Pattern {
        source: format!("/{written}"),
        steps,
        registers: registers.count,
    })
}

fn alternatives(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    registers: &mut Registers,
) -> Parsed<Vec<Step>> {
    let first = pieces(cursor, declared, registers)?;
    if !cursor.rest.starts_with('|') {
        return Ok(first);
    }
    let mut ways = vec![first];
    while cursor.eat("|") {
        ways.push(pieces(cursor, declared, registers)?);
    }
    Ok(forked(ways))
}

fn pieces(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    registers: &mut Registers,
) -> Parsed<Vec<Step>> {
    let mut steps = Vec::new();
    while !cursor.rest.is_empty() && !cursor.rest.starts_with(['/', ')', '|']) {
        steps.extend(piece(cursor, declared, registers)?);
    }
    Ok(steps)
}

/// Reads a group, a reference to one or a class, with the length that may follow it.
fn piece(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    registers: &mut Registers,
) -> Parsed<Vec<Step>> {
    let body = if cursor.eat("(") {
        captured(cursor, declared, registers)?
    } else if let [b'\\', digit @ b'1'..=b'9', ..] = cursor.rest.as_bytes() {
        let Some(&Some(register)) = registers.groups.get(usize::from(digit - b'1')) else {
            return Err(cursor.fault_here("expected the number of an earlier group"));
        };
        cursor.rest = &cursor.rest[r"\1".len()..];
        vec![Step::Again(register)]
    } else {
        return Ok(vec![run(cursor, declared, registers)?]);
    };
    match length(cursor, declared)? {
        Some(length) => Ok(repeated(body, length, registers.take(1))),
        None => Ok(body),
    }
}

/// Reads a group, after its opening parenthesis.
fn captured(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    registers: &mut Registers,
) -> Parsed<Vec<Step>> {
    let group = registers.groups.len();
    registers.groups.push(None);
    let register = registers.take(2);
    let mut steps = vec![Step::Mark(register)];
    steps.extend(cursor.nested(|cursor| alternatives(cursor, declared, registers))?);
    cursor.expect(")", ") to end the group")?;
    steps.push(Step::Mark(register + 1));
    registers.groups[group] = Some(register);
    Ok(steps)
}

fn run(
    cursor: &mut Cursor,
    declared: &mut Declarations,
    registers: &mut Registers,
) -> Parsed<Step> {
    let place = cursor.place();
    // A draft has `?` for the letters, as in `/?{1,9}/`. After any piece it means "optional".
    let is_first_piece = registers.count == 0;
    let mut class = if is_first_piece && cursor.eat("?") {
        cursor.unfilled.get_or_insert(place);
        vec!['a']
    } else if let Some(advice) = advice_on_regex_habit(cursor.rest) {
        return Err(place.fault(advice));
    } else if cursor.eat("[") {
        read_class(cursor, declared)?
    } else {
        letters(cursor)?
    };
    class.sort_unstable();
    class.dedup();
    let once = [Expr::number(1), Expr::number(1)];
    Ok(Step::Run {
        class,
        length: length(cursor, declared)?.unwrap_or(once),
        register: registers.take(1),
    })
}

/// Reads a class, after its opening bracket.
fn read_class(cursor: &mut Cursor, declared: &mut Declarations) -> Parsed<Vec<char>> {
    let mut class = Vec::new();
    while class.is_empty() || !cursor.eat("]") {
        if cursor.rest.is_empty() || cursor.rest.starts_with(']') {
            return Err(cursor.expected("the letters of a class, and then ]"));
        }
        let place = cursor.place();
        let letters = letters_or_range(cursor)?;
        declared.class_letters += letters.len();
        if declared.class_letters > MAX_LETTERS {
            let cause = "all classes hold at most a million letters: write narrower ranges";
            return Err(place.fault(cause));
        }
        class.extend(letters);
    }
    Ok(class)
}

fn letters_or_range(cursor: &mut Cursor) -> Parsed<Vec<char>> {
    let place = cursor.place();
    let from = letters(cursor)?;
    if cursor.rest.starts_with("-]") || !cursor.eat("-") {
        return Ok(from);
    }
    let to = letters(cursor)?;
    match (&from[..], &to[..]) {
        (&[first], &[last]) if first <= last => Ok((first..=last).collect()),
        _ => Err(place.fault("expected a range that rises, such as a-z")),
    }
}

/// Reads one letter, or the ten of `\d`.
fn letters(cursor: &mut Cursor) -> Parsed<Vec<char>> {
    let place = cursor.place();
    let is_escaped = cursor.eat("\\");
    let letter = cursor.expect_letter("a letter")?;
    if !is_escaped || !letter.is_alphanumeric() {
        return Ok(vec![letter]);
    }
    match letter {
        'd' => Ok(('0'..='9').collect()),
        't' => Ok(vec!['\t']),
        _ => {
            let cause = format!("there is no \\{letter}: write a class, such as [a-z]");
            Err(place.fault(cause))
        }
    }
}

/// Reads `?`, `{n}` or `{1,n}` if one comes next, as the least and the greatest count.
fn length(cursor: &mut Cursor, declared: &Declarations) -> Parsed<Option<[Expr; 2]>> {
    if cursor.eat("?") {
        return Ok(Some([Expr::number(0), Expr::number(1)]));
    }
    if !cursor.eat("{") {
        return Ok(None);
    }
    let place = cursor.place();
    let low = cursor.argument(|cursor| integer(cursor, declared))?;
    let high = if cursor.eat(",") {
        cursor.enclosed(|cursor| integer(cursor, declared))?
    } else {
        low.clone()
    };
    cursor.expect("}", "} to end the length")?;
    check_count(cursor, &low, &high, place)?;
    Ok(Some([low, high]))
}

/// A fork to the start of each way, and after each way a jump past the last.
fn forked(ways: Vec<Vec<Step>>) -> Vec<Step> {
    let end = 1 + ways.iter().map(|way| way.len() + 1).sum::<usize>();
    let mut starts = Vec::new();
    let mut steps = vec![Step::Fork(Vec::new())];
    for way in ways {
        starts.push(steps.len());
        steps.extend(way);
        steps.push(Step::Jump((end - steps.len()) as isize));
    }
    steps[0] = Step::Fork(starts);
    steps
}

fn repeated(body: Vec<Step>, length: [Expr; 2], register: usize) -> Vec<Step> {
    // The jump back comes so many steps after the `Repeat`.
    let jump = body.len() + 1;
    let repeat = Step::Repeat {
        length,
        register,
        exit: jump + 1,
    };
    let mut steps = vec![Step::Start(register), repeat];
    steps.extend(body);
    steps.push(Step::Jump(-(jump as isize)));
    steps
}

/// What to write instead, if `text` starts with a sign of regular expressions that is refused here.
fn advice_on_regex_habit(text: &str) -> Option<&'static str> {
    if text.starts_with("[^") {
        return Some("[^…] has no limit: list what may occur, as in [a-z]");
    }
    if text.starts_with("?:") {
        return Some("expected a plain group: write (ab) for (?:ab)");
    }
    let advice = match text.chars().next()? {
        '*' => "* has no limit: write {0,100}, with the greatest length, or \\* for a star",
        '+' => "+ has no limit: write {1,100}, with the greatest length, or \\+ for a plus",
        '.' => "write \\. for a point, or a class such as [a-z] for any of its letters",
        '?' | '{' => "expected a letter, a class or a group before this; \\ makes it a letter",
        '^' | '$' => "a pattern always matches the whole text: leave this out, or put \\ before it",
        _ => return None,
    };
    Some(advice)
}
