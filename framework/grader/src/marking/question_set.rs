use super::check_run::case_of;
use crate::{CheckSpec, Edition, Language};
use anyhow::{Result, anyhow};
use ludus_core::seeded;
use ludus_student::{Case, Check};
use std::sync::OnceLock;
use std::time::Duration;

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
    /// About how many cases the sample has, and among how many of the first.
    sampling: (usize, usize),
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
            // Prolog takes far longer over a case, and above all over the large ones of a slow check.
            let sampling = match edition.assignment.language {
                Language::Rust => (2_000, usize::MAX),
                Language::Prolog if self.is_quick() => (250, usize::MAX),
                Language::Prolog => (6, 6),
            };
            let mut sheet = Sheet { sampling, ..Sheet::default() };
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

    /// The cases on which two programs are compared. The step is odd, as questions often come in pairs.
    pub(super) fn sample(&self) -> &[Case] {
        let (size, among) = self.sampling;
        let cases =
            self.cases().take(among).step_by((self.length.min(among) / size) | 1).map(case_of);
        self.sample.get_or_init(|| cases.collect())
    }
}
