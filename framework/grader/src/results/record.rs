use super::Survey;
use crate::Language;
use crate::course::{Key, Person};
use crate::text::some_of;
use anyhow::{Result, ensure};
use jiff::Timestamp;
use ludus_student::{Check, Finding, Row};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::collections::BTreeSet;
use std::fmt;
use std::time::Duration;

/// All that the grader knows of one student's submission. It is stored as JSON.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Record {
    /// The version of this format: [`Record::FORMAT`] when it is written.
    pub format: u32,
    /// The student's id, which also names their files.
    pub student: String,
    /// Who they are.
    pub person: Person,
    /// All else that they are or were known by.
    #[serde(default)]
    pub(crate) keys: BTreeSet<Key>,
    /// The assignment's name.
    pub assignment: String,
    /// The rules that it was graded by, as `KEY=VALUE`.
    pub rules: Vec<String>,
    /// How the student's code was confined.
    pub confinement: String,
    /// The most points that there are to earn.
    pub max_score: f64,
    /// What was handed in, if anything was.
    pub receipt: Option<Receipt>,
    /// The student's own deadline, if the LMS has one for them.
    #[serde(default)]
    pub due: Option<Timestamp>,
    /// A digest of the part of the history that it was made from.
    #[serde(default)]
    pub(crate) evidence: String,
    /// What staff should know, besides the marks.
    pub notes: Vec<String>,
    /// What came of marking.
    #[serde(flatten)]
    pub marks: Marks,
}

/// Which work was marked, and by what.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Receipt {
    /// The name in the download of the attempt that counts. There is none if staff supplied the only one.
    pub origin: Option<String>,
    /// How many attempts there were.
    pub attempts: usize,
    /// When it was handed in, if the download or a worksheet says.
    pub sent: Option<Timestamp>,
    /// Whether the download marks it as late.
    pub flagged_late: bool,
    /// Whether staff's version was marked in its place.
    pub mended: bool,
    /// A digest of the work.
    pub work: String,
    /// A digest of all else that bears on the marks. While both are unchanged, so are the marks.
    pub marker: String,
    /// The folder in `received/` that has the work which was marked.
    #[serde(default)]
    pub sources: Option<String>,
    /// The names in the download of their latest attempt's files, which an LMS wants on feedback.
    #[serde(default)]
    pub(crate) names: Vec<String>,
    /// Whether other students have the same attempts.
    #[serde(default)]
    pub is_shared: bool,
    /// Whether it came under a group's own name.
    #[serde(default)]
    pub(crate) is_from_group: bool,
    /// Whether the LMS calls it a draft, and the course has not said what becomes of those.
    #[serde(default)]
    pub is_draft: bool,
    /// Whether the worksheet is older than the work, and so has no time for it.
    #[serde(default)]
    pub is_time_in_doubt: bool,
    /// When they last handed anything in, as far as is known.
    #[serde(default)]
    pub latest: Option<Timestamp>,
    /// Whether that is later than any work which was received, and might have counted.
    #[serde(default)]
    pub is_latest_missing: bool,
}

/// What came of marking some work.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct Marks {
    /// Whether it could be marked.
    pub status: Status,
    /// Why not, if it could not.
    pub problem: Option<String>,
    /// Each check, in the order of the brief.
    pub checks: Vec<CheckResult>,
}

/// Whether a submission could be marked.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Status {
    /// It was built and asked every check.
    Graded,
    /// The compiler refused it, so it scores 0.
    DoesNotBuild,
    /// Nothing was handed in, so it scores 0.
    NoSubmission,
    /// A person must look at it. It has no score until then.
    NeedsAttention,
    /// The grader failed, through no fault of the student's. It has no score.
    GraderError,
}

/// How one check went.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[non_exhaustive]
pub struct CheckResult {
    /// The check's id.
    pub id: String,
    /// The heading of its part.
    pub part: String,
    /// Its rule, in a few words.
    pub title: String,
    /// The points earned.
    pub score: f64,
    /// The points on offer.
    pub max_score: f64,
    /// Whether it came so near its time limit that another machine might decide otherwise.
    pub near_limit: bool,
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
#[non_exhaustive]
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
}

impl Record {
    /// The version of the format that this release writes.
    pub const FORMAT: u32 = 1;

    /// Reads a stored record.
    pub fn read(json: &str) -> Result<Record> {
        read_format(json, Record::FORMAT)
    }
}

/// Reads some JSON, unless its `format` is newer than this release's.
pub(super) fn read_format<T: DeserializeOwned>(json: &str, newest: u32) -> Result<T> {
    #[derive(Deserialize)]
    struct Versioned {
        format: u32,
    }
    let Versioned { format } = serde_json::from_str(json)?;
    ensure!(format <= newest, "it has format {format}, from a newer Ludus; upgrade to read it");
    Ok(serde_json::from_str(json)?)
}

impl Marks {
    /// Work on which no check was run.
    pub fn unmarked(status: Status, problem: impl Into<String>) -> Marks {
        Marks { status, problem: Some(problem.into()), checks: Vec::new() }
    }

    /// The points earned, unless that is not yet known.
    pub fn score(&self) -> Option<f64> {
        let known = !matches!(self.status, Status::NeedsAttention | Status::GraderError);
        known.then(|| total(&self.checks))
    }

    /// These marks, unless they are those of an untouched skeleton and there is other work about.
    pub(crate) fn unless_beside(self, others: impl Iterator<Item = String>) -> Marks {
        let is_untouched =
            |check: &CheckResult| check.failure.as_ref().is_some_and(|it| !it.started);
        let mut of_code = self.checks.iter().filter(|check| !check.id.starts_with("own_"));
        let mut others = others.peekable();
        if self.status != Status::Graded || !of_code.all(is_untouched) || others.peek().is_none() {
            return self;
        }
        let problem =
            format!("The solution is not started, but beside it lies {}.", some_of(others));
        Marks::unmarked(Status::NeedsAttention, problem)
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
        let failures =
            self.checks.iter().filter_map(|check| Some((check, check.failure.as_ref()?)));
        let mut remarks = match &failures.collect::<Vec<_>>()[..] {
            [] => Vec::new(),
            [(first, failure), rest @ ..] => {
                let what = if failure.started { &first.title } else { &first.part };
                let verdict = if failure.started { "failed" } else { "not started" };
                let more = if rest.is_empty() {
                    String::new()
                } else {
                    format!(" (and {} more)", rest.len())
                };
                vec![format!("{verdict} {what}{more}")]
            }
        };
        if self.checks.iter().any(|check| check.near_limit) {
            remarks.insert(0, "near a time limit".to_string());
        }
        remarks.join("; ")
    }
}

impl CheckResult {
    pub(crate) fn new(check: &Check, score: f64, failure: Option<Failure>) -> CheckResult {
        CheckResult {
            id: check.id.clone(),
            part: check.part.clone(),
            title: check.title.clone(),
            score,
            max_score: check.points.into(),
            near_limit: false,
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
        Failure { started, question: Some(question), rows, hint: hint.to_string(), language }
    }

    pub(crate) fn listing(rows: Vec<Row>, hint: &str) -> Failure {
        Failure {
            started: true,
            question: None,
            rows,
            hint: hint.to_string(),
            language: Language::default(),
        }
    }
}

impl fmt::Display for Status {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.serialize(f)
    }
}

/// The most that anything may be out of. More is surely a slip.
pub(crate) const MOST_POINTS: f64 = 100_000.0;

/// The points that some checks earned together.
pub(crate) fn total(checks: &[CheckResult]) -> f64 {
    rounded(checks.iter().fold(0.0, |sum, check| sum + check.score))
}

/// Writes points with no more decimals than they need, and two at most.
pub fn points(points: f64) -> String {
    rounded(points).to_string()
}

/// Points to the nearest hundredth.
pub(crate) fn rounded(points: f64) -> f64 {
    (points * 100.0).round() / 100.0
}
