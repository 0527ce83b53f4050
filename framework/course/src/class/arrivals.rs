//! Telling new attempts in a download from those that were received before.

use super::Import;
use super::placement::Owners;
use crate::results::{Attempt, Content, History, Time};
use crate::{Clock, Key, Listing, Naming, Profile, Results, State, Submission};
use anyhow::{Result, bail, ensure};
use ludus_grader::internal::Status;
use ludus_student::some_of;
use rayon::prelude::*;
use std::collections::{HashMap, HashSet};

/// A submission in this run's download, opened.
pub(super) struct Arrival {
    pub(super) senders: Vec<Profile>,
    attempt: Attempt,
    is_from_lms: bool,
    is_empty: bool,
}

impl Arrival {
    fn unopened(submission: &Submission, naming: &dyn Naming) -> Arrival {
        let key = submission.key.clone().filter(|_| submission.senders.len() == 1);
        let sender = |who| Profile::of_sender(who, key.clone(), naming);
        let (senders, is_draft) = match &submission.pull {
            Some(pull) => (pull.senders.clone(), pull.is_draft),
            None => (submission.senders.iter().map(sender).collect(), false),
        };
        let time = submission.sent.map_or(Time::Unknown, Time::Sent);
        let attempt = Attempt {
            senders: senders.iter().map(|sender| sender.key.clone()).collect(),
            origin: submission.origin.clone(),
            names: submission.names.clone(),
            downloads: [submission.download.to_string_lossy().into_owned()].into(),
            serial: submission.serial,
            time: if is_draft { Time::Draft(submission.sent) } else { time },
            is_pulled: submission.pull.is_some(),
            flagged_late: submission.flagged_late,
            ..Attempt::default()
        };
        Arrival { senders, attempt, is_from_lms: submission.is_from_lms, is_empty: false }
    }
}

/// Opens each submission, and keeps a copy of its work.
pub(super) fn open(import: &Import, results: &Results) -> Result<Vec<Arrival>> {
    let open = |submission: &Submission| {
        let (mut arrival, mut stamp) = (Arrival::unopened(submission, import.naming), None);
        arrival.attempt.content = match submission.inspect() {
            Ok((work, other_files)) => {
                (arrival.attempt.other_files, stamp) = (other_files, work.assignment());
                Content::Work(results.keep(&work)?)
            }
            Err(evaluation) if evaluation.status == Status::GraderError => {
                bail!("{}: {}", submission.origin, evaluation.remark())
            }
            Err(evaluation) if evaluation.status == Status::NoSubmission => {
                arrival.is_empty = true;
                Content::Unreadable(
                    "The download lists a submission, but has none of its files.".into(),
                )
            }
            Err(evaluation) => {
                let problem = evaluation.problem.unwrap_or_default();
                results.keep_unchecked(
                    &arrival.attempt.origin,
                    &problem,
                    submission.all_sources(),
                )?;
                Content::Unreadable(problem)
            }
        };
        Ok((arrival, stamp.filter(|name| *name != import.assignment && submission.pull.is_none())))
    };
    let (arrivals, others): (Vec<Arrival>, Vec<Option<String>>) =
        import.submissions.par_iter().map(open).collect::<Result<Vec<_>>>()?.into_iter().unzip();
    // It would become everybody's latest attempt.
    let others: Vec<_> = others.into_iter().flatten().collect();
    ensure!(
        others.len() < 3 || others.len() * 2 <= arrivals.len(),
        "most of this download is the assignment `{}`, not `{}`, so none of it was graded",
        others[0],
        import.assignment
    );
    Ok(arrivals)
}

/// Adds what is new to the history, as of this `run`. `is_part` says whether the work with one
/// digest is only some of the files of the work with another.
pub(super) fn add(
    import: &Import,
    history: &mut History,
    arrivals: Vec<Arrival>,
    run: u32,
    owners: &Owners,
    is_part: &dyn Fn(&str, &str) -> bool,
) {
    let (mut by_sender, clock) =
        (by_sender(history, &arrivals, import.naming), &import.course.clock);
    let policy = &import.policy;
    let may_be_late = import.course.late_policy(&import.assignment).has_penalty()
        && policy.deadline.as_ref().is_some_and(|due| import.now > due.timestamp());
    let is_new = |arrival: &&Arrival| {
        let earlier = arrival.attempt.senders.first().and_then(|sender| by_sender.get(sender));
        !earlier.into_iter().flatten().any(|at| is_a_copy(&arrival.attempt, &history.attempts[*at]))
    };
    let is_news = |arrival: &&Arrival| is_new(arrival) && !arrival.is_empty;
    let with_news: HashSet<String> =
        arrivals.iter().filter(is_news).flat_map(|it| it.attempt.downloads.clone()).collect();

    let (mut older, mut lesser, mut renewed) = (Vec::new(), Vec::new(), HashSet::new());
    for arrival in arrivals {
        let Some(sender) = arrival.attempt.senders.first().cloned() else { continue };
        let earlier = by_sender.entry(sender.clone()).or_default();
        let has_news =
            arrival.attempt.downloads.iter().any(|download| with_news.contains(download));
        let listing = &owners[&sender].1;
        let comparison = Comparison {
            arrival: &arrival,
            attempts: &history.attempts,
            earlier,
            listing,
            clock,
            may_be_late,
        };
        let (verdict, time) = (comparison.verdict(run, has_news, is_part), comparison.time());
        let Arrival { attempt, .. } = arrival;
        match verdict {
            Verdict::New => {
                earlier.push(history.attempts.len());
                renewed.extend(attempt.senders.clone());
                history.attempts.push(Attempt { run, time, seen: Some(import.now), ..attempt });
                history.runs = run;
            }
            Verdict::Known(at) => {
                let is_latest = earlier.last() == Some(&at);
                older.extend(
                    (!is_latest && attempt.time == Time::Unknown).then(|| attempt.origin.clone()),
                );
                let known = &mut history.attempts[at];
                // Work that could not be read before is newer than any fix that stood in for it.
                if known.content != attempt.content && known.content != Content::Lost {
                    (known.run, history.runs) = (run, run);
                }
                // Before there was a history, the time at which a draft was saved passed for its own.
                let was_a_draft = known.run == 0 && matches!(time, Time::Draft(_));
                let is_dated = (known.time.sent().is_some() && !was_a_draft)
                    || !is_latest
                    || time == Time::Unknown;
                let time = if is_dated { known.time } else { time };
                let downloads = known.downloads.union(&attempt.downloads).cloned().collect();
                *known = Attempt { run: known.run, seen: known.seen, time, downloads, ..attempt };
            }
            Verdict::Less => lesser.push(attempt.origin),
            Verdict::Nothing => {}
        }
    }
    // Somebody who was set aside and sends new work is looked at again.
    let is_renewed = |profile: &Profile| renewed.contains(&profile.key);
    let ids: HashSet<_> = history
        .profiles
        .iter()
        .filter(|it| is_renewed(it))
        .map(|it| it.ids.last().cloned())
        .collect();
    for profile in &mut history.profiles {
        profile.is_set_aside &= !ids.contains(&profile.ids.last().cloned());
    }
    for (origins, what) in [(older, "is older than"), (lesser, "is only a part of")] {
        history.notices.extend((!origins.is_empty()).then(|| {
            format!("What this download has for {} {what} what was received before, so it changes nothing.", some_of(origins))
        }));
    }
}

/// The places of each sender's attempts, oldest first. An attempt from before there was a history
/// learns who sent it when it is seen again.
fn by_sender(
    history: &mut History,
    arrivals: &[Arrival],
    naming: &dyn Naming,
) -> HashMap<Key, Vec<usize>> {
    let arrived = || arrivals.iter().map(|arrival| &arrival.attempt);
    let by_origin: HashMap<&str, &Attempt> = arrived().map(|it| (&*it.origin, it)).collect();
    let by_key: HashMap<&Key, &Attempt> =
        arrived().filter_map(|it| Some((it.senders.first()?, it))).collect();
    let mut by_sender: HashMap<Key, Vec<usize>> = HashMap::new();
    for (at, attempt) in history.attempts.iter_mut().enumerate() {
        if attempt.senders[0].system() == Key::RECORD {
            let renamed = || by_key.get(&naming.key_in(&attempt.origin)?);
            if let Some(again) = by_origin.get(&*attempt.origin).or_else(renamed) {
                attempt.senders.clone_from(&again.senders);
            }
        }
        by_sender.entry(attempt.senders[0].clone()).or_default().push(at);
    }
    by_sender
}

fn is_a_copy(arrival: &Attempt, known: &Attempt) -> bool {
    let same_time = arrival.time == Time::Unknown || arrival.time == known.time || known.run == 0;
    let same_serial = arrival.serial == known.serial || known.run == 0;
    let same_pull = arrival.is_pulled == known.is_pulled
        && (!arrival.is_pulled || arrival.senders == known.senders);
    arrival.content == known.content && same_time && same_serial && same_pull
}

enum Verdict {
    New,
    /// It is the attempt at this place, or a better copy of it.
    Known(usize),
    /// It is a worse copy of an attempt, as a download that broke off leaves.
    Less,
    /// It is an empty folder, from somebody who has sent nothing else.
    Nothing,
}

/// An arrival, beside its sender's earlier attempts and what a sheet says of them.
struct Comparison<'a> {
    arrival: &'a Arrival,
    attempts: &'a [Attempt],
    earlier: &'a [usize],
    listing: &'a Listing,
    clock: &'a Clock,
    /// Whether new work with no time would have its mark held.
    may_be_late: bool,
}

impl Comparison<'_> {
    fn verdict(&self, run: u32, has_news: bool, is_part: &dyn Fn(&str, &str) -> bool) -> Verdict {
        let Arrival { attempt, is_empty, is_from_lms, .. } = self.arrival;
        let copy = self.latest(|known| is_a_copy(attempt, known));
        if let Some(copy) = copy.filter(|copy| !self.is_sent_again(*copy, run, has_news)) {
            return Verdict::Known(copy);
        }
        let Some(twin) = self.twin().filter(|_| !attempt.is_pulled) else {
            return if *is_empty && !is_from_lms { Verdict::Nothing } else { Verdict::New };
        };
        let known = &self.attempts[twin];
        // Law 5: fewer files in another plain folder may be a late attempt, which staff must look at.
        let is_in_doubt =
            self.may_be_late && !is_from_lms && known.downloads.is_disjoint(&attempt.downloads);
        match (known.content.digest(), attempt.content.digest()) {
            _ if *is_empty => Verdict::Less,
            (None, _) if known.run < run => Verdict::Known(twin),
            (Some(whole), Some(part)) if part != whole && !is_in_doubt && is_part(part, whole) => {
                Verdict::Less
            }
            (Some(_), None) if attempt.time != Time::Unknown => Verdict::Less,
            _ => Verdict::New,
        }
    }

    /// When it was handed in. A sheet's time belongs to only one attempt.
    fn time(&self) -> Time {
        let &Listing { state, sent, has_times, is_pulled, .. } = self.listing;
        let is_taken =
            |sent| self.latest(|known| self.instant(known) == self.clock.instant(sent)).is_some();
        match (self.arrival.attempt.time, state, sent) {
            (own @ (Time::Sent(_) | Time::Draft(_)), ..) => own,
            _ if is_pulled && self.arrival.is_from_lms => Time::InDoubt,
            (_, Some(State::Draft), saved) if self.arrival.is_from_lms => Time::Draft(saved),
            (_, Some(State::Submitted), Some(sent)) if is_taken(sent) => Time::InDoubt,
            (_, Some(State::Submitted), Some(sent)) => Time::Sent(sent),
            (_, None | Some(State::Nothing | State::Reopened), _)
                if has_times && self.arrival.is_from_lms =>
            {
                Time::InDoubt
            }
            _ => Time::Unknown,
        }
    }

    /// Whether work that we have seen was handed in once more, or is only in an old download.
    fn is_sent_again(&self, copy: usize, run: u32, has_news: bool) -> bool {
        let (attempt, known) = (&self.arrival.attempt, &self.attempts[copy]);
        let Some(last) = self
            .earlier
            .last()
            .filter(|_| attempt.time == Time::Unknown && attempt.serial.is_none())
        else {
            return false;
        };
        let was_here = |known: &Attempt| !known.downloads.is_disjoint(&attempt.downloads);
        let latest = &self.attempts[*last];
        let is_newer_download = was_here(latest) || (has_news && !was_here(known));
        let sheet_agrees = self.time() != Time::InDoubt || latest.content.digest().is_none();
        let has_gone_back = copy != *last && latest.run < run && is_newer_download && sheet_agrees;
        // A download that has nothing new in it may be older than the sheet.
        has_gone_back || (has_news && self.is_listed_later())
    }

    fn is_listed_later(&self) -> bool {
        let listed = self.time().sent().and_then(|sent| self.clock.instant(sent));
        self.latest(|known| self.instant(known).is_none_or(|sent| Some(sent) >= listed)).is_none()
    }

    /// The earlier attempt that this may be another copy of, as nothing shows that it is later.
    fn twin(&self) -> Option<usize> {
        let attempt = &self.arrival.attempt;
        let twin = match (attempt.time, attempt.serial) {
            (Time::Sent(_), _) => self.latest(|known| self.instant(known) == self.instant(attempt)),
            (_, Some(_)) => self.latest(|known| known.serial == attempt.serial || known.run == 0),
            _ => self.earlier.last().copied().filter(|_| !self.is_listed_later()),
        };
        // A download never takes the place of what was pulled.
        twin.filter(|at| !self.attempts[*at].is_pulled)
    }

    fn latest(&self, test: impl Fn(&Attempt) -> bool) -> Option<usize> {
        self.earlier.iter().rev().copied().find(|at| test(&self.attempts[*at]))
    }

    fn instant(&self, attempt: &Attempt) -> Option<jiff::Timestamp> {
        self.clock.instant(attempt.time.sent()?)
    }
}
