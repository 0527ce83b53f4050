//! How long a class should expect a machine to take, found by training many.

use ludus_hexapawn::candy::{CandyComputer, Layout, Trainer};
use rayon::prelude::*;
use serde::Serialize;

/// The seeds count up from 0, so that a kit is the same each time that it is made.
const RUNS: u64 = 200;

/// What it takes for one kind of opponent to make a machine unbeatable.
#[derive(Serialize)]
pub(super) struct Forecast {
    runs: u64,
    games: Spread,
    losses: Spread,
}

impl Forecast {
    pub(super) fn of(layout: Layout, trainer: Trainer) -> Forecast {
        let run = |seed| {
            let mut machine = CandyComputer::new(layout, seed);
            // Either trainer finds every weakness sooner or later, so no run needs a cap.
            trainer.train(&mut machine, u32::MAX, seed);
            (machine.results().len(), machine.losses())
        };
        let (games, losses) = (0..RUNS).into_par_iter().map(run).unzip();
        Forecast { runs: RUNS, games: Spread::of(games), losses: Spread::of(losses) }
    }
}

/// The middle count, and the two that leave out a tenth at either end.
#[derive(Serialize)]
struct Spread {
    low: usize,
    median: usize,
    high: usize,
}

impl Spread {
    fn of(mut counts: Vec<usize>) -> Spread {
        counts.sort_unstable();
        let tenths = |tenths: usize| counts[counts.len() * tenths / 10];
        Spread { low: tenths(1), median: tenths(5), high: tenths(9) }
    }
}
