//! What runtimes and sanitizers write when a program dies. A debug print that only mentions such
//! words counts for nothing.

use super::Trap;
use crate::language::Program;
use crate::support::text;

/// Why a program died, in its runtime's words.
#[derive(Debug, PartialEq)]
pub struct Cause {
    pub kind: Kind,
    /// With its place, if that is known.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    Stack,
    Memory,
    /// The program uses a name, an attribute or a module that does not exist.
    Undefined,
    /// An exception or an `Err` that nothing caught.
    Uncaught,
    Other,
}

/// How a runtime's message starts, for the causes that have a verdict of their own.
const KINDS: &[(&str, Kind)] = &[
    ("RecursionError", Kind::Stack),
    ("RangeError: Maximum call stack", Kind::Stack),
    ("Error: Maximum call stack", Kind::Stack),
    ("java.lang.StackOverflowError", Kind::Stack),
    ("memory allocation of ", Kind::Memory),
    (
        "terminate called after throwing an instance of 'std::bad_alloc'",
        Kind::Memory,
    ),
    ("MemoryError", Kind::Memory),
    ("FATAL ERROR: ", Kind::Memory),
    ("java.lang.OutOfMemoryError", Kind::Memory),
    ("NameError", Kind::Undefined),
    ("UnboundLocalError", Kind::Undefined),
    ("AttributeError", Kind::Undefined),
    ("ImportError", Kind::Undefined),
    ("ModuleNotFoundError", Kind::Undefined),
    ("ReferenceError", Kind::Undefined),
    ("Error: Cannot find module", Kind::Undefined),
    ("java.lang.NoClassDefFoundError", Kind::Undefined),
];

fn kind_of(message: &str) -> Option<Kind> {
    if message.starts_with("TypeError: ") && message.ends_with(" is not a function") {
        return Some(Kind::Undefined);
    }
    KINDS
        .iter()
        .find(|(start, _)| message.starts_with(start))
        .map(|(_, kind)| *kind)
}

/// `aborted`: a signal ended it, as one does when native code runs out of stack or memory.
pub fn cause(stderr: &str, aborted: bool) -> Option<Cause> {
    let new = |kind, message: &str, place: Option<String>| {
        let place = place
            .map(|place| format!(" at {place}"))
            .unwrap_or_default();
        Cause {
            kind,
            words: text::clip(message, 160) + &place,
        }
    };
    let is_rusts =
        |line: &&str| line.starts_with("thread '") && line.ends_with(" has overflowed its stack");
    if let Some(line) = stderr.lines().find(is_rusts) {
        return Some(new(Kind::Stack, line, None));
    } else if aborted
        && let Some(found) = stderr
            .lines()
            .rev()
            .find_map(|line| Some(new(kind_of(line)?, line, None)))
    {
        return Some(found);
    } else if let Some((message, place)) = python(stderr)
        .or_else(|| java(stderr))
        .or_else(|| node(stderr))
    {
        return Some(new(
            kind_of(message).unwrap_or(Kind::Uncaught),
            message,
            place,
        ));
    } else if let Some((message, place)) = panic(stderr) {
        return Some(new(Kind::Other, message, Some(place.to_owned())));
    }
    let names_an_error = |line: &&str| {
        let first = line.split([':', ' ']).next().unwrap_or_default();
        first.ends_with("Error")
            || first == "error"
            || first == "terminate"
            || line.contains("Assertion")
    };
    let line = stderr.lines().rfind(names_an_error)?;
    Some(new(
        if is_returned_error(line) {
            Kind::Uncaught
        } else {
            Kind::Other
        },
        line,
        None,
    ))
}

type Thrown<'a> = Option<(&'a str, Option<String>)>;

fn python(stderr: &str) -> Thrown<'_> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
    let message = trace
        .lines()
        .find(|line| !line.starts_with([' ', '…']) && !line.is_empty())?;
    let frames = trace
        .lines()
        .filter_map(|line| line.strip_prefix("  File \"")?.split_once("\", line "));
    let own = frames
        .rev()
        .find(|(file, _)| !file.contains(['/', '\\', '<']));
    Some((
        message,
        own.map(|(file, rest)| format!("{file}:{}", rest.split(',').next().unwrap_or(rest))),
    ))
}

fn java(stderr: &str) -> Thrown<'_> {
    let (_, trace) = stderr
        .rsplit_once("Exception in thread \"")?
        .1
        .split_once("\" ")?;
    let frames = trace.lines().filter_map(|line| {
        line.strip_prefix("\tat ")?
            .strip_suffix(')')?
            .split_once('(')
    });
    let mut own = frames.filter(|(method, _)| {
        !["java.", "jdk.", "sun.", "JudgeCall"]
            .iter()
            .any(|top| method.starts_with(top))
    });
    Some((
        trace.lines().next()?,
        own.next().map(|(_, place)| place.to_owned()),
    ))
}

fn node(stderr: &str) -> Thrown<'_> {
    let lines: Vec<&str> = stderr.lines().collect();
    let last = lines.iter().rposition(|line| line.starts_with("    at "))?;
    let start = lines[..last].iter().rposition(|line| {
        line.split([':', ' '])
            .next()
            .is_some_and(|kind| kind.ends_with("Error"))
    })?;
    // A panic in an export has its place on a line of its own.
    if let Some((message, place)) = panic(stderr) {
        return Some((message, Some(place.to_owned())));
    }
    let own = lines[start..]
        .iter()
        .find(|line| line.starts_with("    at ") && line.contains(".js:") && !is_node_frame(line));
    let place = own.and_then(|line| line.rsplit(['(', ' ']).next()?.rsplit_once(':'));
    Some((lines[start], place.map(|(place, _)| place.to_owned())))
}

fn is_node_frame(line: &str) -> bool {
    line.starts_with("    at ")
        && ["node:", "call.js:", "wasm://"]
            .iter()
            .any(|place| line.contains(place))
}

/// A Rust panic's message, and its `file:line`.
fn panic(stderr: &str) -> Option<(&str, &str)> {
    let (first, rest) = stderr.split_once("panicked at ")?.1.split_once('\n')?;
    // Before Rust 1.73 the message came first, in quotes.
    let (message, place) = match first.strip_prefix('\'') {
        Some(first) => first.rsplit_once("', ")?,
        None => (rest.lines().next()?, first.strip_suffix(':')?),
    };
    Some((message, place.rsplit_once(':')?.0))
}

/// What Rust prints when `main` returns an `Err`: a value in `Debug` form, which is no sentence.
fn is_returned_error(line: &str) -> bool {
    line.strip_prefix("Error: ").is_some_and(|value| {
        let rest = value.trim_start_matches(char::is_alphanumeric);
        value.starts_with(['"', '('])
            || (value.starts_with(char::is_uppercase)
                && (rest.is_empty() || rest.starts_with('(') || rest.starts_with(" {")))
    })
}

/// What a checked build ran into, and whether the user's line was found.
pub fn trap(stderr: &str, program: &Program) -> Option<(Trap, bool)> {
    let after = |mark: &str| {
        stderr
            .split_once(mark)
            .and_then(|(_, rest)| rest.lines().next())
    };
    let last_words = ["panicked at ", ": runtime error: ", "AddressSanitizer"]
        .iter()
        .filter_map(|mark| stderr.find(mark))
        .min()?;
    let line_start = stderr[..last_words].rfind('\n').map_or(0, |at| at + 1);
    let place = program.own_place(&stderr[line_start..]);
    let at = place
        .as_ref()
        .map(|place| format!(" at {place}"))
        .unwrap_or_default();
    let trap = if let Some((message, _)) = panic(stderr) {
        message
            .ends_with("with overflow")
            .then(|| Trap::Overflow(format!("with overflow checks: {message}{at}")))?
    } else if let Some(message) = after(": runtime error: ") {
        let is_overflow = ["signed integer overflow", "shift exponent", "negation of"]
            .iter()
            .any(|start| message.starts_with(start));
        let kind = if is_overflow {
            Trap::Overflow
        } else {
            Trap::Undefined
        };
        kind(format!("with sanitizers: {}{at}", text::clip(message, 120)))
    } else {
        let kind = after("ERROR: AddressSanitizer: ")?.split(' ').next()?;
        let what = match kind {
            "ABRT" => {
                format!(
                    "the assertion {} failed",
                    after(": Assertion ")?.strip_suffix(" failed.")?
                )
            }
            // The sanitizers' own needs, or their failure to start.
            _ if place.is_none()
                || kind.contains("stack-overflow")
                || kind.contains("alloc")
                || kind == "out" =>
            {
                return None;
            }
            kind => kind.to_owned(),
        };
        Trap::Undefined(format!("with sanitizers: {what}{at}"))
    };
    Some((trap, place.is_some()))
}

/// Stderr without the runtimes' own remarks, which would push the user's lines out of its tail.
pub fn tail(stderr: &str) -> String {
    const KEPT_LINES: usize = 100;
    let noise = |line: &str| {
        line.trim().is_empty()
            || is_node_frame(line)
            || [
                "Node.js v",
                "note: run with `RUST_BACKTRACE",
                "Picked up ",
                "\tat java.base/",
                "\tat JudgeCall",
            ]
            .iter()
            .any(|start| line.starts_with(start))
    };
    let mut lines: Vec<&str> = stderr
        .split_inclusive('\n')
        .filter(|line| !noise(line))
        .collect();
    // A deep recursion repeats its frame.
    lines.dedup_by(|a, b| a == b && a.trim_start().starts_with("at "));
    lines[lines.len().saturating_sub(KEPT_LINES)..].concat()
}

#[cfg(test)]
mod tests {
    #[test]
    fn reads_panics_old_and_new() {
        for stderr in [
            "\nthread 'main' (7) panicked at a.rs:17:5:\nattempt to add with overflow\nnote: …\n",
            "thread 'main' panicked at 'attempt to add with overflow', a.rs:17:5\nnote: …\n",
        ] {
            assert_eq!(
                super::panic(stderr),
                Some(("attempt to add with overflow", "a.rs:17"))
            );
        }
    }
}
