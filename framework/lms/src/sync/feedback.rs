//! Answering each new attempt with early feedback, as far as its sender's ration allows.

use super::ledger::Ledger;
use super::state::{Attempt, Correspondence, Setback, Told};
use super::{Event, Inbox, Link, store};
use crate::api::{Comment, Fault, Sender};
use anyhow::{Result, ensure};
use jiff::Timestamp;
use ludus_course::{Checker, Course, Ration, Results};
use ludus_grader::internal::{Evaluation, Status};
use ludus_pages::{early_findings, ration_in_words};
use ludus_ui::wrapped;
use rayon::prelude::*;
use std::sync::mpsc;
use std::thread;

const DRAFT: &str = "This work is still a draft. It is not handed in until you submit it.";
const FREE: &str = "This did not use up any of your feedback.";
const SAME: &str =
    "This is the same work that you last had feedback on, so that feedback still holds.";
const WAIT: &str = "Your work has arrived. The limit is only on feedback, never on handing in. The next \
    feedback will come by itself, and will be about your latest work.";

/// What the checks found in an attempt, and the digest of its work, if it had any.
struct Checked {
    evaluation: Evaluation,
    work: Option<String>,
}

/// How an attempt is answered.
#[derive(Clone, Copy, PartialEq)]
enum Answer {
    /// With what the checks found, and this ration left.
    Feedback(Ration),
    /// With why no check could run. That gives nothing away, and so costs nothing.
    Unchecked,
    Same,
    /// With the time at which the next feedback is due.
    Wait(Ration),
}

impl Link<'_> {
    /// Whether anybody is waiting for an answer that can be sent.
    pub fn owes_feedback(&self, inbox: &Inbox, now: Timestamp) -> Result<bool> {
        Ok(!self.unanswered(inbox, now)?.is_empty() && self.obstacle_to_feedback()?.is_none())
    }

    /// Why students get no early feedback, if they don't.
    pub fn obstacle_to_feedback(&self) -> Result<Option<&'static str>> {
        match self.course.feedback.times_a_day() {
            0 => Ok(Some("`times_a_day` is 0 in course.toml")),
            _ => self.api.obstacle_to_feedback(),
        }
    }

    /// Checks the attempts side by side, and answers each as soon as it is checked.
    pub fn send_feedback(
        &self,
        inbox: &mut Inbox,
        checker: &dyn Checker,
        now: Timestamp,
        say: &dyn Fn(Event),
    ) -> Result<()> {
        let (unanswered, results, course) =
            (self.unanswered(inbox, now)?, inbox.results.clone(), self.course);
        thread::scope(|scope| {
            let (done, checked) = mpsc::channel();
            scope.spawn(move || {
                unanswered.into_iter().par_bridge().try_for_each(|(sender, attempt)| {
                    let checked = check(&attempt, checker, &results, course);
                    done.send((sender, attempt, checked)).ok()
                })
            });
            for (sender, attempt, checked) in checked {
                let name = inbox.state.name(sender);
                let outcome = self.answer(inbox, sender, &attempt, &checked, now);
                let told = &mut inbox.state.senders.entry(sender).or_default().told;
                told.setback = outcome
                    .as_ref()
                    .err()
                    .map(|error| Setback::after(told.setback.as_ref(), error, now));
                inbox.save()?;
                match outcome {
                    Ok(what) => say(Event::News(format!("{name} {what}"))),
                    Err(error) if Fault::stops_everything(&error) => return Err(error),
                    Err(error) => {
                        say(Event::Failure(format!("{name} has had no feedback yet: {error:#}")))
                    }
                }
            }
            Ok(())
        })
    }

    /// The latest attempt of each sender who is due an answer to it, the oldest first.
    fn unanswered(&self, inbox: &Inbox, now: Timestamp) -> Result<Vec<(Sender, Attempt)>> {
        let is_due = |it: &Correspondence, latest: &Attempt| {
            let Told { times, answered, waiting, setback, .. } = &it.told;
            let is = |folder: &Option<String>| folder.as_ref() == Some(&latest.folder);
            let may_have_more =
                || matches!(self.course.feedback.ration(times, now), Ration::Left(_));
            !is(answered)
                && (!is(waiting) || may_have_more())
                && it.unpulled.is_none()
                && setback.as_ref().is_none_or(|setback| setback.next_try <= now)
        };
        // Those who have no group share a submission by chance, and must not read of each other's work.
        let senders =
            inbox.state.senders.iter().filter(|(sender, _)| **sender != Sender::Ungrouped);
        let due = senders.filter_map(|(sender, it)| {
            Some((*sender, it.latest().filter(|latest| is_due(it, latest))?.clone()))
        });
        let mut due: Vec<_> = due.collect();
        if !due.is_empty() {
            // Whoever has had the full feedback on some work needs no early feedback on it.
            let ledger = Ledger::read(&inbox.results)?;
            let is_ahead = |member, attempt: &Attempt| {
                ledger.of(member).is_none_or(|sent| sent.work_sent < Some(attempt.time))
            };
            due.retain(|(sender, attempt)| {
                inbox.state.members(*sender).into_iter().any(|member| is_ahead(member, attempt))
            });
        }
        due.sort_by_key(|(_, attempt)| attempt.time);
        Ok(due)
    }

    /// Returns what happened, for staff.
    fn answer(
        &self,
        inbox: &mut Inbox,
        sender: Sender,
        attempt: &Attempt,
        checked: &Checked,
        now: Timestamp,
    ) -> Result<String> {
        let Checked { evaluation, work } = checked;
        ensure!(
            evaluation.status != Status::GraderError,
            "the grader failed: {}",
            evaluation.remark()
        );
        let members = inbox.state.members(sender);
        let Correspondence { told, thread, .. } = inbox.state.senders.entry(sender).or_default();
        let answer = match self.course.feedback.ration(&told.times, now) {
            _ if !evaluation.was_run() => Answer::Unchecked,
            _ if *work == told.work => Answer::Same,
            ration @ Ration::Left(_) => Answer::Feedback(ration),
            ration => Answer::Wait(ration),
        };
        let text =
            answer.text(self.course, self.assignment, attempt.time, attempt.is_draft, evaluation);
        let subject = format!("{} {}", attempt.folder, matches!(answer, Answer::Wait(_)));
        let is_notified = self.api.tell(&members, *thread, &Comment::about(&subject, &text))?;

        let folder = Some(attempt.folder.clone());
        let what = match answer {
            Answer::Feedback(_) => {
                told.times.push(now);
                (told.answered, told.work) = (folder, work.clone());
                "got feedback"
            }
            Answer::Unchecked => {
                told.answered = folder;
                if evaluation.status == Status::DoesNotBuild {
                    "got the compiler's message"
                } else {
                    "was told that the work can't be checked"
                }
            }
            Answer::Same => {
                told.answered = folder;
                "was told that the work is the same as before"
            }
            Answer::Wait(_) => {
                told.waiting = folder;
                "was told when the next feedback is due"
            }
        };
        Ok(format!(
            "{what}{}",
            if is_notified { "" } else { ", but could not be sent a message about it" }
        ))
    }
}

impl Answer {
    fn text(
        self,
        course: &Course,
        assignment: &str,
        sent: Timestamp,
        is_draft: bool,
        evaluation: &Evaluation,
    ) -> String {
        let line = |text: &str| wrapped("", text);
        let mut paragraphs = vec![format!(
            "{assignment}: automatic feedback on your work of {}",
            course.clock.write(sent)
        )];
        paragraphs.extend(is_draft.then(|| line(DRAFT)));
        if matches!(self, Answer::Feedback(_) | Answer::Unchecked) {
            paragraphs.extend(early_findings(evaluation, course));
        }
        paragraphs.extend(match self {
            Answer::Feedback(ration) => vec![line(&ration_in_words(ration, course))],
            Answer::Unchecked => vec![line(FREE)],
            Answer::Same => vec![line(SAME), line(FREE)],
            Answer::Wait(ration) => vec![line(&ration_in_words(ration, course)), line(WAIT)],
        });
        paragraphs.join("\n\n")
    }
}

fn check(attempt: &Attempt, checker: &dyn Checker, results: &Results, course: &Course) -> Checked {
    match store::submission(results, &attempt.folder).in_course(course).inspect() {
        Ok((work, others)) => Checked {
            evaluation: checker.check(&work).unless_beside(others.into_iter()),
            work: Some(work.digest()),
        },
        Err(evaluation) => Checked { evaluation, work: None },
    }
}

/// The first feedback that a student would get, if the checks found this in their work.
pub fn sample_feedback(
    course: &Course,
    assignment: &str,
    evaluation: &Evaluation,
    now: Timestamp,
) -> String {
    Answer::Feedback(course.feedback.ration(&[], now))
        .text(course, assignment, now, false, evaluation)
}
