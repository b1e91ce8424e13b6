//! Decides which of a package's accepted solutions to keep, and takes missing answers from them.
//!
//! That a site accepted a solution does not make it right. So they are asked as any references are.

use std::time::Duration;

use crate::import::form::Import;
use crate::process::Pool;
use crate::reference::{Reference, References};
use crate::support::error::{Context, Result};

/// Vets the solutions, and fills in the answers that they agree on. Gives the names of those that
/// are not to be imported. The answers are files that last as long as `pool`.
pub fn fill_in(
    solutions: Vec<Reference>,
    mut references: References,
    import: &mut Import,
    pool: &mut Pool,
) -> Result<Vec<String>> {
    let rejections = references.admit(solutions, &import.cases, Duration::MAX, pool)?;
    let mut dropped = Vec::new();
    for rejection in rejections {
        let name = rejection.name;
        let fault = rejection.fault;
        if references.is_empty() {
            import.remark(format!(
                "{name} {fault}; either it or that case is wrong, so no answers were computed"
            ));
        } else {
            import.remark(format!("{name} was left out: it {fault}"));
            dropped.push(name);
        }
    }
    if references.is_empty() {
        return Ok(dropped);
    }

    let keeper = pool.keeper()?;
    for (index, case) in import.cases.iter_mut().enumerate() {
        if case.answer.is_some() {
            continue;
        }
        let reason = match references.answer(&case.input, Duration::MAX, keeper)? {
            Ok(answer) if !answer.is_loose => {
                let kept = keeper.file(&format!("kept-answer-{index}"));
                std::fs::rename(&answer.file, &kept).at(kept.display())?;
                case.answer = Some(kept);
                continue;
            }
            Ok(_) => "the accepted output is spaced unlike the stored answers".to_owned(),
            Err(fault) => fault.detail.lines().next().unwrap_or_default().to_owned(),
        };
        let remark = format!("{} has no answer: {reason}", case.name);
        import.remarks.push(remark);
    }
    Ok(dropped)
}
