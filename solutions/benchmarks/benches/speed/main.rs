//! Runs each piece of work beside its baseline, and prints the ratio.
//!
//! `cargo bench -p ludus-benchmarks -- WORD` runs only the benchmarks with that word in their names.

mod flags;
mod flip;
mod grades;
mod grading;
mod hexapawn;
mod marking;
mod measure;
mod student;
mod sync;
mod tournament;
mod workbench;

use anyhow::{Context, Result, ensure};
use std::env;

/// A name, and a function that measures and prints.
type Benchmark = (&'static str, fn() -> Result<()>);

/// A name, and some work that returns its answer. [`measure::job`] runs it in a process of its own.
type Job = (&'static str, fn(&[String]) -> Result<String>);

fn main() -> Result<()> {
    let arguments: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if let [flag, name, rest @ ..] = &arguments[..]
        && flag == measure::JOB_FLAG
    {
        let jobs = [hexapawn::JOBS, flip::JOBS, flags::JOBS].concat();
        let (_, job) = jobs.iter().find(|(known, _)| known == name).context("no such job")?;
        println!("{}", job(rest)?);
        return Ok(());
    }

    let all = [
        grading::BENCHMARKS,
        grades::BENCHMARKS,
        sync::BENCHMARKS,
        marking::BENCHMARKS,
        student::BENCHMARKS,
        tournament::BENCHMARKS,
        hexapawn::BENCHMARKS,
        flip::BENCHMARKS,
        flags::BENCHMARKS,
    ]
    .concat();
    let is_wanted =
        |name: &str| arguments.is_empty() || arguments.iter().any(|word| name.contains(word));
    let names = Vec::from_iter(all.iter().map(|(name, _)| *name));
    ensure!(names.iter().any(|name| is_wanted(name)), "choose from {}", names.join(", "));
    for (name, run) in all.iter().filter(|(name, _)| is_wanted(name)) {
        println!("\n{name}");
        run().with_context(|| format!("the benchmark {name} failed"))?;
    }
    Ok(())
}
