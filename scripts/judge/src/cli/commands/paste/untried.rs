//! The last lines of a `paste` that passed: what it did not try, and how to try that.

use crate::cli::task::Task;
use crate::import::scaffold;
use crate::problem::{HelperKind, Problem, helpers};
use crate::support::text;

pub fn lines(task: &Task, cases: usize, has_run_largest: bool) -> String {
    let problem = &task.problem;
    let cases = text::count(cases, "case");
    let mut lines = if has_run_largest {
        format!("Not tried: any input but {cases} and the largest ones.")
    } else {
        format!("Not tried: any input but {cases}, not even the largest that the limits allow.")
    };
    let stress = task.again("stress", &[]);
    let Some(ask) = task.ask_line() else {
        return lines + &format!("\nTo try more: {stress} --generator FILE --reference FILE");
    };

    let mut missing = Vec::new();
    if !has_run_largest && !has_helper(problem, HelperKind::Generator) {
        missing.push("a description");
    }
    if problem.settings.interactor.is_none() && !has_helper(problem, HelperKind::Reference) {
        missing.push("references");
    }
    if problem.settings.lacks_checker() {
        missing.push("a checker");
    }
    if !missing.is_empty() {
        lines += &format!("\nTo get {}: {ask}", missing.join(" and "));
    }
    lines + &format!("\nTo try more: {stress}")
}

fn has_helper(problem: &Problem, kind: HelperKind) -> bool {
    let paths = helpers::list(problem, kind);
    paths.iter().any(|path| !scaffold::is_stub(problem, path))
}
