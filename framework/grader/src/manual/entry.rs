//! What one marker has said about one thing, and how the entries of several markers are merged.

use crate::points;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// The names of the things that can be said about a student. A shared comment's key is just its id.
pub(crate) mod key {
    /// Followed by a criterion's name.
    pub(crate) const CRITERION: &str = "criterion:";
    /// Followed by a manual part's name.
    pub(crate) const PART: &str = "part:";
    /// Followed by an id.
    pub(crate) const NOTE: &str = "note:";
    pub(crate) const BONUS: &str = "bonus";
    pub(crate) const OVERRIDE: &str = "override";
    pub(crate) const DONE: &str = "done";
}

/// A marker has at most one for each key.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Entry {
    /// New with every change.
    pub(crate) version: String,
    /// The versions of other markers' entries that this marker has seen, and overrules. No clock is
    /// needed, so copies of a course can be merged in any order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) replaces: Vec<String>,
    /// The digest of the work that the marker was looking at.
    pub(crate) work: Option<String>,
    /// There is none in an entry that only takes others away.
    pub(crate) value: Option<Value>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum Value {
    Level(String),
    Points(f64),
    Note(Note),
    Adjustment(Reasoned),
    Done(bool),
    Comment(Comment),
}

/// One use of a shared comment.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Note {
    pub(crate) comment: String,
    pub(crate) place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Place {
    pub(crate) file: String,
    /// The first and the last.
    pub(crate) lines: [usize; 2],
    /// What those began with, for when the work has been replaced.
    pub(crate) quote: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Reasoned {
    pub(crate) points: f64,
    pub(crate) reason: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Comment {
    pub(crate) text: String,
    pub(crate) points: f64,
}

impl Value {
    /// The part of it that bears on a mark. Two values agree if that is the same.
    pub(super) fn gist(&self) -> String {
        match self {
            Value::Level(name) => name.clone(),
            Value::Points(it)
            | Value::Adjustment(Reasoned { points: it, .. })
            | Value::Comment(Comment { points: it, .. }) => points(*it),
            Value::Note(_) | Value::Done(_) => String::new(),
        }
    }
}

/// An entry, and whose it is.
#[derive(Clone, Debug, Serialize)]
pub(crate) struct Opinion {
    pub(crate) marker: String,
    #[serde(flatten)]
    pub(crate) entry: Entry,
}

impl Opinion {
    /// What a row of a sheet says, so that the page can show it and overrule it like any other.
    pub(crate) fn of_sheet(sheet: &str, value: Value) -> Opinion {
        let version = format!("sheet {}", value.gist());
        Opinion {
            marker: sheet.into(),
            entry: Entry { version, replaces: Vec::new(), work: None, value: Some(value) },
        }
    }

    pub(super) fn is_from_a_sheet(&self) -> bool {
        self.entry.version.starts_with("sheet ")
    }
}

/// Everybody's entries, by key.
pub(crate) type Opinions = BTreeMap<String, Vec<Opinion>>;

/// Keeps only the entries that say something, and that nobody has overruled.
pub(super) fn standing(mut all: Opinions) -> Opinions {
    all.retain(|_, opinions| {
        let replaced: HashSet<String> =
            opinions.iter().flat_map(|it| it.entry.replaces.clone()).collect();
        opinions.retain(|it| it.entry.value.is_some() && !replaced.contains(&it.entry.version));
        !opinions.is_empty()
    });
    all
}

/// The value that some standing opinions agree on, or else who says what.
pub(super) fn agreed(opinions: &[Opinion]) -> Result<Option<&Value>, String> {
    let values = Vec::from_iter(
        opinions.iter().filter_map(|it| Some((&it.marker, it.entry.value.as_ref()?))),
    );
    if values.iter().all(|(_, value)| value.gist() == values[0].1.gist()) {
        return Ok(values.first().map(|(_, value)| *value));
    }
    let says = values.iter().map(|(marker, value)| format!("{marker} says {}", value.gist()));
    Err(Vec::from_iter(says).join(", and "))
}
