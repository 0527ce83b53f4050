//! `moves`, `solve` and `census`.

use super::options::Rules;
use crate::output::progress_bar;
use crate::{Catalog, Game, say};
use anyhow::Result;
use clap::Args;
use ludus_core::text::Factory;
use ludus_ui::{census_report, columns, solution_report};
use serde_json::{Map, Value, json};

#[derive(Args)]
pub(super) struct GameChoice {
    /// The game; `ludus list` shows them all
    game: String,
    #[command(flatten)]
    rules: Rules,
}

impl GameChoice {
    fn with_rules(&self, catalog: &Catalog) -> Result<(Game, Vec<String>)> {
        let (course, rules) = self.rules.of(catalog, &self.game)?;
        Ok((catalog.game(&course, &self.game)?, rules))
    }

    pub(super) fn make(&self, catalog: &Catalog) -> Result<Box<dyn Factory>> {
        let (game, rules) = self.with_rules(catalog)?;
        game.make(&rules)
    }
}

#[derive(Args)]
struct PositionChoice {
    /// A position, in the game's notation; without one, the opening
    position: Vec<String>,
    /// Decides the opening, in a game that starts with a roll
    #[arg(long, default_value_t = 0)]
    seed: u64,
}

impl PositionChoice {
    fn of(&self, game: &dyn Factory) -> String {
        if self.position.is_empty() { game.start(self.seed) } else { self.position.join(" ") }
    }
}

/// List the legal moves, and where each leads
#[derive(Args)]
#[command(after_help = "Example:\n  ludus moves flip 1.6/25/24/4")]
pub(super) struct Moves {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    position: PositionChoice,
    /// Print JSON: [{"move", "position"}]
    #[arg(long)]
    json: bool,
}

impl Moves {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let game = self.game.make(catalog)?;
        let position = self.position.of(game.as_ref());
        let successors = game.successors(&position)?;
        if self.json {
            let entries =
                successors.iter().map(|next| json!({"move": next.mv, "position": next.position}));
            return Ok(say!("{}", Value::from_iter(entries))?);
        }
        say!("{}\n", game.draw(&position)?)?;
        if successors.is_empty() {
            return Ok(say!("There are no moves from {position}.")?);
        }
        let rows = successors.into_iter().map(|next| [next.mv, next.position]);
        Ok(say!(
            "{}",
            columns(
                [["Move".into(), format!("Leads from {position} to")]].into_iter().chain(rows),
                &[]
            )
        )?)
    }
}

/// Find whether the mover wins a position, and with which move
#[derive(Args)]
#[command(after_help = "Example:\n  ludus solve flip 123/456 --distance")]
pub(super) struct Solve {
    #[command(flatten)]
    game: GameChoice,
    #[command(flatten)]
    position: PositionChoice,
    /// Also find how many moves best play takes, which is much slower
    #[arg(long)]
    distance: bool,
    /// Print JSON: {"value": "win|loss|draw", "move"}, and "plies" with --distance
    #[arg(long)]
    json: bool,
}

impl Solve {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let game = self.game.make(catalog)?;
        let position = self.position.of(game.as_ref());
        let solution = game.solve(&position, self.distance)?;
        if !self.json {
            return Ok(say!("{}", solution_report(&position, &solution))?);
        }
        let mut report = json!({"value": solution.verdict.to_string(), "move": solution.mv});
        if self.distance {
            report["plies"] = solution.plies.into();
        }
        Ok(say!("{report}")?)
    }
}

/// Count over a whole game
#[derive(Args)]
#[command(after_help = "Example:\n  ludus census flip --rule dice=3")]
pub(crate) struct TakeCensus {
    #[command(flatten)]
    game: GameChoice,
    /// Print one JSON object, with a field for each count
    #[arg(long)]
    json: bool,
}

impl TakeCensus {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (game, rules) = self.game.with_rules(catalog)?;
        let bar = progress_bar("Counting", 0);
        let counts = game.census(&rules, &|done, all| {
            bar.set_length(all);
            bar.set_position(done);
        })?;
        drop(bar);
        if self.json {
            let fields = counts.iter().map(|count| (count.name.to_string(), count.value.into()));
            return Ok(say!("{}", Value::from(Map::from_iter(fields)))?);
        }
        Ok(say!("{}", census_report(&counts))?)
    }
}
