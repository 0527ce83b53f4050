//! `history.json`: everybody who has been heard of, and all that has been received.

use crate::{Key, Profile, Sent};
use jiff::Timestamp;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The evidence for one assignment's marks. Attempts are added to it, and never taken out.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct History {
    pub(crate) format: u32,
    /// How many runs of the grader have brought a new attempt or fix.
    pub(crate) runs: u32,
    pub(crate) profiles: Vec<Profile>,
    pub(crate) attempts: Vec<Attempt>,
    /// The run that first saw each fix, by its name and digest. It fixes work that came before.
    pub(crate) fixes: BTreeMap<String, u32>,
    /// For each student in the class, a digest of what their record must have been made from.
    pub(crate) evidence: BTreeMap<String, String>,
    /// What the latest run had to tell staff about its inputs.
    pub(crate) notices: Vec<String>,
    /// The deadline in the LMS, if the work is pulled from one. It serves where the course sets none.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) deadline: Option<Timestamp>,
}

/// What a student or a group sent at one time.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(crate) struct Attempt {
    /// The keys of the profiles of who sent it: students, or a group.
    pub(crate) senders: Vec<Key>,
    /// Its name in the download, and the names of its files and folders there.
    pub(crate) origin: String,
    pub(crate) names: Vec<String>,
    /// Each download that it was in.
    pub(crate) downloads: BTreeSet<String>,
    /// The run that first saw it. Work that was marked before there was a history has 0.
    pub(crate) run: u32,
    /// When Ludus first saw it. Earlier releases did not note that.
    #[serde(default)]
    pub(crate) seen: Option<Timestamp>,
    /// A number from the LMS that is higher for later work.
    pub(crate) serial: Option<u64>,
    pub(crate) time: Time,
    pub(crate) flagged_late: bool,
    /// Whether it came from an LMS's API, so that its time is exact.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) is_pulled: bool,
    pub(crate) content: Content,
    /// Some of its files that might be work, besides the solution's main file.
    pub(crate) other_files: Vec<String>,
}

/// When an attempt was handed in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Time {
    /// Nothing says.
    #[default]
    Unknown,
    Sent(Sent),
    /// It has not been, though it may have been saved at a known time.
    Draft(Option<Sent>),
    /// A worksheet or a pull that has everybody's times has none for this work.
    InDoubt,
}

/// What was found in an attempt or a fix.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Content {
    /// Work, which is kept under this digest.
    Work(String),
    /// Something that can't be marked, for this reason.
    Unreadable(String),
    /// Nobody knows: it came before there was a history, and its files were not kept.
    #[default]
    Lost,
}

impl History {
    /// The version of the format that this release writes.
    pub(crate) const FORMAT: u32 = 1;

    /// Every id that anybody has had.
    pub(crate) fn known_ids(&self) -> BTreeSet<&str> {
        self.profiles.iter().flat_map(|profile| &profile.ids).map(String::as_str).collect()
    }
}

impl Default for History {
    fn default() -> History {
        History {
            format: History::FORMAT,
            runs: 0,
            profiles: Vec::new(),
            attempts: Vec::new(),
            fixes: BTreeMap::new(),
            evidence: BTreeMap::new(),
            notices: Vec::new(),
            deadline: None,
        }
    }
}

impl Time {
    pub(crate) fn sent(self) -> Option<Sent> {
        if let Time::Sent(sent) = self { Some(sent) } else { None }
    }
}

impl Content {
    pub(crate) fn digest(&self) -> Option<&str> {
        if let Content::Work(digest) = self { Some(digest) } else { None }
    }
}
