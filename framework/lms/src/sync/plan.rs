//! Working out what a release would send, from the grades, the ledger and what the LMS has now.

use super::ledger::{Ledger, Sent};
use super::state::Student;
use super::{Inbox, Link};
use crate::api::{Comment, Fault, LatePenalty, NewGrade, RemoteGrade, UserId};
use crate::coverage::Reason;
use anyhow::{Result, anyhow};
use jiff::Timestamp;
use ludus_course::{Grades, Key, StudentGrade};
use ludus_pages::{FeedbackPages, Moved};
use ludus_student::{points, rounded};
use std::collections::{BTreeSet, HashMap};
use std::fs::File;

/// What a release would do. No other release can begin while it exists.
pub struct Plan<'a> {
    pub(super) grades: &'a Grades,
    pub(super) ledger: Ledger,
    pub(super) entries: Vec<Entry<'a>>,
    pub(super) overwrites: bool,
    /// What the LMS marks the assignment out of.
    pub out_of: f64,
    /// Each student who gets nothing, and why.
    pub left_out: Vec<(String, String)>,
    /// What staff should know before they agree.
    pub notes: Vec<String>,
    _lock: File,
}

/// One student's mark, and what the LMS had for them when the plan was made.
pub(super) struct Entry<'a> {
    pub(super) row: &'a StudentGrade,
    pub(super) user: UserId,
    group: Option<u64>,
    pub(super) work_sent: Option<Timestamp>,
    pub(super) new: NewGrade,
    /// The mark that an export for the LMS last gave them.
    exported: Option<f64>,
    pub(super) present: RemoteGrade,
}

/// What is to be done about one student.
#[derive(PartialEq)]
pub(super) enum Step {
    Send,
    /// The LMS has their mark and its feedback.
    Done,
    /// A person's own mark or words are in the way.
    Ask(String),
}

impl Link<'_> {
    /// Plans to send the marks of the `chosen` students, or else everybody's. `done` hears of each that is read.
    pub fn plan<'a>(
        &self,
        inbox: &Inbox,
        grades: &'a Grades,
        chosen: Option<&BTreeSet<&str>>,
        overwrites: bool,
        now: Timestamp,
        done: impl Fn(),
    ) -> Result<Plan<'a>> {
        let (remote, system) = (self.api.assignment(), self.system());
        let out_of = remote.points.map_err(|why| {
            anyhow!("Ludus can send no marks to this assignment, as {why}; change that in {system}")
        })?;
        let lock = inbox.results.lock(".release")?;
        let (ledger, (entries, left_out, notes)) =
            (Ledger::read(&inbox.results)?, Default::default());
        let mut plan =
            Plan { grades, ledger, entries, overwrites, out_of, left_out, notes, _lock: lock };

        let by_key: HashMap<&Key, &Student> =
            inbox.state.class().map(|student| (&student.remote.key, student)).collect();
        let student_of =
            |row: &StudentGrade| row.record.keys.iter().find_map(|key| by_key.get(key).copied());
        let group_of = |row: &StudentGrade| {
            Some(student_of(row)?.remote.group.as_ref()?.id).filter(|_| remote.shares_marks)
        };
        let is_named =
            |row: &&StudentGrade| chosen.is_none_or(|ids| ids.contains(&*row.record.student));
        let groups: BTreeSet<u64> =
            grades.rows.iter().filter(is_named).filter_map(group_of).collect();
        let (pages, penalty, mut blocked) =
            (FeedbackPages::new(grades)?, self.api.late_penalty()?, BTreeSet::new());

        let mut penalised = 0;
        for row in grades
            .rows
            .iter()
            .filter(|row| is_named(row) || group_of(row).is_some_and(|id| groups.contains(&id)))
        {
            let mut entry = || {
                let student =
                    student_of(row).ok_or_else(|| anyhow!("not in the class in {system}"))?;
                let work_sent = inbox.state.latest_of(student).map(|attempt| attempt.time);
                let is_late = penalty != LatePenalty::None
                    && inbox.state.deadline_of(student).is_some_and(|due| work_sent > Some(due));
                let is_final = is_late && self.has_own_penalty();
                let (mark, scaled) = (sendable(row, now)?, |mark: f64, of: f64| {
                    rounded(mark / of * out_of).min(out_of)
                });
                if is_final && penalty == LatePenalty::Unavoidable {
                    return Err(anyhow!(
                        "late, and both the course and {system} have a penalty; switch one of them off"
                    ));
                }
                let [(_, text), (_, page)] = pages.files(row, false)?;
                let entry = Entry {
                    row,
                    user: student.remote.id,
                    group: group_of(row),
                    work_sent,
                    new: NewGrade {
                        mark: scaled(mark, row.grade.out_of),
                        comment: Comment::sealed(&text),
                        page,
                        is_final,
                    },
                    exported: row
                        .facts
                        .releases
                        .last()
                        .map(|release| scaled(release.mark, release.out_of)),
                    present: self.api.grade(student.remote.id)?,
                };
                match (entry.present.locked_because, plan.step(&entry)) {
                    (_, Step::Ask(why)) => Err(anyhow!(why)),
                    (Some(why), Step::Send) => Err(anyhow!(why)),
                    _ => {
                        penalised += usize::from(is_late && !is_final);
                        Ok(entry)
                    }
                }
            };
            match entry() {
                Ok(entry) => plan.entries.push(entry),
                Err(error) if Fault::stops_everything(&error) => return Err(error),
                Err(error) => {
                    blocked.extend(group_of(row));
                    plan.left_out.push((row.record.student.clone(), format!("{error:#}")));
                }
            }
            done();
        }
        plan.keep_groups_whole(blocked, system);
        plan.notes.extend((penalised > 0).then(|| format!("{system} will take its own late penalty from the marks of those who were late: {penalised}.")));
        Ok(plan)
    }
}

/// A student's mark, or why none may be sent.
fn sendable(row: &StudentGrade, now: Timestamp) -> Result<f64> {
    let grade = &row.grade;
    match grade.mark {
        _ if !grade.holds.is_empty() => Err(anyhow!("held: {}", grade.holds.join(" "))),
        None => Err(anyhow!("{}", Reason::of(grade))),
        _ if row.sent_nothing()
            && (row.record.has_no_deadline || grade.deadline.is_some_and(|due| now < due)) =>
        {
            Err(anyhow!("nothing was handed in, but their deadline has not passed"))
        }
        Some(mark) => Ok(mark),
    }
}

impl Plan<'_> {
    /// Each mark that would be set or changed, or whose feedback would be.
    pub fn changes(&self) -> Vec<Moved> {
        let change = |entry: &Entry| Moved {
            student: entry.row.record.student.clone(),
            from: entry.present.mark.map_or("none".into(), points),
            to: points(entry.new.mark),
            why: if entry.has_its_mark() {
                "only the feedback changes".into()
            } else {
                entry.row.record.notes.join(" ")
            },
        };
        self.entries.iter().filter(|entry| self.step(entry) == Step::Send).map(change).collect()
    }

    /// How many students have a mark that the LMS has or would get.
    pub fn included(&self) -> usize {
        self.entries.len()
    }

    pub(super) fn step(&self, entry: &Entry) -> Step {
        let (Entry { new, present, .. }, unsent) =
            (entry, Sent { mark: entry.exported, ..Sent::default() });
        let sent = self.ledger.of(entry.user).unwrap_or(&unsent);
        let is = |mark: Option<f64>| mark.is_some() && same(mark, present.mark);
        let has_arrived = is(sent.on_its_way) && !is(sent.mark);
        let has_its_feedback = match &present.feedback {
            _ if sent.reference.as_ref() == Some(&new.comment.reference) => true,
            Some(feedback) => new.comment.is_in(feedback),
            None => false,
        };
        let is_a_persons = match present.mark {
            None => sent.reference.is_some(),
            Some(_) => !present.is_automatic && !is(sent.mark) && !is(sent.on_its_way),
        };
        let is_unread = present.unreadable_since.is_some()
            && present.unreadable_since != sent.saved
            && !has_arrived;
        match present.mark {
            _ if entry.has_its_mark() && has_its_feedback && !(new.is_final && present.is_penalised) => Step::Done,
            _ if self.overwrites => Step::Send,
            Some(mark) if is_a_persons && !entry.has_its_mark() => {
                Step::Ask(format!("somebody gave them {} in the LMS; to replace it with {}, pass --overwrite", points(mark), points(new.mark)))
            }
            None if is_a_persons => Step::Ask("somebody cleared their mark in the LMS; to send it again, pass --overwrite".into()),
            _ if is_unread => Step::Ask(
                "somebody saved their grade in the LMS, and its workflow hides any comment from Ludus; to replace that, pass --overwrite".into(),
            ),
            _ => Step::Send,
        }
    }

    /// Where one member's mark goes to the whole group, a group gets one mark or none.
    fn keep_groups_whole(&mut self, mut blocked: BTreeSet<u64>, system: &str) {
        let mut marks = HashMap::new();
        for (group, mark) in
            self.entries.iter().filter_map(|entry| Some((entry.group?, entry.new.mark)))
        {
            blocked.extend((*marks.entry(group).or_insert(mark) != mark).then_some(group));
        }
        let why = format!(
            "{system} gives a whole group one mark, but a teammate's differs or is left out; have it grade each student individually"
        );
        let split = self
            .entries
            .extract_if(.., |entry| entry.group.is_some_and(|group| blocked.contains(&group)));
        self.left_out.extend(split.map(|entry| (entry.row.record.student.clone(), why.clone())));
        self.left_out.sort();
    }
}

impl Entry<'_> {
    pub(super) fn has_its_mark(&self) -> bool {
        same(self.present.mark, Some(self.new.mark))
    }
}

fn same(one: Option<f64>, other: Option<f64>) -> bool {
    one.map(rounded) == other.map(rounded)
}
