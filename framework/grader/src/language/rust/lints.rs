//! Running clippy and rustfmt on a submission, confined as the compiler is.

use super::api;
use super::compiler::{ALLOWED_CRATES, Compiler, tool_limits};
use super::libraries::Libraries;
use crate::files::Files;
use crate::language::toolchain::{Interface, Lint};
use crate::letter_case::with_other_spellings;
use crate::tool;
use anyhow::{Result, ensure};
use cargo_metadata::diagnostic::{Diagnostic, DiagnosticLevel};
use ludus_student::clipped;
use similar::TextDiff;
use std::cmp::min_by_key;
use std::fs::{self, Permissions};
use std::os::unix::fs::PermissionsExt;
use std::path::PathBuf;
use std::time::Duration;

/// A student's own `allow` would otherwise hide a finding.
const CLIPPY_FLAGS: &str = "--crate-type=rlib --crate-name=assignment --emit=metadata --error-format=json \
    -Funsafe_code -Aunused --force-warn=clippy::all src/lib.rs";

const RUSTFMT_FLAGS: [&str; 3] = ["--edition=2024", "--config-path=rustfmt.toml", "src/lib.rs"];

/// What `cargo fmt` goes by in a handout, and in a published repository. Code may follow either.
const RUSTFMT_SETTINGS: [&str; 2] = ["", "use_small_heuristics = \"Max\""];

/// Comparing a huge file would take hours. After this long, the rest of it counts as one finding.
const LONGEST_DIFF: Duration = Duration::from_secs(5);

/// The most that is read of clippy's findings, which is some thousands.
const MOST_JSON_BYTES: usize = 16 << 20;

/// The findings of both linters, in the order of their lines.
pub(super) fn lint(compiler: Compiler, interface: Interface, sources: &Files) -> Result<Vec<Lint>> {
    let [one, other] = RUSTFMT_SETTINGS.map(|settings| rustfmt(compiler, sources, settings));
    let mut lints =
        [clippy(compiler, interface, sources)?, min_by_key(one?, other?, Vec::len)].concat();
    lints.retain(|lint| sources.contains_key(&lint.file));
    lints.sort_by(|a, b| (&a.file, a.line).cmp(&(&b.file, b.line)));
    Ok(lints)
}

fn linter(libraries: &Libraries, program: &str) -> Result<PathBuf> {
    let path = libraries.rustc.program.with_file_name(program);
    ensure!(path.exists(), "{program} is not installed; run `rustup component add clippy rustfmt`");
    Ok(path)
}

fn clippy(compiler: Compiler, interface: Interface, sources: &Files) -> Result<Vec<Lint>> {
    let Compiler { libraries, sandbox } = compiler;
    let mut files = with_other_spellings(sources);
    // Without one, clippy would look in the folders above.
    files.insert("clippy.toml".into(), String::new());
    let (scratch, api) = (sandbox.scratch(&files)?, api::library(libraries, sandbox, interface)?);
    let mut clippy =
        libraries.command(&linter(libraries, "clippy-driver")?, CLIPPY_FLAGS, &ALLOWED_CRATES)?;
    clippy.env("CLIPPY_CONF_DIR", ".");
    let exit =
        compiler.compile(clippy, (interface.api_crate(), &api), scratch.path(), MOST_JSON_BYTES)?;
    let printed = exit.printed.head();
    let found: Vec<Diagnostic> = printed.lines().flat_map(serde_json::from_str).collect();
    let found_errors = exit.status.code() == Some(1) && found.iter().any(|it| !it.spans.is_empty());
    ensure!(
        exit.status.success() || found_errors,
        "clippy failed ({}): {}",
        exit.status,
        clipped(&printed)
    );

    let lint = |Diagnostic { level, message, spans, .. }| {
        let span =
            spans.into_iter().find(|span| span.is_primary && level == DiagnosticLevel::Warning)?;
        Some(Lint { linter: "clippy".into(), file: span.file_name, line: span.line_start, message })
    };
    Ok(found.into_iter().filter_map(lint).collect())
}

/// Formats a copy, and compares it. Code that can't be parsed is left as it is.
fn rustfmt(
    Compiler { libraries, sandbox }: Compiler,
    sources: &Files,
    settings: &str,
) -> Result<Vec<Lint>> {
    let mut files = sources.clone();
    files.insert("rustfmt.toml".into(), settings.into());
    let scratch = sandbox.scratch(&files)?;
    for path in sources.keys() {
        fs::set_permissions(scratch.path().join(path), Permissions::from_mode(0o666))?;
    }
    let program = linter(libraries, "rustfmt")?;
    let mut rustfmt = tool::command(&program);
    rustfmt.env_clear().args(RUSTFMT_FLAGS).current_dir(scratch.path());
    let read = [&[program, libraries.rustc.lib.clone()], libraries.loaded()].concat();
    let exit = sandbox.run(rustfmt, &tool_limits(Duration::from_secs(20), read, scratch.path()))?;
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
            lints.push(Lint { linter: "rustfmt".into(), file: file.clone(), line, message });
        }
    }
    Ok(lints)
}
