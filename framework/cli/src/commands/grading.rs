//! One run of the grader over a class, as `grade`, `sync` and `release` all make it.

use crate::Sources;
use crate::handout::given_code;
use crate::misuse::Misuse;
use crate::output::progress_bar;
use anyhow::Result;
use jiff::Timestamp;
use ludus_course::{
    Checker, Grades, Import, RecordUpdate, Results, Rulings, Shard, StudentGrade, lint_class,
};
use ludus_grader::internal::Autograder;
use ludus_pages::Moved;
use ludus_student::clipped;
use std::collections::BTreeSet;

/// What staff may choose about a run.
#[derive(Default)]
pub(super) struct GradingOptions<'a> {
    /// Whom it is for, unless that is everybody.
    pub(super) students: &'a [String],
    pub(super) shard: Option<Shard>,
    /// How many submissions are checked at once. With 0, it is one for each core.
    pub(super) jobs: usize,
    pub(super) accept_lower: bool,
    pub(super) keep_marking: bool,
}

/// What came of a run.
pub(super) struct Graded {
    pub(super) grades: Grades,
    pub(super) moved: Vec<Moved>,
    /// The ids of those who were graded, and of those of them who were in this run's sheets or download.
    pub(super) chosen: BTreeSet<String>,
    pub(super) present: BTreeSet<String>,
    updates: Vec<RecordUpdate>,
}

impl GradingOptions<'_> {
    /// Adds an import to the results, has `checker` check it, and writes the pages. A shard that has no students does nothing.
    pub(super) fn grade(
        &self,
        sources: &Sources,
        import: Import,
        results: &Results,
        autograder: &Autograder,
        checker: &dyn Checker,
    ) -> Result<Option<Graded>> {
        let course = import.course.clone();
        let rubric = course.rubric(&import.assignment)?;
        Grades::before_run(results, &course, Timestamp::now())?;
        let mut class = import.receive(results)?;
        if !self.students.is_empty() {
            class.only(self.students).map_err(Misuse::of)?;
        }
        self.shard.into_iter().for_each(|shard| class.shard(shard));
        let chosen: BTreeSet<&str> = class.chosen().collect();
        if chosen.is_empty() && self.shard.is_some() {
            return Ok(None);
        }

        let bar = progress_bar("Grading", chosen.len());
        bar.tick();
        let updates = class.check(checker, results, self.jobs, |student| {
            bar.set_message(clipped(student));
            bar.inc(1);
        })?;
        drop(bar);
        lint_class(&rubric, results, autograder, &chosen.iter().copied().collect::<Vec<_>>())?;

        let rulings = Rulings {
            students: Some(&chosen),
            accept_lower: self.accept_lower,
            keep_marking: self.keep_marking,
        };
        Grades::after_run(results, &course, Timestamp::now(), &rulings)?;
        // An assignment whose handout can't be written is still graded.
        let [skeleton, _] = given_code(sources, &course, autograder.edition()).unwrap_or_default();
        results.find_copies(&skeleton)?;
        let (grades, moved) = ludus_pages::publish(results, &course, Timestamp::now())?;
        let (chosen, present) = (
            class.chosen().map(String::from).collect(),
            class.present().map(String::from).collect(),
        );
        Ok(Some(Graded { grades, moved, chosen, present, updates }))
    }
}

impl Graded {
    pub(super) fn count(&self, kind: RecordUpdate) -> usize {
        self.updates.iter().filter(|update| **update == kind).count()
    }

    pub(super) fn rows_of(&self, ids: &BTreeSet<String>) -> Vec<&StudentGrade> {
        self.grades.rows.iter().filter(|row| ids.contains(&row.record.student)).collect()
    }
}
