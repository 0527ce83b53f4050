//! `grades.csv`.

use anyhow::Result;
use ludus_course::sheet::{self, Sheet, as_text};
use ludus_course::{Grades, StudentGrade};
use ludus_grader::internal::{Status, total};
use ludus_student::points;
use std::collections::HashMap;

pub(crate) const FILE: &str = "grades.csv";

/// A final mark that is not what it was. Each is a number, or else the reason that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    pub student: String,
    pub from: String,
    pub to: String,
}

/// The text of `grades.csv`: a row for each student, and a column for each part.
pub fn grades_csv(grades: &Grades) -> Result<Vec<u8>> {
    let graded = grades
        .rows
        .iter()
        .map(|row| &row.record.evaluation)
        .find(|evaluation| !evaluation.checks.is_empty());
    let parts: Vec<&str> = graded
        .iter()
        .flat_map(|evaluation| evaluation.parts())
        .map(|part| &*part[0].part)
        .collect();
    let blank = |mark: Option<f64>| mark.map(points).unwrap_or_default();

    let mut header = vec!["student", "name", "email", "status", "score", "max_score", "grade"];
    header.extend(["raw_score", "raw_grade", "days_late", "penalty", "automatic"]);
    header
        .extend(grades.assessor.parts.iter().map(|part| &*part.name).chain(parts.iter().copied()));
    header.extend(["comment", "remark", "attention"]);
    let has_extras =
        grades.rows.iter().any(|row| row.is_adjusted() || row.assessment.points() != 0.0);
    header.extend(["comments_and_lints", "before_adjustment"].into_iter().filter(|_| has_extras));
    let cells = |row: &StudentGrade| {
        let (record, text) =
            (&row.record, |text: &Option<String>| as_text(text.as_deref().unwrap_or_default()));
        let mut cells =
            vec![as_text(&record.student), text(&record.person.name), text(&record.person.email)];
        cells.extend([
            record.evaluation.status.to_string(),
            shown(row, row.score),
            points(grades.max_score()),
            text(&row.grade),
        ]);
        cells.extend([
            shown(row, row.raw),
            text(&row.raw_grade),
            row.late.map_or(0, |late| late.days).to_string(),
        ]);
        cells.extend([blank(row.penalty()), blank(row.automatic)]);
        let absent = record.evaluation.status == Status::NoSubmission;
        cells.extend(
            row.entered.iter().map(|mark| {
                if absent { blank(*mark) } else { mark.map_or(PENDING.into(), points) }
            }),
        );
        cells.extend(parts.iter().map(|name| {
            blank(record.evaluation.parts().find(|part| part[0].part == *name).map(total))
        }));
        cells.extend([
            text(&row.comment),
            as_text(&row.remark()),
            as_text(&row.attention.join(" ")),
        ]);
        let extras = [points(row.assessment.points()), shown(row, row.unadjusted)];
        cells.extend(extras.into_iter().filter(|_| has_extras));
        cells
    };
    let header = header.into_iter().map(as_text).collect();
    sheet::write([header].into_iter().chain(grades.rows.iter().map(cells)), b',')
}

/// The marks that differ from those in the `grades.csv` that is there now.
pub(crate) fn moved(grades: &Grades) -> Vec<Moved> {
    let Ok(earlier) = Sheet::read(&grades.results.folder().join(FILE), &["student"]) else {
        return Vec::new();
    };
    let [student, score, status] =
        ["student", "score", "status"].map(|name| earlier.column(&[name]));
    let entry =
        |row| Some((sheet::SheetRow::text(row, student)?, row.text(score).or(row.text(status))?));
    let earlier: HashMap<&str, &str> = earlier.rows.iter().filter_map(entry).collect();
    let moved = |row: &StudentGrade| {
        let to = Some(shown(row, row.score)).filter(|score| !score.is_empty());
        let to = to.unwrap_or_else(|| row.record.evaluation.status.to_string());
        let from = earlier.get(&*row.record.student).filter(|from| **from != to)?.to_string();
        Some(Moved { student: row.record.student.clone(), from, to })
    };
    grades.rows.iter().filter_map(moved).collect()
}

const PENDING: &str = "pending";

/// A total that waits only on staff is pending. One that waits on the grader is blank.
fn shown(row: &StudentGrade, mark: Option<f64>) -> String {
    mark.map(points).or_else(|| row.automatic.map(|_| PENDING.to_string())).unwrap_or_default()
}
