//! How an import joins the history.

use super::arrivals::{self, Arrival};
use super::groups::Groups;
use super::student::{self, Student, directory};
use super::team::{self, Fix};
use super::{Class, Import, doubts, fixes, identity, migration, set_aside};
use crate::results::History;
use crate::{Profile, Results, Source};
use anyhow::Result;
use std::collections::HashMap;

impl Import {
    /// Keeps every new attempt and fix in the results, and works out the class from all that is there.
    pub fn receive(self, results: &Results) -> Result<Class> {
        let arrivals = arrivals::open(&self, results)?;
        let mut notices = self.roster.notices.clone();
        let fixes = fixes::find(&self, results, &mut notices)?;

        tracing::info!(submissions = arrivals.len(), fixes = fixes.len(), "opened the download");
        let _lock = results.lock("")?;
        let (mut history, records) = (results.history()?, results.records()?);
        (history.notices, history.deadline) = (notices, self.roster.deadline);
        migration::import(&mut history, &records, results, &self.policy)?;
        let is_part =
            |part: &str, whole: &str| match (results.received(part), results.received(whole)) {
                (Ok(part), Ok(whole)) => part.is_part_of(&whole),
                _ => false,
            };
        let (class, mistakes) = self.assemble(&mut history, arrivals, fixes, &is_part);
        anyhow::ensure!(mistakes.is_empty(), "{}", mistakes.join("\n"));
        results.save_history(&history)?;
        migration::follow_ids(&class, records, results)?;
        Ok(class)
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
        let identities = identity::resolve(&history.profiles, &groups, &self);
        let mut students = student::enrol(identities, history);
        let mut mistakes = groups.place(&self, &mut students, history);
        let owners = groups.owners(&self, &students, history);

        let run = history.runs + 1;
        arrivals::add(&self, history, arrivals, run, &owners, is_part);
        mistakes.extend(set_aside::dismiss(&self.set_aside, &students, history).err());
        let mut teams = team::form(&self, &mut students, &owners, history);
        fixes::bind(fixes, run, &students, &mut teams, history);
        let (mut students, gone) = set_aside::divide(students, &teams, history);
        doubts::raise(&mut students, &gone, &teams, history);

        let evidence =
            |student: &Student| (student.id.clone(), teams[student.team].evidence(student));
        history.evidence = students.iter().map(evidence).collect();
        let directory = directory(&students);
        (Class { import: self, students, teams, directory }, mistakes)
    }
}

/// Adds or updates some profiles, and puts them all in order, the most trusted first.
fn add_profiles<'a>(history: &mut History, profiles: impl Iterator<Item = &'a Profile>) {
    let slot = |profile: &Profile| (profile.source, profile.key.clone());
    let mut places: HashMap<_, usize> = history.profiles.iter().map(slot).zip(0..).collect();
    let who = |it: &Profile| {
        (it.source == Source::Roster)
            .then(|| it.person.name.clone().zip(it.person.email.clone()))?
    };
    let mut people: HashMap<_, usize> =
        history.profiles.iter().zip(0..).filter_map(|(it, at)| Some((who(it)?, at))).collect();
    for profile in profiles {
        // Law 3: where staff have swapped two ids, what was known under each goes with its person.
        let known = who(profile).and_then(|who| people.remove(&who));
        if let Some((own, &other)) = known.zip(places.get(&slot(profile)))
            && who(&history.profiles[other]) != who(profile)
        {
            history.profiles[other].key = history.profiles[own].key.clone();
            places.insert(slot(&history.profiles[other]), other);
            places.insert(slot(profile), own);
        }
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
