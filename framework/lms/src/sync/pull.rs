//! Bringing the inbox up to date with the LMS.

use super::state::{Attempt, Deadline, Setback, State, Student, Ungraded};
use super::{Event, Inbox, Link, store};
use crate::api::{Fault, RemoteAttempt, Sender, UserId};
use anyhow::{Result, ensure};
use jiff::{SignedDuration, Timestamp};
use ludus_course::{MOST_STUDENTS, State as Progress, folded};
use std::collections::{BTreeMap, BTreeSet};

/// How often the whole class is read. A poll for what is new misses all but new attempts.
const CLASS_INTERVAL: SignedDuration = SignedDuration::from_hours(1);

/// An upload may be listed a little after the time that it bears.
const OVERLAP: SignedDuration = SignedDuration::from_mins(5);

/// How much a pull reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Depth {
    /// The attempts that are new, unless it is time to read the class.
    News,
    /// Also the class, its groups, every latest attempt, and the deadlines of those who may be late.
    Class,
    /// Also everybody else's deadline, which in Moodle takes a request for each student.
    Everything,
}

impl Link<'_> {
    pub fn pull(
        &self,
        inbox: &mut Inbox,
        depth: Depth,
        now: Timestamp,
        say: &dyn Fn(Event),
    ) -> Result<()> {
        let (started, depth) =
            (self.api.site().time().unwrap_or(now), depth.max(self.depth_due(&inbox.state, now)));
        if depth > Depth::News {
            self.read_class(&mut inbox.state)?;
        }
        let listed = self.list(
            &inbox.state,
            (depth == Depth::News).then(|| since(&inbox.state, now)).flatten(),
        )?;
        let is_a_newcomer = |sender: &Sender| {
            inbox.state.members(*sender).is_empty() && !inbox.state.strangers.contains(sender)
        };
        match depth {
            Depth::News if listed.is_empty() => return Ok(()),
            Depth::News if listed.keys().any(is_a_newcomer) => {
                return self.pull(inbox, Depth::Class, now, say);
            }
            _ => {}
        }

        let pulled = self.take_all(inbox, &listed, depth, now, say);
        if pulled.is_ok() {
            inbox.state.polled = Some(started);
        }
        inbox.save().and(pulled)
    }

    fn depth_due(&self, state: &State, now: Timestamp) -> Depth {
        let Some(read) = state.class_read else { return Depth::Everything };
        let remote = self.api.assignment();
        let has_changed = (remote.deadline, remote.is_anonymous, remote.has_groups)
            != (state.deadline, state.is_anonymous, state.has_groups);
        let has_closed =
            self.deadline(state).is_some_and(|deadline| read <= deadline && deadline < now);
        let is_stale = now < read || now >= read + CLASS_INTERVAL;
        if has_changed || has_closed || is_stale { Depth::Class } else { Depth::News }
    }

    fn deadline(&self, state: &State) -> Option<Timestamp> {
        state.deadline_in(self.course, self.assignment)
    }

    fn read_class(&self, state: &mut State) -> Result<()> {
        let (students, remote) = (self.api.students()?, self.api.assignment());
        ensure!(
            students.len() <= MOST_STUDENTS,
            "the class is over the limit of {MOST_STUDENTS} students"
        );
        (state.deadline, state.is_anonymous, state.has_groups) =
            (remote.deadline, remote.is_anonymous, remote.has_groups);
        state.students.values_mut().for_each(|student| student.has_left = true);
        for mut remote in students {
            if let Some(group) = &mut remote.group {
                if !state.group_names.contains_key(&group.id) {
                    let is_taken =
                        state.group_names.values().any(|name| folded(name) == folded(&group.name));
                    let name = if is_taken {
                        format!("{} ({})", group.name, group.id)
                    } else {
                        group.name.clone()
                    };
                    state.group_names.insert(group.id, name);
                }
                group.name.clone_from(&state.group_names[&group.id]);
            }
            let deadline =
                state.students.remove(&remote.id).map(|known| known.deadline).unwrap_or_default();
            state.students.insert(remote.id, Student { remote, deadline, has_left: false });
        }
        state.strangers.clear();
        Ok(())
    }

    /// Each sender's attempts, the latest last. The only student who has no group is a sender of their own.
    fn list(
        &self,
        state: &State,
        since: Option<Timestamp>,
    ) -> Result<BTreeMap<Sender, Vec<RemoteAttempt>>> {
        let (mut listed, ungrouped) =
            (BTreeMap::<_, Vec<_>>::new(), state.members(Sender::Ungrouped));
        for attempt in self.api.attempts(since)? {
            let sender = match (attempt.sender, &ungrouped[..]) {
                (Sender::Ungrouped, [only]) => Sender::Student(*only),
                (sender, _) => sender,
            };
            listed.entry(sender).or_default().push(attempt);
        }
        Ok(listed)
    }

    fn take_all(
        &self,
        inbox: &mut Inbox,
        listed: &BTreeMap<Sender, Vec<RemoteAttempt>>,
        depth: Depth,
        now: Timestamp,
        say: &dyn Fn(Event),
    ) -> Result<()> {
        let mut with_news = BTreeSet::new();
        for (&sender, attempts) in listed {
            let members = inbox.state.members(sender);
            let Some(&member) = members.first() else {
                inbox.state.strangers.insert(sender);
                continue;
            };
            let earlier = inbox.state.senders.entry(sender).or_default().unpulled.take();
            if depth < Depth::Everything
                && earlier.as_ref().is_some_and(|(setback, _)| now < setback.next_try)
            {
                inbox.state.senders.entry(sender).or_default().unpulled = earlier;
                continue;
            }
            match self.take(inbox, sender, member, attempts, say) {
                Ok(true) => with_news.extend(members),
                Ok(false) => {}
                Err(error) => {
                    let setback =
                        Setback::after(earlier.as_ref().map(|(setback, _)| setback), &error, now);
                    let time = attempts.last().map_or(now, |latest| latest.time);
                    inbox.state.senders.entry(sender).or_default().unpulled = Some((setback, time));
                    inbox.state.note(Ungraded::Attempts);
                    if Fault::stops_everything(&error) {
                        return Err(error);
                    }
                    say(Event::Failure(format!(
                        "the work of {} was not pulled: {error:#}",
                        inbox.state.name(sender)
                    )));
                }
            }
        }
        self.read_deadlines(&mut inbox.state, &with_news, depth, now)?;
        if depth > Depth::News {
            for (_, unlisted) in
                inbox.state.senders.iter_mut().filter(|(sender, _)| !listed.contains_key(sender))
            {
                (unlisted.is_withdrawn, unlisted.unpulled) = (!unlisted.attempts.is_empty(), None);
            }
            inbox.state.class_read = Some(now);
            inbox.state.note(Ungraded::Class);
        }
        Ok(())
    }

    /// Downloads those of a sender's attempts that are new, and returns whether there were any.
    fn take(
        &self,
        inbox: &mut Inbox,
        sender: Sender,
        member: UserId,
        listed: &[RemoteAttempt],
        say: &dyn Fn(Event),
    ) -> Result<bool> {
        let Some(latest) = listed.last() else { return Ok(false) };
        let name = inbox.state.name(sender);
        let own = inbox.state.senders.entry(sender).or_default();
        let has_a_gap = latest.hides_earlier && own.whole_below < latest.number;
        let earlier = if has_a_gap { self.api.earlier_attempts(member)? } else { Vec::new() };
        let count = own.attempts.len();
        for attempt in
            earlier.iter().chain(listed).filter(|attempt| attempt.state != Progress::Nothing)
        {
            let (folder, is_draft) = (store::folder_of(attempt), attempt.state == Progress::Draft);
            // Work that is put back to draft keeps its time, and is no new attempt.
            if own
                .attempts
                .iter()
                .any(|known| known.folder == folder && (is_draft || !known.is_draft))
            {
                continue;
            }
            store::download(&*self.api, attempt, &inbox.results)?;
            own.attempts.push(Attempt {
                folder,
                number: attempt.number,
                time: attempt.time,
                is_draft,
                is_graded: false,
            });
            let what = if is_draft { "saved a draft" } else { "handed in" };
            say(Event::News(format!("{name} {what} on {}", self.course.clock.write(attempt.time))));
        }
        (own.whole_below, own.thread) = (latest.number, latest.thread);
        let mut current = own.attempts.iter().filter(|known| known.number >= latest.number);
        own.is_withdrawn = match latest.state {
            Progress::Submitted => false,
            Progress::Draft => current.any(|known| !known.is_draft),
            Progress::Nothing | Progress::Reopened => current.next().is_some(),
        };
        let has_news = own.attempts.len() > count;
        if has_news {
            inbox.state.note(Ungraded::Attempts);
        }
        Ok(has_news)
    }

    /// Until a release, a deadline of a student's own matters only if they have missed the usual one.
    fn read_deadlines(
        &self,
        state: &mut State,
        with_news: &BTreeSet<UserId>,
        depth: Depth,
        now: Timestamp,
    ) -> Result<()> {
        let usual = self.deadline(state);
        let is_wanted = |student: &&Student| {
            let has_missed = || {
                usual
                    .is_some_and(|usual| state.latest_of(student).map_or(now, |it| it.time) > usual)
            };
            match depth {
                Depth::News => with_news.contains(&student.remote.id) && has_missed(),
                Depth::Class => student.deadline != Deadline::Usual || has_missed(),
                Depth::Everything => true,
            }
        };
        let wanted: Vec<UserId> =
            state.class().filter(is_wanted).map(|student| student.remote.id).collect();
        for id in wanted {
            let deadline = match self.api.deadline(id) {
                Ok(own) if own == state.deadline => Deadline::Usual,
                Ok(own) => own.map_or(Deadline::SwitchedOff, Deadline::At),
                Err(error) if Fault::stops_everything(&error) => return Err(error),
                Err(error) => Deadline::Unknown(format!("{error:#}")),
            };
            state.students.entry(id).and_modify(|student| student.deadline = deadline);
        }
        Ok(())
    }
}

/// The time from which attempts are listed. It goes back far enough for any that are due another try.
fn since(state: &State, now: Timestamp) -> Option<Timestamp> {
    let unpulled = state.senders.values().filter_map(|it| it.unpulled.as_ref());
    let due = unpulled.filter(|(setback, _)| setback.next_try <= now).map(|(_, time)| *time);
    Some(due.fold(state.polled?, Timestamp::min) - OVERLAP)
}
