//! Which names in a download are groups'.

use super::Import;
use crate::{Key, Profile, Source, folded, squashed};
use std::collections::{BTreeSet, HashMap, HashSet};

/// The senders who are not one person, by the places of their profiles.
pub(super) struct Groups {
    /// Each that has the name of a group. The name is [`folded`].
    pub(crate) named: HashMap<usize, String>,
    /// Each whose key can't be trusted to be a person's. It matches nobody.
    unknown: HashSet<usize>,
}

impl Groups {
    /// A group is known by its whole name, as each LMS spells that.
    pub(super) fn read(import: &Import, profiles: &[Profile]) -> Groups {
        let listed = || profiles.iter().filter(|profile| profile.is_listed());
        let today: Vec<&String> = match &import.roster.groups {
            Some(rows) => rows.iter().flat_map(|row| &row.group).collect(),
            None => listed().flat_map(|profile| &profile.person.group).collect(),
        };
        let placed =
            profiles.iter().flat_map(|profile| &profile.placement).flat_map(|it| &it.group);
        let systems: BTreeSet<&str> = profiles.iter().map(|profile| profile.key.system()).collect();
        let mut spellings: HashMap<(&str, String), BTreeSet<String>> = HashMap::new();
        for name in BTreeSet::from_iter(placed.filter(|_| !import.regroup).chain(today)) {
            for system in &systems {
                spellings
                    .entry((system, import.naming.spell_group(system, name)))
                    .or_default()
                    .insert(folded(name));
            }
        }
        let rows: HashMap<&Key, &Profile> =
            listed().rev().flat_map(|row| row.keys.iter().map(move |key| (key, row))).collect();

        let mut groups = Groups { named: HashMap::new(), unknown: HashSet::new() };
        let is_sent = |it: &Profile| it.source == Source::Download && it.key.system() != Key::EMAIL;
        for (at, sender) in profiles.iter().enumerate().filter(|(_, profile)| is_sent(profile)) {
            let Some(label) = sender.person.login.as_ref().or(sender.person.name.as_ref()) else {
                continue;
            };
            let (system, row) = (sender.key.system(), rows.get(&sender.key));
            if system == Key::GROUP {
                groups.named.insert(at, folded(label));
                continue;
            }
            let cloned = label.split_once(&format!("{}-", import.assignment)).map(|it| it.1);
            let spelled =
                |name: &str| spellings.get(&(system, import.naming.spell_group(system, name)));
            match spelled(label).or(cloned.and_then(spelled)).map(Vec::from_iter).as_deref() {
                // Moodle's default group has no number, and any name. Its members didn't work together.
                Some([group])
                    if system == Key::MOODLE
                        && sender.person.participant.is_none()
                        && import.roster.groups.is_none()
                        && listed()
                            .filter(|row| {
                                row.source == Source::Worksheet
                                    && row.person.group.as_deref().map(folded).as_ref()
                                        == Some(group)
                            })
                            .count()
                            > 1 =>
                {
                    groups.unknown.insert(at);
                }
                // A folder called `3` may be student 3's, or group 3's.
                Some([group])
                    if sender.key.system() == Key::FOLDER
                        && row.is_some_and(|row| {
                            row.person.group.as_deref().map(folded).as_ref() != Some(group)
                        }) =>
                {
                    groups.unknown.insert(at);
                }
                Some([group]) => {
                    groups.named.insert(at, (*group).clone());
                }
                // The number of a group that we don't know may happen to be some student's.
                _ if row.is_some_and(|row| row.listing.by_groups && !mentions(label, row)) => {
                    groups.unknown.insert(at);
                }
                _ => {}
            }
        }
        groups
    }

    pub(super) fn is_a_person(&self, profile: usize) -> bool {
        !self.named.contains_key(&profile) && !self.unknown.contains(&profile)
    }

    pub(super) fn named_by(&self, profile: usize) -> Option<&String> {
        self.named.get(&profile)
    }
}

/// Whether a name in a download has a student's own name in it.
fn mentions(label: &str, row: &Profile) -> bool {
    row.person.name.as_ref().is_none_or(|name| squashed(label).contains(&squashed(name)))
        || row.names.contains(&Key::name(label))
}
