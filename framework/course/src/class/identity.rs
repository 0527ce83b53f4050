//! Deciding which profiles are about one person.
//!
//! Shared keys decide it. Then come hints, and last of all a name that only one person can have.
//! This is done afresh in each run, so a sheet that is corrected undoes the match that it caused.

use super::Import;
use super::groups::Groups;
use crate::people::disagree;
use crate::{Key, Profile, Source};
use std::collections::{BTreeSet, HashMap};

/// Among more people than this, a name suggests nothing.
const MOST_NAMESAKES: usize = 20;

/// The profiles that are about one person.
#[derive(Clone, Debug, Default)]
pub(super) struct Identity {
    /// Their places in the history, the most trusted first.
    pub(super) profiles: Vec<usize>,
    pub(super) keys: BTreeSet<Key>,
    /// The sheets on which they have a row now. Nobody has two rows on one.
    pub(super) sheets: BTreeSet<Source>,
    /// Whether any sheet has ever listed them.
    is_listed: bool,
    /// Whether only a name joins some of the profiles.
    pub(super) is_by_name: bool,
}

/// Everybody, in the order of their most trusted profiles. A group's own profile is nobody's.
pub(super) fn resolve(profiles: &[Profile], groups: &Groups, import: &Import) -> Vec<Identity> {
    let mut matcher = Matcher::new(profiles);
    let people: Vec<_> = (0..profiles.len()).filter(|at| groups.is_a_person(*at)).collect();
    matcher.match_keys(&people);
    matcher.match_hints(&people, import);
    matcher.match_names(&people);
    let identities = matcher.identities.into_iter().enumerate();
    let is_somebody = |(at, identity): &(usize, Identity)| {
        !identity.profiles.is_empty() && groups.named_by(*at).is_none()
    };
    identities.filter(is_somebody).map(|(_, identity)| identity).collect()
}

impl Identity {
    /// Whether the two must be different people, whatever they share.
    pub(super) fn conflicts(&self, other: &Identity) -> bool {
        !self.sheets.is_disjoint(&other.sheets) || disagree(&self.keys, &other.keys, Key::is_lms)
    }

    /// Whether nothing speaks against their being one person.
    fn may_be(&self, other: &Identity) -> bool {
        // One person may have several logins, and work may come in several folders.
        let is_single = |system: &str| ![Key::LOGIN, Key::FOLDER].contains(&system);
        !self.conflicts(other) && !disagree(&self.keys, &other.keys, is_single)
    }
}

struct Matcher<'a> {
    profiles: &'a [Profile],
    /// Each is at the place of its first profile. The other places are empty.
    identities: Vec<Identity>,
    /// For each profile, the place of its identity.
    owners: Vec<usize>,
    /// For each key, the most trusted profile that has it.
    by_key: HashMap<Key, usize>,
}

impl<'a> Matcher<'a> {
    fn new(profiles: &'a [Profile]) -> Matcher<'a> {
        let alone = |(at, profile): (usize, &Profile)| Identity {
            profiles: vec![at],
            keys: profile.keys.clone(),
            sheets: (profile.is_listed() && profile.is_current)
                .then_some(profile.source)
                .into_iter()
                .collect(),
            is_listed: profile.is_listed(),
            is_by_name: false,
        };
        let identities = profiles.iter().enumerate().map(alone).collect();
        Matcher {
            profiles,
            identities,
            owners: (0..profiles.len()).collect(),
            by_key: HashMap::new(),
        }
    }

    fn identity(&self, profile: usize) -> &Identity {
        &self.identities[self.owners[profile]]
    }

    /// Makes two profiles one person's, unless they can't be.
    fn join(&mut self, one: usize, other: usize) {
        let (one, other) = (self.owners[one], self.owners[other]);
        let (kept, gone) = (one.min(other), one.max(other));
        if kept == gone || self.identities[kept].conflicts(&self.identities[gone]) {
            return;
        }
        let mut gone = std::mem::take(&mut self.identities[gone]);
        gone.profiles.iter().for_each(|profile| self.owners[*profile] = kept);
        let kept = &mut self.identities[kept];
        kept.profiles.append(&mut gone.profiles);
        kept.profiles.sort_unstable();
        kept.keys.append(&mut gone.keys);
        kept.sheets.append(&mut gone.sheets);
        kept.is_listed |= gone.is_listed;
        kept.is_by_name |= gone.is_by_name;
    }

    fn match_keys(&mut self, people: &[usize]) {
        for &at in people {
            for key in &self.profiles[at].keys {
                let first = *self.by_key.entry(key.clone()).or_insert(at);
                self.join(first, at);
            }
            // A folder that is named for a row must find that row, and not itself.
            let Profile { key, ids, .. } = &self.profiles[at];
            for id in ids.iter().filter(|id| *key != Key::exact(Key::FOLDER, id)) {
                self.by_key.entry(Key::exact(Key::ROW, id)).or_insert(at);
            }
        }
    }

    fn match_hints(&mut self, people: &[usize], import: &Import) {
        let usernames = self.usernames(people, import);
        for &at in people {
            let profile = &self.profiles[at];
            for hint in profile.hints.iter().chain(usernames.get(&at)) {
                // A folder is named for one thing, so the first reading that fits is the only one.
                let is_placed = profile.source == Source::Download && self.identity(at).is_listed;
                if let Some(other) = self.by_key.get(hint).filter(|_| !is_placed) {
                    self.join(at, *other);
                }
            }
        }
    }

    /// The usernames in names such as `cs1-flip-ada`. A username may hold the separator too, so it
    /// begins after the prefix that the most names in the class can be read with.
    fn usernames(&self, people: &[usize], import: &Import) -> HashMap<usize, Key> {
        let splits = |at: usize| {
            let (key, is_sent) =
                (&self.profiles[at].key, self.profiles[at].source == Source::Download);
            let separator = import.naming.before_username(key.system()).filter(|_| is_sent);
            let ends = key.id().match_indices(move |letter| Some(letter) == separator);
            ends.map(move |(end, _)| {
                (&key.id()[..=end], Key::new(Key::LOGIN, &key.id()[end + 1..]))
            })
        };
        let mut votes: HashMap<&str, usize> = HashMap::new();
        for (prefix, login) in people.iter().flat_map(|at| splits(*at)) {
            *votes.entry(prefix).or_default() += usize::from(self.by_key.contains_key(&login));
        }
        let username = |&at: &usize| {
            let (prefix, login) = splits(at).rev().max_by_key(|(prefix, _)| votes[prefix])?;
            let is_a_title = prefix.to_lowercase().ends_with(&format!("{}-", import.assignment));
            let is_sure =
                import.naming.has_prefix(&self.profiles[at].key) || is_a_title || votes[prefix] > 1;
            is_sure.then_some((at, login))
        };
        people.iter().filter_map(username).collect()
    }

    /// Joins those who share a name, if a sheet lists that name and they can all be one person.
    fn match_names(&mut self, people: &[usize]) {
        let mut bearers: HashMap<&Key, BTreeSet<usize>> = HashMap::new();
        let mut names: HashMap<usize, BTreeSet<&Key>> = HashMap::new();
        for &at in people {
            let profile = &self.profiles[at];
            // A folder that has been matched by a key was not named after anybody.
            let is_spent = profile.key.system() == Key::FOLDER && self.identity(at).is_listed;
            for name in profile.names.iter().filter(|name| !is_spent && !name.id().is_empty()) {
                bearers.entry(name).or_default().insert(self.owners[at]);
                names.entry(self.owners[at]).or_default().insert(name);
            }
        }
        bearers.retain(|_, bearers| bearers.len() <= MOST_NAMESAKES);

        let mut seen = BTreeSet::new();
        for &start in people.iter().filter(|at| names.contains_key(at)) {
            let (mut namesakes, mut next) =
                (Vec::from_iter(seen.insert(start).then_some(start)), 0);
            while let Some(&one) = namesakes.get(next) {
                let others = names[&one].iter().filter_map(|name| bearers.get(name)).flatten();
                let possible =
                    others.filter(|other| self.identity(one).may_be(self.identity(**other)));
                namesakes.extend(possible.filter(|other| seen.insert(**other)));
                next += 1;
            }
            let all = || namesakes.iter().map(|at| self.identity(*at));
            let are_one =
                all().enumerate().all(|(at, one)| all().take(at).all(|it| it.may_be(one)));
            if namesakes.len() > 1 && are_one && all().any(|identity| identity.is_listed) {
                namesakes.iter().for_each(|namesake| self.join(start, *namesake));
                self.identities[self.owners[start]].is_by_name = true;
            }
        }
    }
}
