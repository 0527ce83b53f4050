//! Final marks: the records, joined to what staff have typed and what the course says.
//!
//! None of this is stored. It is worked out afresh each time, so a regrade can't overwrite a manual
//! mark, and a new extension needs no regrade.

mod adjustments;
mod feedback;
mod findings;
mod page;
mod student_grade;
mod table;

pub(crate) use adjustments::{Adjustment, Adjustments};
pub(crate) use findings::{explanation, folded_under, mistake};
pub(crate) use page::FeedbackPages;
pub use student_grade::StudentGrade;
pub use table::Moved;

use crate::course::{Course, Directory, ManualPart, Policy};
use crate::manual::Assessor;
use crate::text::some_of;
use crate::{Record, Results};
use anyhow::{Context, Result, ensure};
use jiff::Timestamp;
use rayon::prelude::*;
use std::collections::HashSet;

/// The marks of a whole class in one assignment.
#[non_exhaustive]
pub struct Gradebook<'a> {
    /// The folder that it was made from.
    pub results: &'a Results,
    /// The course that it belongs to.
    pub course: &'a Course,
    /// The assignment's name.
    pub assignment: String,
    /// What the automatic checks are worth in this course.
    pub automatic_points: f64,
    /// The parts that staff mark.
    pub manual: Vec<ManualPart>,
    /// Each student's marks, by id.
    pub rows: Vec<StudentGrade>,
    /// What staff should look at, where that concerns no one student.
    pub notices: Vec<String>,
    pub(crate) assessor: Assessor,
    /// What the sheets say about each student.
    pub(crate) typed: Vec<Adjustment>,
}

impl<'a> Gradebook<'a> {
    /// Works out every student's marks. `now` decides only how much their feedback shows.
    pub fn read(results: &'a Results, course: &'a Course, now: Timestamp) -> Result<Gradebook<'a>> {
        results.suit(course)?;
        let (mut records, history) = (results.records()?, results.history()?);
        let strays = results.strays(&records);
        // A grader that was killed may have left a record under an id that its student no longer has.
        let known = history.known_ids();
        records.retain(|it| {
            history.evidence.contains_key(&it.student) || !known.contains(&*it.student)
        });
        let first = records
            .first()
            .with_context(|| format!("{} has no results yet", results.folder().display()))?;
        let assignment = first.assignment.clone();
        ensure!(
            records.iter().all(|record| record.assignment == assignment),
            "{} mixes the results of two assignments",
            results.folder().display()
        );
        let policy = course.policy(&assignment);
        let automatic_points = policy.points.unwrap_or(first.max_score);
        let mut book = Gradebook::empty(results, course, &assignment, automatic_points);
        book.manual.clone_from(&policy.manual);
        let directory = Directory::of(&records);
        let Adjustments { mut students, mut notices } =
            Adjustments::read(course, &assignment, &policy, &directory)?;
        book.assessor =
            Assessor::open(course, &assignment, book.max_score(), &directory, &mut notices)?;
        let ids: HashSet<&String> = records.iter().map(|record| &record.student).collect();
        let ungraded = Vec::from_iter(history.evidence.keys().filter(|id| !ids.contains(id)));
        let notice = |what, names: String| (!names.is_empty()).then(|| format!("{what}: {names}."));
        book.notices = [
            &course.notices,
            &history.notices,
            &notices,
            &course.unused_files(),
            &oddities(&records),
        ]
        .map(|it| &it[..])
        .concat();
        book.notices.extend(notice("Not graded yet", some_of(ungraded)));
        book.notices.extend(notice(
            "Not used, as the name is not that of the student inside",
            some_of(strays),
        ));

        for (record, adjustment) in records.iter().zip(&mut students) {
            if history
                .evidence
                .get(&record.student)
                .is_some_and(|evidence| *evidence != record.evidence)
            {
                adjustment.mistakes.push(
                    "Something has arrived for them that is not marked yet. Grade again.".into(),
                );
            }
        }
        let grade = |(record, typed)| book.grade(record, typed, &policy, now);
        (book.rows, book.typed) =
            (records.into_par_iter().zip(&students).map(grade).collect(), students);
        student_grade::note_extensions_in_groups(&mut book.rows);

        let undated = book
            .rows
            .iter()
            .filter(|row| row.record.receipt.is_some() && row.sent.is_none())
            .count();
        if undated > 0
            && policy.deadline.is_some()
            && course.late_policy(&book.assignment).has_penalty()
        {
            book.notices.push(format!(
                "No time of submission is known for {undated} of the students, so they count as on time. \
                 Pass a worksheet that has the times with --worksheet, or fill in `submitted` in extensions.csv."
            ));
        }
        Ok(book)
    }

    /// One with no students, and no manual parts.
    pub(crate) fn empty(
        results: &'a Results,
        course: &'a Course,
        assignment: &str,
        automatic_points: f64,
    ) -> Gradebook<'a> {
        let (manual, rows, notices, assessor, typed) = Default::default();
        Gradebook {
            results,
            course,
            assignment: assignment.into(),
            automatic_points,
            manual,
            rows,
            notices,
            assessor,
            typed,
        }
    }

    fn grade(
        &self,
        record: Record,
        typed: &Adjustment,
        policy: &Policy,
        now: Timestamp,
    ) -> StudentGrade {
        let assessed = self.assessor.assess(self.results, &record, typed.clone());
        StudentGrade::new(record, assessed, self.course, policy, self.automatic_points, now)
    }

    /// Reads the markers' files about the student at a place again.
    pub(crate) fn refresh(&mut self, at: usize) {
        let (record, policy) = (self.rows[at].record.clone(), self.course.policy(&self.assignment));
        self.rows[at] = self.grade(record, &self.typed[at], &policy, Timestamp::now());
    }

    /// Reads the gradebook, and writes all that follows from it: the feedback, `grades.csv` and the
    /// report. Returns it with the marks that are not as `grades.csv` had them.
    pub fn publish(
        results: &'a Results,
        course: &'a Course,
        now: Timestamp,
    ) -> Result<(Gradebook<'a>, Vec<Moved>)> {
        // Of several graders the last to come here sees every record, and writes last.
        let _lock = results.lock("")?;
        let book = Gradebook::read(results, course, now)?;
        let pages = book.feedback_pages()?;
        book.rows.par_iter().try_for_each(|row| {
            let path = |ending| format!("feedback/{}.{ending}", row.record.student);
            results.replace(&path("txt"), book.feedback(row).as_bytes())?;
            results.replace(&path("html"), pages.own(row)?.as_bytes())
        })?;
        let moved = book.moved();
        results.replace(table::FILE, &book.csv()?)?;
        crate::report::publish(&book)?;
        Ok((book, moved))
    }

    /// The most points that there are to earn, automatic and manual together.
    pub fn max_score(&self) -> f64 {
        self.manual.iter().fold(self.automatic_points, |sum, part| sum + part.points)
    }
}

/// Ways in which the students were not all treated alike, or not safely.
fn oddities(records: &[Record]) -> Vec<String> {
    let mut oddities = Vec::new();
    let marked = || records.iter().filter(|record| record.receipt.is_some());
    if marked().zip(marked().skip(1)).any(|(a, b)| a.rules != b.rules) {
        oddities.push(
            "The students were not all graded by the same rules. Grade the whole class again."
                .to_string(),
        );
    }
    if records.windows(2).any(|pair| pair[0].max_score != pair[1].max_score) {
        oddities.push(
            "The students were marked out of different totals, and are scaled to one. Grade the whole \
             class again."
                .to_string(),
        );
    }
    if marked().any(|record| record.confinement == crate::Confinement::Unconfined.name()) {
        oddities.push("Some work was run unconfined.".to_string());
    }
    oddities
}
