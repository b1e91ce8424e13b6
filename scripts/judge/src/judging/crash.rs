//! Names the way a run failed: a passed limit, a signal or an exit status.

use super::stderr::{self, Kind};
use super::{Finding, Verdict};
use crate::language::Program;
use crate::process::{Exit, Limit, Limits, Outcome};
use crate::support::files::MB;

/// How a program came to die.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Crash {
    /// It died of what no author intends, such as a bad memory access or an undefined name.
    Bug,
    /// It exited, asserted, aborted, panicked or threw, as a validator does to reject an input.
    Deliberate,
}

const SIGFPE: i32 = 8;
const SIGBUS: i32 = if cfg!(target_os = "linux") { 7 } else { 10 };
const SIGSEGV: i32 = 11;
const WINDOWS_ACCESS_VIOLATION: i32 = 0xc000_0005_u32 as i32;
const WINDOWS_PAGE_ERROR: i32 = 0xc000_0006_u32 as i32;
const WINDOWS_DIVISION_BY_ZERO: i32 = 0xc000_0094_u32 as i32;
const WINDOWS_DIVISION_OVERFLOW: i32 = 0xc000_0095_u32 as i32;
const WINDOWS_STACK_OVERFLOW: i32 = 0xc000_00fd_u32 as i32;

/// None for a run that ended well.
pub fn classify(outcome: &Outcome, program: &Program, limits: &Limits) -> Option<Finding> {
    if outcome.succeeded() {
        return None;
    }
    let said = program.in_users_words(&outcome.stderr);
    // On Windows, and behind a shell, an abort is a status too.
    let cause = stderr::cause(&said, !matches!(outcome.exit, Exit::Status(0..=2 | 101)));
    let kind = cause.as_ref().map(|cause| cause.kind);
    let words = cause
        .map(|cause| format!(": {}", cause.words))
        .unwrap_or_default();
    let out_of_memory = outcome.exceeded == Some(Limit::Memory);
    let segfault = outcome.exit == Exit::Signal(SIGSEGV);
    let overflowed = kind == Some(Kind::Stack)
        || outcome.exit == Exit::Status(WINDOWS_STACK_OVERFLOW)
        || (segfault && out_of_memory)
        || ((segfault || out_of_memory) && outcome.usage.stack > limits.stack / 2);
    let megabytes = |bytes: u64| bytes as f64 / MB as f64;
    let (verdict, detail) = match outcome.exceeded {
        Some(Limit::Cpu) => (
            Verdict::Tle,
            format!("over the time limit of {} s", limits.cpu.as_secs_f64()),
        ),
        Some(Limit::Wall) => {
            let why = match outcome.usage.cpu {
                _ if outcome.starved => {
                    ", and the machine was busy: it mostly waited for a core; try again, or with -j 1"
                }
                Some(cpu) if cpu < outcome.wall / 10 => ", mostly waiting or asleep",
                _ => "",
            };
            (
                Verdict::Tle,
                format!("still running after {} s{why}", limits.wall.as_secs_f64()),
            )
        }
        Some(Limit::Memory) => {
            let cause = if overflowed {
                "stack overflow: the recursion grew "
            } else {
                ""
            };
            (
                Verdict::Mle,
                format!(
                    "{cause}over the memory limit of {} MB",
                    megabytes(limits.memory)
                ),
            )
        }
        Some(Limit::Output) => (
            Verdict::Ole,
            format!("over the output limit of {} MB", megabytes(limits.output)),
        ),
        None if overflowed => (
            Verdict::Re,
            format!("stack overflow; {}{words}", ending(outcome.exit)),
        ),
        None if kind == Some(Kind::Memory) => (
            Verdict::Mle,
            format!("asked for more memory than there is{words}"),
        ),
        None => (Verdict::Re, ending(outcome.exit) + &words),
    };
    let mut finding = Finding::new(verdict, detail);
    finding.stderr = stderr::tail(&said);
    if verdict == Verdict::Re {
        finding.crash = Some(crash_of(outcome.exit, kind));
    }
    if outcome.exceeded == Some(Limit::Wall) && outcome.starved {
        let seconds = limits.wall.as_secs_f64();
        finding.calm_detail = Some(format!("still running after {seconds} s"));
    }
    Some(finding)
}

fn crash_of(exit: Exit, kind: Option<Kind>) -> Crash {
    match exit {
        Exit::Signal(SIGSEGV | SIGFPE | SIGBUS)
        | Exit::Status(
            WINDOWS_ACCESS_VIOLATION
            | WINDOWS_PAGE_ERROR
            | WINDOWS_DIVISION_BY_ZERO
            | WINDOWS_DIVISION_OVERFLOW
            | WINDOWS_STACK_OVERFLOW,
        ) => Crash::Bug,
        _ if kind == Some(Kind::Undefined) => Crash::Bug,
        _ => Crash::Deliberate,
    }
}

fn ending(exit: Exit) -> String {
    let name = match exit {
        Exit::Status(status @ 0..) => return format!("exit status {status}"),
        Exit::Status(status) => return format!("exit status {status:#x}"),
        Exit::Signal(4) => "SIGILL (an illegal instruction)",
        Exit::Signal(5) => "SIGTRAP",
        Exit::Signal(6) => "SIGABRT (aborted)",
        Exit::Signal(8) => "SIGFPE (such as a division by zero)",
        Exit::Signal(9) => "SIGKILL",
        Exit::Signal(SIGSEGV) => "SIGSEGV (a bad memory access or index, or too deep a stack)",
        Exit::Signal(13) => "SIGPIPE",
        Exit::Signal(15) => "SIGTERM",
        Exit::Signal(SIGBUS) => "SIGBUS",
        Exit::Signal(number) => return format!("killed by signal {number}"),
    };
    format!("killed by {name}")
}
