use ludus_course::{Course, QUIZ_QUESTIONS};
use ludus_gradebook::AttemptPolicy;
use ludus_grader::internal::Edition;
use ludus_student::points;

/// What a course adds to the brief of an assignment, a line for each thing.
pub(super) fn briefing(course: &Course, edition: &Edition) -> Vec<String> {
    let server = course.server.iter();
    let mut lines = Vec::from_iter(server.map(|address| format!("Play the games at <{address}>.")));
    if !course.sets(&edition.name) {
        return lines;
    }
    let policy = course.policy(&edition.name);
    if let Some(deadline) = &policy.deadline {
        lines.push(format!("**It is due on {}.**", course.clock.write(deadline.timestamp())));
        lines.extend(course.late_policy(&edition.name).in_words(course.scale.as_ref()));
    }
    let own = f64::from(edition.points());
    let automatic = policy.points.unwrap_or(own);
    if automatic != own {
        lines.push(format!(
            "The {} points below are scaled to {}.",
            points(own),
            points(automatic)
        ));
    }
    let by_staff = policy.manual.iter().map(|part| {
        format!("Staff mark your {} out of a further {}.", part.name, points(part.points))
    });
    lines.extend(by_staff);
    lines.extend(policy.quiz_threshold.map(|least| {
        let (least, all) = (points(least), QUIZ_QUESTIONS);
        format!("You will be asked {all} questions about your own code. If you get fewer than {least} right, staff will talk with you before they give your mark. If your code allows fewer questions, you need the same share of those.")
    }));
    let which = match policy.attempt {
        AttemptPolicy::Last => "last",
        AttemptPolicy::First => "first",
        AttemptPolicy::Best => "best",
    };
    lines.push(format!("If you hand in more than once, your {which} attempt counts."));
    lines.extend(policy.groups.then(|| "One submission counts for your whole group.".to_string()));
    lines
}
