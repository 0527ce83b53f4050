//! One check's hidden questions and their answers, worked out once for the whole class.

use crate::CheckSpec;
use crate::assignment::Edition;
use anyhow::{Result, anyhow};
use ludus_core::seeded;
use ludus_student::{Case, Check};
use std::sync::{Arc, OnceLock};
use std::time::Duration;

/// A question and its right answer.
pub type Pair<'a> = (&'a str, &'a str);

pub(super) fn case_of((question, expected): Pair) -> Case {
    Case { question: question.to_string(), expected: expected.to_string() }
}

pub struct QuestionSet {
    pub check: Check,
    pub(super) spec: CheckSpec,
    pub(super) seed: u64,
    edition: Arc<Edition>,
    key: OnceLock<Result<AnswerKey, String>>,
    sample: OnceLock<Vec<Case>>,
}

/// Questions and answers, a line each. There may be millions, so they are not a string apiece.
#[derive(Default)]
pub(super) struct AnswerKey {
    questions: String,
    answers: String,
    pub(super) length: usize,
}

impl QuestionSet {
    pub(super) fn new(
        edition: &Arc<Edition>,
        (check, spec): (Check, &CheckSpec),
        seed: u64,
    ) -> QuestionSet {
        let (key, sample) = Default::default();
        QuestionSet { check, spec: spec.clone(), seed, edition: Arc::clone(edition), key, sample }
    }

    /// Whether it is cheap enough to run just in case.
    pub fn is_quick(&self) -> bool {
        self.check.limit <= Duration::from_secs(3)
    }

    pub(super) fn key(&self) -> Result<&AnswerKey> {
        let write = || {
            let mut key = AnswerKey::default();
            for question in self.spec.questions(seeded(self.seed)) {
                let answer = self.edition.expected(&question).map_err(|error| error.to_string())?;
                key.questions.extend([&question, "\n"]);
                key.answers.extend([&answer, "\n"]);
                key.length += 1;
            }
            Ok(key)
        };
        self.key.get_or_init(write).as_ref().map_err(|reason| anyhow!("{reason}"))
    }

    /// The cases on which two programs are compared. The step is odd, as questions often come in pairs.
    pub fn sample(&self) -> Result<&[Case]> {
        let (key, [quick, slow]) = (self.key()?, self.edition.conventions().samples);
        let (size, among) = if self.is_quick() { quick } else { slow };
        let cases = key.cases().take(among).step_by((key.length.min(among) / size) | 1);
        Ok(self.sample.get_or_init(|| cases.map(case_of).collect()))
    }

    /// Its first cases, which are its smallest, and then ever fewer of the rest. Its public ones are last.
    pub fn early_cases(&self) -> Result<Vec<Case>> {
        let (key, mut next) = (self.key()?, 0);
        let public = key.length - self.spec.public_questions().len();
        let chosen = key.cases().enumerate().filter(|(place, _)| {
            let is_chosen = *place == next || *place >= public;
            next += if is_chosen { 1 + place / 16 } else { 0 };
            is_chosen
        });
        Ok(chosen.map(|(_, pair)| case_of(pair)).collect())
    }
}

impl AnswerKey {
    /// Each question with its right answer.
    pub(super) fn cases(&self) -> impl Iterator<Item = Pair<'_>> {
        self.questions.lines().zip(self.answers.lines())
    }
}
