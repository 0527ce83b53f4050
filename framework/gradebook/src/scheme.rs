use crate::late::Late;
use crate::{Comments, LatePolicy, ManualPart, Rubric, Scale};
use jiff::ZonedDateTime;
use ludus_student::rounded;
use serde::Deserialize;

/// How one assignment is marked. It is the same for the whole class.
#[derive(Clone, Debug, Default)]
pub struct Scheme {
    /// What the automatic checks are worth.
    pub points: f64,
    pub parts: Vec<ManualPart>,
    pub rubric: Rubric,
    pub comments: Comments,
    pub attempt: AttemptPolicy,
    pub deadline: Option<ZonedDateTime>,
    pub returned: Option<ZonedDateTime>,
    pub late: LatePolicy,
    pub scale: Option<Scale>,
}

/// Which of a student's attempts counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum AttemptPolicy {
    /// The latest.
    #[default]
    Last,
    First,
    /// The one with the most points from the checks after any late penalty, and of those the earliest.
    Best,
}

impl Scheme {
    /// The parts that earn points.
    pub fn earning_parts(&self) -> impl Iterator<Item = &ManualPart> {
        self.parts.iter().filter(|part| part.threshold.is_none())
    }

    /// The most points that there are to earn.
    pub fn total(&self) -> f64 {
        self.earning_parts().fold(self.points, |sum, part| sum + part.points)
    }

    /// What lateness takes from some points. It is never more than those.
    pub(crate) fn penalty(&self, points: f64, late: Option<Late>) -> f64 {
        let total = self.total();
        let left = |late| {
            self.late.apply(100.0 * points / total, late, self.scale.as_ref()) * total / 100.0
        };
        late.map_or(0.0, |late| rounded(points - rounded(left(late))))
    }

    pub(crate) fn letter(&self, points: Option<f64>) -> Option<String> {
        Some(self.scale.as_ref()?.grade(100.0 * points? / self.total()).to_string())
    }
}
