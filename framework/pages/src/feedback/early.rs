//! What a student is told as soon as they have handed in. It comes from the checks alone.

use super::findings::findings;
use ludus_course::{Course, Ration};
use ludus_grader::internal::{Evaluation, Status, total};
use ludus_student::points;
use ludus_ui::wrapped;

const NO_MARK: &str = "This is not a mark. It comes from the automatic checks alone.";

/// What the checks found, in paragraphs. It never shows more than the course does before a deadline,
/// since a student who is late can still hand in again.
pub fn early_findings(evaluation: &Evaluation, course: &Course) -> Vec<String> {
    let found = || {
        findings(evaluation, course.feedback.before_deadline()).into_iter().map(|it| it.to_string())
    };
    let mut paragraphs = vec![NO_MARK.to_string()];
    match evaluation.status {
        Status::Graded => {
            let most = evaluation.checks.iter().map(|check| check.max_score).sum();
            let [earned, most] = [total(&evaluation.checks), most].map(points);
            paragraphs.push(format!("The checks give this work {earned} out of {most}."));
            paragraphs.extend(found());
        }
        Status::NeedsAttention | Status::NoSubmission if !evaluation.was_run() => {
            let problem = evaluation.problem.as_deref().unwrap_or_default();
            let advice = "Put that right and hand in again, or ask the staff.";
            paragraphs
                .push(wrapped("", &format!("Your work could not be checked. {problem} {advice}")));
        }
        _ => paragraphs.extend(found()),
    }
    paragraphs
}

/// Tells a student how much more feedback they may have.
pub fn ration_in_words(ration: Ration, course: &Course) -> String {
    let times = match course.feedback.times_a_day() {
        1 => "once".to_string(),
        count => format!("{count} times"),
    };
    let rule = format!("You can have feedback {times} in any 24 hours");
    match ration {
        Ration::Left(0) => format!("{rule}, and this was the last for now."),
        Ration::Left(count) => format!("{rule}, and you have {count} left."),
        Ration::UsedUntil(time) => {
            format!(
                "{rule}, and you have used that. The next is due on {}.",
                course.clock.write(time)
            )
        }
        Ration::None => "This course gives no feedback before the deadline.".to_string(),
    }
}
