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
    let first_build = bench.cargo("build")?;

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
    let build = median(9, || after_an_edit("build"))?;
    compare(("an edit, then `check`", &check), ("an edit, then `cargo build`", &build));
    compare(("the first build", &first_build), ("an edit, then `cargo build`", &build));
    Ok(())
}
