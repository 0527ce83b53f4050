//! What commands use to print and to write files. Results go to stdout, and progress to stderr.

use anyhow::{Result, ensure};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::ffi::OsStr;
use std::fmt::Arguments;
use std::io::{self, Write};
use std::path::Path;

/// Like `println!`, but a reader that has gone away is an error to return, not a panic.
#[macro_export]
macro_rules! say {
    ($($format:tt)*) => {
        $crate::output::print_line(format_args!($($format)*))
    };
}

/// What [`say!`] calls.
pub fn print_line(text: Arguments) -> io::Result<()> {
    writeln!(anstream::stdout(), "{text}")
}

/// A bar on stderr, which shows only in a terminal and leaves nothing behind.
pub fn progress_bar(what: &str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{prefix} [{bar:30}] {human_pos}/{human_len}, {eta} to go  {wide_msg}",
    );
    let style = style.expect("a valid template").progress_chars("=> ");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_prefix(what.to_string())
        .with_finish(ProgressFinish::AndClear)
}

/// The same, for work that says how many more steps are done, and how many there are.
pub(crate) fn progress(what: &'static str) -> impl Fn(u64, u64) + Sync {
    let bar = progress_bar(what, 0);
    move |more, all| {
        bar.set_length(all);
        bar.inc(more);
    }
}

/// One word of a command that is printed for pasting into a shell.
pub fn quoted(word: impl AsRef<OsStr>) -> String {
    shlex::try_quote(&word.as_ref().to_string_lossy()).unwrap_or_default().into_owned()
}

/// Refuses to write into a folder that has anything in it.
pub fn ensure_vacant(folder: &Path) -> Result<()> {
    let is_occupied = folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    let folder = folder.display();
    ensure!(
        !is_occupied,
        "{folder} is not empty, and may hold somebody's work; delete it if it is old, or choose another folder"
    );
    Ok(())
}
