//! Judges an output file by the problem's own comparison or checker, whoever wrote that file.

use std::path::Path;

use super::finding::{Finding, Label, OrFinding, Verdict};
use super::launch::without_bom;
use super::output;
use super::remarks::{FEW_LINES, SOME_LINES, preview};
use super::testlib::{self, CaseFiles, build_tool};
use crate::language::{Builder, Program, Style};
use crate::problem::cases::doubt;
use crate::problem::settings::{Compare, Settings, Site};
use crate::process::Keeper;
use crate::support::error::Result;
use crate::support::files;

const UNREAD_INTERACTION: &str = "warning: what the interactor wrote to OUTPUT differs from the \
    answer file, and no checker read it";

#[derive(Clone)]
pub struct OutputJudge<'a> {
    settings: &'a Settings,
    checker: Option<Program>,
}

impl<'a> OutputJudge<'a> {
    /// Builds the problem's checker, if it has one. The inner error is a JE.
    pub fn prepare(
        settings: &'a Settings,
        builder: &Builder,
        keeper: &mut Keeper,
    ) -> Result<OrFinding<Self>> {
        let Some(path) = &settings.checker else {
            return Ok(Ok(OutputJudge::new(settings, None)));
        };
        let built = build_tool("checker", path, Style::Stdin, builder, keeper)?;
        Ok(built.map(|checker| OutputJudge::new(settings, Some(checker))))
    }

    /// Takes a checker that is built already, in place of the one that `settings` names.
    pub fn new(settings: &'a Settings, checker: Option<Program>) -> Self {
        OutputJudge { settings, checker }
    }

    pub fn has_checker(&self) -> bool {
        self.checker.is_some()
    }

    /// Gives AC, WA or PE, or JE if the checker or the answer is broken. It gives NA where nothing
    /// can tell: with no answer, on an interactive problem, for another answer to a problem that
    /// lacks its checker, and where only a part differs that may be a page's explanation. A checker
    /// may refuse an output without an answer.
    pub fn judge(&self, case: CaseFiles, keeper: &mut Keeper) -> Result<Finding> {
        self.judge_by(self.settings.compare(), case, keeper)
    }

    /// The same as `judge`, with another comparison. A checker still takes its place.
    pub fn judge_by(&self, how: Compare, case: CaseFiles, keeper: &mut Keeper) -> Result<Finding> {
        if self.settings.interactor.is_some() {
            return Ok(Finding::new(Verdict::Na, "only the interactor can tell"));
        }
        let mut finding = self.decide(how, case, keeper)?;
        if matches!(finding.verdict, Verdict::Wa | Verdict::Pe)
            && let Some(answer) = case.answer
            && let Some(line) = doubt::explanation_from(answer)
            && self.is_right_before(line, how, case.input, case.output, answer, keeper)?
        {
            let name = files::name_of(answer);
            finding.verdict = Verdict::Na;
            finding.detail = format!(
                "from line {line} on, {name} may only explain the sample; if so, delete those lines"
            );
        }
        Ok(finding)
    }

    /// Whether an output is right as far as the answer's lines before `line` go.
    fn is_right_before(
        &self,
        line: usize,
        how: Compare,
        input: &Path,
        output: &Path,
        answer: &Path,
        keeper: &mut Keeper,
    ) -> Result<bool> {
        let sure_lines = line.saturating_sub(1);
        let answer = output::first_lines(answer, sure_lines, keeper.file("sure-answer"))?;
        let start = output::first_lines(output, sure_lines, keeper.file("sure-output"))?;
        // Where spacing does not count, a right output may have more lines than the answer.
        for output in [output, &start] {
            let case = CaseFiles {
                input,
                output,
                answer: Some(&answer),
            };
            if self.decide(how, case, keeper)?.passed() {
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn decide(&self, how: Compare, case: CaseFiles, keeper: &mut Keeper) -> Result<Finding> {
        if let Some(checker) = &self.checker {
            return self.check(checker, case, keeper);
        }
        let Some(answer) = case.answer else {
            return unanswered(case.output);
        };
        let mut finding = output::against_answer(case.output, answer, self.settings.style(), how)?;
        if self.settings.lacks_checker() && matches!(finding.verdict, Verdict::Wa | Verdict::Pe) {
            finding.verdict = Verdict::Na;
            finding.add_detail("the problem takes other answers too, and has no checker");
        }
        Ok(finding)
    }

    /// Judges what an interactor wrote to OUTPUT, once it has accepted the solution.
    pub(super) fn judge_interaction(
        &self,
        case: CaseFiles,
        keeper: &mut Keeper,
    ) -> Result<Finding> {
        if let Some(checker) = &self.checker {
            return self.check(checker, case, keeper);
        }
        if let Some(answer) = case.answer
            && output::disagree(case.output, answer, self.settings.compare())?
        {
            return Ok(Finding::new(Verdict::Ac, UNREAD_INTERACTION));
        }
        Ok(Finding::new(Verdict::Ac, ""))
    }

    fn check(&self, checker: &Program, case: CaseFiles, keeper: &mut Keeper) -> Result<Finding> {
        let settings = self.settings;
        let input = without_bom(case.input, keeper.file("checker-input"))?;
        let mut output = case.output.to_owned();
        let mut answer = match case.answer {
            Some(answer) => Some(without_bom(answer, keeper.file("checker-answer"))?),
            None => None,
        };
        // Baekjoon ignores blanks at line ends, and the checkers that are written for it count on that.
        if settings.site == Some(Site::Baekjoon) && settings.compare() != Compare::Exact {
            output = output::trimmed(&output, keeper.file("trimmed-output"))?;
            if let Some(answer) = &mut answer {
                *answer = output::trimmed(answer, keeper.file("trimmed-answer"))?;
            }
        }
        let cleaned = CaseFiles {
            input: &input,
            output: &output,
            answer: answer.as_deref(),
        };
        let finding = testlib::check(checker, cleaned, settings.tool_limits(), keeper)?;
        if !finding.passed() {
            return Ok(finding.with(Label::Got, preview(case.output, FEW_LINES)?));
        }
        if answer.is_none() {
            return unanswered(case.output);
        }
        Ok(finding)
    }
}

fn unanswered(output: &Path) -> Result<Finding> {
    let finding = Finding::new(Verdict::Na, "no answer file to compare with");
    Ok(finding.with(Label::Got, preview(output, SOME_LINES)?))
}
