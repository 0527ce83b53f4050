//! Counting a program's mistakes by kind.

use super::question_set::Pair;
use crate::MistakeKind;
use crate::survey::{Mistake, Survey, Tally};
use ludus_student::clipped;

/// A [`Survey`] that is under way.
pub(super) struct Surveyor<'a> {
    kinds: &'a [MistakeKind],
    tallies: Vec<Tally>,
}

impl<'a> Surveyor<'a> {
    /// With no kinds of mistake there is nothing to survey.
    pub(super) fn of(kinds: &'a [MistakeKind]) -> Option<Surveyor<'a>> {
        let blank = |kind: &MistakeKind| Tally {
            concern: kind.question.to_string(),
            count: 0,
            example: None,
        };
        (!kinds.is_empty()).then(|| Surveyor { kinds, tallies: kinds.iter().map(blank).collect() })
    }

    /// Counts an answer that was not the expected one.
    pub(super) fn note(&mut self, (question, expected): Pair, given: &str) {
        for (kind, tally) in self.kinds.iter().zip(&mut self.tallies) {
            if (kind.arises)(expected, given) {
                tally.count += 1;
                tally.example.get_or_insert_with(|| Mistake {
                    question: question.to_string(),
                    expected: expected.to_string(),
                    given: clipped(given),
                });
            }
        }
    }

    pub(super) fn finish(self, answered: usize, questions: usize) -> Survey {
        Survey { questions: questions as u64, answered: answered as u64, tallies: self.tallies }
    }
}
