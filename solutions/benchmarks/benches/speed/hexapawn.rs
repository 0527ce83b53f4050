//! Solving Hexapawn, beside the `minimax` crate.

mod peer;

use crate::measure::{self, Cost};
use crate::{Benchmark, Job};
use anyhow::{Result, bail, ensure};
use ludus_core::search::Verdict;
use ludus_core::text::Settings;

pub const BENCHMARKS: &[Benchmark] = &[("hexapawn-5x5", five), ("hexapawn-6x6", six)];
pub const JOBS: &[Job] = &[("solve-hexapawn", solve), ("minimax-hexapawn", solve_by_peer)];

const RUNS: usize = 21;
const PEER: &str = "minimax 0.6, iterative deepening";

fn five() -> Result<()> {
    let median = |job| measure::median(RUNS, || measure::job(job));
    let peer = median("minimax-hexapawn 5")?;
    compare(&peer, "ludus solve", &median("solve-hexapawn 5 5")?)?;
    compare(&peer, "ludus solve --distance", &median("solve-hexapawn 5 5 distance")?)
}

fn six() -> Result<()> {
    compare(
        &measure::job("minimax-hexapawn 6")?,
        "ludus solve",
        &measure::job("solve-hexapawn 6 6")?,
    )
}

fn compare(peer: &Cost, name: &str, ours: &Cost) -> Result<()> {
    let (theirs, answer) = (&peer.output, &ours.output);
    ensure!(answer.split(' ').next() == Some(theirs), "minimax says {theirs}, but Ludus {answer}");
    measure::compare((PEER, peer), (name, ours));
    Ok(())
}

/// The first player's verdict, and the distance if it is asked for, as `ludus solve` finds them.
fn solve(arguments: &[String]) -> Result<String> {
    let (rows, cols, distance) = match arguments {
        [rows, cols] => (rows, cols, false),
        [rows, cols, word] if word == "distance" => (rows, cols, true),
        _ => bail!("the job is solve-hexapawn ROWS COLS [distance]"),
    };
    let rules: [&str; 2] = [&format!("rows={rows}"), &format!("cols={cols}")];
    let game = ludus_hexapawn::game(&Settings::parse(ludus_hexapawn::ASSIGNMENT.keys, &rules)?)?;
    let solution = game.solve(&game.start(0), distance)?;
    let plies = solution.plies.map(|plies| format!(" in {plies} plies")).unwrap_or_default();
    Ok(format!("{:?}{plies}", solution.verdict))
}

/// The peer fills its table before it starts, so each board gets a table to suit it.
fn solve_by_peer(arguments: &[String]) -> Result<String> {
    let wins = match arguments {
        [size] if size == "5" => peer::first_player_wins::<5>(1 << 20),
        [size] if size == "6" => peer::first_player_wins::<6>(1 << 28),
        _ => bail!("the job is minimax-hexapawn 5, or 6"),
    };
    Ok(format!("{:?}", if wins { Verdict::Win } else { Verdict::Loss }))
}
