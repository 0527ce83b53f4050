use crate::tool;
use anyhow::{Context, Result};
use std::fs;
use std::path::PathBuf;

const MISSING: &str = "grading Prolog needs SWI-Prolog, and there is no `swipl` that runs: install \
    Debian's or Ubuntu's swi-prolog-nox, or get it from https://www.swi-prolog.org/download";

/// The Prolog interpreter on this machine.
pub(super) struct Swipl {
    pub(super) program: PathBuf,
    /// The folder of its libraries.
    pub(super) home: PathBuf,
    pub(super) version: String,
}

impl Swipl {
    pub(super) fn find() -> Result<Swipl> {
        let program = fs::canonicalize(tool::find("swipl").context(MISSING)?)?;

        let variables = tool::output(tool::command(&program).arg("--dump-runtime-variables"));
        let variables = variables.context(MISSING)?;
        // Each line is like `PLBASE="/usr/lib/swi-prolog";`.
        let variable = |name: &str| {
            let value = variables.lines().find_map(|line| line.strip_prefix(name));
            value.map(|value| value.trim_matches(['=', '"', ';'])).context(MISSING)
        };
        Ok(Swipl {
            program,
            home: variable("PLBASE")?.into(),
            version: variable("PLVERSION")?.into(),
        })
    }
}
