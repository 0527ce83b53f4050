//! `grades.csv`.

use super::{Gradebook, StudentGrade};
use crate::results::total;
use crate::sheet::{self, Sheet, as_text};
use crate::{Status, points};
use anyhow::Result;
use std::collections::HashMap;

pub(super) const FILE: &str = "grades.csv";

/// A final mark that is not what it was. Each is a number, or else the reason that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    /// Whose it is.
    pub student: String,
    /// What it was.
    pub from: String,
    /// What it is.
    pub to: String,
}

impl Gradebook<'_> {
    /// The text of `grades.csv`: a row for each student, and a column for each part.
    pub fn csv(&self) -> Result<Vec<u8>> {
        let graded =
            self.rows.iter().map(|row| &row.record.marks).find(|marks| !marks.checks.is_empty());
        let parts: Vec<&str> =
            graded.iter().flat_map(|marks| marks.parts()).map(|part| &*part[0].part).collect();
        let blank = |mark: Option<f64>| mark.map(points).unwrap_or_default();

        let mut header = vec!["student", "name", "email", "status", "score", "max_score", "grade"];
        header.extend(["raw_score", "raw_grade", "days_late", "penalty", "automatic"]);
        header.extend(
            self.assessor.parts.iter().map(|part| &*part.name).chain(parts.iter().copied()),
        );
        header.extend(["comment", "remark", "attention"]);
        let has_extras =
            self.rows.iter().any(|row| row.is_adjusted() || row.assessment.points() != 0.0);
        header
            .extend(["comments_and_lints", "before_adjustment"].into_iter().filter(|_| has_extras));
        let cells = |row: &StudentGrade| {
            let (record, text) =
                (&row.record, |text: &Option<String>| as_text(text.as_deref().unwrap_or_default()));
            let mut cells = vec![
                as_text(&record.student),
                text(&record.person.name),
                text(&record.person.email),
            ];
            cells.extend([
                record.marks.status.to_string(),
                shown(row, row.score),
                points(self.max_score()),
                text(&row.grade),
            ]);
            cells.extend([
                shown(row, row.raw),
                text(&row.raw_grade),
                row.late.map_or(0, |late| late.days).to_string(),
            ]);
            cells.extend([blank(row.penalty()), blank(row.automatic)]);
            let absent = record.marks.status == Status::NoSubmission;
            cells.extend(row.entered.iter().map(|mark| {
                if absent { blank(*mark) } else { mark.map_or(PENDING.into(), points) }
            }));
            cells.extend(parts.iter().map(|name| {
                blank(record.marks.parts().find(|part| part[0].part == *name).map(total))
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
        sheet::write([header].into_iter().chain(self.rows.iter().map(cells)), b',')
    }

    /// The marks that differ from those in the `grades.csv` that is there now.
    pub(super) fn moved(&self) -> Vec<Moved> {
        let Ok(earlier) = Sheet::read(&self.results.folder().join(FILE), &["student"]) else {
            return Vec::new();
        };
        let [student, score, status] =
            ["student", "score", "status"].map(|name| earlier.column(&[name]));
        let entry = |row| {
            Some((sheet::SheetRow::text(row, student)?, row.text(score).or(row.text(status))?))
        };
        let earlier: HashMap<&str, &str> = earlier.rows.iter().filter_map(entry).collect();
        let moved = |row: &StudentGrade| {
            let to = Some(shown(row, row.score)).filter(|score| !score.is_empty());
            let to = to.unwrap_or_else(|| row.record.marks.status.to_string());
            let from = earlier.get(&*row.record.student).filter(|from| **from != to)?.to_string();
            Some(Moved { student: row.record.student.clone(), from, to })
        };
        self.rows.iter().filter_map(moved).collect()
    }
}

const PENDING: &str = "pending";

/// A total that waits only on staff is pending. One that waits on the grader is blank.
fn shown(row: &StudentGrade, mark: Option<f64>) -> String {
    mark.map(points).or_else(|| row.automatic.map(|_| PENDING.to_string())).unwrap_or_default()
}
