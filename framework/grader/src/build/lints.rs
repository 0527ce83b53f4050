//! Running clippy and rustfmt on a submission, confined as the compiler is.

use super::rust::ALLOWED_CRATES;
use super::{Builder, Files};
use crate::Api;
use crate::confine::{Allowance, Role};
use crate::manual::{Lint, Linter};
use anyhow::{Result, ensure};
use similar::TextDiff;
use std::cmp::min_by_key;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::process::Command;
use std::time::Duration;

/// A student's own `allow` would otherwise hide a finding.
const CLIPPY_FLAGS: &str = "--crate-type=rlib --crate-name=assignment --emit=metadata --error-format=short \
    -Funsafe_code -Aunused --force-warn=clippy::all src/lib.rs";

const RUSTFMT_FLAGS: [&str; 3] = ["--edition=2024", "--config-path=rustfmt.toml", "src/lib.rs"];

/// What `cargo fmt` goes by in a handout, and in a published repository. Code may follow either.
const RUSTFMT_SETTINGS: [&str; 2] = ["", "use_small_heuristics = \"Max\""];

/// Comparing a huge file would take hours. After this long, the rest of it counts as one finding.
const LONGEST_DIFF: Duration = Duration::from_secs(5);

impl Builder {
    /// The findings of both linters, in the order of their lines.
    pub(crate) fn lint(&self, api: Option<&Api>, sources: &Files) -> Result<Vec<Lint>> {
        let [one, other] = RUSTFMT_SETTINGS.map(|settings| self.rustfmt(sources, settings));
        let mut lints = [self.clippy(api, sources)?, min_by_key(one?, other?, Vec::len)].concat();
        lints.retain(|lint| sources.contains_key(&lint.file));
        lints.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
        Ok(lints)
    }

    fn linter(&self, program: &str) -> Result<PathBuf> {
        let path = self.libraries.toolchain.rustc.with_file_name(program);
        ensure!(
            path.exists(),
            "{program} is not installed; run `rustup component add clippy rustfmt`"
        );
        Ok(path)
    }

    fn clippy(&self, api: Option<&Api>, sources: &Files) -> Result<Vec<Lint>> {
        let (name, library) = self.api_library(api)?;
        let mut files = super::letter_case::with_other_spellings(sources);
        // Without one, clippy would look in the folders above.
        files.insert("clippy.toml".into(), String::new());
        let scratch = self.scratch(&files)?;
        self.hand_over(scratch.path())?;
        let mut clippy =
            self.rustc_as(&self.linter("clippy-driver")?, CLIPPY_FLAGS, &ALLOWED_CRATES)?;
        clippy.env("CLIPPY_CONF_DIR", ".");
        let exit = self.compile(clippy, (name, &library), scratch.path())?;
        let printed = exit.printed.head();
        let found_errors = exit.status.code() == Some(1) && printed.contains("src/");
        ensure!(
            exit.status.success() || found_errors,
            "clippy failed ({}): {printed}",
            exit.status
        );

        // Each is like `src/lib.rs:12:5: warning: unneeded `return` statement`.
        let read = |line: &str| {
            let (place, message) = line.split_once(": warning: ")?;
            let (file, line) = place.rsplit_once(':')?.0.rsplit_once(':')?;
            Some(Lint {
                linter: Linter::Clippy,
                file: file.into(),
                line: line.parse().ok()?,
                message: message.into(),
            })
        };
        Ok(printed.lines().filter_map(read).collect())
    }

    /// Formats a copy, and compares it. Code that can't be parsed is left as it is.
    fn rustfmt(&self, sources: &Files, settings: &str) -> Result<Vec<Lint>> {
        let mut files = sources.clone();
        files.insert("rustfmt.toml".into(), settings.into());
        let scratch = self.scratch(&files)?;
        self.hand_over(scratch.path())?;
        for path in sources.keys() {
            fs::set_permissions(scratch.path().join(path), Permissions::from_mode(0o666))?;
        }
        let program = self.linter("rustfmt")?;
        let mut rustfmt = Command::new(&program);
        rustfmt.env_clear().args(RUSTFMT_FLAGS).current_dir(scratch.path());
        let read =
            [&[program, self.libraries.toolchain.lib.clone()], self.loaded_libraries()].concat();
        let (write, cpu) = (Some(scratch.path().into()), Duration::from_secs(20));
        let exit =
            self.start(rustfmt, &Allowance { role: Role::Compiler, read, write, cpu })?.wait()?;
        ensure!(
            matches!(exit.status.code(), Some(0 | 1)),
            "rustfmt failed ({}): {}",
            exit.status,
            exit.printed.head()
        );

        let mut lints = Vec::new();
        for (file, before) in sources {
            let after = fs::read_to_string(scratch.path().join(file))?;
            let diff = TextDiff::configure().timeout(LONGEST_DIFF).diff_lines(before, &after);
            for changes in diff.grouped_ops(0) {
                let line =
                    changes[0].old_range().start.min(before.lines().count().saturating_sub(1)) + 1;
                let message = "`cargo fmt` would change this".into();
                lints.push(Lint { linter: Linter::Rustfmt, file: file.clone(), line, message });
            }
        }
        Ok(lints)
    }
}
