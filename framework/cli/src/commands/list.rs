//! `list`.

use super::options::CourseChoice;
use crate::{Catalog, say};
use anyhow::Result;
use clap::Args;
use ludus_core::text::{PLAYERS, RuleKey};
use ludus_grader::internal::Edition;
use ludus_ui::{BOLD, columns};
use serde_json::{Value, json};

/// List the games, players, assignments and rules, or the parts and checks of one assignment
#[derive(Args)]
#[command(after_help = "Examples:\n  ludus list\n  ludus list flip")]
pub(super) struct List {
    /// Show this assignment as the course sets it, with the names that course.toml uses
    assignment: Option<String>,
    #[command(flatten)]
    course: CourseChoice,
    /// Print JSON: {"games", "players", "assignments"}, or [{"part", "check", "points", "title"}]
    #[arg(long)]
    json: bool,
}

/// A name, a line about it, and its rule keys.
type Listed<'a> = (&'a str, &'static str, &'static [RuleKey]);

impl List {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        if let Some(name) = &self.assignment {
            let course = self.course.open(catalog)?;
            let rules = course.policy(&name.to_lowercase()).rules;
            return self.checks(&catalog.edition(&course, name, &rules)?);
        }
        let course = self.course.open_or_warn(catalog);
        let games: Vec<Listed> = catalog
            .games(&course)?
            .iter()
            .map(|game| (game.name, game.summary, game.keys))
            .collect();
        let players: Vec<Listed> =
            PLAYERS.iter().map(|&(name, about)| (name, about, &[][..])).collect();
        let mut assignments: Vec<Listed> = Vec::new();
        let names = catalog.names(&course);
        for name in &names {
            let it = catalog.entry(&course, name)?.assignment;
            assignments.push((name, it.summary, it.keys));
        }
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

    fn checks(&self, edition: &Edition) -> Result<()> {
        let (mut rows, mut objects) = (Vec::new(), Vec::new());
        let added = |id: &str| {
            let spec = edition.checks().find(|(check, _)| check.id == id);
            let count = spec.map(|(_, spec)| spec.added_questions().len()).filter(|it| *it > 0);
            count.map(|count| format!(" (+{count} hidden)")).unwrap_or_default()
        };
        let worth = |points| if points == 0 { "left out".to_string() } else { format!("{points}") };
        let all: Vec<_> =
            edition.declared_checks().map(|(check, _)| check).chain(edition.own_checks()).collect();
        for (checks, number) in all.chunk_by(|a, b| a.part == b.part).zip(1..) {
            let (part, points) =
                (format!("part-{number}"), checks.iter().map(|it| it.points).sum());
            rows.push([part.clone(), worth(points), checks[0].part.clone()]);
            for it in checks {
                rows.push([
                    format!("  {}", it.id),
                    worth(it.points),
                    format!("  {}{}", it.title, added(&it.id)),
                ]);
                objects.push(
                    json!({"part": part, "check": it.id, "points": it.points, "title": it.title}),
                );
            }
        }
        if self.json {
            return Ok(say!("{}", Value::from(objects))?);
        }
        Ok(say!("{}\n\nThere are {} points.", columns(rows, &[1]), edition.points())?)
    }
}

fn as_json(entries: Vec<Listed>) -> Value {
    let rule = |key: &RuleKey| json!({"key": key.name, "default": key.default, "about": key.about});
    let entry = |(name, about, keys): Listed| json!({"name": name, "about": about, "rules": Value::from_iter(keys.iter().map(rule))});
    entries.into_iter().map(entry).collect()
}
