//! `grades.csv`.

use anyhow::Result;
use ludus_course::sheet::{self, Sheet, SheetRow, as_text};
use ludus_course::{GRADES_FILE, Grades, StudentGrade};
use ludus_grader::internal::{Status, total};
use ludus_student::points;
use ludus_ui::Encoding;
use std::collections::HashMap;

/// A final mark that is not what it was. Each is a number, or else the reason that there is none.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moved {
    pub student: String,
    pub from: String,
    pub to: String,
    /// What has changed beneath it.
    pub why: String,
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
    header.extend(grades.scheme.parts.iter().map(|part| &*part.name).chain(parts.iter().copied()));
    header.extend(["comment", "remark", "attention"]);
    let has_extras = grades
        .rows
        .iter()
        .any(|row| row.grade.is_adjusted() || row.grade.assessment.points() != 0.0);
    header.extend(["comments_and_lints", "before_adjustment"].into_iter().filter(|_| has_extras));
    let cells = |row: &StudentGrade| {
        let (record, text) =
            (&row.record, |text: &Option<String>| as_text(text.as_deref().unwrap_or_default()));
        let mut cells =
            vec![as_text(&record.student), text(&record.person.name), text(&record.person.email)];
        cells.extend([
            record.evaluation.status.to_string(),
            shown(row, row.grade.mark),
            points(grades.scheme.total()),
            text(&row.grade.letter),
        ]);
        cells.extend([
            shown(row, row.grade.raw),
            text(&row.grade.raw_letter),
            row.grade.late.map_or(0, |late| late.days).to_string(),
        ]);
        cells.extend([blank(row.grade.penalty), blank(row.grade.checks)]);
        let absent = record.evaluation.status == Status::NoSubmission;
        cells.extend(
            row.grade.assessment.marks.iter().map(|mark| mark.as_ref().map(|it| it.value)).map(
                |mark| {
                    if absent { blank(mark) } else { mark.map_or(PENDING.into(), points) }
                },
            ),
        );
        cells.extend(parts.iter().map(|name| {
            blank(record.evaluation.parts().find(|part| part[0].part == *name).map(total))
        }));
        cells.extend([
            text(&row.comment),
            as_text(&row.remark()),
            as_text(&row.attention.join(" ")),
        ]);
        let extras = [points(row.grade.assessment.points()), shown(row, row.grade.unadjusted)];
        cells.extend(extras.into_iter().filter(|_| has_extras));
        cells
    };
    let header = header.into_iter().map(as_text).collect();
    sheet::write([header].into_iter().chain(grades.rows.iter().map(cells)), b',')
}

/// The columns whose changes say why a mark has moved, besides those of the manual parts.
const CAUSES: [(&str, &str); 4] = [
    ("automatic", "checks"),
    ("comments_and_lints", "comments and lints"),
    ("days_late", "days late"),
    ("penalty", "penalty"),
];

/// The marks that differ between the `grades.csv` that is there now and a `new` one. While a mark is pending, its checks count.
pub(crate) fn moved(grades: &Grades, new: &[u8]) -> Vec<Moved> {
    let path = grades.results.folder().join(GRADES_FILE);
    let (Ok(old), Ok((new, _))) = (
        Sheet::read(&path, &["student"]),
        Sheet::decode(&path, new, &["student"], Encoding::default()),
    ) else {
        return Vec::new();
    };
    let parts = grades.scheme.parts.iter().map(|part| (&*part.name, &*part.name));
    let columns = |name: &str| [&old, &new].map(|sheet| sheet.column(&[name]));
    let causes: Vec<_> =
        CAUSES.into_iter().chain(parts).map(|(name, label)| (columns(name), label)).collect();
    let [student, score, status] = ["student", "score", "status"].map(columns);
    let old_rows: HashMap<_, _> = old.rows.iter().map(|row| (row.text(student[0]), row)).collect();
    let moved = |(row, graded): (&SheetRow, &StudentGrade)| {
        let both = [*old_rows.get(&row.text(student[1]))?, row];
        let [from, to] = [0, 1].map(|at| {
            both[at].text(score[at]).or(both[at].text(status[at])).unwrap_or_default().to_string()
        });
        let change = |(columns, label): &([Option<usize>; 2], &str)| {
            let [from, to] = [0, 1].map(|at| both[at].text(columns[at]));
            from.zip(to)
                .filter(|(from, to)| from != to)
                .map(|(from, to)| format!("{label} {from} -> {to}"))
        };
        let has_moved = from != to || to == PENDING && change(&causes[0]).is_some();
        let mut why: Vec<String> = causes.iter().filter_map(change).collect();
        why.extend(
            graded
                .grade
                .holds
                .first()
                .filter(|_| graded.grade.mark.is_none())
                .map(|_| "held".into()),
        );
        why.extend(
            (why.is_empty() && graded.grade.is_adjusted()).then(|| "adjusted by staff".into()),
        );
        has_moved.then(|| Moved {
            student: graded.record.student.clone(),
            from,
            to,
            why: why.join(", "),
        })
    };
    new.rows.iter().zip(&grades.rows).filter_map(moved).collect()
}

const PENDING: &str = "pending";

/// A total that waits only on staff is pending. One that waits on the grader is blank.
fn shown(row: &StudentGrade, mark: Option<f64>) -> String {
    let instead = if row.grade.excuse.is_some() {
        "excused"
    } else if row.record.evaluation.score().is_some() {
        PENDING
    } else {
        ""
    };
    mark.map_or(instead.to_string(), points)
}
