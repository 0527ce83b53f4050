use jiff::ZonedDateTime;
use ludus_gradebook::{AttemptPolicy, LatePolicy, ManualPart};
use ludus_grader::internal::Changes;
use serde::Deserialize;

/// The name of the manual part that holds a quiz's score.
pub const QUIZ_PART: &str = "quiz";

/// How many questions a quiz has, if the code allows.
pub const QUIZ_QUESTIONS: usize = 4;

/// What a course says of one assignment.
#[derive(Clone, Debug, Default)]
pub struct Policy {
    /// The assignment that this one sets again under another name.
    pub based_on: Option<String>,
    pub rules: Vec<String>,
    /// What the automatic marks are scaled to, if not the assignment's own total.
    pub points: Option<f64>,
    pub manual: Vec<ManualPart>,
    /// The least score in the quiz that sends nobody to staff, where the quiz earns no points.
    pub quiz_threshold: Option<f64>,
    /// Those among whom the marking is divided.
    pub markers: Vec<String>,
    pub deadline: Option<ZonedDateTime>,
    /// When marked work was given back.
    pub returned: Option<ZonedDateTime>,
    pub attempt: AttemptPolicy,
    /// Whether one member's submission counts for their whole group.
    pub groups: bool,
    /// What becomes of work that the LMS calls a draft.
    pub drafts: Drafts,
    /// The checks whose points everybody gets.
    pub(crate) give: Vec<String>,
    /// The settings that decide its checks, as they were typed.
    pub(crate) typed_checks: String,
    pub(crate) changes: Changes,
    pub(crate) late: Option<LatePolicy>,
}

impl Policy {
    /// All that staff enter a score for: the manual parts, and then any quiz that is only a threshold.
    pub(crate) fn entered_parts(&self) -> Vec<ManualPart> {
        let quiz = |least| ManualPart {
            name: QUIZ_PART.into(),
            points: QUIZ_QUESTIONS as f64,
            threshold: Some(least),
        };
        self.manual.iter().cloned().chain(self.quiz_threshold.map(quiz)).collect()
    }
}

/// What becomes of a draft, for a student who has handed in nothing else.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Drafts {
    /// It is marked, but the final mark waits for staff.
    #[default]
    Pending,
    /// It counts as handed in when it was last saved.
    Count,
    Ignore,
}

/// How much a student's feedback shows, from the least to the most.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Detail {
    Score,
    /// Every check, and the hint for each failure, but no hidden question.
    Hints,
    /// Every check, and for each failure its smallest question with the right answer.
    Full,
}

/// The `[feedback]` of a course.
#[derive(Clone, Copy, Debug, Default, Deserialize)]
#[serde(deny_unknown_fields)]
pub struct FeedbackPolicy {
    before_deadline: Option<Detail>,
    after_deadline: Option<Detail>,
}

impl FeedbackPolicy {
    /// How much shows before a student's deadline. Unless the course asks, no hidden question does.
    pub fn before_deadline(self) -> Detail {
        self.before_deadline.unwrap_or(Detail::Hints.min(self.after_deadline()))
    }

    /// How much shows after it, or when there is none.
    pub fn after_deadline(self) -> Detail {
        self.after_deadline.unwrap_or(Detail::Full)
    }
}
