//! A grade's lines, as students and staff read them.

use ludus_course::{Detail, Grades, StudentGrade};
use ludus_gradebook::{Earned, Line, in_days};
use ludus_student::{Row, points, printable_lines, rows};

/// Points with their sign.
pub(super) fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, points(value))
}

/// What a student is told: the mark, the sums that lead to it, and which attempt counted.
pub(crate) fn summary(grades: &Grades, row: &StudentGrade) -> Vec<Row> {
    sums(grades, row, Reader::Student)
}

/// The same for staff, with the source of each line, and with whatever holds the mark.
pub fn explanation_of_grade(grades: &Grades, row: &StudentGrade) -> String {
    let mut found = sums(grades, row, Reader::Staff);
    let label = if row.grade.mark.is_some() { "in doubt" } else { "held" };
    found.extend(row.grade.holds.iter().map(|reason| (label.into(), reason.clone())));
    found.extend(row.grade.notes.iter().map(|note| ("note".into(), note.clone())));
    printable_lines(&rows(&found))
}

#[derive(Clone, Copy, PartialEq)]
enum Reader {
    Student,
    Staff,
}

fn sums(grades: &Grades, row: &StudentGrade, reader: Reader) -> Vec<Row> {
    let from = |source: &str| match reader {
        Reader::Staff if !source.is_empty() => format!(" [{source}]"),
        _ => String::new(),
    };
    let (grade, time) = (&row.grade, |time| grades.course.clock.write(time));
    if let Some(reason) = &grade.excuse {
        return vec![("mark".into(), format!("excused: {reason}"))];
    }
    let letter = |letter: &Option<String>| {
        letter.as_ref().map(|letter| format!(" ({letter})")).unwrap_or_default()
    };
    let mark = |mark, its_letter| {
        format!("{} out of {}{}", points(mark), points(grade.out_of), letter(its_letter))
    };
    let mut found =
        vec![("mark", grade.mark.map_or("pending".into(), |it| mark(it, &grade.letter)))];

    let is_plain = grade.lines.len() == 1
        && grade.mark.is_some()
        && grade.out_of == row.record.max_score
        && reader == Reader::Student;
    for (at, Line { label, amount, reason, source }) in
        grade.lines.iter().enumerate().filter(|_| !is_plain)
    {
        let amount = amount.map_or("pending".into(), if at == 0 { points } else { signed });
        // A course that shows only the score shows no marker's comment yet.
        let is_secret =
            row.detail == Detail::Score && label == "comment" && reader == Reader::Student;
        let reason = if is_secret { "from a marker" } else { reason };
        let joint = if reason.starts_with("out of") { "" } else { ":" };
        found.push((label, format!("{amount}{joint} {reason}{}", from(source))));
    }
    if let (Some(_), Some(deadline)) = (grade.late, grade.deadline) {
        found.extend(grade.raw.map(|raw| {
            ("raw mark", format!("{}, before the penalty", mark(raw, &grade.raw_letter)))
        }));
        found.push(("due", time(deadline)));
        found.extend(grade.sent.map(|sent| ("handed in", time(sent))));
    }
    if let (Some(source), Some(deadline)) = (&grade.extension, grade.deadline) {
        found.push(("extension", format!("until {}{}", time(deadline), from(source))));
    }
    for Earned { number, source, checks, late } in
        grade.attempts.iter().filter(|_| grade.attempts.len() > 1)
    {
        let earned = checks.map_or("has no score".into(), |checks| {
            format!("earned {} in the checks", points(checks))
        });
        let late =
            late.map(|late| format!(", and was {} late", in_days(late.days))).unwrap_or_default();
        let counts = if grade.counted == Some(*number) { " This one counts." } else { "" };
        found.push(("attempt", format!("Number {number} {earned}{late}.{counts}{}", from(source))));
    }
    found.extend(
        row.is_fixed().then(|| ("note", "Staff chose or fixed the files that were marked.".into())),
    );
    found.into_iter().map(|(label, text)| (label.to_string(), text)).collect()
}
