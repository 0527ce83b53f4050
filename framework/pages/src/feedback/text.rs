//! The text of the feedback.

use super::findings::findings;
use ludus_course::{Detail, Grades, QUIZ_PART, StudentGrade};
use ludus_gradebook::Assessment;
use ludus_grader::internal::Status;
use ludus_student::{Row, clipped, points, printable_lines, rows};
use ludus_ui::wrapped;

/// The text of a student's feedback. It holds nothing about anybody else, and only as much as
/// the course shows just now.
pub fn feedback_text(grades: &Grades, row: &StudentGrade) -> String {
    let title = format!("{}: feedback for {}", grades.assignment, clipped(row.name()));
    let comment = row.comment.as_ref().map(|comment| wrapped("", comment));
    let paragraphs =
        [title, rows(&summary(grades, row))].into_iter().chain(comment).chain(by_people(row));
    as_text(paragraphs.chain(findings(&row.record.evaluation, row.detail)))
}

/// The part of a student's feedback that is the same for all who shared the work.
pub(super) fn shared_feedback(grades: &Grades, row: &StudentGrade) -> String {
    let title = format!("{}: feedback for the group", grades.assignment);
    let note =
        wrapped("", "This is about the work that you shared. Your own mark is in the gradebook.");
    let comment = row.comment.as_ref().map(|comment| wrapped("", comment));
    let paragraphs = [title, note].into_iter().chain(comment).chain(by_people(row));
    as_text(paragraphs.chain(findings(&row.record.evaluation, row.detail)))
}

/// A student's marks, with only the levels and comments that every member of their group has.
/// A quiz is each member's own, even where all did alike.
pub(super) fn common_to_group(grades: &Grades, row: &StudentGrade) -> StudentGrade {
    let mut shared = row.clone();
    let Assessment { levels, remarks, .. } = &mut shared.assessment;
    levels.retain(|level| level.part != QUIZ_PART);
    let origin = row.shared_origin();
    for member in
        grades.rows.iter().filter(|other| origin.is_some() && other.shared_origin() == origin)
    {
        levels.retain(|level| member.assessment.levels.contains(level));
        remarks.retain(|remark| member.assessment.remarks.contains(remark));
        shared.comment.take_if(|comment| member.comment.as_ref() != Some(comment));
    }
    shared
}

/// The mark, and how it was arrived at.
pub(crate) fn summary(grades: &Grades, row: &StudentGrade) -> Vec<Row> {
    let mark = |points_earned: Option<f64>, most: f64, grade: &Option<String>| {
        let grade = grade.as_ref().map(|grade| format!(" ({grade})")).unwrap_or_default();
        points_earned.map_or("pending".into(), |earned| {
            format!("{} out of {}{grade}", points(earned), points(most))
        })
    };
    let mut summary = vec![("mark", mark(row.score, grades.max_score(), &row.grade))];
    let assessment = &row.assessment;
    if let Some(it) = &assessment.overriding {
        summary.push(("set by staff", it.reason.clone()));
    } else if let Some(it) = &assessment.bonus {
        let label = if it.points < 0.0 { "deduction" } else { "bonus" };
        summary.push((label, format!("{}: {}", signed(it.points), it.reason)));
    }
    if row.is_adjusted() {
        summary.push(("before that", mark(row.unadjusted, grades.max_score(), &None)));
    }
    if let (Some(lateness), Some(sent), Some(deadline)) = (row.lateness(), row.sent, row.deadline) {
        let [sent, deadline] = [sent, deadline].map(|time| grades.course.clock.write(time));
        summary.push(("raw mark", mark(row.raw, grades.max_score(), &row.raw_grade)));
        summary.push((
            "penalty",
            format!("{}: {lateness}", row.penalty().map_or("pending".into(), points)),
        ));
        summary.extend([("due", deadline), ("handed in", sent)]);
    }
    if let Some(deadline) = row.deadline.filter(|_| row.extended) {
        summary.push(("extension", format!("until {}", grades.course.clock.write(deadline))));
    }
    let is_plain = grades.manual.is_empty()
        && assessment.points() == 0.0
        && grades.automatic_points == row.record.max_score;
    if !is_plain && row.record.evaluation.status != Status::NoSubmission {
        summary.push(("checks", mark(row.automatic, grades.automatic_points, &None)));
        let parts = grades.manual.iter().zip(&row.manual);
        summary
            .extend(parts.map(|(part, earned)| (&*part.name, mark(*earned, part.points, &None))));
        let own = row.record.max_score;
        if let Some(score) =
            row.record.evaluation.score().filter(|_| grades.automatic_points != own)
        {
            let (from, to) = (mark(Some(score), own, &None), points(grades.automatic_points));
            summary.push((
                "scaled",
                format!("the checks gave {from}, which is scaled to be out of {to}"),
            ));
        }
    }
    summary.extend(
        (assessment.comment_points != 0.0).then(|| ("comments", signed(assessment.comment_points))),
    );
    for (linter, count, points) in &assessment.lints {
        summary.push((linter.name(), format!("{}, for its findings: {count}", signed(*points))));
    }
    if row.is_fixed() {
        summary.push(("note", "Staff chose or fixed the files that were marked.".to_string()));
    }
    summary.into_iter().map(|(label, text)| (label.to_string(), text)).collect()
}

fn as_text(paragraphs: impl Iterator<Item = String>) -> String {
    printable_lines(&paragraphs.collect::<Vec<_>>().join("\n\n")) + "\n"
}

/// Points with their sign.
pub(super) fn signed(value: f64) -> String {
    format!("{}{}", if value > 0.0 { "+" } else { "" }, points(value))
}

/// The levels that markers chose, and their comments.
fn by_people(row: &StudentGrade) -> Vec<String> {
    let levels = row.assessment.levels.iter().map(|it| {
        let (earned, most) = (points(it.level.points), points(it.most));
        format!("{} ({earned}/{most}): {}. {}", it.criterion, it.level.name, it.level.text)
    });
    let remarks = row.assessment.remarks.iter().map(|it| {
        let earlier = if it.is_earlier { "In an earlier attempt: " } else { "" };
        let place = it.place.as_ref().map(|it| format!("{}, line {}: ", it.file, it.lines[0]));
        let points = (it.points != 0.0).then(|| format!(" ({})", signed(it.points)));
        format!("{earlier}{}{}{}", place.unwrap_or_default(), it.text, points.unwrap_or_default())
    });
    let section = |(title, items): (&str, Vec<String>)| {
        let list: String =
            items.iter().map(|item| format!("\n{}", wrapped("  - ", item.trim_end()))).collect();
        (row.detail != Detail::Score && !items.is_empty()).then(|| format!("{title}{list}"))
    };
    [("Rubric", levels.collect()), ("Comments", remarks.collect())]
        .into_iter()
        .filter_map(section)
        .collect()
}
