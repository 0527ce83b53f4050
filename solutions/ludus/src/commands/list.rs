//! `list`.

use crate::catalog::{ASSIGNMENTS, GAMES};
use anyhow::Result;
use clap::Args;
use ludus_core::text::{PLAYERS, RuleKey};
use ludus_ui::{BOLD, columns};
use serde_json::{Value, json};

/// List the games, players, assignments and rules
#[derive(Args)]
#[command(after_help = "Example:\n  ludus list --json")]
pub(super) struct List {
    /// Print JSON: {"games", "players", "assignments"}
    #[arg(long)]
    json: bool,
}

/// A name, a line about it, and its rule keys.
type Entry = (&'static str, &'static str, &'static [RuleKey]);

impl List {
    pub(super) fn run(self) -> Result<()> {
        let games: Vec<Entry> =
            GAMES.iter().map(|game| (game.name, game.summary, game.keys)).collect();
        let players: Vec<Entry> =
            PLAYERS.iter().map(|&(name, about)| (name, about, &[][..])).collect();
        let assignments: Vec<Entry> =
            ASSIGNMENTS.iter().map(|a| (a.name, a.summary, a.keys)).collect();
        if self.json {
            let [games, players, assignments] = [games, players, assignments].map(as_json);
            return Ok(say!(
                "{}",
                json!({"games": games, "players": players, "assignments": assignments})
            )?);
        }
        for (heading, entries) in
            [("Games", &games), ("Players", &players), ("Assignments", &assignments)]
        {
            let rows = entries.iter().map(|(name, about, _)| ["", name, about]);
            say!("{BOLD}{heading}{BOLD:#}\n{}\n", columns(rows, &[]))?;
        }
        say!("{BOLD}Rules{BOLD:#}, for --rule, with their defaults")?;
        let rules = games.iter().flat_map(|(game, _, keys)| {
            keys.iter().map(|key| {
                [
                    "".into(),
                    game.to_string(),
                    format!("{}={}", key.name, key.default),
                    key.about.into(),
                ]
            })
        });
        Ok(say!("{}", columns(rules, &[]))?)
    }
}

fn as_json(entries: Vec<Entry>) -> Value {
    let rule = |key: &RuleKey| json!({"key": key.name, "default": key.default, "about": key.about});
    let entry = |(name, about, keys): Entry| json!({"name": name, "about": about, "rules": Value::from_iter(keys.iter().map(rule))});
    entries.into_iter().map(entry).collect()
}
