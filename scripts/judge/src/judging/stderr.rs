//! Reads what a language's runtime writes when a program dies.
//!
//! Each runtime is known by the shape of its trace, so a debug print that only mentions an error
//! counts for nothing. To add a language, write a function like `python`, and call it in `cause`.

use crate::support::text;

/// Why a program died, in its runtime's words.
#[derive(Debug, PartialEq)]
pub struct Cause {
    pub kind: Kind,
    /// The message, with its place if that is known.
    pub words: String,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Kind {
    /// The stack ran out.
    Stack,
    /// An allocation failed.
    Memory,
    /// The program uses a name, an attribute or a module that does not exist.
    Undefined,
    /// Any other exception that nothing caught.
    Uncaught,
    /// A line like the one that Rust prints when `main` returns an `Err`.
    ReturnedError,
    /// An `assert` of C or C++ failed.
    Assertion,
    /// A panic, or a line that merely names an error.
    Other,
}

/// How the runtimes' messages start when the stack or the memory has run out.
const EXHAUSTED: &[(&str, Kind)] = &[
    ("RecursionError", Kind::Stack),
    ("RangeError: Maximum call stack", Kind::Stack),
    ("Error: Maximum call stack", Kind::Stack),
    ("java.lang.StackOverflowError", Kind::Stack),
    ("memory allocation of ", Kind::Memory),
    (
        "terminate called after throwing an instance of 'std::bad_alloc'",
        Kind::Memory,
    ),
    // These are libc++'s old words and its new ones.
    (
        "libc++abi: terminating with uncaught exception of type std::bad_alloc",
        Kind::Memory,
    ),
    (
        "libc++abi: terminating due to uncaught exception of type std::bad_alloc",
        Kind::Memory,
    ),
    ("MemoryError", Kind::Memory),
    ("FATAL ERROR: ", Kind::Memory),
    ("java.lang.OutOfMemoryError", Kind::Memory),
];

/// How their messages start when a name does not exist.
const UNDEFINED: &[&str] = &[
    "NameError",
    "UnboundLocalError",
    "AttributeError",
    "ImportError",
    "ModuleNotFoundError",
    "ReferenceError",
    "Error: Cannot find module",
    "java.lang.NoClassDefFoundError",
];

/// An exception or a panic.
#[derive(Debug, PartialEq)]
pub struct Thrown<'a> {
    pub message: &'a str,
    /// `FILE:LINE` of the innermost frame that is the user's own.
    place: Option<String>,
}

impl Cause {
    fn new(kind: Kind, message: &str) -> Cause {
        const MOST_CHARACTERS: usize = 160;
        let words = text::clip(message, MOST_CHARACTERS);
        Cause { kind, words }
    }

    fn thrown(kind: Kind, thrown: Thrown) -> Cause {
        let mut cause = Cause::new(kind, thrown.message);
        if let Some(place) = thrown.place {
            cause.words += &format!(" at {place}");
        }
        cause
    }
}

/// Why a program that exited with an ordinary status died.
pub fn cause(stderr: &str) -> Option<Cause> {
    if let Some(overflow) = rust_stack_overflow(stderr) {
        return Some(overflow);
    }
    if let Some(exception) = python(stderr)
        .or_else(|| java(stderr))
        .or_else(|| node(stderr))
    {
        return Some(Cause::thrown(
            kind_of_exception(exception.message),
            exception,
        ));
    }
    if let Some(panic) = rust_panic(stderr) {
        return Some(Cause::thrown(Kind::Other, panic));
    }
    last_error_line(stderr)
}

/// Why a program that was aborted died. Native code that runs out of stack or memory ends so, with
/// one line and no trace.
pub fn cause_of_abort(stderr: &str) -> Option<Cause> {
    if let Some(overflow) = rust_stack_overflow(stderr) {
        return Some(overflow);
    }
    for line in stderr.lines().rev() {
        if let Some(kind) = kind_of_exhaustion(line) {
            return Some(Cause::new(kind, line));
        }
    }
    cause(stderr)
}

fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}

fn first_word(line: &str) -> &str {
    line.split([':', ' ']).next().unwrap_or_default()
}

fn kind_of_exhaustion(message: &str) -> Option<Kind> {
    let (_, kind) = EXHAUSTED
        .iter()
        .find(|(start, _)| message.starts_with(start))?;
    Some(*kind)
}

fn kind_of_exception(message: &str) -> Kind {
    let lacks_a_method =
        message.starts_with("TypeError: ") && message.ends_with(" is not a function");
    if lacks_a_method || starts_with_any(message, UNDEFINED) {
        return Kind::Undefined;
    }
    kind_of_exhaustion(message).unwrap_or(Kind::Uncaught)
}

/// ```text
/// Traceback (most recent call last):
///   File "main.py", line 3, in solve
/// IndexError: list index out of range
/// ```
fn python(stderr: &str) -> Option<Thrown<'_>> {
    let (_, trace) = stderr.rsplit_once("Traceback (most recent call last):\n")?;
    // A long stderr has `…` where its middle was left out.
    let is_message = |line: &&str| !line.is_empty() && !line.starts_with([' ', '…']);
    let message = trace.lines().find(is_message)?;
    let place = trace.lines().rev().find_map(own_python_frame);
    Some(Thrown { message, place })
}

fn own_python_frame(line: &str) -> Option<String> {
    let (file, rest) = line.strip_prefix("  File \"")?.split_once("\", line ")?;
    // The user's file has lost its folder by now, and a library's has not.
    if file.contains(['/', '\\', '<']) {
        return None;
    }
    let number = rest.split(',').next()?;
    Some(format!("{file}:{number}"))
}

/// ```text
/// Exception in thread "main" java.lang.ArithmeticException: / by zero
///     at Main.main(Main.java:5)
/// ```
fn java(stderr: &str) -> Option<Thrown<'_>> {
    let (_, rest) = stderr.rsplit_once("Exception in thread \"")?;
    let (_thread, trace) = rest.split_once("\" ")?;
    let message = trace.lines().next()?;
    let place = trace.lines().find_map(own_java_frame);
    Some(Thrown { message, place })
}

fn own_java_frame(line: &str) -> Option<String> {
    let frame = line.strip_prefix("\tat ")?.strip_suffix(')')?;
    let (method, place) = frame.split_once('(')?;
    if starts_with_any(method, &["java.", "jdk.", "sun.", "JudgeCall"]) {
        return None;
    }
    Some(place.to_owned())
}

const NODE_FRAME: &str = "    at ";

/// ```text
/// TypeError: Cannot read properties of undefined (reading '0')
///     at solution (main.js:2:14)
/// ```
fn node(stderr: &str) -> Option<Thrown<'_>> {
    let lines: Vec<&str> = stderr.lines().collect();
    let last_frame = lines
        .iter()
        .rposition(|line| line.starts_with(NODE_FRAME))?;
    let start = lines[..last_frame]
        .iter()
        .rposition(|line| first_word(line).ends_with("Error"))?;
    // Rust that was exported to JavaScript reports its own panic, which says more.
    if let Some(panic) = rust_panic(stderr) {
        return Some(panic);
    }
    let place = lines[start..].iter().find_map(|line| own_node_frame(line));
    Some(Thrown {
        message: lines[start],
        place,
    })
}

fn own_node_frame(line: &str) -> Option<String> {
    if !line.starts_with(NODE_FRAME) || !line.contains(".js:") || is_foreign_node_frame(line) {
        return None;
    }
    let last_word = line.rsplit(['(', ' ']).next()?;
    let (place, _column) = last_word.rsplit_once(':')?;
    Some(place.to_owned())
}

/// Whether the line is a frame of Node itself, of our driver or of WebAssembly.
fn is_foreign_node_frame(line: &str) -> bool {
    let places = ["node:", "call.js:", "wasm://"];
    line.starts_with(NODE_FRAME) && places.iter().any(|place| line.contains(place))
}

/// ```text
/// thread 'main' panicked at main.rs:17:5:
/// attempt to add with overflow
/// ```
pub fn rust_panic(stderr: &str) -> Option<Thrown<'_>> {
    let (_, report) = stderr.split_once("panicked at ")?;
    let (first_line, rest) = report.split_once('\n')?;
    let (message, position) = match first_line.strip_prefix('\'') {
        // Before Rust 1.73 the message came first, in quotes.
        Some(quoted) => quoted.rsplit_once("', ")?,
        None => (rest.lines().next()?, first_line.strip_suffix(':')?),
    };
    let (place, _column) = position.rsplit_once(':')?;
    Some(Thrown {
        message,
        place: Some(place.to_owned()),
    })
}

fn rust_stack_overflow(stderr: &str) -> Option<Cause> {
    let is_report =
        |line: &&str| line.starts_with("thread '") && line.ends_with(" has overflowed its stack");
    let line = stderr.lines().find(is_report)?;
    Some(Cause::new(Kind::Stack, line))
}

/// Where there is no trace, the last line that speaks of an error is the best guess.
fn last_error_line(stderr: &str) -> Option<Cause> {
    for line in stderr.lines().rev() {
        let word = first_word(line);
        let kind = if is_returned_error(line) {
            Kind::ReturnedError
        } else if line.contains("Assertion") {
            Kind::Assertion
        } else if word.ends_with("Error") || ["error", "terminate", "libc++abi"].contains(&word) {
            Kind::Other
        } else {
            continue;
        };
        return Some(Cause::new(kind, line));
    }
    None
}

/// Rust prints the `Err` that `main` returns in its `Debug` form, which is no sentence: it is a
/// string, a tuple, or a type's name with its fields, as in `Error: ParseIntError { kind: Empty }`.
fn is_returned_error(line: &str) -> bool {
    let Some(value) = line.strip_prefix("Error: ") else {
        return false;
    };
    if value.starts_with(['"', '(']) {
        return true;
    }
    let fields = value.trim_start_matches(char::is_alphanumeric);
    value.starts_with(char::is_uppercase)
        && (fields.is_empty() || starts_with_any(fields, &["(", " {"]))
}

/// The end of stderr, without the runtimes' own remarks, which would push the user's lines out.
pub fn tail(stderr: &str) -> String {
    const KEPT_LINES: usize = 100;
    let mut lines: Vec<&str> = stderr.split_inclusive('\n').collect();
    lines.retain(|line| !is_noise(line));
    // A deep recursion repeats its frame.
    lines.dedup_by(|line, previous| line == previous && line.trim_start().starts_with("at "));
    lines[lines.len().saturating_sub(KEPT_LINES)..].concat()
}

fn is_noise(line: &str) -> bool {
    const REMARKS: &[&str] = &[
        "Node.js v",
        "note: run with `RUST_BACKTRACE",
        "Picked up ",
        "\tat java.base/",
        "\tat JudgeCall",
    ];
    line.trim().is_empty() || is_foreign_node_frame(line) || starts_with_any(line, REMARKS)
}
