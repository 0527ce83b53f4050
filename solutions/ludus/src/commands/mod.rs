//! The command line. Results go to stdout, and progress to stderr.

/// Like `println!`, but a reader that has gone away is an error to return, not a panic.
macro_rules! say {
    ($($format:tt)*) => {{
        use std::io::Write;
        writeln!(anstream::stdout(), $($format)*)
    }};
}

mod autograde;
mod candy;
mod candy_play;
mod candy_report;
mod completions;
mod contest;
mod course;
mod demo;
mod export;
mod games;
mod grade;
mod grade_report;
mod gradescope;
mod handout;
mod list;
mod new;
mod play;
mod prepare;
mod publish;
mod serve;
mod variants;
mod verify;

use anyhow::{Context, Result, ensure};
use clap::{Parser, Subcommand};
use course::Rules;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::error::Error;
use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::path::Path;

/// Hand out, play and grade programming assignments built on small games.
#[derive(Parser)]
#[command(name = "ludus", version, after_help = "Start with:\n  ludus demo")]
pub struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    Demo(demo::Demo),
    List(list::List),
    Init(course::Init),
    Handout(handout::Handout),
    Publish(publish::Publish),
    Variants(variants::Variants),
    Grade(grade::Grade),
    Export(export::Export),
    Prepare(prepare::Prepare),
    Verify(verify::Verify),
    New(new::New),
    Play(play::Play),
    Replay(play::Replay),
    Match(contest::Match),
    Moves(games::Moves),
    Solve(games::Solve),
    Census(games::Census),
    Ask(handout::Ask),
    Candy(candy::Candy),
    Serve(serve::Serve),
    Completions(completions::Completions),
    Autograde(autograde::Autograde),
}

impl Cli {
    /// Does as the command line says.
    pub fn run(self) -> Result<()> {
        match self.command {
            Command::Demo(command) => command.run(),
            Command::List(command) => command.run(),
            Command::Init(command) => command.run(),
            Command::Handout(command) => command.run(),
            Command::Variants(command) => command.run(),
            Command::New(command) => command.run(),
            Command::Grade(command) => command.run(),
            Command::Prepare(command) => command.run(),
            Command::Verify(command) => command.run(),
            Command::Play(command) => command.run(),
            Command::Replay(command) => command.run(),
            Command::Match(command) => command.run(),
            Command::Moves(command) => command.run(),
            Command::Solve(command) => command.run(),
            Command::Census(command) => command.run(),
            Command::Ask(command) => command.run(),
            Command::Candy(command) => command.run(),
            Command::Serve(command) => command.run(),
            Command::Publish(command) => command.run(),
            Command::Completions(command) => command.run(),
            Command::Export(command) => command.run(),
            Command::Autograde(command) => command.run(),
        }
    }
}

/// A command line that names something which doesn't exist. Its exit status is 2, not 1.
#[derive(Debug)]
pub struct Misuse(String);

impl Misuse {
    pub(crate) fn of(reason: impl Display) -> anyhow::Error {
        Misuse(reason.to_string()).into()
    }
}

impl Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Misuse {}

/// A bar on stderr, which shows only in a terminal and leaves nothing behind.
fn progress_bar(what: &'static str, steps: usize) -> ProgressBar {
    let style = ProgressStyle::with_template(
        "{prefix} [{bar:30}] {human_pos}/{human_len}, {eta} to go  {wide_msg}",
    );
    let style = style.expect("a valid template").progress_chars("=> ");
    ProgressBar::new(steps as u64)
        .with_style(style)
        .with_prefix(what)
        .with_finish(ProgressFinish::AndClear)
}

/// One word of a command that is printed for pasting into a shell.
fn quoted(word: impl AsRef<OsStr>) -> String {
    shlex::try_quote(&word.as_ref().to_string_lossy()).unwrap_or_default().into_owned()
}

/// Refuses to write into a folder that has anything in it.
fn ensure_vacant(folder: &Path) -> Result<()> {
    let is_occupied = folder.read_dir().is_ok_and(|mut entries| entries.next().is_some());
    let folder = folder.display();
    ensure!(
        !is_occupied,
        "{folder} is not empty, and may hold somebody's work; choose another folder"
    );
    Ok(())
}

/// Writes a file whole or not at all: an interruption must not cost the old one, and half a sheet of
/// marks would upload without complaint.
fn write_whole(path: &Path, bytes: &[u8]) -> Result<()> {
    ludus_ui::write_whole(path, bytes).with_context(|| format!("can't write {}", path.display()))
}
