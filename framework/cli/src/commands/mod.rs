//! The commands and their options.

mod adopt;
mod ask;
mod autograde;
mod completions;
mod contest;
mod course;
mod export;
mod games;
mod grade;
mod grade_report;
mod gradescope;
mod handout;
mod list;
mod mark;
mod new;
mod new_in_checkout;
mod play;
mod prepare;
mod publish;
mod quiz;
mod serve;
mod tournament;
mod variants;
mod verify;

pub use course::NEW_COURSE;
pub use prepare::Trust;

use crate::Catalog;
use anyhow::Result;
use clap::{Parser, Subcommand};
use course::Rules;
use std::error::Error;
use std::fmt::{self, Display};

/// Hand out, play and grade programming assignments built on small games.
#[derive(Parser)]
#[command(name = "ludus", version, after_help = "Start with:\n  ludus demo")]
pub(crate) struct Cli {
    #[command(subcommand)]
    command: Command,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Init(course::Init),
    Handout(handout::Handout),
    Publish(publish::Publish),
    Variants(variants::Variants),
    Grade(grade::Grade),
    Mark(mark::Mark),
    Rubric(mark::NewRubric),
    Quiz(quiz::Quiz),
    Export(export::Export),
    Tournament(tournament::Tournament),
    Prepare(prepare::Prepare),
    Verify(verify::Verify),
    New(new::New),
    Adopt(adopt::Adopt),
    Play(play::Play),
    Replay(play::Replay),
    Match(contest::Match),
    Moves(games::Moves),
    Solve(games::Solve),
    Census(games::Census),
    Ask(ask::Ask),
    Serve(serve::Serve),
    Completions(completions::Completions),
    Autograde(autograde::Autograde),
}

impl Cli {
    /// Does as the command line says.
    pub(crate) fn run(self, catalog: &Catalog) -> Result<()> {
        match self.command {
            Command::List(command) => command.run(catalog),
            Command::Init(command) => command.run(catalog),
            Command::Handout(command) => command.run(catalog),
            Command::Variants(command) => command.run(catalog),
            Command::New(command) => command.run(catalog),
            Command::Grade(command) => command.run(catalog),
            Command::Prepare(command) => command.run(catalog),
            Command::Verify(command) => command.run(catalog),
            Command::Play(command) => command.run(catalog),
            Command::Replay(command) => command.run(catalog),
            Command::Match(command) => command.run(catalog),
            Command::Moves(command) => command.run(catalog),
            Command::Solve(command) => command.run(catalog),
            Command::Census(command) => command.run(catalog),
            Command::Ask(command) => command.run(catalog),
            Command::Adopt(command) => command.run(catalog),
            Command::Serve(command) => command.run(catalog),
            Command::Publish(command) => command.run(catalog),
            Command::Completions(command) => command.run(catalog),
            Command::Mark(command) => command.run(catalog),
            Command::Rubric(command) => command.run(catalog),
            Command::Quiz(command) => command.run(catalog),
            Command::Export(command) => command.run(catalog),
            Command::Tournament(command) => command.run(catalog),
            Command::Autograde(command) => command.run(catalog),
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
