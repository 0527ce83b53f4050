//! The Flip census, beside a plain memoised search.

mod plain;

use crate::{Benchmark, Job, measure};
use anyhow::{Context, Result, ensure};
use ludus_core::text::Settings;

pub const BENCHMARKS: &[Benchmark] = &[("flip-5", || census(5)), ("flip-6", || census(6))];
pub const JOBS: &[Job] = &[("flip-plain", plain), ("flip-ludus", ludus)];

fn census(dice: usize) -> Result<()> {
    let plain = measure::job(&format!("flip-plain {dice}"))?;
    let ludus = measure::job(&format!("flip-ludus {dice}"))?;
    ensure!(plain.output == ludus.output, "`{}` is not `{}`", ludus.output, plain.output);
    println!("  {}", ludus.output);
    measure::compare(("plain memoised search", &plain), ("ludus census", &ludus));
    Ok(())
}

fn dice(arguments: &[String]) -> Result<usize> {
    Ok(arguments.first().context("say how many dice")?.parse()?)
}

fn answer(openings_won: u64, rolls_won: u64) -> String {
    format!("the mover wins {openings_won} openings and {rolls_won} rolls")
}

fn plain(arguments: &[String]) -> Result<String> {
    let (openings_won, rolls_won) = plain::census(dice(arguments)?);
    Ok(answer(openings_won, rolls_won))
}

fn ludus(arguments: &[String]) -> Result<String> {
    let rules = [format!("dice={}", dice(arguments)?)];
    let game = ludus_flip::game(&Settings::parse(ludus_flip::ASSIGNMENT.keys, &rules)?)?;
    let counts = game.count(&|_, _| {})?;
    let value = |name| counts.iter().find(|count| count.name == name).context("a count is missing");
    Ok(answer(value("openings_won")?.value, value("rolls_won")?.value))
}
