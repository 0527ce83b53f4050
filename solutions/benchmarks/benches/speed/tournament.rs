//! Tournaments of acey-deucey.

use crate::Benchmark;
use crate::measure::{compare, median, split};
use crate::workbench::Workbench;
use anyhow::{Result, ensure};
use serde_json::Value;
use std::{fs, thread};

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

/// The command for the class whose folder is named for its size.
fn tournament(students: usize, games: usize) -> String {
    format!("tournament acey-deucey {students} --out {students}-{games} --games {games} --json")
}

/// How many moves were made in the tournament of a folder.
fn moves_in(bench: &Workbench, out: &str) -> Result<f64> {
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
    Ok(moves as f64)
}

/// A short tournament is subtracted from a long one, which takes the builds out. The staff's players
/// think in the referee's process, so they count as its own code.
fn referee() -> Result<()> {
    println!(
        "  {:22}{:>20}{:>14}{:>18}{:>10}",
        "", "moves a CPU second", "own code", "kernel, for it", "players"
    );
    for (name, player) in [("answering at once", AT_ONCE), ("the reference", REFERENCE)] {
        let bench = with_player(player)?;
        bench.class("30", 30)?;
        let hold = |games| split(&mut bench.command(&tournament(30, games)));
        let (short, long) = (hold(4)?, hold(400)?);
        let parts = [0, 1, 2].map(|part| long[part] - short[part]);
        let seconds: f64 = parts.iter().sum();
        let rate = (moves_in(&bench, "30-400")? - moves_in(&bench, "30-4")?) / seconds;
        let [own, kernel, players] = parts.map(|part| 100.0 * part / seconds);
        println!("  {name:22}{rate:20.0}{own:13.1}%{kernel:17.1}%{players:9.1}%");
    }
    Ok(())
}

/// A machine's speed drifts, so the small class plays again and again beside the large one, on a core each.
fn tenfold() -> Result<()> {
    let bench = with_player(AT_ONCE)?;
    bench.class("30", 30)?;
    bench.class("300", 300)?;
    let hold = |students| {
        let cost = bench.ludus(&format!("{} --jobs 1", tournament(students, 40)))?;
        let out = format!("{students}-40");
        ensure!(moves_in(&bench, &out)? > 0.0, "no game was played");
        fs::remove_dir_all(bench.path(&out))?;
        Ok(cost)
    };
    thread::scope(|scope| {
        let large = scope.spawn(|| hold(300));
        let small = median(9, || hold(30))?;
        let large = large.join().expect("it does not panic")?;
        compare(("300 players, 40 games each", &large), ("30 players", &small));
        Ok(())
    })
}
