//! Judges solutions on their cases, and reports each verdict as it arrives.

use std::ops::ControlFlow;
use std::path::Path;

use super::task::Task;
use crate::judging::{self, Entry, Examiner, Finding, Label, Verdict};
use crate::problem::cases::{self, Case};
use crate::problem::naming;
use crate::process::{Keeper, Pool};
use crate::report::{self, CaseList, Report, Row, Tally, Verbosity};
use crate::support::error::Result;
use crate::support::{files, text};

pub struct Suite {
    pub report: Report,
    pub verbosity: Verbosity,
    pub tally: Tally,
    pub pool: Pool,
    /// It explains one failure while the pool goes on with the next cases.
    explainer: Pool,
}

/// What some of a source's cases call for a note on.
#[derive(Default)]
struct Doubts {
    has_other_answer: bool,
    counts_on_extra_time: bool,
}

impl Suite {
    pub fn new(report: Report, jobs: Option<usize>) -> Suite {
        Suite {
            report,
            verbosity: Verbosity::default(),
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
        for case in cases {
            cases::encoding::check(&case.input, case.answer.as_deref())?;
        }
        self.report
            .begin(row, task.extended_limits(entry.solution))?;
        self.report.progress("compiling")?;
        let prepared = if cases.iter().any(is_saved_crash) {
            Examiner::prepare_with_checks(entry, &mut self.pool)?
        } else {
            Examiner::prepare(entry, &mut self.pool)?
        };
        let examiner = match prepared {
            Ok(examiner) => examiner,
            Err(finding) => {
                self.did_not_compile(row, &finding)?;
                return Ok(None);
            }
        };
        self.report.compiled(&examiner.program)?;
        let doubts = self.judge_cases(&examiner, row, cases, rerun)?;
        self.note_doubts(task, &doubts)?;
        Ok(Some(examiner))
    }

    fn judge_cases(
        &mut self,
        examiner: &Examiner,
        row: &Row,
        cases: &[Case],
        rerun: impl Fn(&Case) -> String,
    ) -> Result<Doubts> {
        self.report.progress(format_args!("0 of {}", cases.len()))?;
        let verbosity = self.verbosity;
        let mut list = CaseList::new(&mut self.report, cases, verbosity);
        let mut doubts = Doubts::default();
        let work =
            |keeper: &mut Keeper, index: usize| examine(examiner, &cases[index], verbosity, keeper);
        self.pool.run(cases.len(), work, |index, mut finding| {
            let case = &cases[index];
            let row = row.on_case(&case.name);
            list.verdict(&row, &finding)?;

            // Only its explanation tells whether an NA ran cleanly.
            let mut causes = Vec::new();
            if list.will_explain(&finding) || finding.verdict == Verdict::Na {
                list.report.progress("looking for the cause")?;
                let keeper = self.explainer.keeper()?;
                causes =
                    examiner.explain(&mut finding, &case.input, case.answer.as_deref(), keeper)?;
            }
            list.evidence(&row, &finding, &causes, Some(&rerun(case)))?;

            doubts.has_other_answer |= finding.verdict == Verdict::Na && case.answer.is_some();
            doubts.counts_on_extra_time |=
                finding.is_clean() && examiner.counts_on_extra_time(finding.time());
            count(&mut self.tally, row, case, &finding, &examiner.entry);
            list.report
                .progress(format_args!("{} of {}", index + 1, cases.len()))?;
            Ok(ControlFlow::Continue(()))
        })?;
        Ok(doubts)
    }

    fn note_doubts(&mut self, task: &Task, doubts: &Doubts) -> Result<()> {
        if doubts.has_other_answer && task.problem.settings.lacks_checker() {
            let remedy = match task.ask_line() {
                Some(line) => format!("get one with: {line}"),
                None => "give one with --checker FILE".to_owned(),
            };
            self.report.note(format_args!(
                "only a checker can judge another answer; {remedy}"
            ))?;
        }
        if doubts.counts_on_extra_time {
            self.report.note(
                "it needs Baekjoon's extra time; set extra-time = false if the page says \
                 추가 시간 없음, and true if not",
            )?;
        }
        Ok(())
    }

    pub fn summary(&mut self) -> Result<()> {
        report::summary(&mut self.report, &self.tally)
    }

    pub fn did_not_compile(&mut self, row: &Row, finding: &Finding) -> Result<()> {
        self.tally.failed.push((row.clone(), finding.verdict));
        let mut list = CaseList::new(&mut self.report, &[], self.verbosity);
        list.verdict(row, finding)?;
        list.evidence(row, finding, &[], None)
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

fn count(tally: &mut Tally, row: Row, case: &Case, finding: &Finding, entry: &Entry) {
    tally.chatty |= finding.chatty;
    // For pasting, a clean run that nothing can judge is no obstacle.
    let is_excused = entry.isolated && finding.is_clean();
    if finding.passed() {
        tally.passed += 1;
    } else if finding.verdict != Verdict::Ran && !is_excused {
        tally.failed.push((row, finding.verdict));
    } else if case.answer.is_some() {
        tally.undecided.push(case.name.clone());
    } else {
        tally.unanswered.push(case.name.clone());
    }
}

/// Whether `stress` saved the case without an answer, as `stress` or `stress-2`. Such a case asks
/// only for a clean run.
fn is_saved_crash(case: &Case) -> bool {
    let name = case.name.rsplit('/').next().unwrap_or_default();
    let is_numbered = name.strip_prefix("stress-").is_some_and(naming::is_number);
    case.answer.is_none() && (name == "stress" || is_numbered)
}

/// Judges one case, and adds what the report will show beside the verdict.
fn examine(
    examiner: &Examiner,
    case: &Case,
    verbosity: Verbosity,
    keeper: &mut Keeper,
) -> Result<Finding> {
    let mut finding = examiner.judge(&case.input, case.answer.as_deref(), keeper)?;
    if finding.verdict == Verdict::Na {
        match &case.answer {
            Some(answer) => finding = beside_answer(finding, answer, keeper)?,
            None if is_saved_crash(case) => {
                finding = examiner.check(finding, &case.input, None, keeper)?;
            }
            None => finding.add_detail(&format!("put the right answer in {}.out", case.name)),
        }
    }
    if verbosity == Verbosity::EveryCase {
        finding = examiner.with_output(finding, keeper)?;
    }
    if finding.verdict.is_success() {
        return Ok(finding);
    }
    Ok(finding.with(Label::Input, shown_input(case)?))
}

/// Shows both answers from their start, since the user has to judge them.
fn beside_answer(mut finding: Finding, answer: &Path, keeper: &Keeper) -> Result<Finding> {
    const LINES_SHOWN: usize = 10;
    let expected = judging::preview(answer, LINES_SHOWN)?;
    let got = judging::preview(&keeper.file(Examiner::OUTPUT), LINES_SHOWN)?;
    finding.difference = None;
    finding
        .evidence
        .retain(|(label, _)| !matches!(label, Label::Expected | Label::Got));
    Ok(finding
        .with(Label::Expected, expected)
        .with(Label::Got, got))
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
