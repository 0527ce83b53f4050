use crate::results::WORKING;
use crate::{Person, Record, Results};
use ludus_grader::internal::{Autograder, Evaluation, Status, Work, digest};
use std::fs;

/// What grading needs of an `Autograder`. Tests have a quicker one, which needs no compiler.
pub trait Checker: Sync {
    fn check(&self, work: &Work) -> Evaluation;
    fn record(&self, student: &str, person: Person, evaluation: Evaluation) -> Record;
    fn fingerprint(&self) -> String;
}

impl Checker for Autograder {
    fn check(&self, work: &Work) -> Evaluation {
        Autograder::check(self, work)
    }

    fn record(&self, student: &str, person: Person, evaluation: Evaluation) -> Record {
        Record::new(self, student, person, evaluation)
    }

    fn fingerprint(&self) -> String {
        Autograder::fingerprint(self)
    }
}

/// Checks nothing, so the results only have each student's work.
pub struct Collector<'a>(pub &'a Autograder);

impl Checker for Collector<'_> {
    fn check(&self, _: &Work) -> Evaluation {
        Evaluation::unchecked(Status::NeedsAttention, "It was collected, but not marked.")
    }

    fn record(&self, student: &str, person: Person, evaluation: Evaluation) -> Record {
        Record::new(self.0, student, person, evaluation)
    }

    fn fingerprint(&self) -> String {
        String::new()
    }
}

/// Checks each piece of work only once, however often it is asked. Feedback that goes out at once
/// and the record that is made later then share one check.
pub struct Remembering<'a> {
    pub checker: &'a dyn Checker,
    pub results: &'a Results,
}

impl Checker for Remembering<'_> {
    fn check(&self, work: &Work) -> Evaluation {
        let path =
            format!("{WORKING}/checked/{}.json", digest([work.digest(), self.fingerprint()]));
        let known = fs::read(self.results.folder().join(&path)).unwrap_or_default();
        serde_json::from_slice(&known).unwrap_or_else(|_| {
            let evaluation = self.checker.check(work);
            if evaluation.status != Status::GraderError
                && let Ok(json) = serde_json::to_vec(&evaluation)
            {
                // If it can't be saved, the work is only checked again.
                self.results.replace(&path, &json).ok();
            }
            evaluation
        })
    }

    fn record(&self, student: &str, person: Person, evaluation: Evaluation) -> Record {
        self.checker.record(student, person, evaluation)
    }

    fn fingerprint(&self) -> String {
        self.checker.fingerprint()
    }
}
