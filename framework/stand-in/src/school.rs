//! What a stand-in knows. A test changes it as students, teachers and the network would.

use jiff::Timestamp;
use std::collections::BTreeMap;

/// The id of the token's owner.
pub const TEACHER: i64 = 3;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum System {
    Moodle,
    Canvas,
}

pub struct School {
    pub system: System,
    /// The address of the site, and of the other host on which it keeps files.
    pub root: String,
    pub file_store: String,
    pub token: String,
    /// The time, unless it is the real one.
    pub clock: Option<Timestamp>,
    pub settings: Settings,
    pub students: BTreeMap<u64, Student>,
    pub groups: BTreeMap<u64, String>,
    pub attempts: Vec<Attempt>,
    /// Each happens once, to the first request that has these words in its name.
    pub mishaps: Vec<(&'static str, Mishap)>,
    /// So many more requests have their effect. The reply to the last is lost, and later ones are refused.
    pub requests_left: Option<usize>,
    pub is_down: bool,
    /// The name of every request so far.
    pub requests: Vec<String>,
    /// Whether the token has been in an address, or has gone to the file store.
    pub has_leaked: bool,
    /// Every file, by its place here: its name and its bytes.
    pub(crate) files: Vec<(String, Vec<u8>)>,
    /// The files of each of Moodle's draft areas, or of Canvas's uploads that are confirmed.
    pub(crate) drafts: Vec<Vec<usize>>,
}

#[derive(Clone, Debug, Default)]
pub struct Settings {
    pub due: Option<Timestamp>,
    /// It is negative for a scale.
    pub points: f64,
    pub has_groups: bool,
    pub is_anonymous: bool,
    pub has_late_penalty: bool,
    /// Moodle's marking workflow, or Canvas's manual posting.
    pub hides_marks: bool,
    pub reopens_automatically: bool,
    pub lacks_comments: bool,
    pub lacks_messages: bool,
    pub lacks_feedback_types: bool,
    pub grades_individually: bool,
}

#[derive(Clone, Debug, Default)]
pub struct Student {
    pub name: String,
    pub group: Option<u64>,
    pub is_suspended: bool,
    pub extension: Option<Timestamp>,
    /// An override of the deadline, which may switch it off.
    pub own_due: Option<Option<Timestamp>>,
    /// By the number of the attempt. Canvas has only one.
    pub grades: BTreeMap<u32, Grade>,
    /// Locked in Moodle's gradebook, or excused in Canvas.
    pub is_locked: bool,
    pub workflow: String,
    pub is_posted: bool,
    pub is_never_late: bool,
    /// The submission comments and the messages that they can read.
    pub comments: Vec<String>,
    pub messages: Vec<String>,
}

#[derive(Clone, Debug, Default)]
pub struct Grade {
    pub mark: Option<f64>,
    /// It is -1 where no person gave it.
    pub grader: i64,
    pub saved: Timestamp,
    pub feedback: String,
    pub(crate) files: Vec<usize>,
}

#[derive(Clone, Debug)]
pub struct Attempt {
    /// Whom it is for, and in Moodle their group, where 0 is the default group.
    pub(crate) members: Vec<u64>,
    pub(crate) group: Option<u64>,
    pub number: u32,
    pub time: Timestamp,
    pub status: &'static str,
    pub(crate) files: Vec<usize>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Mishap {
    Status(u16),
    /// As Canvas did it once, with status 403.
    Throttle,
    /// Only half of the reply comes.
    Cut,
    /// It is sent on to the file store.
    Redirect,
    /// It has no effect, though the reply is as usual.
    Ignore,
}

impl School {
    pub fn now(&self) -> Timestamp {
        self.clock.unwrap_or_else(|| Timestamp::from_second(Timestamp::now().as_second()).unwrap())
    }

    pub fn enrol(&mut self, id: u64, name: &str, group: Option<u64>) {
        self.groups.extend(
            group.filter(|id| !self.groups.contains_key(id)).map(|id| (id, format!("R&D {id}"))),
        );
        self.students.insert(id, Student { name: name.into(), group, ..Student::default() });
    }

    #[track_caller]
    pub fn student(&mut self, id: u64) -> &mut Student {
        self.students.get_mut(&id).expect("no such student")
    }

    /// Moodle overwrites the open attempt, and Canvas adds one. Returns it.
    pub fn hand_in(&mut self, id: u64, files: &[(&str, &str)]) -> &mut Attempt {
        let files = files.iter().map(|(name, text)| self.store(name, text.as_bytes())).collect();
        let latest = self.attempts_of(id).last().map(|(at, attempt)| (at, attempt.number));
        let attempt = |number| Attempt { files, ..self.new_attempt(id, number, "submitted") };
        match (self.system, latest) {
            (System::Moodle, Some((at, number))) => {
                self.attempts[at] = attempt(number);
                &mut self.attempts[at]
            }
            _ => {
                self.attempts.push(attempt(latest.map_or(0, |(_, number)| number + 1)));
                self.attempts.last_mut().unwrap()
            }
        }
    }

    /// Gives a student a new, empty attempt in Moodle.
    pub fn reopen(&mut self, id: u64) {
        if self.attempts_of(id).next().is_none() {
            self.attempts.push(self.new_attempt(id, 0, "new"));
        }
        self.attempts.push(self.new_attempt(id, self.attempt_number(id) + 1, "reopened"));
    }

    /// Saves a grade as a person does. Returns it.
    pub fn mark(&mut self, id: u64, mark: Option<f64>) -> &mut Grade {
        let (number, now) = (self.attempt_number(id), self.now());
        let grade = self.student(id).grades.entry(number).or_default();
        (grade.mark, grade.grader, grade.saved) = (mark, TEACHER, now);
        grade
    }

    /// Adds a teacher's file to a student's feedback.
    pub fn attach(&mut self, id: u64, name: &str, text: &str) {
        let (file, number) = (self.store(name, text.as_bytes()), self.attempt_number(id));
        self.student(id).grades.entry(number).or_default().files.push(file);
    }

    /// The mark that the gradebook has, before any penalty.
    pub fn mark_of(&self, id: u64) -> Option<f64> {
        self.students[&id].grades.values().rev().find_map(|grade| grade.mark)
    }

    /// All the words and the files' names that came with a student's marks.
    pub fn feedback_of(&self, id: u64) -> String {
        let Student { grades, comments, .. } = &self.students[&id];
        let files = grades.values().flat_map(|grade| &grade.files).map(|at| &self.files[*at].0);
        let words = grades
            .values()
            .map(|grade| &grade.feedback)
            .chain(comments.iter().filter(|_| self.system == System::Canvas));
        words.chain(files).cloned().collect::<Vec<_>>().join("\n")
    }

    /// The share of a student's mark that the LMS takes for lateness.
    pub fn penalty_of(&self, id: u64) -> f64 {
        let sent = self.attempts_of(id).last().map(|(_, attempt)| attempt.time);
        let is_late = self.due_for(id).is_some_and(|due| sent > Some(due))
            && !self.students[&id].is_never_late;
        if is_late && self.settings.has_late_penalty { 0.5 } else { 0.0 }
    }

    pub(crate) fn due_for(&self, id: u64) -> Option<Timestamp> {
        let student = &self.students[&id];
        student.extension.or(student.own_due.unwrap_or(self.settings.due))
    }

    pub(crate) fn store(&mut self, name: &str, bytes: &[u8]) -> usize {
        self.files.push((name.to_string(), bytes.to_vec()));
        self.files.len() - 1
    }

    /// A student's attempts, each with its place.
    pub(crate) fn attempts_of(&self, id: u64) -> impl Iterator<Item = (usize, &Attempt)> {
        let group = self.group_of(id);
        let is_theirs = move |attempt: &Attempt| {
            if group.is_some() { attempt.group == group } else { attempt.members.contains(&id) }
        };
        self.attempts.iter().enumerate().filter(move |(_, attempt)| is_theirs(attempt))
    }

    /// A student and their teammates.
    pub(crate) fn team_of(&self, id: u64) -> Vec<u64> {
        let group = self.students[&id].group.filter(|_| self.settings.has_groups);
        let Some(group) = group else { return vec![id] };
        self.students
            .iter()
            .filter(|(_, other)| other.group == Some(group))
            .map(|(id, _)| *id)
            .collect()
    }

    pub(crate) fn attempt_number(&self, id: u64) -> u32 {
        let latest = self.attempts_of(id).last().filter(|_| self.system == System::Moodle);
        latest.map_or(0, |(_, attempt)| attempt.number)
    }

    /// The group that owns a student's attempts. Only Moodle's do.
    pub(crate) fn group_of(&self, id: u64) -> Option<u64> {
        (self.settings.has_groups && self.system == System::Moodle)
            .then(|| self.students[&id].group.unwrap_or(0))
    }

    fn new_attempt(&self, id: u64, number: u32, status: &'static str) -> Attempt {
        Attempt {
            members: self.team_of(id),
            group: self.group_of(id),
            number,
            time: self.now(),
            status,
            files: Vec::new(),
        }
    }
}
