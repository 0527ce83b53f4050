//! Gathering all that is known of one student.

use super::Grades;
use crate::Record;
use crate::results::Provenance;
use anyhow::Result;
use jiff::Timestamp;
use ludus_gradebook::{
    AttemptFacts, AttemptPolicy, Checks, Decision, Doubt, Facts, Judgement, Opinion, Opinions,
    Reach, Sourced, Window, key,
};
use ludus_grader::internal::{CheckResult, Evaluation, Status, total};
use ludus_student::points;

/// The name of a decision in the notes.
pub(super) fn decision_name(key: &str, decision: &Decision) -> String {
    format!("{key} {}", decision.version)
}

pub(super) fn stated_name(sent: Window) -> String {
    format!("submitted {}", sent.until.unwrap_or_default())
}

impl Grades {
    pub(super) fn facts(&self, at: usize, record: &Record, now: Timestamp) -> Facts {
        let (typed, notes) = (&self.typed[at], &self.students[at]);
        let mut facts = Facts { releases: notes.releases.clone(), ..typed.facts.clone() };
        self.add_attempts(&mut facts, at, record, now);
        for hurdle in self.scheme.parts.iter().filter(|part| part.threshold.is_some()) {
            let questions = self.results.quiz_length(&record.student);
            facts.hurdles_out_of.extend(questions.map(|count| (hurdle.name.clone(), count as f64)));
        }

        // A row of extensions.csv settles what the worksheet left in doubt.
        let is_settled = |doubt: &&Doubt| {
            if doubt.reach == Reach::Penalty {
                !typed.facts.extensions.is_empty()
            } else {
                !typed.stated.is_empty()
            }
        };
        facts.doubts.extend(record.doubts.iter().filter(|doubt| !is_settled(doubt)).cloned());
        let due = record
            .due
            .filter(|_| self.scheme.deadline.is_some())
            .map(|due| self.course.clock.zoned(due));
        facts.extensions.extend(due.map(|value| Sourced { value, source: "the LMS".into() }));
        facts.waivers.extend(record.has_no_deadline.then(|| "an override in the LMS".into()));

        match self.decisions(at, record) {
            Ok(opinions) => opinions
                .into_iter()
                .for_each(|(key, all)| facts.opinions.entry(key).or_default().extend(all)),
            Err(error) => facts.doubts.push(Reach::Any.doubt(format!("{error:#}."))),
        }
        for (key, opinions) in &mut facts.opinions {
            for Opinion { entry, .. } in opinions {
                if let Some(about) = notes.about.get(&decision_name(key, entry)) {
                    (entry.work, entry.out_of) =
                        (about.work.clone(), self.scheme.out_of(key).and(Some(about.out_of)));
                }
            }
        }
        if let Some(work) = notes.kept.clone() {
            let entry =
                Decision { work: Some(work), ..Opinion::of_sheet("", Judgement::Done(true)).entry };
            facts
                .opinions
                .entry(key::DONE.into())
                .or_default()
                .push(Opinion { marker: "--keep-marking".into(), entry });
        }
        facts
    }

    /// Law 3: what markers have said of a group's work is for whoever shares that work today.
    fn decisions(&self, at: usize, record: &Record) -> Result<Opinions> {
        let is_theirs = |work: &String| {
            record.checked().any(|(it, _)| it.work == *work || it.unfixed.as_ref() == Some(work))
        };
        let is_anothers = |work: &String| !is_theirs(work) && self.works.contains(work);
        let mut own = self.files.read(at)?;
        own.values_mut().for_each(|all| {
            all.retain(|it| {
                !(it.entry.is_shared && it.entry.work.as_ref().is_some_and(is_anothers))
            })
        });
        for teammate in self.teams[at].iter().filter(|other| **other != at) {
            for (key, opinions) in self.files.read(*teammate)? {
                for opinion in opinions.into_iter().filter(|it| {
                    it.entry.is_shared && it.entry.work.as_ref().is_some_and(is_theirs)
                }) {
                    let known = own.entry(key.clone()).or_default();
                    known.extend(
                        known.iter().all(|it| it.marker != opinion.marker).then_some(opinion),
                    );
                }
            }
        }
        Ok(own)
    }

    fn add_attempts(&self, facts: &mut Facts, at: usize, record: &Record, now: Timestamp) {
        let (stated, unknown) = (&self.typed[at].stated, Provenance::default());
        if record.evaluation.status == Status::NoSubmission {
            let doubt = |it: &Sourced<Window>| {
                Reach::Work.doubt(format!(
                    "{} says when they `submitted`, but no work of theirs was found.",
                    it.source
                ))
            };
            return facts.doubts.extend(stated.iter().map(doubt));
        }
        let mut checked: Vec<_> = record.checked().collect();
        checked.extend(record.provenance.is_none().then_some((&unknown, &record.evaluation)));
        facts.attempts = checked
            .iter()
            .map(|(provenance, evaluation)| self.attempt(record, provenance, evaluation, now))
            .collect();
        // The others were not checked, since they could not count at the time.
        let count =
            record.provenance.as_ref().filter(|it| it.number.is_some()).map_or(0, |it| it.attempts);
        for number in
            (1..=count).filter(|number| checked.iter().all(|(it, _)| it.number != Some(*number)))
        {
            let doubts = vec![
                Reach::Work.doubt("An attempt that may count has not been checked. Grade again."),
            ];
            let checks = Checks { score: 1.0, out_of: 1.0, is_known: false };
            facts.attempts.push(AttemptFacts { number, checks, doubts, ..AttemptFacts::default() });
        }

        for time in stated {
            let noted = self.students[at]
                .about
                .get(&stated_name(time.value))
                .and_then(|about| about.work.as_ref());
            let rank = |it: &AttemptFacts| {
                let order = if self.scheme.attempt == AttemptPolicy::First {
                    count - it.number.min(count)
                } else {
                    it.number
                };
                (noted.is_some_and(|work| it.work.contains(work)), order)
            };
            let Some(attempt) = facts.attempts.iter_mut().max_by_key(|it| rank(it)) else {
                continue;
            };
            if let Some(other) =
                attempt.stated.replace(time.clone()).filter(|other| other.value != time.value)
            {
                attempt.doubts.push(
                    Reach::Time.doubt(format!(
                        "{} and {} give different times.",
                        other.source, time.source
                    )),
                );
            }
        }
        // A stated time also says that the work is the right one.
        for (attempt, (provenance, _)) in
            facts.attempts.iter_mut().zip(checked).filter(|(it, _)| it.stated.is_none())
        {
            let latest = provenance
                .latest
                .filter(|_| provenance.is_latest_missing)
                .map(|time| self.course.clock.write(time));
            attempt.doubts.extend(latest.map(|latest| Reach::Work.doubt(format!(
                "The worksheet says that they handed in on {latest}, after the work that was marked. Grade a new download, or if the work is the same, fill in `submitted` in extensions.csv."
            ))));
            attempt.doubts.extend(provenance.is_draft.then(|| Reach::Work.doubt(
                "It is a draft, and was not handed in. To count it, fill in `submitted` in extensions.csv; or set `drafts` in course.toml."
            )));
        }
    }

    fn attempt(
        &self,
        record: &Record,
        provenance: &Provenance,
        evaluation: &Evaluation,
        now: Timestamp,
    ) -> AttemptFacts {
        let is_stale =
            provenance.settings.as_ref().is_some_and(|settings| *settings != self.settings);
        let hope = |check: &CheckResult| if check.stalled { check.max_score } else { check.score };
        let score = match evaluation.status {
            _ if is_stale => record.max_score,
            Status::GraderError => record.max_score,
            // What can't be read at all is left out of the best.
            Status::NeedsAttention if !evaluation.has_stalled() => -record.max_score,
            Status::NeedsAttention => evaluation.checks.iter().map(hope).sum(),
            _ => evaluation.score().unwrap_or_default(),
        };
        let earned = |id: &String| {
            evaluation.checks.iter().find(|check| check.id == *id).map_or(0.0, |check| check.score)
        };
        let given = self.given.iter().map(|(id, most)| (id.clone(), most - earned(id)));
        let stale = is_stale.then(|| "The course's checks, points or rules have changed since this work was checked. Grade again.".into());
        let was_run = evaluation.status == Status::Graded;
        let lints = (was_run && !self.scheme.rubric.lints.is_empty())
            .then(|| self.results.lints(provenance))
            .flatten();
        AttemptFacts {
            number: provenance.number.unwrap_or(provenance.attempts.max(1)),
            source: match (&provenance.origin, provenance.is_fix) {
                (Some(origin), true) => format!("{origin}, with staff's fix"),
                (None, true) => "staff's fix".into(),
                (origin, false) => origin.clone().unwrap_or_default(),
            },
            work: record
                .provenance
                .iter()
                .map(|_| &provenance.work)
                .chain(&provenance.unfixed)
                .cloned()
                .collect(),
            is_fix: provenance.is_fix,
            sent: match provenance.sent {
                Some(time) => Window::at(time),
                None if provenance.counts_as_on_time()
                    || provenance.is_draft
                    || evaluation.score().is_none() =>
                {
                    Window::ON_TIME
                }
                None => Window::by(provenance.seen.unwrap_or(now)),
            },
            is_called_late: provenance.flagged_late,
            stated: None,
            checks: Checks {
                score,
                out_of: record.max_score,
                is_known: evaluation.score().is_some() && !is_stale,
            },
            was_run,
            given: given.filter(|(_, lost)| *lost > 0.0).collect(),
            lints: lints.map(|all| all.into_iter().map(|lint| lint.linter).collect()),
            doubts: what_to_do(&record.student, evaluation)
                .or(stale)
                .map(|reason| Reach::Work.doubt(reason))
                .into_iter()
                .collect(),
        }
    }
}

/// Why a record has no score, and what staff should do about it.
fn what_to_do(id: &str, evaluation: &Evaluation) -> Option<String> {
    let problem = evaluation.problem.as_deref()?.trim_end();
    // Staff paste this into a shell, and a student may have chosen the id.
    let quoted = shlex::try_quote(id).unwrap_or_default();
    match evaluation.status {
        Status::NeedsAttention if evaluation.has_stalled() => Some(format!(
            "{problem} The other checks earn {}. To accept that, grade with --accept-stalled \
             --student={quoted}.",
            points(total(&evaluation.checks))
        )),
        Status::NeedsAttention => Some(format!(
            "{problem} To mark a chosen or fixed version, put it in fixes/{id}/ in the results folder, \
             and grade again with --student {quoted}."
        )),
        Status::GraderError => {
            Some(format!("The grader failed, so grade again. It said: {problem}"))
        }
        Status::Graded | Status::DoesNotBuild | Status::NoSubmission => None,
    }
}
