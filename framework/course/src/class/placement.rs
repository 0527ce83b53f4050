//! Who works with whom in this assignment, and so whose each sender's work is.

use super::Import;
use super::groups::Groups;
use super::student::{Student, directory};
use crate::results::History;
use crate::{Key, Listing, Membership, Source, folded};
use ludus_student::some_of;
use std::collections::{BTreeSet, HashMap, HashSet};

/// Whose a sender's work is.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub(super) enum Owner {
    Student(usize),
    Group(String),
}

/// The owner of each sender's work, and what a sheet says about that work.
pub(super) type Owners = HashMap<Key, (Owner, Listing)>;

impl Groups {
    /// Gives each student the group that counts: the one that they had when their work was first
    /// marked, unless staff ask for today's. Returns the mistakes in the sheet of groups.
    pub(super) fn place(
        &self,
        import: &Import,
        students: &mut [Student],
        history: &mut History,
    ) -> Vec<String> {
        let mut mistakes = Vec::new();
        let today = match &import.roster.groups {
            Some(rows) => from_sheet(rows, students, &mut history.notices, &mut mistakes),
            None => students.iter().map(|student| listed_group(student, history)).collect(),
        };
        let placement =
            |student: &Student| student.profiles(history).find_map(|it| it.placement.clone());
        let marked = students.iter().filter_map(placement).filter_map(|placement| placement.group);
        let marked: HashSet<String> = marked.map(|group| folded(&group)).collect();

        let mut moves = Vec::new();
        for (student, today) in students.iter_mut().zip(today) {
            // A newcomer to a group that has been marked would get its mark.
            let unmarked = today.clone().filter(|group| !marked.contains(&folded(group)));
            let then = placement(student).map_or(unmarked, |placement| placement.group);
            if then.as_deref().map(folded) != today.as_deref().map(folded) {
                let [from, to] =
                    [&then, &today].map(|group| group.as_deref().unwrap_or("no group"));
                moves.push(format!("{} from {from} to {to}", student.id));
                student.doubts.extend((!import.regroup).then(|| {
                    format!("They have moved from {from} to {to} since work was marked. To have the marks follow, grade with --regroup.")
                }));
            }
            student.person.group = if import.regroup { today } else { then };
        }
        if import.regroup {
            history.profiles.iter_mut().for_each(|profile| profile.placement = None);
            history.notices.extend(moves.iter().map(|who| format!("Regrouped {who}.")));
        }
        mistakes
    }

    /// Whose each sender's work is.
    pub(super) fn owners(
        &self,
        import: &Import,
        students: &[Student],
        history: &mut History,
    ) -> Owners {
        let (mut owners, mut by_key) = (Owners::new(), HashMap::new());
        let mut listings: HashMap<String, &Listing> = HashMap::new();
        for (at, student) in students.iter().enumerate() {
            let owner = || (Owner::Student(at), student.listing.clone());
            let senders = student.profiles(history).filter(|profile| !profile.is_listed());
            owners.extend(senders.map(|profile| (profile.key.clone(), owner())));
            by_key.extend(student.identity.keys.iter().map(|key| (key, at)));
            if let Some(group) = &student.person.group {
                let listing = listings.entry(folded(group)).or_insert(&student.listing);
                if listing.sent.is_none() {
                    *listing = &student.listing;
                }
            }
        }
        let mut strays = BTreeSet::new();
        for (at, group) in &self.named {
            let sender = &history.profiles[*at];
            let member = by_key
                .get(&sender.key)
                .filter(|_| import.naming.numbers_a_member(sender.key.system()));
            let is_outside = |at: &&usize| {
                students[**at].person.group.as_deref().map(folded).as_ref() != Some(group)
            };
            let owner = match (member.filter(is_outside), listings.get(group)) {
                (None, Some(listing)) => (Owner::Group(group.clone()), (*listing).clone()),
                (Some(at), _) => (Owner::Student(*at), students[*at].listing.clone()),
                (None, None) => (Owner::Group(group.clone()), Listing::default()),
            };
            strays.extend(
                (!listings.contains_key(group) || matches!(owner.0, Owner::Student(_)))
                    .then_some(group),
            );
            owners.insert(sender.key.clone(), owner);
        }
        if !strays.is_empty() {
            let strays = some_of(strays);
            history.notices.push(format!(
                "The download and the sheets disagree about who is in these groups: {strays}."
            ));
        }
        owners
    }
}

/// A worksheet's groups are this assignment's, so they overrule the roster's.
fn listed_group(student: &Student, history: &History) -> Option<String> {
    let from = |source| student.profiles(history).find(|profile| profile.source == source);
    let (roster, worksheet) = (from(Source::Roster), from(Source::Worksheet));
    let worksheet = worksheet.filter(|it| it.listing.by_groups || it.person.group.is_some());
    worksheet.or(roster)?.person.group.clone()
}

fn from_sheet(
    rows: &[Membership],
    students: &[Student],
    notices: &mut Vec<String>,
    mistakes: &mut Vec<String>,
) -> Vec<Option<String>> {
    let (directory, mut groups) = (directory(students), vec![None::<String>; students.len()]);
    for Membership { student, group, place } in rows {
        let found = student
            .iter()
            .map(|cell| directory.lookup(cell))
            .reduce(|one, other| one.clone().or(other).or(one));
        match found.unwrap_or(Err("it names nobody".into())) {
            Ok(at) if groups[at].is_none() => groups[at].clone_from(group),
            Ok(at) if groups[at].as_deref().map(folded) == group.as_deref().map(folded) => {}
            Ok(at) => {
                mistakes.push(format!("{place}: {} is in another group already", students[at].id))
            }
            Err(reason) => notices.push(format!("{place}: {reason}.")),
        }
    }
    groups
}
