//! Marks that students have been given back, which don't fall until staff accept it.

use super::{Class, Import};
use crate::grades::Adjustments;
use crate::{Adjustment, Record, StudentGrade};
use anyhow::Result;
use ludus_student::points;

/// Compares the final marks that two records would give.
pub(super) struct Returned<'a> {
    import: &'a Import,
    adjustments: Vec<Adjustment>,
}

impl Returned<'_> {
    /// There is none before the work is returned, or in a run in which staff accept lower marks.
    pub(super) fn of(class: &Class) -> Result<Option<Returned<'_>>> {
        let import = &class.import;
        let Import { course, assignment, policy, now, accept_lower, .. } = import;
        if *accept_lower || policy.returned.as_ref().is_none_or(|time| *now < time.timestamp()) {
            return Ok(None);
        }
        let adjustments = Adjustments::read(course, assignment, policy, &class.directory)?.students;
        Ok(Some(Returned { import, adjustments }))
    }

    /// What to tell staff, if the student at this place would lose marks by a new record.
    pub(super) fn objection(&self, student: usize, old: &Record, new: &Record) -> Option<String> {
        let before = self.mark(student, old, old.max_score).filter(|mark| *mark > 0.0)?;
        // If the course has changed the total, neither the points nor the share of them may fall.
        let after = [new.max_score, old.max_score].map(|total| self.mark(student, new, total));
        let after = after.into_iter().find(|after| after.is_none_or(|after| after < before))?;
        let after = after.map_or("no mark yet".to_string(), points);
        Some(format!(
            "Grading again gives {after}, but {} was returned, so that stands. To accept the change, \
             grade with --accept-lower --student={}.",
            points(before),
            shlex::try_quote(&old.student).unwrap_or_default()
        ))
    }

    /// A manual part that has no mark yet counts as 0, since it is the same for both records.
    fn mark(&self, student: usize, record: &Record, total: f64) -> Option<f64> {
        let Import { course, policy, now, .. } = self.import;
        let mut adjustment =
            Adjustment { mistakes: Vec::new(), ..self.adjustments[student].clone() };
        adjustment.manual.truncate(policy.manual.len());
        adjustment.manual.iter_mut().for_each(|mark| *mark = mark.or(Some(0.0)));
        let automatic_points = policy.points.unwrap_or(total);
        StudentGrade::new(record.clone(), adjustment, course, policy, automatic_points, *now).score
    }
}
