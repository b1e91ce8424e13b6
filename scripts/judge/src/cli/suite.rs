//! Judges solutions on their cases, and reports each verdict as it arrives.

use std::ops::ControlFlow;

use super::task::Task;
use crate::judging::{Entry, Examiner, Finding, Label, Verdict};
use crate::problem::cases::{self, Case};
use crate::process::{Keeper, Pool};
use crate::report::{self, Report, Row, Tally, Verbosity};
use crate::support::error::Result;
use crate::support::{files, text};

pub struct Suite {
    pub report: Report,
    pub tally: Tally,
    pub pool: Pool,
    /// It explains one failure while the pool goes on with the next cases.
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

    /// Builds and judges one solution. Gives None if that ended in CE or JE before any case.
    /// `rerun` gives the command that repeats a case.
    pub fn judge<'a>(
        &mut self,
        task: &Task,
        row: &Row,
        entry: Entry<'a>,
        cases: &[Case],
        rerun: impl Fn(&Case) -> String,
    ) -> Result<Option<Examiner<'a>>> {
        let limits = task.extended_limits(entry.solution);
        self.report.heading(row, cases, limits)?;
        self.report.progress("compiling")?;
        let examiner = match Examiner::prepare(entry, &mut self.pool)? {
            Ok(examiner) => examiner,
            Err(finding) => {
                self.did_not_compile(row, &finding)?;
                return Ok(None);
            }
        };
        self.report.compiled(&examiner.program)?;
        self.judge_cases(&examiner, row, cases, rerun)?;
        Ok(Some(examiner))
    }

    fn judge_cases(
        &mut self,
        examiner: &Examiner,
        row: &Row,
        cases: &[Case],
        rerun: impl Fn(&Case) -> String,
    ) -> Result<()> {
        let Suite {
            report,
            tally,
            pool,
            explainer,
        } = self;
        report.progress(format_args!("0 of {}", cases.len()))?;
        let verbosity = report.verbosity;
        let work =
            |keeper: &mut Keeper, index: usize| examine(examiner, &cases[index], verbosity, keeper);
        pool.run(cases.len(), work, |index, mut finding| {
            let case = &cases[index];
            let row = row.on_case(&case.name);
            report.verdict(&row, &finding)?;

            // Only its explanation tells whether an unanswered case ran cleanly.
            let mut causes = Vec::new();
            if report.will_explain(&finding) || finding.verdict == Verdict::Na {
                report.progress("looking for the cause")?;
                let answer = case.answer.as_deref();
                causes =
                    examiner.explain(&mut finding, &case.input, answer, explainer.keeper()?)?;
            }
            report.evidence(&row, &finding, &causes, Some(&rerun(case)))?;

            tally.chatty |= finding.chatty;
            if finding.passed() {
                tally.passed += 1;
            } else if examiner.entry.isolated && finding.is_clean() {
                // For pasting, a case that was written for its time alone is no obstacle.
                tally.unanswered.push(case.name.clone());
            } else {
                tally.failed.push((row, finding.verdict));
            }
            report.progress(format_args!("{} of {}", index + 1, cases.len()))?;
            Ok(ControlFlow::Continue(()))
        })
    }

    pub fn did_not_compile(&mut self, row: &Row, finding: &Finding) -> Result<()> {
        self.tally.failed.push((row.clone(), finding.verdict));
        self.report.verdict(row, finding)?;
        self.report.evidence(row, finding, &[], None)
    }

    /// Says so if the task's folder has further cases below those that were judged.
    pub fn note_subfolders(&mut self, task: &Task, judged: &[Case]) -> Result<()> {
        let folder = &task.problem.cases;
        let are_its_own = judged
            .iter()
            .all(|case| case.input.parent() == Some(folder));
        if !are_its_own {
            return Ok(());
        }
        let subfolders = cases::subfolders_with_cases(folder);
        if subfolders.is_empty() {
            return Ok(());
        }
        self.report.note(format_args!(
            "the cases in {}/ were left out, as {} has cases of its own",
            subfolders.join("/, "),
            files::from_here(folder)
        ))
    }
}

/// Judges one case, and adds what the report will show beside the verdict.
fn examine(
    examiner: &Examiner,
    case: &Case,
    verbosity: Verbosity,
    keeper: &mut Keeper,
) -> Result<Finding> {
    let mut finding = examiner.judge(&case.input, case.answer.as_deref(), keeper)?;
    if verbosity == Verbosity::EveryCase {
        finding = examiner.with_output(finding, keeper)?;
    }
    if finding.passed() {
        return Ok(finding);
    }
    if finding.verdict == Verdict::Na {
        finding.add_detail(&format!("put the right answer in {}.out", case.name));
    }
    Ok(finding.with(Label::Input, shown_input(case)?))
}

/// The lines of a short input, or else its path and size.
fn shown_input(case: &Case) -> Result<Vec<String>> {
    let start = files::read_start(&case.input, report::SHORT_INPUT_BYTES + 1)?;
    if let Some(lines) = report::short_input(&start) {
        return Ok(lines);
    }
    let path = files::from_here(&case.input);
    let size = files::size(&case.input)?;
    Ok(vec![text::visible(format!("{path} ({size} bytes)"))])
}
