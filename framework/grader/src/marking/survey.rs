//! Counting a program's mistakes by kind.

use super::examination::Pair;
use crate::{Concern, Mistake, Survey, Tally};
use ludus_student::clipped;

/// A [`Survey`] that is under way.
pub(super) struct Surveyor<'a> {
    concerns: &'a [Concern],
    tallies: Vec<Tally>,
}

impl<'a> Surveyor<'a> {
    /// With no concerns there is nothing to survey.
    pub(super) fn of(concerns: &'a [Concern]) -> Option<Surveyor<'a>> {
        let blank = |concern: &Concern| Tally {
            concern: concern.question.to_string(),
            count: 0,
            example: None,
        };
        (!concerns.is_empty())
            .then(|| Surveyor { concerns, tallies: concerns.iter().map(blank).collect() })
    }

    /// Counts an answer that was not the expected one.
    pub(super) fn note(&mut self, (question, expected): Pair, given: &str) {
        for (concern, tally) in self.concerns.iter().zip(&mut self.tallies) {
            if (concern.arises)(expected, given) {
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
