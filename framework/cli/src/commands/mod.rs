//! The commands and their options.

mod adopt;
mod ask;
mod autograde;
mod completions;
mod connect;
mod connected;
mod contest;
mod export;
mod games;
mod grade;
mod grade_report;
mod gradescope;
mod grading;
mod handout;
mod help;
mod init;
mod list;
mod mark;
mod new;
mod new_in_checkout;
mod options;
mod play;
mod prepare;
mod publish;
mod quiz;
mod release;
mod release_to_lms;
mod scaffold;
mod serve;
mod status;
mod sync;
mod tournament;
mod trust;
mod variants;
mod verify;

pub use init::NEW_COURSE;
pub use trust::Trust;

use crate::Catalog;
use anyhow::Result;
use clap::{CommandFactory, FromArgMatches, Parser, Subcommand};
use std::ffi::OsString;

/// Hand out, play and grade programming assignments built on small games.
#[derive(Parser)]
#[command(
    name = "ludus",
    version,
    after_help = "Each command has help of its own, as in `ludus grade --help`.\n\n\
    Start with:\n  ludus demo         to see the whole job\n  ludus init NAME    to set up a course"
)]
struct Cli {
    #[command(subcommand)]
    command: Command,
    /// Log each step on stderr; -vv adds each process and each check
    #[arg(short, long, global = true, action = clap::ArgAction::Count)]
    verbose: u8,
}

#[derive(Subcommand)]
enum Command {
    List(list::List),
    Status(status::ShowStatus),
    Init(init::Init),
    Handout(handout::Handout),
    Publish(publish::Publish),
    Variants(variants::Variants),
    Connect(connect::Connect),
    Sync(sync::SyncWithLms),
    Grade(grade::Grade),
    Explain(release::Explain),
    Release(release::ReleaseMarks),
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
    Census(games::TakeCensus),
    Ask(ask::Ask),
    Serve(serve::Serve),
    Completions(completions::Completions),
    Autograde(autograde::Autograde),
}

impl Catalog {
    /// All the commands, and their options.
    pub fn command(&self) -> clap::Command {
        let added = self.commands.iter().map(|(command, _)| command.clone());
        help::grouped(Cli::command().subcommands(added))
    }

    /// Runs a command line, whose first word is the program's name.
    pub fn run(&self, words: impl IntoIterator<Item: Into<OsString> + Clone>) -> Result<()> {
        let matches = self.command().try_get_matches_from(words)?;
        start_logging(matches.get_count("verbose"));
        tracing::info!(
            version = env!("CARGO_PKG_VERSION"),
            command = matches.subcommand_name(),
            "starting"
        );
        for (command, run) in &self.commands {
            if let Some(matches) = matches.subcommand_matches(command.get_name()) {
                return run(matches, self);
            }
        }
        Cli::from_arg_matches(&matches)?.run(self)
    }
}

fn start_logging(verbosity: u8) {
    let level = match verbosity {
        0 => return,
        1 => tracing::Level::INFO,
        _ => tracing::Level::DEBUG,
    };
    // A command that runs another has set this up already.
    let _ = tracing_subscriber::fmt().with_max_level(level).with_writer(std::io::stderr).try_init();
}

impl Cli {
    /// Does as the command line says.
    fn run(self, catalog: &Catalog) -> Result<()> {
        match self.command {
            Command::List(command) => command.run(catalog),
            Command::Status(command) => command.run(catalog),
            Command::Init(command) => command.run(catalog),
            Command::Handout(command) => command.run(catalog),
            Command::Variants(command) => command.run(catalog),
            Command::New(command) => command.run(catalog),
            Command::Connect(command) => command.run(catalog),
            Command::Sync(command) => command.run(catalog),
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
            Command::Completions(command) => command.run(catalog.command()),
            Command::Explain(command) => command.run(catalog),
            Command::Release(command) => command.run(catalog),
            Command::Mark(command) => command.run(catalog),
            Command::Rubric(command) => command.run(catalog),
            Command::Quiz(command) => command.run(catalog),
            Command::Export(command) => command.run(catalog),
            Command::Tournament(command) => command.run(catalog),
            Command::Autograde(command) => command.run(catalog),
        }
    }
}
