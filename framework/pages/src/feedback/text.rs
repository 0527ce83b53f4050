//! The text of the feedback.

use super::findings::findings;
use super::summary;
use super::sums::signed;
use ludus_course::{Detail, Grades, QUIZ_PART, StudentGrade};
use ludus_gradebook::Assessment;
use ludus_student::{clipped, points, printable_lines, rows};
use ludus_ui::wrapped;

/// The text of a student's feedback. It holds nothing about anybody else, and only as much as
/// the course shows just now.
pub fn feedback_text(grades: &Grades, row: &StudentGrade) -> String {
    let title = format!("{}: feedback for {}", grades.assignment, clipped(row.name()));
    let comment = row.comment.as_ref().map(|comment| wrapped("", comment));
    let paragraphs =
        [title, rows(&summary(grades, row))].into_iter().chain(comment).chain(by_people(row));
    as_text(paragraphs.chain(by_the_grader(grades, row)))
}

/// The part of a student's feedback that is the same for all who shared the work.
pub(super) fn shared_feedback(grades: &Grades, row: &StudentGrade) -> String {
    let title = format!("{}: feedback for the group", grades.assignment);
    let note =
        wrapped("", "This is about the work that you shared. Your own mark is in the gradebook.");
    let comment = row.comment.as_ref().map(|comment| wrapped("", comment));
    let paragraphs = [title, note].into_iter().chain(comment).chain(by_people(row));
    as_text(paragraphs.chain(by_the_grader(grades, row)))
}

/// A student's marks, with only the levels and comments that every member of their group has.
/// A quiz is each member's own, even where all did alike.
pub(super) fn common_to_group(grades: &Grades, row: &StudentGrade) -> StudentGrade {
    let mut shared = row.clone();
    let Assessment { levels, remarks, .. } = &mut shared.grade.assessment;
    levels.retain(|level| level.part != QUIZ_PART);
    let origin = row.shared_origin();
    for member in
        grades.rows.iter().filter(|other| origin.is_some() && other.shared_origin() == origin)
    {
        levels.retain(|level| member.grade.assessment.levels.contains(level));
        remarks.retain(|remark| member.grade.assessment.remarks.contains(remark));
        shared.comment.take_if(|comment| member.comment.as_ref() != Some(comment));
    }
    shared
}

/// Whether a student handed in work with no report, where one is marked.
pub(crate) fn lacks_report(grades: &Grades, row: &StudentGrade) -> bool {
    grades.scheme.earning_parts().any(|part| part.name.eq_ignore_ascii_case("report"))
        && grades.results.has_no_report(&row.record)
}

pub(super) const NO_REPORT: &str = "No report was found among the files that were handed in.";

fn by_the_grader(grades: &Grades, row: &StudentGrade) -> impl Iterator<Item = String> {
    let blocks = findings(&row.record.evaluation, row.detail).into_iter();
    lacks_report(grades, row)
        .then(|| NO_REPORT.to_string())
        .into_iter()
        .chain(blocks.map(|it| it.to_string()))
}

fn as_text(paragraphs: impl Iterator<Item = String>) -> String {
    printable_lines(&paragraphs.collect::<Vec<_>>().join("\n\n")) + "\n"
}

/// The levels that markers chose, and their comments.
fn by_people(row: &StudentGrade) -> Vec<String> {
    let levels = row.grade.assessment.levels.iter().map(|it| {
        let (earned, most) = (points(it.level.points), points(it.most));
        format!("{} ({earned}/{most}): {}. {}", it.criterion, it.level.name, it.level.text)
    });
    let remarks = row.grade.assessment.remarks.iter().map(|it| {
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
