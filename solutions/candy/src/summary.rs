//! What `candy` says about a machine.

use crate::curve::{Stretch, curve};
use ludus_games::hexapawn::{Cup, Move};
use ludus_hexapawn::candy::CandyComputer;
use ludus_ui::columns;
use serde::Serialize;
use serde_json::{Value, json};
use std::fmt;

const BAR_WIDTH: usize = 20;

pub(super) fn candies(moves: &[Move]) -> String {
    let words: Vec<String> = moves.iter().map(Move::to_string).collect();
    if words.is_empty() { "nothing".to_string() } else { words.join(" ") }
}

/// Every cup, with what is left in it and what is gone.
pub(super) fn cups(machine: &CandyComputer) -> String {
    let row = |(cup, mut full): (&Cup, Cup)| {
        full.candies.retain(|candy| !cup.candies.contains(candy));
        let eaten = if full.candies.is_empty() { String::new() } else { candies(&full.candies) };
        [cup.position.to_string(), candies(&cup.candies), eaten]
    };
    let rows = machine.cups().iter().zip(machine.layout().full_cups()).map(row);
    columns([["Cup", "Candies left", "Eaten"].map(String::from)].into_iter().chain(rows), &[])
}

pub(super) fn score(machine: &CandyComputer) -> String {
    let (games, lost) = (machine.results().len(), machine.losses());
    let state = match machine.unbeatable_since() {
        Some(game) => format!("It has been unbeatable since game {game}."),
        None => "It can still be beaten.".to_string(),
    };
    format!("Score: the machine has won {} and lost {lost}. {state}", games - lost)
}

/// The learning curve, then the score.
pub(super) fn progress(machine: &CandyComputer) -> String {
    let row = |Stretch { from, to, won }| {
        let games = to - from + 1;
        let bar = "█".repeat(BAR_WIDTH * won / games);
        [format!("{from} to {to}"), format!("{won} of {games}"), format!("{bar:·<BAR_WIDTH$}")]
    };
    if machine.results().is_empty() {
        return score(machine);
    }
    let heading = ["Games", "It won", ""].map(String::from);
    let curve = columns([heading].into_iter().chain(curve(machine).map(row)), &[0, 1]);
    format!("{curve}\n\n{}", score(machine))
}

pub(super) fn json(machine: &CandyComputer, seed: u64) -> Value {
    json!({
        "seed": seed,
        "cups": machine.cups().len(),
        "candies": machine.cups().iter().map(|cup| cup.candies.len()).sum::<usize>(),
        "games": machine.results().len(),
        "wins": machine.results().len() - machine.losses(),
        "losses": machine.losses(),
        "unbeatable_since": machine.unbeatable_since(),
        "curve": Vec::from_iter(curve(machine)),
    })
}

/// What it took to make many machines unbeatable.
#[derive(Serialize)]
pub(super) struct Survey {
    seed: u64,
    runs: u32,
    unbeatable: usize,
    games: Option<Summary>,
    losses: Option<Summary>,
}

#[derive(Clone, Copy, Serialize)]
struct Summary {
    least: usize,
    median: usize,
    most: usize,
}

impl Survey {
    /// The `games` and `losses` are those of the runs that ended unbeatable.
    pub(super) fn new(runs: u32, seed: u64, games: Vec<usize>, losses: Vec<usize>) -> Survey {
        let unbeatable = games.len();
        Survey { seed, runs, unbeatable, games: Summary::of(games), losses: Summary::of(losses) }
    }
}

impl Summary {
    fn of(mut counts: Vec<usize>) -> Option<Summary> {
        counts.sort_unstable();
        let (least, most) = (*counts.first()?, *counts.last()?);
        Some(Summary { least, median: counts[counts.len() / 2], most })
    }
}

impl fmt::Display for Survey {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Survey { seed, runs, unbeatable, .. } = self;
        write!(f, "{unbeatable} of {runs} machines became unbeatable, from --seed {seed} up.")?;
        let (Some(games), Some(losses)) = (self.games, self.losses) else {
            return Ok(());
        };
        let row = |name: &str, Summary { least, median, most }| {
            [name.to_string(), least.to_string(), median.to_string(), most.to_string()]
        };
        let heading = ["They took", "Least", "Median", "Most"].map(String::from);
        let rows = [heading, row("games", games), row("losses", losses)];
        write!(f, "\n\n{}", columns(rows, &[1, 2, 3]))
    }
}
