//! What one run brings, and how that joins the history.

use super::arrivals::{self, Arrival};
use super::fixes::{self, Fix};
use super::groups::Groups;
use super::student::{self, Student};
use super::{Class, doubts, identity, migration, team};
use crate::Results;
use crate::course::{Course, Directory, Policy, Profile, Roster};
use crate::intake::Submission;
use crate::results::History;
use anyhow::Result;
use jiff::Timestamp;
use std::collections::HashMap;
use std::path::PathBuf;

/// A download, the sheets that go with it, and what staff have decided for this run.
#[derive(Clone)]
#[non_exhaustive]
pub struct Delivery {
    /// Whether work that is already marked is to follow today's groups.
    pub regroup: bool,
    /// The senders who are nobody in the class, and are to have no row.
    pub set_aside: Vec<String>,
    /// Whether a mark may fall although the work has been returned.
    pub accept_lower: bool,
    /// Whether work that stalled in some checks is to count, with nothing for those.
    pub accept_stalled: bool,
    pub(super) course: Course,
    pub(super) assignment: String,
    pub(super) policy: Policy,
    pub(super) roster: Roster,
    pub(super) submissions: Vec<Submission>,
    pub(super) now: Timestamp,
}

impl Delivery {
    /// Submissions to one of a course's assignments.
    pub fn new(
        course: &Course,
        assignment: &str,
        roster: Roster,
        submissions: Vec<Submission>,
    ) -> Delivery {
        Delivery {
            regroup: false,
            set_aside: Vec::new(),
            accept_lower: false,
            accept_stalled: false,
            course: course.clone(),
            assignment: assignment.to_string(),
            policy: course.policy(assignment),
            roster,
            submissions: submissions.into_iter().map(|it| it.in_course(course)).collect(),
            now: Timestamp::now(),
        }
    }

    /// Keeps every new attempt and fix in the results, and works out the class from all that is there.
    pub(super) fn receive(self, results: &Results, fixes: &[PathBuf]) -> Result<Class> {
        let arrivals = arrivals::open(&self, results)?;
        let mut notices = self.roster.notices.clone();
        let fixes = fixes::find(&self, fixes, results, &mut notices)?;

        let _lock = results.lock("")?;
        let (mut history, records) = (results.history()?, results.records()?);
        history.notices = notices;
        migration::import(&mut history, &records, results, &self.policy)?;
        let is_part =
            |part: &str, whole: &str| match (results.received(part), results.received(whole)) {
                (Ok(part), Ok(whole)) => part.is_part_of(&whole),
                _ => false,
            };
        let (mut class, mistakes) = self.assemble(&mut history, arrivals, fixes, &is_part);
        anyhow::ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
        results.save_history(&history)?;
        migration::follow_ids(&class, records, results)?;
        class.is_received = true;
        Ok(class)
    }

    /// The class as the names in the download show it, without opening or keeping anything.
    pub(super) fn preview(self) -> Class {
        let arrivals = self.submissions.iter().map(Arrival::unopened).collect();
        self.assemble(&mut History::default(), arrivals, Vec::new(), &|_, _| false).0
    }

    /// Returns the class, and any mistakes of staff's for which the history must not be saved.
    fn assemble(
        self,
        history: &mut History,
        arrivals: Vec<Arrival>,
        fixes: Vec<Fix>,
        is_part: &dyn Fn(&str, &str) -> bool,
    ) -> (Class, Vec<String>) {
        let senders = arrivals.iter().flat_map(|arrival| &arrival.senders);
        add_profiles(history, self.roster.profiles.iter().chain(senders));
        let groups = Groups::read(&self, &history.profiles);
        let identities = identity::resolve(&history.profiles, &groups, &self.assignment);
        let mut students = student::enrol(identities, history);
        let mut mistakes = groups.place(&self, &mut students, history);
        let owners = groups.owners(&students, history);

        let run = history.runs + 1;
        arrivals::add(history, arrivals, run, &owners, &self.course.clock, is_part);
        mistakes.extend(student::dismiss(&self.set_aside, &students, history).err());
        let mut teams = team::form(&self, &mut students, &owners, history);
        fixes::bind(fixes, run, &students, &mut teams, history);
        let (mut students, gone) = student::set_aside(students, &teams, history);
        doubts::raise(&mut students, &gone, &teams, history);

        let evidence =
            |student: &Student| (student.id.clone(), teams[student.team].evidence(student));
        history.evidence = students.iter().map(evidence).collect();
        let directory = directory(&students);
        (Class { delivery: self, is_received: false, students, teams, directory }, mistakes)
    }
}

/// The students, in the same order.
pub(super) fn directory(students: &[Student]) -> Directory {
    let mut directory = Directory::default();
    students.iter().for_each(|student| directory.add(&student.id, &student.person, &student.keys));
    directory
}

/// Adds or updates some profiles, and puts them all in order, the most trusted first.
fn add_profiles<'a>(history: &mut History, profiles: impl Iterator<Item = &'a Profile>) {
    let slot = |profile: &Profile| (profile.source, profile.key.clone());
    let mut places: HashMap<_, usize> = history.profiles.iter().map(slot).zip(0..).collect();
    for profile in profiles {
        let at = *places.entry(slot(profile)).or_insert(history.profiles.len());
        match history.profiles.get_mut(at) {
            Some(known) => known.update(profile.clone()),
            None => history.profiles.push(profile.clone()),
        }
    }
    history
        .profiles
        .sort_by_key(|it| (!(it.is_listed() && it.is_current), it.source, !it.is_current));
}
