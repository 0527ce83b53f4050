//! What `grade` says about a class.

use ludus_course::{Grades, StudentGrade};
use ludus_pages::Moved;
use ludus_student::{clipped, points, some_of};
use ludus_ui::{BOLD, columns, wrapped};
use serde_json::{Value, json};
use std::collections::{BTreeSet, HashMap};
use std::path::Path;

pub(super) fn json(grades: &Grades, row: &StudentGrade) -> Value {
    let mut entry = json!({
        "student": row.record.student,
        "status": row.record.evaluation.status,
        "score": row.grade.mark,
        "max_score": grades.scheme.total(),
    });
    if grades.course.folder.is_some() {
        entry["automatic"] = row.grade.checks.into();
        entry["pending"] = row.grade.waits_for.clone().into();
        entry["held"] = row.grade.holds.clone().into();
        entry["raw_score"] = row.grade.raw.into();
        entry["penalty"] = row.grade.penalty.into();
        if row.grade.is_adjusted() {
            entry["before_adjustment"] = row.grade.unadjusted.into();
        }
        entry["grade"] = row.grade.letter.clone().into();
    }
    entry
}

pub(super) fn table(grades: &Grades, rows: &[&StudentGrade]) -> String {
    const LONGEST_REMARK: usize = 64;
    let cells = |row: &&StudentGrade| {
        let score = match (row.grade.mark, row.grade.checks) {
            (Some(score), _) => format!("{}/{}", points(score), points(grades.scheme.total())),
            _ if row.grade.excuse.is_some() => "excused".to_string(),
            (None, Some(automatic)) => format!("{} + pending", points(automatic)),
            (None, None) => "-".to_string(),
        };
        let mut remark = clipped(&row.remark());
        if let Some((end, _)) = remark.char_indices().nth(LONGEST_REMARK) {
            remark.replace_range(end.., "...");
        }
        let (student, status) =
            (clipped(&row.record.student), row.record.evaluation.status.to_string());
        [student, status, score, row.grade.letter.clone().unwrap_or_default(), remark]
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
    // What holds many students is said once.
    let mut by_reason = Vec::<(&String, Vec<&str>)>::new();
    let mut places = HashMap::new();
    for (row, what) in rows.iter().flat_map(|row| row.attention.iter().map(move |what| (row, what)))
    {
        let at = *places.entry(what).or_insert(by_reason.len());
        by_reason.extend((at == by_reason.len()).then(|| (what, Vec::new())));
        by_reason[at].1.push(&row.record.student);
    }
    let theirs =
        by_reason.into_iter().map(|(what, students)| format!("{}: {what}", some_of(students)));
    let alike = grades.results.likenesses().into_iter().flat_map(|it| it.students.concat());
    let alike = some_of(alike.collect::<BTreeSet<_>>());
    let alike = (!alike.is_empty()).then(|| {
        format!("{alike}: Their work is like another student's. The report shows it side by side.")
    });
    let attention = theirs
        .chain(alike)
        .chain(grades.notices.iter().cloned())
        .map(|line| wrapped("  - ", &line.replace(char::is_control, " ")));
    section("Marks that moved", moved.iter().map(movement).collect())
        + &section("Needs attention", attention.collect())
}

pub(super) fn movement(Moved { student, from, to, why }: &Moved) -> String {
    let why = if why.is_empty() { String::new() } else { format!(" ({})", clipped(why)) };
    format!("  {}: {} -> {to}{why}", clipped(student), clipped(from))
}

/// How far the class has got, in one sentence.
pub(super) fn progress(grades: &Grades) -> String {
    let count =
        |test: fn(&StudentGrade) -> bool| grades.rows.iter().filter(|row| test(row)).count();
    let (with_work, in_doubt) =
        (count(|row| row.record.provenance.is_some()), count(|row| !row.attention.is_empty()));
    format!(
        "Students with work: {with_work} of {}. Needing attention: {in_doubt}.",
        grades.rows.len()
    )
}

/// Where in a folder of results to look next.
pub(super) fn places(results: &Path) -> String {
    let places = [("Report", "report.html"), ("Grades", "grades.csv"), ("Feedback", "feedback")];
    let row =
        |(what, path): (&str, _)| [what.to_string(), results.join(path).display().to_string()];
    columns(places.map(row), &[])
}
