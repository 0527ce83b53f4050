//! Deciding whose each submission is.

use super::Shard;
use crate::Marks;
use crate::course::{Clock, Enrolled, Person, Roster};
use crate::intake::{Sent, Submission};
use anyhow::{Result, anyhow};
use jiff::Timestamp;
use std::collections::BTreeSet;
use std::sync::{Arc, OnceLock};

/// Every student who is on the roster or handed something in, each with their attempts.
pub struct Class {
    roster: Roster,
    /// How many of the roster's students were on it before any submission was seen.
    enrolled: usize,
    pub(super) students: Vec<Student>,
}

#[derive(Default)]
pub(super) struct Student {
    pub(super) id: String,
    pub(super) person: Person,
    pub(super) attempts: Vec<Arc<Attempt>>,
    /// The other students who share an attempt with this one.
    pub(super) team: BTreeSet<String>,
    /// What staff should know about how the submissions were matched to the student.
    pub(super) doubts: Vec<String>,
    /// Whether this run is to grade the student.
    pub(super) chosen: bool,
}

pub(super) struct Attempt {
    pub(super) submission: Submission,
    pub(super) sent: Option<Timestamp>,
    /// So that a group's work is marked once, and its members can't get different marks.
    pub(super) marks: OnceLock<Marks>,
}

impl Class {
    /// Matches submissions to a roster, which may be empty. With `groups`, one member's submission
    /// is the whole group's.
    pub fn new(roster: Roster, submissions: Vec<Submission>, groups: bool, clock: &Clock) -> Class {
        let enrolled = roster.students.len();
        let students = std::iter::repeat_with(Student::default).take(enrolled).collect();
        let mut class = Class { roster, enrolled, students };
        for submission in submissions {
            class.assign(submission, groups, clock);
        }
        for (student, enrolled) in class.students.iter_mut().zip(&class.roster.students) {
            (student.id, student.person, student.chosen) =
                (enrolled.id.clone(), enrolled.person.clone(), true);
        }
        class
    }

    /// Leaves out all but the students whom staff named, and their groups.
    pub fn only(&mut self, names: &[String]) -> Result<()> {
        let mut ids = BTreeSet::new();
        for name in names {
            let student =
                &self.students[self.roster.lookup(name).map_err(|reason| anyhow!(reason))?];
            ids.extend(student.team.iter().chain([&student.id]).cloned());
        }
        self.students.iter_mut().for_each(|student| student.chosen &= ids.contains(&student.id));
        Ok(())
    }

    /// Leaves out all but one shard. A group stays together.
    pub fn shard(&mut self, shard: Shard) {
        for student in &mut self.students {
            student.chosen &=
                shard.holds(student.team.first().map_or(&student.id, |mate| mate.min(&student.id)));
        }
    }

    /// The ids of the students who are to be graded.
    pub fn chosen(&self) -> impl Iterator<Item = &str> {
        self.students.iter().filter(|student| student.chosen).map(|student| &*student.id)
    }

    fn assign(&mut self, submission: Submission, groups: bool, clock: &Clock) {
        let mut owners = BTreeSet::new();
        for sender in &submission.senders {
            owners.extend(self.identify(sender, submission.sent.is_some()));
        }
        if groups {
            let names =
                owners.iter().filter_map(|at| self.roster.students[*at].person.group.as_ref());
            owners.extend(names.flat_map(|group| self.roster.members(group)).collect::<Vec<_>>());
        }
        let sent = match submission.sent {
            Some(Sent::At(moment)) => Some(moment),
            Some(Sent::Local(time)) => clock.local(time).map(|time| time.timestamp()),
            None => owners.iter().filter_map(|at| self.roster.students[*at].sent).max(),
        };
        let attempt = Arc::new(Attempt { submission, sent, marks: OnceLock::new() });
        for &owner in &owners {
            let mates = owners.iter().filter(|mate| **mate != owner);
            self.students[owner]
                .team
                .extend(mates.map(|mate| self.roster.students[*mate].id.clone()));
            self.students[owner].attempts.push(Arc::clone(&attempt));
        }
    }

    /// The student, or the group's members, who sent something. A stranger becomes a new student.
    fn identify(&mut self, sender: &Person, dated: bool) -> Vec<usize> {
        let label = sender.login.as_ref().or(sender.name.as_ref()).map_or("", String::as_str);
        let members = self.roster.members(label);
        if !members.is_empty() {
            return members;
        }
        let mut found = self.roster.find(sender);
        // A plain folder may be named for anything that is known of its student.
        if found.is_empty() && sender.login.is_some() {
            found.extend(self.roster.lookup(label).ok().filter(|at| *at < self.enrolled));
        }
        // With no roster to say otherwise, two undated folders with one name are two students.
        let numbered = sender.participant.is_some() || sender.canvas_id.is_some();
        found.retain(|at| *at < self.enrolled || dated || numbered);
        if let [known] = found[..] {
            let mut student = self.roster.students[known].clone();
            student.person = student.person.or(sender);
            return vec![self.roster.enrol(student)];
        }
        vec![self.admit_stranger(sender, &found)]
    }

    fn admit_stranger(&mut self, sender: &Person, namesakes: &[usize]) -> usize {
        let plain = sender.made_up_id();
        let mut ids =
            [plain.clone()].into_iter().chain((2..).map(|number| format!("{plain}-{number}")));
        let id = ids.find(|id| !self.roster.has_id(id)).expect("the numbers never end");

        let remedy = "Pass the worksheet with --worksheet, or add their number to the roster.";
        for &namesake in namesakes {
            self.students[namesake]
                .doubts
                .push(format!("The work of {id} may be theirs, as the name is the same. {remedy}"));
        }
        let doubt = (self.enrolled > 0)
            .then(|| format!("They match no one student on the roster. {remedy}"));
        self.students.push(Student { doubts: doubt.into_iter().collect(), ..Student::default() });
        self.roster.enrol(Enrolled { id, person: sender.clone(), sent: None })
    }
}
