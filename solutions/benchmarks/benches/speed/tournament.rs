//! Tournaments of acey-deucey.

use crate::Benchmark;
use crate::measure::{Cost, compare};
use crate::workbench::Workbench;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::fs;

pub const BENCHMARKS: &[Benchmark] =
    &[("tournament-referee", referee), ("tournament-tenfold", tenfold)];

const REFERENCE: &str = "Planner::new(4)";
const AT_ONCE: &str = "ludus_core::players::Random::new(_seed)";

/// A bench with the grader's caches filled, whose `handout` has this player.
fn with_player(player: &str) -> Result<Workbench> {
    let bench = Workbench::new()?;
    bench.ludus("handout acey-deucey --solved --out handout")?;
    let path = bench.path("handout/src/lib.rs");
    fs::write(&path, fs::read_to_string(&path)?.replace(REFERENCE, player))?;
    bench.ludus("tournament acey-deucey handout --out warm-up --games 8")?;
    Ok(bench)
}

/// Holds a tournament in the class whose folder is named for its size. It also returns how many moves were made.
fn hold(bench: &Workbench, students: usize, games: usize) -> Result<(Cost, f64)> {
    let out = format!("{students}-{games}");
    let cost = bench
        .ludus(&format!("tournament acey-deucey {students} --out {out} --games {games} --json"))?;
    let mut moves = 0;
    for log in fs::read_dir(bench.path(&format!("{out}/played")))? {
        for line in fs::read_to_string(log?.path())?.lines() {
            for game in
                serde_json::from_str::<Value>(line)?["games"].as_array().into_iter().flatten()
            {
                ensure!(game["forfeit"].is_null(), "a game was forfeited: {}", game["forfeit"]);
                moves += game["moves"].as_str().unwrap_or_default().split(',').count();
            }
        }
    }
    Ok((cost, moves as f64))
}

/// A short tournament is subtracted from a long one, which takes the builds out. What is left has the
/// players' processes in it, and the staff's players' thinking, so it overstates the referee's work.
fn referee() -> Result<()> {
    let rate = |player| {
        let bench = with_player(player)?;
        bench.class("30", 30)?;
        let ((short, few), (long, many)) = (hold(&bench, 30, 4)?, hold(&bench, 30, 200)?);
        anyhow::Ok((many - few) / (long.cpu_seconds - short.cpu_seconds))
    };
    let (at_once, reference) = (rate(AT_ONCE)?, rate(REFERENCE)?);
    println!("  players that answer at once {at_once:9.0} moves a CPU second");
    println!("  the reference               {reference:9.0}");
    println!("  the referee's share of that {:9.0}%", 100.0 * reference / at_once);
    Ok(())
}

fn tenfold() -> Result<()> {
    let bench = with_player(AT_ONCE)?;
    bench.class("30", 30)?;
    bench.class("300", 300)?;
    let (small, large) = (hold(&bench, 30, 40)?.0, hold(&bench, 300, 40)?.0);
    compare(("300 players, 40 games each", &large), ("30 players", &small));
    Ok(())
}
