use crate::{FeedbackPages, Moved, feedback_text, grades_csv, report, table};
use anyhow::Result;
use jiff::Timestamp;
use ludus_course::{Course, Grades, Results};
use rayon::prelude::*;
use std::fs;

const OUT_OF_DATE: &str = "OUT-OF-DATE.txt";

/// Reads the grades, and writes all that follows from them: the feedback, `grades.csv` and the report.
/// It returns them with the marks that are not as `grades.csv` had them.
pub fn publish(results: &Results, course: &Course, now: Timestamp) -> Result<(Grades, Vec<Moved>)> {
    // Of several graders the last to come here sees every record, and writes last.
    let _lock = results.lock("")?;
    let notice = results.folder().join(OUT_OF_DATE);
    let seen = fs::read(&notice).ok();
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
    if seen.is_some() && fs::read(&notice).ok() == seen {
        fs::remove_file(notice)?;
    }
    Ok((grades, moved))
}

/// Publishes under the course's settings of now, if a mark has changed since the last time.
pub fn publish_if_out_of_date(results: &Results, course: &Course) -> Result<()> {
    if is_out_of_date(results) {
        publish(results, &course.read_again()?, Timestamp::now())?;
    }
    Ok(())
}

/// Leaves a notice beside `grades.csv`, which the next [`publish`] takes away.
pub(crate) fn note_out_of_date(results: &Results) -> Result<()> {
    let notice = format!(
        "A mark was changed at {}, so grades.csv, the feedback and the report are out of date.\n\
         `ludus mark` and `ludus grade` both write them again.\n",
        Timestamp::now()
    );
    Ok(fs::write(results.folder().join(OUT_OF_DATE), notice)?)
}

pub(crate) fn is_out_of_date(results: &Results) -> bool {
    results.folder().join(OUT_OF_DATE).exists()
}
