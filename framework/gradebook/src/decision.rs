//! What one marker has said about one thing, and how the entries of several markers are merged.

use ludus_student::points;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// A marker has at most one for each key.
#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// New with every change.
    pub(crate) version: String,
    /// The versions of other markers' entries that this marker has seen, and overrules. No clock is
    /// needed, so copies of a course can be merged in any order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    /// The digest of the work that the marker was looking at.
    pub work: Option<String>,
    /// There is none in an entry that only takes others away.
    pub value: Option<Judgement>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Judgement {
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
pub struct Note {
    pub(crate) comment: String,
    pub(crate) place: Option<Place>,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Place {
    pub file: String,
    /// The first and the last.
    pub lines: [usize; 2],
    /// What those began with, for when the work has been replaced.
    pub(crate) quote: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Reasoned {
    pub points: f64,
    pub reason: String,
}

#[derive(Clone, Debug, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Comment {
    pub text: String,
    pub points: f64,
}

impl Judgement {
    /// The part of it that bears on a mark. Two values agree if that is the same.
    pub(crate) fn gist(&self) -> String {
        match self {
            Judgement::Level(name) => name.clone(),
            Judgement::Points(it)
            | Judgement::Adjustment(Reasoned { points: it, .. })
            | Judgement::Comment(Comment { points: it, .. }) => points(*it),
            Judgement::Note(_) | Judgement::Done(_) => String::new(),
        }
    }
}

/// An entry, and whose it is.
#[derive(Clone, Debug, Serialize)]
pub struct Opinion {
    pub marker: String,
    #[serde(flatten)]
    pub entry: Decision,
}

impl Opinion {
    /// What a row of a sheet says, so that the page can show it and overrule it like any other.
    pub fn of_sheet(sheet: &str, value: Judgement) -> Opinion {
        let version = format!("sheet {}", value.gist());
        Opinion {
            marker: sheet.into(),
            entry: Decision { version, replaces: Vec::new(), work: None, value: Some(value) },
        }
    }

    pub fn is_from_a_sheet(&self) -> bool {
        self.entry.version.starts_with("sheet ")
    }
}

/// Everybody's entries, by key.
pub type Opinions = BTreeMap<String, Vec<Opinion>>;

/// Keeps only the entries that say something, and that nobody has overruled.
pub fn standing(mut all: Opinions) -> Opinions {
    all.retain(|_, opinions| {
        let replaced: HashSet<String> =
            opinions.iter().flat_map(|it| it.entry.replaces.clone()).collect();
        opinions.retain(|it| it.entry.value.is_some() && !replaced.contains(&it.entry.version));
        !opinions.is_empty()
    });
    all
}

/// The value that some standing opinions agree on, or else who says what.
pub(crate) fn agreed(opinions: &[Opinion]) -> Result<Option<&Judgement>, String> {
    let values = Vec::from_iter(
        opinions.iter().filter_map(|it| Some((&it.marker, it.entry.value.as_ref()?))),
    );
    if values.iter().all(|(_, value)| value.gist() == values[0].1.gist()) {
        return Ok(values.first().map(|(_, value)| *value));
    }
    let says = values.iter().map(|(marker, value)| format!("{marker} says {}", value.gist()));
    Err(Vec::from_iter(says).join(", and "))
}
