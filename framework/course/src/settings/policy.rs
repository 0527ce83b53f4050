use jiff::{SignedDuration, Timestamp, ZonedDateTime};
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
    times_a_day: Option<usize>,
}

/// Whether a student may have automatic feedback just now.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ration {
    /// They may, and so many more times after this one.
    Left(usize),
    /// They must wait until this time.
    UsedUntil(Timestamp),
    /// The course gives none.
    None,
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

    /// How often a student gets automatic feedback in any 24 hours.
    pub fn times_a_day(self) -> usize {
        self.times_a_day.unwrap_or(3)
    }

    /// The ration of a student who has had feedback at some times.
    pub fn ration(self, given: &[Timestamp], now: Timestamp) -> Ration {
        let ends =
            given.iter().filter_map(|at| at.checked_add(SignedDuration::from_hours(24)).ok());
        let mut ends: Vec<Timestamp> = ends.filter(|end| *end > now).collect();
        ends.sort();
        match ends.len().checked_sub(self.times_a_day()) {
            None => Ration::Left(self.times_a_day() - ends.len() - 1),
            Some(over) => ends.get(over).map_or(Ration::None, |end| Ration::UsedUntil(*end)),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ration_is_for_any_24_hours() {
        let hour = |hour: i64| Timestamp::from_second(hour * 3600).unwrap();
        let ration = |times_a_day, given: &[i64], now| {
            let given: Vec<_> = given.iter().copied().map(hour).collect();
            FeedbackPolicy { times_a_day, ..FeedbackPolicy::default() }.ration(&given, hour(now))
        };
        assert_eq!(ration(None, &[], 0), Ration::Left(2));
        assert_eq!(ration(None, &[9, 1, 5], 24), Ration::UsedUntil(hour(25)));
        assert_eq!(ration(None, &[9, 1, 5], 25), Ration::Left(0));
        assert_eq!(ration(Some(1), &[9, 1, 5], 24), Ration::UsedUntil(hour(33)));
        assert_eq!(ration(Some(0), &[1], 2), Ration::None);
    }
}
