//! Reads what a checked build ran into: a panic of Rust's, or a sanitizer's report.

use std::fmt;

use super::stderr;
use crate::language::Program;
use crate::support::text;

/// What marks a report of Rust's, of UndefinedBehaviorSanitizer and of AddressSanitizer.
const PANIC_MARK: &str = "panicked at ";
const BEHAVIOUR_MARK: &str = ": runtime error: ";
const ADDRESS_MARK: &str = "AddressSanitizer";

const LIBCXX_CHECK: &str = "a check in the library failed, as on a bad index or an empty container";

/// A fault that the site's build passes over in silence, in words for the user.
#[derive(Clone, Debug, PartialEq)]
pub enum Trap {
    /// An overflow may be harmless, so a right answer clears it.
    Overflow(String),
    /// A bad index or the like, after which a right answer is luck.
    Undefined(String),
}

impl fmt::Display for Trap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let (Trap::Overflow(words) | Trap::Undefined(words)) = self;
        f.write_str(words)
    }
}

/// A trap, as one run reported it.
pub struct Sighting {
    pub trap: Trap,
    /// The report named a line of the user's source.
    pub is_placed: bool,
}

/// Finds the trap in the stderr of `checked`. A crash that any build would have is no trap.
pub fn read(stderr: &str, checked: &Program) -> Option<Sighting> {
    let place = checked.own_place(from_first_report(stderr)?);
    let is_placed = place.is_some();
    let mut trap = if let Some(panic) = stderr::rust_panic(stderr) {
        overflow_check(panic.message)?
    } else if let Some(message) = rest_of_line(stderr, BEHAVIOUR_MARK) {
        undefined_behaviour(message)
    } else if let Some(assertion) = library_assertion(stderr) {
        assertion
    } else if is_placed {
        bad_address(stderr)?
    } else {
        // A report with none of the user's lines is the sanitizer's own failure to start.
        return None;
    };
    if let Some(place) = place {
        let (Trap::Overflow(words) | Trap::Undefined(words)) = &mut trap;
        *words += &format!(" at {place}");
    }
    Some(Sighting { trap, is_placed })
}

/// Skips the user's debug prints, in which something may look like a place.
fn from_first_report(stderr: &str) -> Option<&str> {
    let marks = [PANIC_MARK, BEHAVIOUR_MARK, ADDRESS_MARK];
    let first_mark = marks.iter().filter_map(|mark| stderr.find(mark)).min()?;
    let line_start = stderr[..first_mark].rfind('\n').map_or(0, |at| at + 1);
    Some(&stderr[line_start..])
}

fn rest_of_line<'a>(stderr: &'a str, mark: &str) -> Option<&'a str> {
    let (_, rest) = stderr.split_once(mark)?;
    rest.lines().next()
}

fn overflow_check(message: &str) -> Option<Trap> {
    if !message.ends_with("with overflow") {
        return None;
    }
    Some(Trap::Overflow(format!("with overflow checks: {message}")))
}

fn undefined_behaviour(message: &str) -> Trap {
    const MOST_CHARACTERS: usize = 120;
    const OVERFLOWS: [&str; 3] = ["signed integer overflow", "shift exponent", "negation of"];
    let words = format!("with sanitizers: {}", text::clip(message, MOST_CHARACTERS));
    if OVERFLOWS.iter().any(|start| message.starts_with(start)) {
        return Trap::Overflow(words);
    }
    Trap::Undefined(words)
}

/// AddressSanitizer's name for what it found, such as `heap-buffer-overflow`.
fn address_fault(stderr: &str) -> Option<&str> {
    rest_of_line(stderr, "ERROR: AddressSanitizer: ")?
        .split(' ')
        .next()
}

/// A check that failed inside the C++ library, as on a vector's index.
fn library_assertion(stderr: &str) -> Option<Trap> {
    let what = match address_fault(stderr)? {
        // GCC's library names the condition, and aborts.
        "ABRT" => {
            let condition = rest_of_line(stderr, ": Assertion ")?.strip_suffix(" failed.")?;
            format!("the assertion {condition} failed")
        }
        // libc++ stops without a word: by a trap on ARM, and elsewhere by an illegal instruction.
        "TRAP" => LIBCXX_CHECK.to_owned(),
        "ILL" if rest_of_line(stderr, " #0 ")?.contains("/c++/v1/") => LIBCXX_CHECK.to_owned(),
        _ => return None,
    };
    Some(Trap::Undefined(format!("with sanitizers: {what}")))
}

fn bad_address(stderr: &str) -> Option<Trap> {
    let fault = address_fault(stderr)?;
    // The sanitizers need more stack and memory than the site's build. "out" starts "out of memory".
    let is_own_need = fault.contains("stack-overflow") || fault.contains("alloc") || fault == "out";
    if is_own_need || fault == "ABRT" || fault == "ILL" {
        return None;
    }
    Some(Trap::Undefined(format!("with sanitizers: {fault}")))
}
