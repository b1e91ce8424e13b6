//! Judges solutions on their cases, reporting each verdict as it arrives.

use std::ops::ControlFlow;

use super::task::Task;
use crate::judging::{Entry, Examiner, Finding, Verdict};
use crate::problem::cases::{self, Case};
use crate::process::{Keeper, Pool};
use crate::report::{Report, Row, Tally};
use crate::support::error::Result;
use crate::support::{files, text};

pub struct Suite {
    pub report: Report,
    pub tally: Tally,
    pub pool: Pool,
    /// Explains one failure while the pool goes on with the next cases.
    explainer: Pool,
}

impl Suite {
    pub fn new(report: Report, jobs: Option<usize>) -> Suite {
        Suite {
            report,
            tally: Tally::default(),
            pool: Pool::new(jobs),
            explainer: Pool::new(Some(1)),
        }
    }

    /// Builds and judges one solution. None if that ended in CE or JE before any case.
    pub fn judge<'a>(
        &mut self,
        task: &Task,
        row: &Row,
        entry: Entry<'a>,
        cases: &[Case],
        rerun: impl Fn(&Case) -> String,
    ) -> Result<Option<Examiner<'a>>> {
        self.report
            .heading(row, cases, task.extended_limits(entry.solution))?;
        self.report.progress("compiling")?;
        let examiner = match Examiner::prepare(entry, &mut self.pool)? {
            Ok(examiner) => examiner,
            Err(finding) => return self.did_not_compile(row, &finding).map(|()| None),
        };
        self.report.compiled(&examiner.program)?;
        self.report.progress(format_args!("0 of {}", cases.len()))?;
        let verbose = self.report.verbose;
        let work =
            |keeper: &mut Keeper, index: usize| examine(&examiner, &cases[index], verbose, keeper);
        self.pool.run(cases.len(), work, |index, mut finding| {
            let case = &cases[index];
            let row = Row {
                case: Some(case.name.clone()),
                ..row.clone()
            };
            let mut causes = Vec::new();
            if self.report.verdict(&row, &finding)? || finding.verdict == Verdict::Na {
                self.report.progress("looking for the cause")?;
                causes = examiner.explain(
                    &mut finding,
                    &case.input,
                    case.answer.as_deref(),
                    self.explainer.keeper()?,
                )?;
            }
            self.report.evidence(
                &row,
                &finding,
                &causes,
                (!finding.passed()).then(|| rerun(case)),
            )?;
            self.tally.chatty |= finding.chatty;
            match finding.verdict {
                Verdict::Ac => self.tally.passed += 1,
                // For pasting, a case that was written for its time alone is no obstacle.
                _ if entry.isolated && finding.is_clean() => {
                    self.tally.unanswered.push(case.name.clone())
                }
                verdict => self.tally.failed.push((row, verdict)),
            }
            self.report
                .progress(format_args!("{} of {}", index + 1, cases.len()))
                .map(ControlFlow::Continue)
        })?;
        Ok(Some(examiner))
    }

    pub fn did_not_compile(&mut self, row: &Row, finding: &Finding) -> Result<()> {
        self.tally.failed.push((row.clone(), finding.verdict));
        self.report.verdict(row, finding)?;
        self.report.evidence(row, finding, &[], None)
    }

    /// Says so if the task's folder has further cases below those that were judged.
    pub fn note_subfolders(&mut self, task: &Task, judged: &[Case]) -> Result<()> {
        let folder = &task.problem.cases;
        let are_own = judged
            .iter()
            .all(|case| case.input.parent() == Some(folder));
        match if are_own {
            cases::subfolders_with_cases(folder)
        } else {
            Vec::new()
        } {
            names if names.is_empty() => Ok(()),
            names => self.report.say(format_args!(
                "  note: the cases in {}/ were left out, as {} has cases of its own",
                names.join("/, "),
                files::from_here(folder)
            )),
        }
    }
}

fn examine(
    examiner: &Examiner,
    case: &Case,
    verbose: bool,
    keeper: &mut Keeper,
) -> Result<Finding> {
    const SHORT_BYTES: usize = 600;
    const SHORT_LINES: usize = 12;
    let mut finding = examiner.judge(&case.input, case.answer.as_deref(), keeper)?;
    if verbose {
        finding = examiner.with_output(finding, keeper)?;
    }
    if finding.passed() {
        return Ok(finding);
    } else if finding.verdict == Verdict::Na {
        finding.add_detail(&format!("put the right answer in {}.out", case.name));
    }
    let start = files::read_start(&case.input, SHORT_BYTES + 1)?;
    let mut input = text::head(&start, SHORT_LINES);
    if start.len() > SHORT_BYTES || input.len() > SHORT_LINES || input.is_empty() {
        let (path, size) = (files::from_here(&case.input), files::size(&case.input)?);
        input = vec![text::visible(format!("{path} ({size} bytes)"))];
    }
    Ok(finding.with("input", input))
}
