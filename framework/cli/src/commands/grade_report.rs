//! What `grade` says about a class.

use ludus_course::{Grades, StudentGrade};
use ludus_pages::Moved;
use ludus_student::{clipped, points};
use ludus_ui::{BOLD, columns, wrapped};
use serde_json::{Value, json};
use std::path::Path;

pub(super) fn json(grades: &Grades, row: &StudentGrade) -> Value {
    let pending = grades
        .manual
        .iter()
        .zip(&row.manual)
        .filter(|(_, mark)| mark.is_none() && row.raw.is_none());
    let mut entry = json!({
        "student": row.record.student,
        "status": row.record.evaluation.status,
        "score": row.score,
        "max_score": grades.max_score(),
    });
    if grades.course.folder.is_some() {
        entry["automatic"] = row.automatic.into();
        entry["pending"] = pending.map(|(part, _)| &*part.name).collect();
        entry["raw_score"] = row.raw.into();
        entry["penalty"] = row.penalty().into();
        if row.is_adjusted() {
            entry["before_adjustment"] = row.unadjusted.into();
        }
        entry["grade"] = row.grade.clone().into();
    }
    entry
}

pub(super) fn table(grades: &Grades, rows: &[&StudentGrade]) -> String {
    const LONGEST_REMARK: usize = 64;
    let cells = |row: &&StudentGrade| {
        let score = match (row.score, row.automatic) {
            (Some(score), _) => format!("{}/{}", points(score), points(grades.max_score())),
            (None, Some(automatic)) => format!("{} + pending", points(automatic)),
            (None, None) => "-".to_string(),
        };
        let mut remark = clipped(&row.remark());
        if let Some((end, _)) = remark.char_indices().nth(LONGEST_REMARK) {
            remark.replace_range(end.., "...");
        }
        let (student, status) =
            (clipped(&row.record.student), row.record.evaluation.status.to_string());
        [student, status, score, row.grade.clone().unwrap_or_default(), remark]
    };
    let heading = ["Student", "Status", "Score", "", "Remark"].map(String::from);
    columns([heading].into_iter().chain(rows.iter().map(cells)), &[2])
}

/// What has moved, and what needs a person.
pub(super) fn news(grades: &Grades, rows: &[&StudentGrade], moved: &[Moved]) -> String {
    let section = |title: &str, lines: Vec<String>| match lines[..] {
        [] => String::new(),
        _ => format!("{BOLD}{title}{BOLD:#}\n{}\n\n", lines.join("\n")),
    };
    let theirs = rows
        .iter()
        .flat_map(|row| row.attention.iter().map(|what| format!("{}: {what}", row.record.student)));
    let attention = theirs
        .chain(grades.notices.iter().cloned())
        .map(|line| wrapped("  - ", &line.replace(char::is_control, " ")));
    section("Marks that moved", moved.iter().map(movement).collect())
        + &section("Needs attention", attention.collect())
}

pub(super) fn movement(Moved { student, from, to }: &Moved) -> String {
    format!("  {}: {} -> {to}", clipped(student), clipped(from))
}

/// Where in a folder of results to look next.
pub(super) fn places(results: &Path) -> String {
    let places = [("Report", "report.html"), ("Grades", "grades.csv"), ("Feedback", "feedback")];
    let row =
        |(what, path): (&str, _)| [what.to_string(), results.join(path).display().to_string()];
    columns(places.map(row), &[])
}
