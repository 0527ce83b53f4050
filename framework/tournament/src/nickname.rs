//! Names that say nothing about who a student is.

use anyhow::Result;
use ludus_course::sheet::Sheet;
use ludus_grader::internal::{hash, names_in};
use serde::{Deserialize, Serialize};
use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

const COLOURS: &str = "Amber Black Blue Bronze Brown Copper Coral Cream Crimson Golden Green Grey Indigo Ivory Jade \
    Lemon Lilac Lime Mint Navy Olive Orange Pink Plum Purple Red Ruby Scarlet Silver Teal Violet White";

const ANIMALS: &str = "Badger Bear Beaver Bison Camel Cheetah Crane Deer Dolphin Eagle Falcon Ferret Finch Fox Gecko \
    Giraffe Hare Hawk Heron Ibis Jaguar Koala Lemur Leopard Lion Llama Lynx Moose Newt Orca Otter Owl Panda Parrot \
    Penguin Puffin Raven Robin Salmon Seal Sparrow Swan Tiger Toucan Turtle Walrus Wolf Zebra";

/// Every nickname that has been given out, by the id of a student who has it.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Nicknames(BTreeMap<String, String>);

/// For each member of a team, their id and then any that they had before.
pub(crate) type Members<'a> = Vec<Vec<&'a str>>;

impl Nicknames {
    /// Those in a folder that has no settings yet. Its table has them all, and its notes most.
    pub(crate) fn given_out_in(tournament: &Path) -> Result<Nicknames> {
        let (mut given, table, notes) =
            (BTreeMap::new(), tournament.join("ranking.csv"), tournament.join("feedback"));
        if table.exists() {
            let sheet = Sheet::read(&table, &["nickname"])?;
            for row in &sheet.rows {
                let [ids, nickname] =
                    ["student", "nickname"].map(|name| row.text(sheet.column(&[name])));
                given.extend(ids.map(String::from).zip(nickname.map(String::from)));
            }
        }
        for name in names_in(&notes) {
            let note = fs::read_to_string(notes.join(&name)).unwrap_or_default();
            let is_a_players = note.starts_with("Your player");
            let row = note.lines().find_map(|line| line.trim().strip_prefix("nickname "));
            if let (Some(id), Some(nickname), true) = (name.strip_suffix(".txt"), row, is_a_players)
            {
                given.insert(id.into(), nickname.trim().into());
            }
        }
        Ok(Nicknames(given))
    }

    /// A different nickname for each team. It is one that a member has had, if that is possible.
    pub(crate) fn give(&mut self, teams: &[Members], secret: &str) -> Vec<String> {
        let mut taken: HashSet<String> = self.0.values().cloned().collect();
        let mut in_use = HashSet::new();
        let mut give = |members: &Members| {
            // The table writes a group's ids in one cell.
            let cell = members.iter().map(|ids| ids[0]).collect::<Vec<_>>().join(" ");
            let ids = members.iter().flatten().copied().chain([&*cell]);
            let mut had = ids.filter_map(|id| self.0.get(id));
            let kept = had.find(|nickname| !in_use.contains(*nickname)).cloned();
            let nickname = kept.clone().unwrap_or_else(|| draw(secret, members[0][0], &mut taken));
            for ids in members {
                if kept.is_none() || !self.0.contains_key(ids[0]) {
                    self.0.insert(ids[0].into(), nickname.clone());
                }
            }
            in_use.insert(nickname.clone());
            nickname
        };
        teams.iter().map(&mut give).collect()
    }
}

/// A new nickname. It gets a number only when the words are running out.
fn draw(secret: &str, id: &str, taken: &mut HashSet<String>) -> String {
    let [colours, animals] = [COLOURS, ANIMALS].map(|words| words.split(' ').collect::<Vec<_>>());
    let nickname = |attempt: usize| {
        let number = hash(&[secret, "nickname", id, &attempt.to_string()]) as usize;
        let (colour, animal) = (number % colours.len(), number / colours.len() % animals.len());
        match attempt / 10 {
            0 => format!("{} {}", colours[colour], animals[animal]),
            round => format!("{} {} {}", colours[colour], animals[animal], round + 1),
        }
    };
    (0..)
        .map(nickname)
        .find(|nickname| taken.insert(nickname.clone()))
        .expect("the numbers never end")
}

#[cfg(test)]
mod tests {
    use super::*;

    fn alone(ids: &[String]) -> Vec<Members<'_>> {
        ids.iter().map(|id| vec![vec![&**id]]).collect()
    }

    #[test]
    fn no_two_are_the_same_and_latecomers_change_none() {
        let ids: Vec<String> = (0..3_000).map(|number| format!("s{number}")).collect();
        let mut nicknames = Nicknames::default();
        let first = nicknames.give(&alone(&ids[2_000..]), "secret");
        let all = nicknames.give(&alone(&ids), "secret");
        assert_eq!(all[2_000..], first);
        assert_eq!(all.iter().collect::<HashSet<_>>().len(), 3_000);
        assert_ne!(Nicknames::default().give(&alone(&ids[2_000..]), "another"), first);
    }

    #[test]
    fn a_nickname_outlasts_a_change_of_id_or_of_group() {
        let mut nicknames = Nicknames::default();
        let first = nicknames.give(&[vec![vec!["bo"]]], "secret");
        assert_eq!(nicknames.give(&[vec![vec!["s2", "bo"]]], "secret"), first);
        assert_eq!(nicknames.give(&[vec![vec!["s1"], vec!["s2"]]], "secret"), first);
        let apart = nicknames.give(&[vec![vec!["s1"]], vec![vec!["s2"]]], "secret");
        assert!(apart.contains(&first[0]) && apart[0] != apart[1]);
    }
}
