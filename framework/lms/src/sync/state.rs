//! What is stored of the class in an LMS, of what it has sent, and of what it has been told.

use crate::api::{Group, RemoteStudent, Sender, UserId};
use jiff::{SignedDuration, Timestamp};
use ludus_course::Course;
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, BTreeSet};

/// The longest wait before something that failed is tried again.
const LONGEST_WAIT: SignedDuration = SignedDuration::from_mins(15);

#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct State {
    pub(super) format: u32,
    pub(super) address: String,
    /// The site's own time at the latest poll that listed anything.
    pub(super) polled: Option<Timestamp>,
    /// When the whole class was last read.
    pub(super) class_read: Option<Timestamp>,
    pub(super) deadline: Option<Timestamp>,
    pub(super) is_anonymous: bool,
    pub(super) has_groups: bool,
    pub(super) students: BTreeMap<UserId, Student>,
    /// Each group keeps the name that it first had, as that is how the results know it.
    pub(super) group_names: BTreeMap<u64, String>,
    /// Those who have work in the LMS, but are not in the class.
    pub(super) strangers: BTreeSet<Sender>,
    #[serde(with = "as_pairs")]
    pub(super) senders: BTreeMap<Sender, Correspondence>,
    pub(super) ungraded: Ungraded,
}

/// What has been read since the results were last graded.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Ungraded {
    #[default]
    Nothing,
    Attempts,
    Class,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Student {
    #[serde(flatten)]
    pub(super) remote: RemoteStudent,
    pub(super) deadline: Deadline,
    pub(super) has_left: bool,
}

/// A student's own deadline in the LMS.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(super) enum Deadline {
    #[default]
    Usual,
    At(Timestamp),
    SwitchedOff,
    /// It could not be read, for this reason.
    Unknown(String),
}

/// All that has passed between Ludus and one student or group.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Correspondence {
    pub(super) attempts: Vec<Attempt>,
    /// The number below which all their attempts have been pulled.
    pub(super) whole_below: u32,
    /// Whether the LMS no longer shows their latest attempt as handed in.
    pub(super) is_withdrawn: bool,
    pub(super) thread: Option<u64>,
    /// Why their newest work could not be pulled, and the time of that work.
    pub(super) unpulled: Option<(Setback, Timestamp)>,
    pub(super) told: Told,
}

#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Attempt {
    /// The folder in the results that has its files.
    pub(super) folder: String,
    pub(super) number: u32,
    pub(super) time: Timestamp,
    pub(super) is_draft: bool,
    /// Whether it is in the results' history.
    pub(super) is_graded: bool,
}

/// The early feedback that a sender has had.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(super) struct Told {
    /// When they had the feedback that counts against their ration, and on what work they last had it.
    pub(super) times: Vec<Timestamp>,
    pub(super) work: Option<String>,
    /// The folder of the latest attempt that was answered, and of one whose feedback must wait.
    pub(super) answered: Option<String>,
    pub(super) waiting: Option<String>,
    pub(super) setback: Option<Setback>,
}

/// Something that failed, and is tried again after a wait that doubles.
#[derive(Clone, Serialize, Deserialize)]
pub(super) struct Setback {
    pub(super) reason: String,
    tries: u32,
    pub(super) next_try: Timestamp,
}

impl Setback {
    pub(super) fn after(
        earlier: Option<&Setback>,
        error: &anyhow::Error,
        now: Timestamp,
    ) -> Setback {
        let tries = earlier.map_or(0, |earlier| earlier.tries) + 1;
        let wait = SignedDuration::from_secs(10 * ((1 << (tries - 1).min(10)) - 1));
        Setback { reason: format!("{error:#}"), tries, next_try: now + wait.min(LONGEST_WAIT) }
    }
}

impl State {
    pub(super) fn note(&mut self, news: Ungraded) {
        self.ungraded = self.ungraded.max(news);
    }

    /// The deadline for the class: the course's, or else the LMS's.
    pub(super) fn deadline_in(&self, course: &Course, assignment: &str) -> Option<Timestamp> {
        course.policy(assignment).deadline.map(|deadline| deadline.timestamp()).or(self.deadline)
    }

    pub(super) fn class(&self) -> impl Iterator<Item = &Student> {
        self.students.values().filter(|student| !student.has_left)
    }

    /// The students who are a sender today.
    pub(super) fn members(&self, sender: Sender) -> Vec<UserId> {
        match sender {
            Sender::Student(id) => {
                self.students.get(&id).filter(|it| !it.has_left).map(|_| id).into_iter().collect()
            }
            _ => self
                .class()
                .filter(|it| it.senders().contains(&sender))
                .map(|it| it.remote.id)
                .collect(),
        }
    }

    /// What has passed between Ludus and a student, or their group.
    pub(super) fn correspondence_of(
        &self,
        student: &Student,
    ) -> impl Iterator<Item = &Correspondence> {
        let found = student
            .senders()
            .into_iter()
            .filter_map(|sender| Some((sender, self.senders.get(&sender)?)));
        // Once only one student has no group, the default group's work is pulled again as theirs.
        found
            .filter(|(sender, it)| *sender != Sender::Ungrouped || !it.is_withdrawn)
            .map(|(_, it)| it)
    }

    /// The latest work that a student or their group has handed in.
    pub(super) fn latest_of(&self, student: &Student) -> Option<&Attempt> {
        let attempts = self.correspondence_of(student).flat_map(|it| &it.attempts);
        attempts.filter(|attempt| !attempt.is_draft).max_by_key(|attempt| attempt.time)
    }

    pub(super) fn deadline_of(&self, student: &Student) -> Option<Timestamp> {
        match student.deadline {
            Deadline::At(time) => Some(time),
            Deadline::SwitchedOff => None,
            Deadline::Usual | Deadline::Unknown(_) => self.deadline,
        }
    }

    /// What staff call a sender.
    pub(super) fn name(&self, sender: Sender) -> String {
        match sender {
            Sender::Student(id) => {
                let person =
                    self.students.get(&id).map(|it| it.remote.person.clone()).unwrap_or_default();
                person.name.clone().unwrap_or_else(|| person.made_up_id())
            }
            Sender::Group(id) => self.group_names.get(&id).cloned().unwrap_or_default(),
            Sender::Ungrouped => "Default group".to_string(),
        }
    }
}

impl Student {
    /// The senders whose work may be theirs.
    pub(super) fn senders(&self) -> [Sender; 2] {
        let group = self
            .remote
            .group
            .as_ref()
            .map_or(Sender::Ungrouped, |Group { id, .. }| Sender::Group(*id));
        [Sender::Student(self.remote.id), group]
    }
}

impl Correspondence {
    /// Their newest work, which may be a draft.
    pub(super) fn latest(&self) -> Option<&Attempt> {
        self.attempts.iter().max_by_key(|attempt| attempt.time)
    }
}

/// A key in JSON can only be text.
mod as_pairs {
    use super::{BTreeMap, Correspondence, Sender};
    use serde::{Deserialize, Deserializer, Serializer};

    type Senders = BTreeMap<Sender, Correspondence>;

    pub(super) fn serialize<S: Serializer>(
        senders: &Senders,
        serializer: S,
    ) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(senders)
    }

    pub(super) fn deserialize<'de, D: Deserializer<'de>>(
        deserializer: D,
    ) -> Result<Senders, D::Error> {
        Vec::deserialize(deserializer).map(Senders::from_iter)
    }
}
