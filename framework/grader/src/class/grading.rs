//! One run of the grader, as its callers see it.

use super::run::{Mark, Run};
use super::{Class, Delivery};
use crate::course::{Person, Which};
use crate::intake::Work;
use crate::{Marker, Marks, Record, Results, Status};
use anyhow::Result;
use std::path::PathBuf;

/// One run of the grader.
pub struct Grading<'a> {
    /// What marks the work.
    pub marker: &'a Marker<'a>,
    /// Where the records go.
    pub results: &'a Results,
    /// Which of several attempts counts.
    pub attempt: Which,
    /// Folders in which `STUDENT/` is staff's replacement for what the student sent.
    pub fixes: Vec<PathBuf>,
    /// How many students to mark at once; 0 is one for each core.
    pub jobs: usize,
}

/// What became of one student in a run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Progress {
    /// Their work was marked, or found to be unmarkable or missing.
    Marked,
    /// Nothing that bears on their mark had changed.
    Unchanged,
    /// The grader failed. Any earlier mark stands.
    Failed,
}

impl Grading<'_> {
    /// Proves that this machine can mark, and then adds a delivery to the results' history. The
    /// class has everybody in that history, with all the attempts that they have ever sent.
    pub fn receive(&self, delivery: Delivery) -> Result<Class> {
        self.marker.prove()?;
        delivery.receive(self.results, &self.fixes)
    }

    /// Grades the chosen students, and saves each record as soon as it is made. `done` hears of each.
    pub fn run(&self, class: &Class, done: impl Fn(&str) + Sync) -> Result<Vec<Progress>> {
        if !class.is_received {
            return self.run(&self.receive_again(class)?, done);
        }
        Run::new(self.marker, self.results, self.attempt, class)?.grade_all(self.jobs, done)
    }

    /// Keeps in the results the work that counts for each student, and marks none of it. Without marks
    /// there is no best attempt, so the last stands in for that.
    pub fn collect(&self, delivery: Delivery) -> Result<()> {
        let class = delivery.receive(self.results, &self.fixes)?;
        let attempt = if self.attempt == Which::Best { Which::Last } else { self.attempt };
        Run::new(&Collector(self.marker), self.results, attempt, &class)?
            .grade_all(self.jobs, |_| {})
            .map(drop)
    }

    /// Receives the delivery of a class from [`Class::new`], and chooses the same students.
    fn receive_again(&self, class: &Class) -> Result<Class> {
        let assignment = self.marker.edition().assignment.name.to_string();
        let mut received = self.receive(Delivery { assignment, ..class.delivery.clone() })?;
        received.students.iter_mut().for_each(|student| student.is_chosen = false);
        for student in class.students.iter().filter(|student| student.is_chosen) {
            // The history may know them by an id that they had before.
            let mut keys = student.keys.iter().map(|key| key.id());
            let known = |name| received.directory.lookup(name).ok();
            if let Some(at) = known(&student.id).or_else(|| keys.find_map(known)) {
                received.students[at].is_chosen = true;
            }
        }
        Ok(received)
    }
}

/// Makes records that have no score.
struct Collector<'a>(&'a Marker<'a>);

impl Mark for Collector<'_> {
    fn mark(&self, _: &Work) -> Marks {
        Marks::unmarked(Status::NeedsAttention, "It was collected, but not marked.")
    }

    fn record(&self, student: &str, person: Person, marks: Marks) -> Record {
        self.0.record(student, person, marks)
    }

    fn fingerprint(&self) -> Result<String> {
        Ok(String::new())
    }
}
