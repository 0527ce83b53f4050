//! Students who have the same attempts, and those attempts in order.

use super::Import;
use super::placement::{Owner, Owners};
use super::student::Student;
use crate::people::Placement;
use crate::results::{Attempt, Content, History, Time};
use crate::settings::Drafts;
use crate::{Clock, Sent, State, folded};
use jiff::Timestamp;
use ludus_grader::internal::digest;
use std::collections::HashMap;

/// A group, or one student.
#[derive(Default)]
pub(super) struct Team {
    /// The lowest id of its members.
    pub(super) first_id: String,
    pub(super) size: usize,
    /// What it has handed in, the earliest first. There are drafts only if there is nothing else.
    pub(super) attempts: Vec<Dated>,
    /// The latest time at which a sheet says that a member handed in.
    pub(super) listed: Option<Timestamp>,
    /// Whether a sheet says that a member has handed something in.
    pub(super) is_listed_as_sent: bool,
    pub(super) has_later_draft: bool,
    pub(super) fixes: Vec<Fix>,
    /// A digest of the attempts that have come since there was a history.
    digest: Option<String>,
}

/// An attempt, with its time on the course's clock.
#[derive(Clone)]
pub(super) struct Dated {
    pub(super) attempt: Attempt,
    pub(super) sent: Option<Timestamp>,
    /// Whether it came under the group's own name.
    pub(super) is_from_group: bool,
}

/// What is marked in place of one attempt.
#[derive(Clone)]
pub(super) struct Fix {
    /// Where staff put it.
    pub(super) path: String,
    /// Whom it is for: at first by its folder's name, and then by their id.
    pub(super) student: String,
    pub(super) content: Content,
    /// The run that first saw it as it is. It fixes what had been received before.
    pub(super) run: u32,
    /// What staff must do before it can be used, if nothing shows which assignment it is for.
    pub(crate) doubt: Option<String>,
}

/// Gives each student their team, and notes in the history the groups that marks now depend on.
pub(super) fn form(
    import: &Import,
    students: &mut [Student],
    owners: &Owners,
    history: &mut History,
) -> Vec<Team> {
    let (policy, clock) = (&import.policy, &import.course.clock);
    let group_of =
        |student: &Student| student.person.group.as_deref().map(folded).map(Owner::Group);
    let mut sent: HashMap<Owner, Vec<usize>> = HashMap::new();
    for (at, attempt) in history.attempts.iter().enumerate() {
        for (owner, _) in attempt.senders.iter().map(|sender| &owners[sender]) {
            let group = match owner {
                Owner::Student(student) if policy.groups => group_of(&students[*student]),
                _ => None,
            };
            sent.entry(group.unwrap_or_else(|| owner.clone())).or_default().push(at);
        }
    }
    let dated = |at: &usize| {
        let attempt = history.attempts[*at].clone();
        let is_from_group = matches!(owners[&attempt.senders[0]].0, Owner::Group(_));
        Dated::new(attempt, is_from_group, policy.drafts, clock)
    };

    let (mut teams, mut places, mut placed) = (Vec::<Team>::new(), HashMap::new(), Vec::new());
    for (at, student) in students.iter_mut().enumerate() {
        let own = sent.get(&Owner::Student(at));
        let group = group_of(student).filter(|group| policy.groups || sent.contains_key(group));
        let shared = group.as_ref().and_then(|group| sent.get(group));
        let alone = (own.is_none() && group.is_none()).then_some(at);
        student.team = *places.entry((own, group, alone)).or_insert_with(|| {
            let mut all: Vec<_> = own.into_iter().chain(shared).flatten().copied().collect();
            all.sort_unstable();
            all.dedup();
            teams.push(Team::new(&student.id, all.iter().map(dated).collect(), policy.drafts));
            teams.len() - 1
        });
        teams[student.team].admit(student, policy.drafts, clock);
        if shared.is_some() || (policy.groups && own.is_some()) {
            placed.push(at);
        }
    }
    for student in placed.into_iter().map(|at| &students[at]) {
        for at in &student.identity.profiles {
            history.profiles[*at].placement =
                Some(Placement { group: student.person.group.clone() });
        }
    }
    teams
}

impl Team {
    fn new(first_id: &str, mut attempts: Vec<Dated>, drafts: Drafts) -> Team {
        prefer_pulls(&mut attempts);
        put_in_order(&mut attempts);
        let has_handed_in = !attempts.iter().all(Dated::is_draft);
        let has_later_draft = has_handed_in && attempts.last().is_some_and(Dated::is_draft);
        attempts.retain(|it| !it.is_draft() || !(has_handed_in || drafts == Drafts::Ignore));
        // The same files again, with nothing to date them, are no new attempt.
        attempts.dedup_by(|later, earlier| {
            let is_a_repeat =
                later.sent.is_none() && later.attempt.content == earlier.attempt.content;
            if is_a_repeat && later.attempt.serial.is_some() {
                earlier.attempt.names.clone_from(&later.attempt.names);
            }
            is_a_repeat
        });
        let new = attempts.iter().map(|dated| &dated.attempt).filter(|attempt| attempt.run > 0);
        let facts = Vec::from_iter(new.map(|it| (&it.content, it.time, it.flagged_late)));
        let digest = (!facts.is_empty()).then(|| digest(serde_json::to_vec(&facts)));
        Team {
            first_id: first_id.to_string(),
            attempts,
            has_later_draft,
            digest,
            ..Team::default()
        }
    }

    fn admit(&mut self, student: &Student, drafts: Drafts, clock: &Clock) {
        self.size += 1;
        if student.id < self.first_id {
            self.first_id.clone_from(&student.id);
        }
        match student.listing.state {
            Some(State::Submitted) => {
                self.is_listed_as_sent = true;
                self.listed =
                    self.listed.max(student.listing.sent.and_then(|sent| clock.instant(sent)));
            }
            Some(State::Draft) => self.is_listed_as_sent |= drafts != Drafts::Ignore,
            // The download has only the empty attempt, and not the earlier one.
            Some(State::Reopened) => self.is_listed_as_sent = true,
            Some(State::Nothing) | None => {}
        }
    }

    pub(super) fn has_work(&self) -> bool {
        !self.attempts.is_empty() || !self.fixes.is_empty()
    }

    /// When a sheet says that work was handed in which no download has held.
    pub(super) fn missing(&self) -> Option<Timestamp> {
        let is_earlier = |dated: &Dated| dated.sent.is_some() && dated.sent < self.listed;
        self.listed.filter(|_| !self.attempts.is_empty() && self.attempts.iter().all(is_earlier))
    }

    /// The fix that a member is marked by: their own, or else a teammate's.
    pub(super) fn fix_for(&self, student: &Student) -> Option<&Fix> {
        self.fixes.iter().find(|fix| fix.student == student.id).or(self.fixes.first())
    }

    /// A digest of what a member's record is made from. A record that has another is out of date.
    /// It is empty while there is nothing that a record from before the history could lack.
    pub(super) fn evidence(&self, student: &Student) -> String {
        let fix =
            self.fix_for(student).filter(|fix| fix.run > 0).map(|fix| (&fix.content, fix.run));
        let is_in_doubt =
            !self.has_work() && (self.is_listed_as_sent || !student.doubts.is_empty());
        let facts = (&self.digest, fix, student.listing.due, is_in_doubt);
        match facts {
            (None, None, None, false) => String::new(),
            _ => digest(serde_json::to_vec(&(facts, self.listed))),
        }
    }
}

impl Dated {
    fn new(attempt: Attempt, is_from_group: bool, drafts: Drafts, clock: &Clock) -> Dated {
        let sent = match attempt.time {
            Time::Draft(saved) if drafts == Drafts::Count => saved,
            time => time.sent(),
        };
        Dated { attempt, sent: sent.and_then(|sent| clock.instant(sent)), is_from_group }
    }

    pub(super) fn is_draft(&self) -> bool {
        matches!(self.attempt.time, Time::Draft(_))
    }

    /// The time by which it is put in order. Of drafts, only one that was pulled has a sure one.
    fn order(&self) -> Option<Timestamp> {
        match self.attempt.time {
            Time::Draft(Some(Sent::At(saved))) if self.attempt.is_pulled => Some(saved),
            _ => self.sent,
        }
    }

    /// Whether the two are different work, and nothing shows which came first.
    pub(super) fn ties_with(&self, other: &Dated) -> bool {
        let (ours, theirs) = (&self.attempt, &other.attempt);
        let by_time = self.order().zip(other.order()).is_some_and(|(ours, theirs)| ours != theirs);
        let by_serial = ours.serial.zip(theirs.serial).is_some_and(|(ours, theirs)| ours != theirs);
        ours.content != theirs.content && ours.run == theirs.run && !by_time && !by_serial
    }
}

/// Makes one attempt of each that was both pulled and downloaded. The pull has the exact time.
fn prefer_pulls(attempts: &mut Vec<Dated>) {
    let minute = |dated: &Dated| dated.sent.map(|sent| sent.as_second() / 60);
    let downloaded: Vec<Dated> = attempts.extract_if(.., |it| !it.attempt.is_pulled).collect();
    for copy in downloaded {
        let is_original = |it: &&mut Dated| {
            it.attempt.is_pulled
                && it.attempt.content == copy.attempt.content
                && (copy.sent.is_none() || minute(it) == minute(&copy))
        };
        match attempts.iter_mut().rfind(is_original) {
            Some(Dated { attempt, .. }) => {
                // A fix is for what had been received before it.
                (attempt.run, attempt.names) =
                    (attempt.run.min(copy.attempt.run), copy.attempt.names);
            }
            None => attempts.push(copy),
        }
    }
}

/// Orders attempts by their times, or else by the LMS's numbers. An attempt with neither comes after
/// all that had been received before it. But a pull always has the LMS's latest, so a download from
/// there that has no time comes before what was pulled.
fn put_in_order(attempts: &mut Vec<Dated>) {
    attempts.sort_by_key(|dated| (dated.attempt.run, dated.sent.is_none()));
    let has_serials = attempts.iter().all(|dated| dated.attempt.serial.is_some());
    let has_pulls = attempts.iter().any(|dated| dated.attempt.is_pulled);
    let mut latest = None;
    let mut keyed: Vec<_> = attempts
        .drain(..)
        .map(|dated| {
            latest = latest.max(dated.order());
            let after = latest.filter(|_| !has_pulls || dated.attempt.time != Time::InDoubt);
            ((dated.attempt.serial.filter(|_| has_serials), dated.order().or(after)), dated)
        })
        .collect();
    keyed.sort_by_key(|(key, _)| *key);
    attempts.extend(keyed.into_iter().map(|(_, dated)| dated));
}
