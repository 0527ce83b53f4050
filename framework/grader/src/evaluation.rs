//! What came of checking some work, check by check.

use crate::Language;
use crate::survey::Survey;
use ludus_student::{Check, Finding, Row, rounded, some_of};
use serde::{Deserialize, Serialize};
use std::fmt;
use std::time::Duration;

/// What came of checking some work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub status: Status,
    /// Why not, if it could not.
    pub problem: Option<String>,
    pub checks: Vec<CheckResult>,
    /// Facts about the work that staff should know, and that change no mark.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub observations: Vec<String>,
}

/// Whether a submission could be marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It was built and asked every check.
    Graded,
    /// The compiler refused it, so it scores 0.
    DoesNotBuild,
    NoSubmission,
    /// A person must look at it. It has no score until then.
    NeedsAttention,
    /// The grader failed, through no fault of the student's. It has no score.
    GraderError,
}

/// How one check went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct CheckResult {
    pub id: String,
    pub part: String,
    /// Its rule, in a few words.
    pub title: String,
    pub score: f64,
    pub max_score: f64,
    /// Whether it came so near its time limit that another machine might decide otherwise.
    pub near_limit: bool,
    /// Whether the program waited for ever, or the machine was too busy to run it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub stalled: bool,
    /// Why points were lost, if any were.
    pub failure: Option<Failure>,
    /// Its mistakes counted by kind, if it is a check that surveys.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub survey: Option<Survey>,
    /// The CPU time that it took. That varies from run to run, so it is not stored.
    #[serde(skip)]
    pub cpu: Duration,
}

/// Why a check lost points.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Failure {
    /// False if the work is not started.
    pub started: bool,
    /// The smallest question that was answered wrongly, if one question is to blame.
    pub question: Option<String>,
    /// What was expected and what was given, as labelled rows.
    pub rows: Vec<Row>,
    /// The rule that was broken.
    pub hint: String,
    /// What the work is written in, which decides the command that repeats the question.
    #[serde(default, skip_serializing_if = "Language::is_default")]
    pub language: Language,
    /// The method that gave the wrong answer.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub method: Option<String>,
    /// The id of the check to fix first, if this failure follows from that one's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
    /// The known slip that gives the same answers, if one does.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub diagnosis: Option<Diagnosis>,
    /// Whether its rows have no hidden question in them, so that they can be shown with the hint.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub hides_nothing: bool,
}

/// A [`Slip`](crate::Slip) that a student's answers match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Diagnosis {
    pub name: String,
    /// What to look for. It may be empty.
    pub advice: String,
}

impl Evaluation {
    /// Work on which no check was run.
    pub fn unchecked(status: Status, problem: impl Into<String>) -> Evaluation {
        Evaluation { status, problem: Some(problem.into()), ..Evaluation::graded(Vec::new()) }
    }

    pub fn graded(checks: Vec<CheckResult>) -> Evaluation {
        Evaluation { status: Status::Graded, problem: None, checks, observations: Vec::new() }
    }

    /// Whether a check stalled. Such marks need attention until staff accept them.
    pub fn has_stalled(&self) -> bool {
        self.checks.iter().any(|check| check.stalled)
    }

    /// Whether any check was run, so that there is something to learn about the hidden questions.
    pub fn was_run(&self) -> bool {
        !self.checks.is_empty()
    }

    /// Lets the marks count as they are, with nothing for a check that stalled.
    pub fn accept_stalls(&mut self) {
        if self.has_stalled() {
            (self.status, self.problem) = (Status::Graded, None);
        }
    }

    /// The checks that lost points, and not because another did.
    pub fn failures(&self) -> impl Iterator<Item = (&CheckResult, &Failure)> {
        let all = self.checks.iter().filter_map(|check| Some((check, check.failure.as_ref()?)));
        all.filter(|(_, failure)| failure.cause.is_none())
    }

    /// The points earned, unless that is not yet known.
    pub fn score(&self) -> Option<f64> {
        let known = !matches!(self.status, Status::NeedsAttention | Status::GraderError);
        known.then(|| total(&self.checks))
    }

    /// These marks, unless they are those of an untouched skeleton and there is other work about.
    pub fn unless_beside(self, others: impl Iterator<Item = String>) -> Evaluation {
        let is_untouched =
            |check: &CheckResult| check.failure.as_ref().is_some_and(|it| !it.started);
        let mut of_code = self.checks.iter().filter(|check| !check.id.starts_with("own_"));
        let mut others = others.peekable();
        if self.status != Status::Graded || !of_code.all(is_untouched) || others.peek().is_none() {
            return self;
        }
        let problem =
            format!("The solution is not started, but beside it lies {}.", some_of(others));
        Evaluation::unchecked(Status::NeedsAttention, problem)
    }

    /// The checks of each part.
    pub fn parts(&self) -> impl Iterator<Item = &[CheckResult]> {
        self.checks.chunk_by(|a, b| a.part == b.part)
    }

    /// One line for staff: what went wrong, or where the points went.
    pub fn remark(&self) -> String {
        if let Some(problem) = &self.problem {
            return problem.lines().next().unwrap_or_default().to_string();
        }
        let mut remarks = Vec::from_iter(self.failures().next().map(|(check, failure)| {
            let what = match &failure.diagnosis {
                Some(diagnosis) => diagnosis.name.clone(),
                None if failure.started => format!("failed {}", check.title),
                None => format!("not started {}", check.part),
            };
            match self.failures().count() - 1 {
                0 => what,
                more => format!("{what} (and {more} more)"),
            }
        }));
        if self.checks.iter().any(|check| check.near_limit) {
            remarks.insert(0, "near a time limit".to_string());
        }
        remarks.join("; ")
    }
}

impl CheckResult {
    pub fn new(check: &Check, score: f64, failure: Option<Failure>) -> CheckResult {
        CheckResult {
            id: check.id.clone(),
            part: check.part.clone(),
            title: check.title.clone(),
            score,
            max_score: check.points.into(),
            near_limit: false,
            stalled: false,
            failure,
            survey: None,
            cpu: Duration::ZERO,
        }
    }
}

impl Failure {
    pub(crate) fn of(
        Finding { question, started, rows }: Finding,
        hint: &str,
        language: Language,
    ) -> Failure {
        Failure { started, question: Some(question), language, ..Failure::listing(rows, hint) }
    }

    pub fn listing(rows: Vec<Row>, hint: &str) -> Failure {
        Failure {
            started: true,
            question: None,
            rows,
            hint: hint.to_string(),
            language: Language::default(),
            method: None,
            cause: None,
            diagnosis: None,
            hides_nothing: false,
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// The points that some checks earned together.
pub fn total(checks: &[CheckResult]) -> f64 {
    rounded(checks.iter().fold(0.0, |sum, check| sum + check.score))
}
