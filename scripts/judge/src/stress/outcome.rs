//! What a stress run came to, and what its verdict rests on.

use std::path::{Path, PathBuf};

use super::counterexample::Counterexample;
use super::description::DescriptionFile;
use super::inputs::Inputs;
use super::proof::Proof;
use crate::judging::{Checks, Examiner, Finding, Verdict};
use crate::problem::settings::Settings;
use crate::process::Limits;

pub struct Outcome {
    pub failure: Option<Counterexample>,
    pub proof: Proof,
    pub inputs: Inputs,
    pub settings: Settings,
    /// The solution's limits.
    pub limits: Limits,
    pub has_reference: bool,
    /// What the solution's checked build really looked for.
    pub checks: Checks,
    /// Its worst time is within the limit only if the page grants extra time.
    pub counts_on_extra_time: bool,
    /// The files in use that a language model wrote.
    pub(super) by_a_model: Vec<PathBuf>,
}

impl Outcome {
    /// The outcome of a run that has tried nothing yet.
    pub(super) fn of(examiner: &Examiner) -> Outcome {
        Outcome::new(examiner.entry.settings, examiner.limits)
    }

    /// The outcome where the solution or the checker does not compile.
    pub fn unbuilt(finding: Finding, settings: &Settings) -> Outcome {
        Outcome {
            failure: Some(Counterexample::without_input(finding)),
            ..Outcome::new(settings, Limits::default())
        }
    }

    fn new(settings: &Settings, limits: Limits) -> Outcome {
        Outcome {
            failure: None,
            proof: Proof::default(),
            inputs: Inputs::default(),
            settings: settings.clone(),
            limits,
            has_reference: false,
            checks: Checks::None,
            counts_on_extra_time: false,
            by_a_model: Vec::new(),
        }
    }

    pub fn verdict(&self) -> Verdict {
        match &self.failure {
            Some(failure) => failure.finding.verdict,
            None if self.proof.compared == 0 => Verdict::Ran,
            None => Verdict::Ac,
        }
    }

    /// The description, if it is what vouches for the input on which the solution failed.
    pub fn description_behind_failure(&self) -> Option<&DescriptionFile> {
        let failure = self.failure.as_ref()?;
        let rests_on_it = failure.source()?.is_from_description() || failure.was_shrunk();
        if !rests_on_it || !failure.blames_solution() {
            return None;
        }
        self.inputs.description.as_ref()
    }

    /// The page's lines that the description does not hold, and that may forbid the failing input.
    pub fn unread(&self) -> &[String] {
        match self.description_behind_failure() {
            Some(description) => &description.unread,
            None => &[],
        }
    }

    /// The description's lines with a guessed bound, if a large input passed a limit.
    pub fn guesses_behind_failure(&self) -> &[String] {
        let (Some(failure), Some(description)) = (&self.failure, &self.inputs.description) else {
            return &[];
        };
        if !failure.is_over_a_limit() || !failure.is_on_a_large_generated_input() {
            return &[];
        }
        &description.guesses
    }

    /// The files behind the failure that a language model wrote. Any of them may be behind a JE.
    pub fn model_files_behind_failure(&self) -> Vec<&Path> {
        let Some(failure) = &self.failure else {
            return Vec::new();
        };
        let mut behind: Vec<&Path> = Vec::new();
        behind.extend(failure.source().and_then(|it| self.inputs.file_of(it)));
        behind.extend(
            self.description_behind_failure()
                .map(|it| it.path.as_path()),
        );
        if failure.is_about_the_answer() {
            behind.extend(failure.answered_by.iter().map(PathBuf::as_path));
            behind.extend(self.settings.checker.as_deref());
        }
        let all = self.by_a_model.iter().map(PathBuf::as_path);
        all.filter(|path| !failure.blames_solution() || behind.contains(path))
            .collect()
    }
}
