//! What one marker has said about one thing, and how the entries of several markers are merged.

use ludus_student::points;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};

/// A marker has at most one for each key.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, Serialize)]
#[serde(deny_unknown_fields)]
pub struct Decision {
    /// New with every change.
    pub version: String,
    /// The versions of other markers' entries that this marker has seen, and overrules. No clock is
    /// needed, so copies of a course can be merged in any order.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub replaces: Vec<String>,
    /// The digest of the work that the marker was looking at.
    pub work: Option<String>,
    /// What the part or the assignment was out of at the time.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub out_of: Option<f64>,
    /// Whether it is for whoever shares that work, and not for one student.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub is_shared: bool,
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
    /// An adjustment's reason, in a form that can be compared.
    pub fn reason(&self) -> String {
        match self {
            Judgement::Adjustment(Reasoned { reason, .. }) => plain(reason),
            _ => String::new(),
        }
    }

    /// The id of the shared comment, if this is a use of one.
    pub fn comment_id(&self) -> Option<&str> {
        match self {
            Judgement::Note(note) => Some(&note.comment),
            _ => None,
        }
    }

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
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Opinion {
    pub marker: String,
    #[serde(flatten)]
    pub entry: Decision,
}

impl Opinion {
    /// What a row of a sheet says, so that the page can show it and overrule it like any other.
    pub fn of_sheet(place: &str, value: Judgement) -> Opinion {
        let version = match &value {
            Judgement::Adjustment(it) => format!("sheet {}: {}", value.gist(), it.reason),
            _ => format!("sheet {}", value.gist()),
        };
        Opinion {
            marker: place.into(),
            entry: Decision { version, value: Some(value), ..Decision::default() },
        }
    }

    /// Where it is, for staff.
    pub(crate) fn source(&self) -> String {
        if self.is_from_a_sheet() {
            self.marker.clone()
        } else {
            format!("{}'s marks", self.marker)
        }
    }

    pub fn is_from_a_sheet(&self) -> bool {
        self.entry.version.starts_with("sheet ")
    }
}

/// Everybody's entries, by key.
pub type Opinions = BTreeMap<String, Vec<Opinion>>;

/// Keeps only those decisions about one key that say something, and that nobody has overruled.
pub(crate) fn keep_standing(opinions: &mut Vec<Opinion>) {
    let replaced: HashSet<String> =
        opinions.iter().flat_map(|it| it.entry.replaces.clone()).collect();
    // Markers' files of format 1 name a row without its reason.
    let is_replaced = |version: &str| {
        replaced.contains(version)
            || version.split_once(':').is_some_and(|(row, _)| replaced.contains(row))
    };
    opinions.retain(|it| it.entry.value.is_some() && !is_replaced(&it.entry.version));
    opinions.sort_by(|a, b| (&a.marker, &a.entry.version).cmp(&(&b.marker, &b.entry.version)));
}

/// Some words in a form that can be compared: without their case, their spacing or a last full stop.
pub(crate) fn plain(text: &str) -> String {
    let text = text.to_lowercase();
    text.trim_end().trim_end_matches(['.', ' ']).split_whitespace().collect::<Vec<_>>().join(" ")
}
