//! Working out a class's grades from its facts.

use crate::Benchmark;
use crate::measure::{compare, median};
use crate::workbench::Workbench;
use anyhow::{Result, ensure};
use std::fmt::Write;
use std::fs;

pub const BENCHMARKS: &[Benchmark] = &[("grades-tenfold", tenfold)];

/// `explain` reads every record and sheet, and works out every grade, to show one.
fn tenfold() -> Result<()> {
    let [small, large] = [3000, 30_000].map(|students| {
        let bench = class(students)?;
        let cost = median(3, || bench.ludus("explain results s00010"))?;
        ensure!(cost.output.contains("105 out of 110"), "{}", cost.output);
        Ok(cost)
    });
    compare(("30,000 students", &large?), ("3,000 students", &small?));
    Ok(())
}

/// Everybody has a mark for a report, and one in ten has an extension and a deduction.
fn class(students: usize) -> Result<Workbench> {
    let bench = Workbench::new()?;
    let settings = "time_zone = 'UTC'\n[assignments.flip-dice]\ndeadline = '2027-03-12 17:00'\nmanual.report = 10";
    fs::write(bench.path("course.toml"), settings)?;
    bench.ludus("handout flip-dice --solved --out handout")?;
    bench.ludus("grade flip-dice handout --out one --on-time")?;
    let record = fs::read_to_string(bench.path("one/records/handout.json"))?;
    fs::create_dir_all(bench.path("results/records"))?;
    let [mut marks, mut extensions, mut adjustments] = ["report", "deadline", "points,reason"]
        .map(|columns| format!("student,assignment,{columns}\n"));
    for number in 0..students {
        let id = format!("s{number:05}");
        fs::write(
            bench.path(&format!("results/records/{id}.json")),
            record.replace("\"handout\"", &format!("{id:?}")),
        )?;
        writeln!(marks, "{id},flip-dice,7")?;
        if number % 10 == 0 {
            writeln!(extensions, "{id},flip-dice,2027-03-15 17:00")?;
            writeln!(adjustments, "{id},flip-dice,-2,No name")?;
        }
    }
    fs::create_dir_all(bench.path("marks"))?;
    for (name, text) in
        [("marks/flip-dice", marks), ("extensions", extensions), ("adjustments", adjustments)]
    {
        fs::write(bench.path(&format!("{name}.csv")), text)?;
    }
    Ok(bench)
}
