//! Adding to the notes: what decisions are about (law 3), and which marks have been released (law 4).

use super::Grades;
use super::facts::{decision_name, stated_name};
use super::notes::{About, Notes};
use crate::{Course, Results};
use anyhow::Result;
use jiff::Timestamp;
use ludus_gradebook::{Facts, Grade, Opinion, Reach, Release, grade, key};
use std::collections::BTreeSet;

/// What staff have said for one run of `grade`.
#[derive(Default)]
pub struct Rulings<'a> {
    /// Whom they are for, unless that is everybody.
    pub students: Option<&'a BTreeSet<&'a str>>,
    /// Whether released marks may fall.
    pub accept_lower: bool,
    /// Whether decisions stand as they are, although the work or the total has changed.
    pub keep_marking: bool,
}

impl Grades {
    /// Notes how things stand before a run changes them.
    pub fn before_run(results: &Results, course: &Course, now: Timestamp) -> Result<()> {
        let _lock = results.lock("")?;
        if results.records()?.is_empty() {
            return Ok(());
        }
        let mut grades = Grades::read(results, course, now)?;
        for at in 0..grades.rows.len() {
            grades.note_subjects(at, false);
            let notes = &grades.students[at];
            if grades.is_returned(now) && notes.releases.is_empty() {
                // The course may have changed since the latest run, so that run's mark is the least.
                let latest = notes.latest.clone().map(|latest| Release { at: now, ..latest });
                let facts = Facts {
                    releases: latest.iter().cloned().collect(),
                    ..grades.rows[at].facts.clone()
                };
                let Grade { mark, release, .. } = grade(&facts, &grades.scheme, now);
                grades.students[at].releases.extend(release.or(latest).filter(|_| mark.is_some()));
            }
        }
        grades.notes.save(results, &grades.students)
    }

    /// Notes what a run has brought, and keeps with each record the work that now counts.
    pub fn after_run(
        results: &Results,
        course: &Course,
        now: Timestamp,
        rulings: &Rulings,
    ) -> Result<()> {
        let _lock = results.lock("")?;
        let mut grades = Grades::read(results, course, now)?;
        for at in 0..grades.rows.len() {
            let is_chosen =
                rulings.students.is_none_or(|ids| ids.contains(&*grades.rows[at].record.student));
            grades.note_subjects(at, true);
            if is_chosen && rulings.keep_marking {
                grades.keep_marking(at);
                grades.refresh(at);
            }
            let (is_returned, row, notes) =
                (grades.is_returned(now), &grades.rows[at], &mut grades.students[at]);
            let lower = row.grade.unreleased.as_ref().filter(|_| is_chosen && rulings.accept_lower);
            notes.releases.extend(lower.and_then(|grade| grade.release.clone()));
            notes.releases.extend(
                row.grade.release.clone().filter(|_| is_returned && notes.releases.is_empty()),
            );
            notes.latest = row
                .grade
                .release
                .clone()
                .map(|release| Release { at: Timestamp::UNIX_EPOCH, ..release });
            if row.has_switched {
                let _lock = results.lock(&row.record.student)?;
                // Another shard may have saved a newer record since this one was read.
                if let Some(mut record) = results.record(&row.record.student)?
                    && record.count(row.grade.counted)
                {
                    results.save_work(&record.student, results.work_in(&record).as_ref())?;
                    results.save(&record)?;
                }
            }
        }
        grades.notes.save(results, &grades.students)
    }

    /// Notes that some students have been given their marks. It returns how many of them have one.
    pub fn release(&self, is_chosen: impl Fn(&str) -> bool) -> Result<usize> {
        let _lock = self.results.lock("")?;
        let mut notes = Notes::read(&self.results)?;
        let (mut students, mut count) =
            (notes.take(&self.files.subjects, &self.files.directory), 0);
        for (row, own) in
            self.rows.iter().zip(&mut students).filter(|(row, _)| is_chosen(&row.record.student))
        {
            let is_new = |new: &Release| {
                own.releases.last().is_none_or(|old| *old != Release { at: old.at, ..new.clone() })
            };
            let new = row.grade.release.clone().filter(is_new);
            own.releases.extend(new);
            count += usize::from(row.grade.mark.is_some());
        }
        notes.save(&self.results, &students).map(|()| count)
    }

    /// Takes back what [`release`](Grades::release) has just noted for a student, whose mark never reached them.
    pub fn take_back_release(&self, student: &str) -> Result<()> {
        let _lock = self.results.lock("")?;
        let mut notes = Notes::read(&self.results)?;
        let mut students = notes.take(&self.files.subjects, &self.files.directory);
        for (row, own) in self.rows.iter().zip(&mut students) {
            let at = row.grade.release.as_ref().map(|release| release.at);
            own.releases.pop_if(|last| row.record.student == student && Some(last.at) == at);
        }
        notes.save(&self.results, &students)
    }

    fn is_returned(&self, now: Timestamp) -> bool {
        self.scheme.returned.as_ref().is_some_and(|time| now >= time.timestamp())
    }

    /// A row that is new is about the work that counts. What has gone from the sheets is forgotten.
    fn note_subjects(&mut self, at: usize, is_after_run: bool) {
        let (row, about) = (&self.rows[at], &mut self.students[at].about);
        let work = row.record.provenance.as_ref().map(|it| it.work.clone());
        let mut present = BTreeSet::new();
        for (key, opinion) in
            row.facts.opinions.iter().flat_map(|(key, all)| all.iter().map(move |it| (key, it)))
        {
            let (name, entry) = (decision_name(key, &opinion.entry), &opinion.entry);
            let out_of = self.scheme.out_of(key);
            if opinion.is_from_a_sheet() || entry.out_of.is_none() && out_of.is_some() {
                let noted = about.entry(name.clone()).or_insert(About {
                    work: entry.work.clone(),
                    out_of: out_of.unwrap_or_default(),
                });
                noted.work = noted.work.take().or(work.clone());
            }
            present.insert(name);
        }
        // A time is typed for the work that is about to be graded.
        for name in self.typed[at].stated.iter().map(|it| stated_name(it.value)) {
            let work = row
                .facts
                .attempts
                .iter()
                .find(|it| it.stated.is_some())
                .and_then(|it| it.work.first().cloned());
            if is_after_run && work.is_some() {
                about.entry(name.clone()).or_insert(About { work, out_of: 0.0 });
            }
            present.insert(name);
        }
        // A file that can't be read may still have the rest.
        if row.facts.doubts.iter().all(|doubt| doubt.reach != Reach::Any) {
            about.retain(|name, _| present.contains(name));
        }
    }

    fn keep_marking(&mut self, at: usize) {
        let (row, scheme) = (&self.rows[at], &self.scheme);
        for (key, opinions) in &row.facts.opinions {
            let is_rescaled = key.starts_with(key::PART) || scheme.points == scheme.total();
            for Opinion { entry, .. } in opinions {
                let out_of =
                    entry.out_of.filter(|_| is_rescaled).or(scheme.out_of(key)).unwrap_or_default();
                self.students[at]
                    .about
                    .insert(decision_name(key, entry), About { work: entry.work.clone(), out_of });
            }
        }
        let work = row.record.provenance.as_ref().map(|it| it.work.clone());
        self.students[at].kept = work;
    }
}
