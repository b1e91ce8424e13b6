//! Names the way that a run failed: a passed limit, a signal or an exit status.

use super::finding::{Crash, Finding, Verdict};
use super::stderr::{self, Cause, Kind};
use crate::language::Program;
use crate::process::{Exit, Limit, Limits, Outcome};
use crate::support::files::MB;

const SIGILL: i32 = 4;
const SIGTRAP: i32 = 5;
const SIGABRT: i32 = 6;
const SIGBUS: i32 = if cfg!(target_os = "linux") { 7 } else { 10 };
const SIGFPE: i32 = 8;
const SIGKILL: i32 = 9;
const SIGSEGV: i32 = 11;
const SIGPIPE: i32 = 13;
const SIGTERM: i32 = 15;

const RUST_PANIC: i32 = 101;

const WINDOWS_ACCESS_VIOLATION: i32 = 0xc000_0005_u32 as i32;
const WINDOWS_PAGE_ERROR: i32 = 0xc000_0006_u32 as i32;
const WINDOWS_DIVISION_BY_ZERO: i32 = 0xc000_0094_u32 as i32;
const WINDOWS_DIVISION_OVERFLOW: i32 = 0xc000_0095_u32 as i32;
const WINDOWS_STACK_OVERFLOW: i32 = 0xc000_00fd_u32 as i32;

/// The TLE, MLE, OLE or RE of a run. A run that ended well has none.
pub fn classify(outcome: &Outcome, program: &Program, limits: &Limits) -> Option<Finding> {
    if outcome.succeeded() {
        return None;
    }
    let said = program.in_users_words(&outcome.stderr);
    let cause = match outcome.exit {
        Exit::Status(0..=2 | RUST_PANIC) => stderr::cause(&said),
        // On Windows, and behind a shell, an abort is a status too.
        _ => stderr::cause_of_abort(&said),
    };
    let failure = Failure {
        outcome,
        limits,
        cause,
    };
    let mut finding = match outcome.exceeded {
        Some(Limit::Cpu) => failure.over_cpu_limit(),
        Some(Limit::Wall) => failure.over_wall_limit(),
        Some(Limit::Memory) => failure.over_memory_limit(),
        Some(Limit::Output) => failure.over_output_limit(),
        None => failure.within_limits(),
    };
    finding.stderr = stderr::tail(&said);
    Some(finding)
}

/// A run that did not end well.
struct Failure<'a> {
    outcome: &'a Outcome,
    limits: &'a Limits,
    /// The runtime's last words, if it had any.
    cause: Option<Cause>,
}

impl Failure<'_> {
    fn over_cpu_limit(&self) -> Finding {
        let seconds = self.limits.cpu.as_secs_f64();
        Finding::new(Verdict::Tle, format!("over the time limit of {seconds} s"))
    }

    fn over_wall_limit(&self) -> Finding {
        let outcome = self.outcome;
        let seconds = self.limits.wall.as_secs_f64();
        let mut finding = Finding::new(Verdict::Tle, format!("still running after {seconds} s"));
        if outcome.starved {
            finding.calm_detail = Some(finding.detail.clone());
            finding.detail +=
                ", and the machine was busy: it mostly waited for a core; try again, or with -j 1";
        } else if outcome.usage.cpu.is_some_and(|cpu| cpu < outcome.wall / 10) {
            finding.detail += ", mostly waiting or asleep";
        }
        finding
    }

    fn over_memory_limit(&self) -> Finding {
        let mut detail = format!(
            "over the memory limit of {} MB",
            megabytes(self.limits.memory)
        );
        if self.is_stack_overflow() {
            detail = format!("stack overflow: the recursion grew {detail}");
        }
        Finding::new(Verdict::Mle, detail)
    }

    fn over_output_limit(&self) -> Finding {
        let detail = format!(
            "over the output limit of {} MB",
            megabytes(self.limits.output)
        );
        Finding::new(Verdict::Ole, detail)
    }

    /// The program died by itself.
    fn within_limits(&self) -> Finding {
        let last_words = match &self.cause {
            Some(cause) => format!(": {}", cause.words),
            None => String::new(),
        };
        let mut detail = ending(self.outcome.exit) + &last_words;
        if self.is_stack_overflow() {
            detail = format!("stack overflow; {detail}");
        } else if self.says(Kind::Memory) {
            let detail = format!("asked for more memory than there is{last_words}");
            return Finding::new(Verdict::Mle, detail);
        }
        let mut finding = Finding::new(Verdict::Re, detail);
        finding.crash = Some(self.crash());
        finding.failed_assertion = self.says(Kind::Assertion);
        finding
    }

    fn says(&self, kind: Kind) -> bool {
        self.cause.as_ref().is_some_and(|cause| cause.kind == kind)
    }

    fn is_stack_overflow(&self) -> bool {
        let outcome = self.outcome;
        if self.says(Kind::Stack) || outcome.exit == Exit::Status(WINDOWS_STACK_OVERFLOW) {
            return true;
        }
        // C and C++ say nothing. Their stack may fill the memory limit, and then it faults.
        let faulted = outcome.exit == Exit::Signal(SIGSEGV);
        let filled_memory = outcome.exceeded == Some(Limit::Memory);
        let was_deep = outcome.usage.stack > self.limits.stack / 2;
        (faulted && filled_memory) || (was_deep && (faulted || filled_memory))
    }

    fn crash(&self) -> Crash {
        match self.outcome.exit {
            Exit::Signal(SIGSEGV | SIGFPE | SIGBUS) => Crash::Bug,
            Exit::Status(
                WINDOWS_ACCESS_VIOLATION
                | WINDOWS_PAGE_ERROR
                | WINDOWS_DIVISION_BY_ZERO
                | WINDOWS_DIVISION_OVERFLOW
                | WINDOWS_STACK_OVERFLOW,
            ) => Crash::Bug,
            _ if self.says(Kind::Undefined) => Crash::Bug,
            _ => Crash::Deliberate,
        }
    }
}

fn megabytes(bytes: u64) -> f64 {
    bytes as f64 / MB as f64
}

/// The exit status or the signal, in words.
fn ending(exit: Exit) -> String {
    let signal = match exit {
        Exit::Status(status @ 0..) => return format!("exit status {status}"),
        // Windows's own statuses are known by their hex digits.
        Exit::Status(status) => return format!("exit status {status:#x}"),
        Exit::Signal(signal) => signal,
    };
    let name = match signal {
        SIGILL => "SIGILL (an illegal instruction)",
        SIGTRAP => "SIGTRAP",
        SIGABRT => "SIGABRT (aborted)",
        SIGBUS => "SIGBUS",
        SIGFPE => "SIGFPE (such as a division by zero)",
        SIGKILL => "SIGKILL",
        SIGSEGV => "SIGSEGV (a bad memory access or index, or too deep a stack)",
        SIGPIPE => "SIGPIPE",
        SIGTERM => "SIGTERM",
        _ => return format!("killed by signal {signal}"),
    };
    format!("killed by {name}")
}
