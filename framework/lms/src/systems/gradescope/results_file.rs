use super::Metadata;
use anyhow::Result;
use ludus_course::{Course, Detail, Grades, Ration, Record, Results, StudentGrade};
use ludus_grader::internal::{Autograder, CheckResult, Evaluation};
use ludus_pages::{explanation, feedback_text, folded_under, ration_in_words};
use ludus_student::rounded;
use serde::Serialize;

/// Gradescope's default format would take the `<T>` of `Vec<T>` for markup.
const TEXT: &str = "text";

const WAIT: &str = "Your work has been marked, and it counts, but its results are not shown yet.\n\
                    To have feedback before the deadline, submit again when the next is due.";

/// The content of `results.json`.
#[derive(Debug, Serialize)]
pub struct ResultsFile {
    score: f64,
    output: String,
    output_format: &'static str,
    tests: Vec<Test>,
    /// Gradescope hands this back with each later submission.
    extra_data: Memo,
}

#[derive(Debug, Default, Serialize)]
struct Memo {
    /// Whether this submission counts against the student's ration.
    gave_feedback: bool,
}

/// One box on the student's page: a check, or a note that carries no points.
#[derive(Debug, Serialize)]
struct Test {
    name: String,
    name_format: &'static str,
    #[serde(flatten)]
    points: Option<Points>,
    status: &'static str,
    output: String,
    output_format: &'static str,
    visibility: Visibility,
}

#[derive(Debug, Serialize)]
struct Points {
    number: String,
    score: f64,
    max_score: f64,
}

#[derive(Clone, Copy, Debug, Serialize)]
#[serde(rename_all = "snake_case")]
enum Visibility {
    Visible,
    AfterDueDate,
    AfterPublished,
    Hidden,
}

impl ResultsFile {
    /// For work that has no mark yet. The format insists on a number, so the 0 is explained.
    pub fn not_marked(cause: &str) -> ResultsFile {
        let output = "NOT MARKED. The 0 is not your mark: it stands in until there is one.\n\
                      Fix the problem below and submit again, or ask the staff to look at it.";
        ResultsFile {
            score: 0.0,
            output: output.to_string(),
            output_format: TEXT,
            tests: vec![Test::note("Needs attention", cause.to_string(), Visibility::Visible)],
            extra_data: Memo::default(),
        }
    }

    /// Some marks as the course would have them: scaled, less any late penalty, and explained.
    pub fn of(
        evaluation: Evaluation,
        autograder: &Autograder,
        course: &Course,
        metadata: &Metadata,
    ) -> Result<Self> {
        let record = Record::new(autograder, "this submission", metadata.sender(), evaluation);
        let folder = tempfile::tempdir()?;
        let results = Results::create(folder.path(), &record.assignment)?;
        let grades = Grades::of_one(&results, course, record, metadata.created_at, metadata.due())?;
        let (row, deadline) = (&grades.rows[0], grades.rows[0].grade.deadline);
        // Gradescope shows `after_due_date` to the whole class at once, when its own dates have passed.
        let after_deadline = match metadata.closes_for_class() {
            Some(closes) if deadline.max(metadata.closes_for_student()) <= Some(closes) => {
                Visibility::AfterDueDate
            }
            _ => Visibility::AfterPublished,
        };
        // Work on which no check ran gives nothing away, and so costs none of the ration.
        let ration = course.feedback.ration(&metadata.times_of_feedback(), metadata.created_at);
        let ration = row.record.evaluation.was_run().then_some(ration);
        let must_wait = matches!(ration, Some(Ration::UsedUntil(_) | Ration::None));
        let tests = tests(&grades, row, after_deadline, must_wait);
        let extra_data = Memo { gave_feedback: matches!(ration, Some(Ration::Left(_))) };
        let Some(score) = row.grade.mark else {
            let mut outcome = ResultsFile::not_marked(
                row.record.evaluation.problem.as_deref().unwrap_or_default(),
            );
            outcome.tests.extend(tests);
            return Ok(ResultsFile { extra_data, ..outcome });
        };
        let mut output =
            if must_wait { format!("{WAIT}\n") } else { feedback(&grades, row, Detail::Score) };
        output.extend(ration.map(|ration| format!("\n{}\n", ration_in_words(ration, course))));
        Ok(ResultsFile { score, output, output_format: TEXT, tests, extra_data })
    }
}

/// A submission is marked only once, so what may be seen after the deadline is written now, for
/// Gradescope to hold back. Late work gets no more at once than other work, as its sender can submit again.
/// While any test is held back, Gradescope shows no total either.
fn tests(
    grades: &Grades,
    row: &StudentGrade,
    after_deadline: Visibility,
    must_wait: bool,
) -> Vec<Test> {
    let feedback_policy = grades.course.feedback;
    let (now, later) =
        (row.detail.min(feedback_policy.before_deadline()), feedback_policy.after_deadline());
    let now = if must_wait { Detail::Score } else { now };
    let (detail, visibility) = match (now, later) {
        (Detail::Score, Detail::Score) => (Detail::Full, Visibility::Hidden),
        (Detail::Score, _) => (later, after_deadline),
        _ => (now, Visibility::Visible),
    };
    let (evaluation, scale) = (&row.record.evaluation, grades.scheme.points / row.record.max_score);
    let mut tests = Vec::new();
    for checks in evaluation.parts() {
        for (check, place) in checks.iter().zip(1..) {
            // Its heading is like `Part 3: Take back`. A part before it may have been left out.
            let part = check.part.split([' ', ':']).nth(1).unwrap_or_default();
            let points = Points::of(check, format!("{part}.{place}"), scale);
            tests.push(Test::check(evaluation, check, points, detail, visibility));
        }
    }
    let lost_points = evaluation.checks.iter().any(|check| check.failure.is_some());
    if lost_points && (now, later) == (Detail::Hints, Detail::Full) {
        tests.push(Test::note("Full feedback", feedback(grades, row, later), after_deadline));
    }
    tests
}

fn feedback(grades: &Grades, row: &StudentGrade, detail: Detail) -> String {
    feedback_text(grades, &StudentGrade { detail, ..row.clone() })
}

impl Test {
    fn note(name: &str, output: String, visibility: Visibility) -> Test {
        Test {
            name: name.to_string(),
            name_format: TEXT,
            points: None,
            status: "failed",
            output,
            output_format: TEXT,
            visibility,
        }
    }

    fn check(
        evaluation: &Evaluation,
        check: &CheckResult,
        points: Points,
        detail: Detail,
        visibility: Visibility,
    ) -> Test {
        let explanation = match folded_under(evaluation, check) {
            Some(cause) => {
                Some(format!("First fix \"{}\". This check uses the same code.", cause.title))
            }
            None => explanation(check, detail),
        };
        let (status, output) = match check.failure {
            None => ("passed", String::new()),
            Some(_) => ("failed", explanation.unwrap_or_else(|| "Not started.".to_string())),
        };
        Test { points: Some(points), status, ..Test::note(&check.title, output, visibility) }
    }
}

impl Points {
    fn of(check: &CheckResult, number: String, scale: f64) -> Points {
        let [score, max_score] = [check.score, check.max_score].map(|it| rounded(it * scale));
        Points { number, score, max_score }
    }
}
