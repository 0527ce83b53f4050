//! All that is known of one student. The order of each list means nothing.

use crate::Opinions;
use jiff::{Timestamp, ZonedDateTime};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

#[derive(Clone, Debug, Default)]
pub struct Facts {
    pub attempts: Vec<AttemptFacts>,
    /// Every later deadline that they have been given.
    pub extensions: Vec<Sourced<ZonedDateTime>>,
    /// Where each waiver of the late penalty is.
    pub waivers: Vec<String>,
    /// What markers and sheets say of them and their work.
    pub opinions: Opinions,
    /// The most that they can score in a hurdle, by its name, where that is not the usual most.
    pub hurdles_out_of: BTreeMap<String, f64>,
    /// Each reason to excuse them, and each to withhold their mark.
    pub excuses: Vec<Sourced<String>>,
    pub withholdings: Vec<Sourced<String>>,
    pub doubts: Vec<Doubt>,
    pub releases: Vec<Release>,
}

/// Something, and where it was read: a file and a line, a marker or a download.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Sourced<T> {
    pub value: T,
    pub source: String,
}

#[derive(Clone, Debug, Default)]
pub struct AttemptFacts {
    /// Its place among the student's attempts, from 1.
    pub number: usize,
    pub source: String,
    /// The digest of the work that was checked, and then any that it had before staff fixed it.
    pub work: Vec<String>,
    pub is_fix: bool,
    pub sent: Window,
    /// Whether the LMS calls it late, without saying when it came.
    pub is_called_late: bool,
    /// When staff say that it was sent. That is believed instead.
    pub stated: Option<Sourced<Window>>,
    pub checks: Checks,
    /// Whether its code was built and run, so that it can be linted and quizzed on.
    pub was_run: bool,
    /// The points that it lost in each check which the course gives to everybody.
    pub given: BTreeMap<String, f64>,
    /// The linter of each finding, once the linters have run.
    pub lints: Option<Vec<String>>,
    /// What is in doubt if this is the attempt that counts.
    pub doubts: Vec<Doubt>,
}

impl AttemptFacts {
    pub(crate) fn when(&self) -> Window {
        self.stated.as_ref().map_or(self.sent, |stated| stated.value)
    }
}

/// The earliest and the latest time at which some work may have been handed in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Window {
    pub from: Option<Timestamp>,
    pub until: Option<Timestamp>,
}

impl Window {
    /// It is known to be on time, though not when it came.
    pub const ON_TIME: Window = Window { from: None, until: None };

    pub fn at(time: Timestamp) -> Window {
        Window { from: Some(time), until: Some(time) }
    }

    /// Nothing is known but that it had come by some time.
    pub fn by(time: Timestamp) -> Window {
        Window { from: None, until: Some(time) }
    }
}

impl Default for Window {
    fn default() -> Window {
        Window::ON_TIME
    }
}

/// What the automatic checks gave.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Checks {
    /// While it is not known, the most that it may prove to be.
    pub score: f64,
    pub out_of: f64,
    pub is_known: bool,
}

/// Something that could not be understood, in words that say how to end it.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Doubt {
    pub reason: String,
    pub reach: Reach,
}

/// Which marks a doubt might change.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Reach {
    /// Those that have a late penalty.
    Penalty,
    /// Those that have one or might have one, as the time of the work is in doubt.
    Time,
    /// Any that staff have not set themselves.
    Work,
    Any,
}

impl Reach {
    pub fn doubt(self, reason: impl Into<String>) -> Doubt {
        Doubt { reason: reason.into(), reach: self }
    }
}

/// A mark that a student was given, and what it rested on.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Release {
    pub at: Timestamp,
    pub mark: f64,
    pub out_of: f64,
    /// The attempts that had come by then, and the work that counted.
    pub attempts: usize,
    pub work: Option<String>,
    pub deadline: Option<Timestamp>,
    pub timing: Timing,
    pub penalty: f64,
    /// What each decision added to the mark, by a name that changes whenever the decision does.
    pub decisions: BTreeMap<String, f64>,
}

/// What staff have decided about a student's time.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Timing {
    pub extension: Option<Timestamp>,
    pub is_waived: bool,
    pub stated: Option<Window>,
}
