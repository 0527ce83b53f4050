//! What all the decisions about one student come to.

use crate::decision::Place;
use crate::rubric::{Level, Linter};
use crate::{Doubt, Opinions, Reasoned, Sourced};
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default, PartialEq)]
pub struct Assessment {
    /// The decisions that nobody has overruled.
    pub opinions: Opinions,
    /// One for each of the scheme's parts, once it has a mark.
    pub marks: Vec<Option<Sourced<f64>>>,
    /// What the rubric gives each of them, once all of its criteria have a level.
    pub by_rubric: Vec<Option<f64>>,
    pub levels: Vec<Chosen>,
    pub remarks: Vec<Remark>,
    /// For each linter that takes points: how many findings it had, and what those add to the mark.
    pub lints: Vec<(Linter, usize, f64)>,
    /// Each bonus and deduction.
    pub adjustments: Vec<Sourced<Reasoned>>,
    pub final_mark: Option<Sourced<Reasoned>>,
    /// Whether a marker has said that this attempt is done.
    pub is_done: bool,
    /// What a marker must settle.
    pub doubts: Vec<Doubt>,
    /// Why a hurdle holds the mark, if one does.
    pub(crate) hurdles: Vec<Doubt>,
    /// As a `Release` has them.
    pub(crate) decisions: BTreeMap<String, f64>,
}

/// A criterion, and the level that it was given.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Chosen {
    pub part: String,
    pub criterion: String,
    pub most: f64,
    pub level: Level,
}

/// A shared comment, as one student has it.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Remark {
    pub text: String,
    /// This is 0 where the same comment has been counted already.
    pub points: f64,
    pub place: Option<Place>,
    /// Whether it is about another attempt than the one that counts.
    pub is_earlier: bool,
    #[serde(skip)]
    pub source: String,
}

impl Remark {
    pub(crate) fn says_the_same_as(&self, other: &Remark) -> bool {
        (&self.text, &self.place, self.is_earlier) == (&other.text, &other.place, other.is_earlier)
    }
}

impl Assessment {
    /// Whether a marker has something to settle.
    pub fn is_disputed(&self) -> bool {
        !self.doubts.is_empty()
    }

    /// What the comments add to the mark.
    pub fn comment_points(&self) -> f64 {
        self.remarks.iter().fold(0.0, |sum, remark| sum + remark.points)
    }

    /// That, with what the linters add.
    pub fn points(&self) -> f64 {
        self.lints.iter().fold(self.comment_points(), |sum, (.., points)| sum + points)
    }
}
