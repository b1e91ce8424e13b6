//! A verdict, and all that is known about how it came about.

use std::time::Duration;

use super::compare::Difference;
use super::trap::Trap;
use crate::process::Usage;
use crate::support::text;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Verdict {
    /// The answer was checked, and is right.
    Ac,
    /// The tokens are right, and the whitespace between them is not.
    Pe,
    Wa,
    Tle,
    Mle,
    /// The output limit was passed.
    Ole,
    Re,
    Ce,
    /// Something other than the solution is at fault, such as a checker or the case.
    Je,
    /// The solution ran well, but nothing could tell whether its answer is right.
    Na,
    /// It ended cleanly and inside the limits, in the checked build too, and nothing checked its answer.
    Ran,
}

impl Verdict {
    /// Whether it leaves the judge's exit status at 0.
    pub fn is_success(self) -> bool {
        matches!(self, Verdict::Ac | Verdict::Ran)
    }

    /// The verdict as the report and the JSON spell it, such as `TLE`.
    pub fn code(self) -> String {
        format!("{self:?}").to_uppercase()
    }
}

/// How a program came to die.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crash {
    /// It died of what no author intends, such as a bad memory access or an undefined name.
    Bug,
    /// It exited, asserted, aborted, panicked or threw, as a validator does to reject an input.
    Deliberate,
}

/// What a few lines of evidence show.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Label {
    Input,
    Expected,
    /// The start of the solution's answer.
    Got,
    /// As much of the solution's answer as the user can want.
    Output,
    /// What a function printed, apart from the value that it returned.
    Printed,
    /// The end of the talk with an interactor.
    Transcript,
    /// What a helper program wrote to stderr before it failed.
    Said,
    Hint,
}

impl Label {
    /// The word that the report puts before the lines.
    pub fn text(self) -> &'static str {
        match self {
            Label::Input => "input",
            Label::Expected => "expected",
            Label::Got => "got",
            Label::Output => "output",
            Label::Printed => "printed",
            Label::Transcript => "transcript",
            Label::Said => "it said",
            Label::Hint => "hint",
        }
    }
}

#[derive(Clone, Debug)]
pub struct Finding {
    pub verdict: Verdict,
    /// The cause in a line. For a compile error it is the compiler's whole message.
    pub detail: String,
    /// Where `detail` says that the machine was busy, this is the detail without that remark.
    pub calm_detail: Option<String>,
    /// How the program died. An RE has it, and so has the JE that blames a helper program for one.
    pub crash: Option<Crash>,
    /// The program died of an `assert`, whose message already says where and why.
    pub failed_assertion: bool,
    pub usage: Usage,
    /// It is None if the program never ran.
    pub wall: Option<Duration>,
    /// The last lines that the program wrote to stderr.
    pub stderr: String,
    /// The solution wrote to stderr or, as a function, to stdout.
    pub chatty: bool,
    /// What the checked build ran into.
    pub trap: Option<Trap>,
    /// Where the output first parts from the answer file.
    pub difference: Option<Box<Difference>>,
    /// Labelled lines that are safe to print.
    pub evidence: Vec<(Label, Vec<String>)>,
}

/// A value, or the failing verdict that came in its place.
pub type OrFinding<T> = Result<T, Box<Finding>>;

impl Finding {
    pub fn new(verdict: Verdict, detail: impl Into<String>) -> Finding {
        Finding {
            verdict,
            detail: detail.into(),
            calm_detail: None,
            crash: None,
            failed_assertion: false,
            usage: Usage::default(),
            wall: None,
            stderr: String::new(),
            chatty: false,
            trap: None,
            difference: None,
            evidence: Vec::new(),
        }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Ac
    }

    /// Whether nothing is known to be wrong, though the answer may not have been checked.
    pub fn is_clean(&self) -> bool {
        matches!(self.verdict, Verdict::Ac | Verdict::Ran | Verdict::Na) && self.trap.is_none()
    }

    /// Whether the checked build ran into an overflow, which may be meant, as in a hash.
    pub fn is_only_overflow(&self) -> bool {
        matches!(self.trap, Some(Trap::Overflow(_)))
    }

    /// The CPU time or, where that is unavailable, the wall time.
    pub fn time(&self) -> Duration {
        self.usage.cpu.or(self.wall).unwrap_or_default()
    }

    /// Adds evidence, unless `lines` is empty.
    pub fn with(mut self, label: Label, lines: Vec<String>) -> Finding {
        if !lines.is_empty() {
            self.evidence.push((label, lines));
        }
        self
    }

    /// Removes the evidence that has this label.
    pub(super) fn without(mut self, label: Label) -> Finding {
        self.evidence.retain(|(other, _)| *other != label);
        self
    }

    pub fn add_detail(&mut self, more: &str) {
        if !self.detail.is_empty() {
            self.detail += "; ";
        }
        self.detail += more;
    }

    /// Takes back the remark that the machine was busy, for a program that is known to be too slow.
    pub fn drop_busy_remark(&mut self) {
        if let Some(detail) = self.calm_detail.take() {
            self.detail = detail;
        }
    }

    /// Turns the failure of a helper program into a JE. `role` names it, as in "checker".
    pub fn blame(self, role: &str) -> Finding {
        const LINES_SHOWN: usize = 8;
        let mut finding = Finding::new(Verdict::Je, format!("the {role} failed: {}", self.detail));
        finding.crash = self.crash;
        finding.with(Label::Said, text::tail(&self.stderr, LINES_SHOWN))
    }
}
