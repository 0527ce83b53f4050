use super::check_run::case_of;
use crate::{CheckSpec, Edition, Language};
use anyhow::{Result, anyhow};
use ludus_core::seeded;
use ludus_student::{Case, Check};
use std::sync::OnceLock;
use std::time::Duration;

/// About how many of a check's questions two programs are compared on. Prolog takes far longer over each.
fn sample_size(language: Language) -> usize {
    match language {
        Language::Rust => 2_000,
        Language::Prolog => 250,
    }
}

/// One check's hidden questions and their answers, worked out once for the whole class.
pub(super) struct QuestionSet<'a> {
    pub(super) check: Check,
    pub(super) rule: &'a CheckSpec,
    seed: u64,
    sheet: OnceLock<Result<Sheet, String>>,
}

/// Questions and answers, a line each. There may be millions, so they are not a string apiece.
#[derive(Default)]
pub(super) struct Sheet {
    questions: String,
    answers: String,
    pub(super) length: usize,
    sample_size: usize,
    sample: OnceLock<Vec<Case>>,
}

impl<'a> QuestionSet<'a> {
    pub(super) fn new(check: Check, rule: &'a CheckSpec, seed: u64) -> QuestionSet<'a> {
        QuestionSet { check, rule, seed, sheet: OnceLock::new() }
    }

    /// Whether it is cheap enough to run just in case.
    pub(super) fn is_quick(&self) -> bool {
        self.check.limit <= Duration::from_secs(3)
    }

    pub(super) fn sheet(&self, edition: &Edition) -> Result<&Sheet> {
        let write = || {
            let mut sheet =
                Sheet { sample_size: sample_size(edition.assignment.language), ..Sheet::default() };
            for question in self.rule.questions(seeded(self.seed)) {
                let answer = edition.expected(&question).map_err(|error| error.to_string())?;
                sheet.questions.extend([&question, "\n"]);
                sheet.answers.extend([&answer, "\n"]);
                sheet.length += 1;
            }
            Ok(sheet)
        };
        self.sheet.get_or_init(write).as_ref().map_err(|reason| anyhow!("{reason}"))
    }
}

impl Sheet {
    /// Each question with its right answer.
    pub(super) fn cases(&self) -> impl Iterator<Item = (&str, &str)> {
        self.questions.lines().zip(self.answers.lines())
    }

    /// Cases from all through it. The step is odd, as questions often come in pairs.
    pub(super) fn sample(&self) -> &[Case] {
        let cases = self.cases().step_by((self.length / self.sample_size) | 1).map(case_of);
        self.sample.get_or_init(|| cases.collect())
    }
}
