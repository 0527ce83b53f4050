//! What a student waits for.

use crate::Benchmark;
use crate::measure::{compare, median};
use crate::workbench::Workbench;
use anyhow::{Result, ensure};
use std::fs;

pub const BENCHMARKS: &[Benchmark] = &[("student", edit_and_check)];

fn edit_and_check() -> Result<()> {
    let bench = Workbench::new()?;
    bench.ludus("handout flip --solved --out handout")?;
    bench.cargo("fetch")?;
    let with_every_game = bench.cargo("build --features ludus-games/default --target-dir all")?;
    compare(
        ("a first build with every game", &with_every_game),
        ("the first build", &bench.cargo("build")?),
    );

    let (path, mut edits) = (bench.path("handout/src/lib.rs"), 0);
    let source = fs::read_to_string(&path)?;
    let mut after_an_edit = |command| {
        edits += 1;
        let edited = source.replace("(7 - pips)", &format!("({} - pips - {edits})", 7 + edits));
        ensure!(edited != source, "the edit changed nothing");
        fs::write(&path, edited)?;
        bench.cargo(command)
    };
    let check = median(9, || after_an_edit("run -- check"))?;
    compare(
        ("an edit, then `check`", &check),
        ("an edit, then `cargo build`", &median(9, || after_an_edit("build"))?),
    );
    Ok(())
}
