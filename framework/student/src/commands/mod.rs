//! The student's command line.

mod browser;
mod check;
mod common;
mod extra;
mod game;
mod hint;
mod launcher;
mod matches;
mod panic;
mod submit;
mod watch;

pub use launcher::launch;

use crate::{Handout, remote, worker};
use anstream::{eprintln, println};
use clap::{Arg, ArgMatches, Command, value_parser};
use common::{CommandResult, exit_code, joined, words};
use ludus_protocol::{Extra, Reply};
use ludus_ui::columns;
use std::path::PathBuf;
use std::process::ExitCode;
use std::thread;
use std::time::Duration;

/// The `main` of a handout's runner. The `extras` are any commands that its assignment adds.
pub fn main(handout: &Handout, extras: &[Extra]) -> ExitCode {
    let matches = command(handout, extras).get_matches();
    worker::with_a_full_stack(|| exit_code(run(handout, extras, &matches)))
}

/// Built by hand, as clap's derive macro would double the time of a student's first build.
fn command(handout: &Handout, extras: &[Extra]) -> Command {
    let questions = (handout.questions)();
    let forms = questions.iter().map(|question| ["", question.usage, &question.example]);
    let ask = Command::new("ask")
        .about("Put one question to your code, and see whatever it prints")
        .arg(words("QUESTION").required(true))
        .after_help(format!("The questions, with an example of each:\n{}", columns(forms, &[])));
    let answer = Arg::new("FOLDER").required(true).value_parser(value_parser!(PathBuf));
    // An assignment's own command may have taken the name.
    let hint = extras.iter().all(|extra| extra.name != "hint").then(hint::command);
    let ladder = (handout.ladder)();
    let game = ladder.as_ref().and_then(|_| game::this_terms(handout).ok());
    Command::new("runner")
        .bin_name("cargo run --")
        .about("Check, try out and hand in your assignment. README.md says what to write.")
        .subcommand_required(true)
        .arg_required_else_help(true)
        .subcommands([Some(check::command()), hint, Some(ask)].into_iter().flatten())
        .subcommands(
            handout.game.iter().flat_map(|playable| game::commands(playable, game.as_deref())),
        )
        .subcommands(ladder.iter().flat_map(matches::commands))
        .subcommands([remote::COMMAND, submit::STANDING].map(|name| Command::new(name).hide(true)))
        .subcommands(extras.iter().map(extra::command))
        .subcommands([submit::command(), Command::new(worker::COMMAND).hide(true).arg(answer)])
}

fn run(handout: &Handout, extras: &[Extra], matches: &ArgMatches) -> CommandResult {
    for extra in extras {
        if let Some(matches) = matches.subcommand_matches(extra.name) {
            return extra::run(extra, matches);
        }
    }
    match (matches.subcommand(), &handout.game) {
        (Some(("check", matches)), _) => check::run(handout, matches),
        (Some(("hint", matches)), _) => hint::run(handout, matches),
        (Some(("ask", matches)), _) => {
            ask(handout, &joined(matches, "QUESTION").unwrap_or_default())
        }
        (Some(("submit", _)), _) => submit::run(&handout.project),
        (Some((submit::STANDING, _)), _) => submit::print_standing(handout),
        (Some(("match", options)), _) => {
            matches::run(handout, &(handout.ladder)().unwrap_or_default(), options)
        }
        (Some(("keep", options)), _) => matches::keep(handout, options),
        (Some((remote::COMMAND, _)), _) => Ok(remote::answer(handout).map(|()| ExitCode::SUCCESS)?),
        (Some((worker::COMMAND, matches)), _) => {
            let folder = matches.get_one::<PathBuf>("FOLDER").ok_or("no folder")?;
            worker::answer(&(handout.questions)(), folder)?;
            Ok(ExitCode::SUCCESS)
        }
        (Some((name, matches)), Some(playable)) => game::run(handout, playable, name, matches),
        _ => unreachable!("clap accepts only the commands above"),
    }
}

fn ask(handout: &Handout, question: &str) -> CommandResult {
    // The thread ends with the process, if the answer comes first.
    thread::spawn(|| {
        thread::sleep(Duration::from_secs(3));
        eprintln!("Your code is still running, perhaps in an endless loop. Ctrl-C stops it.");
    });
    let questions = (handout.questions)();
    match questions.reply(questions.before(question, "=>")) {
        Reply::Answer(answer) => println!("{answer}"),
        Reply::NotStarted(what) => Err(format!("not started: {what}"))?,
        Reply::Broke(why) | Reply::Refused(why) => Err(why)?,
    }
    Ok(ExitCode::SUCCESS)
}
