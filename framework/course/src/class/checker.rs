use crate::{Person, Record};
use ludus_grader::internal::{Autograder, Evaluation, Status, Work};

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
