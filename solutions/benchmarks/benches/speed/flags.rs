//! Flags with prime takes and a floor of 2: the census, and then a winning take.

use crate::{Benchmark, Job, measure};
use anyhow::{Context, Result, ensure};
use ludus_core::search::Verdict;
use ludus_core::text::Settings;
use ludus_games::flags::Flags;

pub const BENCHMARKS: &[Benchmark] = &[("flags-primes", primes), ("flags-tenfold", tenfold)];
pub const JOBS: &[Job] = &[("flags-plain", plain), ("flags-ludus", ludus)];

const FLAGS: usize = 2_999_999;
const TEN_TIMES_THE_FLAGS: usize = 29_999_999;
const FLOOR: usize = 2;

fn primes() -> Result<()> {
    let plain = measure::job(&format!("flags-plain {FLAGS}"))?;
    let ludus = time_ludus(FLAGS)?;
    ensure!(plain.output == ludus.output, "`{}` is not `{}`", ludus.output, plain.output);
    println!("  {}", ludus.output);
    measure::compare(
        ("each count against every loser", &plain),
        ("ludus census and solve", &ludus),
    );
    Ok(())
}

fn tenfold() -> Result<()> {
    let (large, small) = (time_ludus(TEN_TIMES_THE_FLAGS)?, time_ludus(FLAGS)?);
    // The plain way would take hours, so the assignment's reference checks these counts.
    for (flags, cost) in [(TEN_TIMES_THE_FLAGS, &large), (FLAGS, &small)] {
        let losers = ludus_flags::Solution::default().prime_losers(flags as u32);
        ensure!(cost.output.starts_with(&format!("{losers} ")), "{losers} lose: {}", cost.output);
        println!("  {}", cost.output);
    }
    measure::compare(("29,999,999 flags", &large), ("2,999,999 flags", &small));
    Ok(())
}

fn time_ludus(flags: usize) -> Result<measure::Cost> {
    measure::median(5, || measure::job(&format!("flags-ludus {flags}")))
}

fn start(arguments: &[String]) -> Result<usize> {
    Ok(arguments.first().context("say how many flags")?.parse()?)
}

fn answer(losers: u64, winning_move: Option<String>) -> String {
    format!("{losers} counts lose; winning move: {}", winning_move.as_deref().unwrap_or("none"))
}

/// Tests each count against the earlier losers, in order, until one is a prime away.
fn plain(arguments: &[String]) -> Result<String> {
    let start = start(arguments)?;
    let mut is_prime = Vec::from_iter((0..=start).map(|number| number >= 2));
    for factor in 2..=start.isqrt() {
        if is_prime[factor] {
            (factor * factor..=start).step_by(factor).for_each(|number| is_prime[number] = false);
        }
    }
    let mut losers = Vec::new();
    for count in FLOOR..=start {
        if !losers.iter().any(|loser| is_prime[count - loser]) {
            losers.push(count);
        }
    }
    let take = losers.iter().rev().map(|loser| start - loser).find(|take| is_prime[*take]);
    Ok(answer(losers.len() as u64, take.map(|take| format!("take {take}"))))
}

fn ludus(arguments: &[String]) -> Result<String> {
    let start = start(arguments)?;
    let rules = ["takes=primes".to_string(), format!("floor={FLOOR}"), format!("start={start}")];
    let game = ludus_flags::game(&Settings::parse(ludus_flags::ASSIGNMENT.keys, &rules)?)?;
    let losers = game.count(&|_, _| {})?[0].value;
    let solution = game.solve(&start.to_string(), false)?;
    Ok(answer(losers, solution.mv.filter(|_| solution.verdict == Verdict::Win)))
}
