use crate::{FeedbackPages, Moved, feedback_text, grades_csv, report, table};
use anyhow::Result;
use jiff::Timestamp;
use ludus_course::{Course, Grades, Results};
use rayon::prelude::*;

/// Reads the grades, and writes all that follows from them: the feedback, `grades.csv` and the report.
/// It returns them with the marks that are not as `grades.csv` had them.
pub fn publish(results: &Results, course: &Course, now: Timestamp) -> Result<(Grades, Vec<Moved>)> {
    // Of several graders the last to come here sees every record, and writes last.
    let _lock = results.lock("")?;
    let grades = Grades::read(results, course, now)?;
    let pages = FeedbackPages::new(&grades)?;
    grades.rows.par_iter().try_for_each(|row| {
        let path = |ending| format!("feedback/{}.{ending}", row.record.student);
        results.replace(&path("txt"), feedback_text(&grades, row).as_bytes())?;
        results.replace(&path("html"), pages.own(row)?.as_bytes())
    })?;
    let csv = grades_csv(&grades)?;
    let moved = table::moved(&grades, &csv);
    grades.save_table(&csv)?;
    report::write(&grades)?;
    Ok((grades, moved))
}
