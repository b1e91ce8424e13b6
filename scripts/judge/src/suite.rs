//! Judges solutions on their cases, reporting each verdict as it arrives.

use std::ops::ControlFlow;

use crate::cases::Case;
use crate::error::Result;
use crate::program::Builder;
use crate::report::{Report, Row};
use crate::run::{Keeper, Pool};
use crate::target::{Entrant, Solution, Target};
use crate::verdict::{Examiner, Finding, Verdict};
use crate::{files, text};

#[derive(Default)]
pub struct Tally {
    pub passed: usize,
    pub failures: Vec<Failure>,
    /// Sources, not cases.
    pub skipped: usize,
}

pub struct Failure {
    pub problem: String,
    pub source: String,
    pub case: Option<String>,
    pub verdict: Verdict,
}

impl Tally {
    pub fn all_passed(&self) -> bool {
        self.passed > 0 && self.failures.is_empty()
    }
}

pub struct Suite<'a> {
    pub builder: &'a Builder,
    pub pool: Pool,
    pub report: &'a mut Report,
    pub tally: Tally,
}

impl Suite<'_> {
    /// `rerun` gives the command that judges one case again.
    pub fn judge(
        &mut self,
        target: &Target,
        entrant: &Entrant,
        cases: &[Case],
        rerun: &dyn Fn(&Case) -> String,
    ) -> Result<()> {
        let Suite { builder, pool, report, tally } = self;
        if let Solution::Source(source) = &entrant.solution
            && entrant.optional
            && let Err(reason) = source.language.tool()
        {
            report.skipped(&target.name, &entrant.label, &reason)?;
            tally.skipped += 1;
            return Ok(());
        }
        report.heading(&target.name, &entrant.label, cases)?;
        report.progress("compiling")?;
        let prepared =
            Examiner::prepare(&entrant.solution, &target.settings, builder, pool.keeper()?)?;
        let mut record = |index: Option<usize>, finding: Finding| {
            let case = index.map(|index| &cases[index]);
            let (problem, source) = (&target.name, &entrant.label);
            let rerun = case.filter(|_| !finding.passed()).map(rerun);
            let case = case.map(|case| case.name.as_str());
            report.case(&Row { problem, source, case, rerun }, &finding)?;
            if finding.passed() {
                tally.passed += 1;
            } else {
                let (problem, source, case) =
                    (problem.clone(), source.clone(), case.map(String::from));
                tally.failures.push(Failure { problem, source, case, verdict: finding.verdict });
            }
            report.progress(format_args!(
                "{} of {}",
                index.map_or(0, |index| index + 1),
                cases.len()
            ))
        };
        match prepared {
            Err(finding) => record(None, finding),
            Ok(examiner) => pool.run(
                cases.len(),
                |keeper, index| examine(&examiner, &cases[index], keeper),
                |index, finding| record(Some(index), finding).map(ControlFlow::Continue),
            ),
        }
    }
}

fn examine(examiner: &Examiner, case: &Case, keeper: &mut Keeper) -> Result<Finding> {
    const SHORT_BYTES: usize = 600;
    const SHORT_LINES: usize = 12;
    let mut finding = examiner.judge(&case.input, case.answer.as_deref(), keeper)?;
    if finding.passed() {
        return Ok(finding);
    } else if finding.verdict == Verdict::Na {
        finding.add_detail(&format!("put the right answer in {}.out", case.name));
    }
    examiner.explain(&mut finding, &case.input, case.answer.as_deref(), keeper)?;
    let start = files::read_start(&case.input, SHORT_BYTES + 1)?;
    let mut input = text::head(&start, SHORT_LINES);
    if start.len() > SHORT_BYTES || input.len() > SHORT_LINES || input.is_empty() {
        input = vec![text::visible(format!(
            "{} ({} bytes)",
            case.input.display(),
            files::size(&case.input)?
        ))];
    }
    finding.evidence.insert(0, ("input", input));
    Ok(finding)
}
