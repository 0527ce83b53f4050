//! `cargo run -- play`, `replay`, `solve` and `census`: the game that the student's own code makes.

use super::browser;
use super::common::{CommandResult, joined, words};
use crate::{Handout, Playable, RUNNER, Stamp};
use anstream::{eprint, println};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use ludus_core::text::{Factory, HUMAN, PLAYERS, SettingError, Settings, Setup};
use ludus_protocol::{Reply, turn_question};
use ludus_ui::{Console, Log, PlayError, census_report, columns, fresh_seed, solution_report};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};
use std::process::ExitCode;

pub(super) fn commands(playable: &Playable, game: Option<&dyn Factory>) -> [Command; 4] {
    let option = |name: &'static str, value| Arg::new(name).long(name).value_name(value);
    let switch = |name: &'static str| Arg::new(name).long(name).action(ArgAction::SetTrue);
    let file = |name| option(name, "FILE").value_parser(value_parser!(PathBuf));
    let keys = playable.keys.iter().map(|key| format!("\n{}: {}", key.name, key.about));
    let rule = option("rule", "KEY=VALUE").action(ArgAction::Append);
    let rule = rule.help(format!("Vary the game{}", keys.collect::<String>()));
    let seed = option("seed", "N")
        .value_parser(value_parser!(u64))
        .help("Repeat the same rolls and choices");
    let own_players = game.map(Factory::own_players).unwrap_or_default();
    // A game of chance has no perfect player, as it can't be solved.
    let is_unsolvable = game.is_some_and(|game| game.strongest() != "perfect");
    let players =
        columns(own_players.iter().chain(PLAYERS).map(|(name, about)| ["", name, about]), &[]);
    [
        Command::new("play")
            .about("Play against the computer")
            .arg(option("first", "PLAYER").help("Who has the first seat [default: human]"))
            .arg(option("second", "PLAYER").help("Who has the second [default: the strongest]"))
            .arg(file("save").help("Keep a transcript of every move in this new file"))
            .arg(
                file("resume")
                    .conflicts_with_all(["from", "rule"])
                    .help("Carry on with a saved game"),
            )
            .arg(
                switch("web")
                    .conflicts_with_all(["first", "second", "save", "resume", "from"])
                    .help("Play in a browser: cargo run --features web -- play --web"),
            )
            .arg(
                option("port", "N")
                    .requires("web")
                    .value_parser(value_parser!(u16))
                    .help("Its port"),
            )
            .args([option("from", "POSITION").help("Start here"), seed.clone(), rule.clone()])
            .after_help(format!(
                "Players:\n{players}\n\nExample:\n  cargo run -- play --second random"
            )),
        Command::new("replay")
            .about("Show a saved game, move by move")
            .arg(Arg::new("FILE").required(true).value_parser(value_parser!(PathBuf)))
            .arg(switch("step").help("Wait for Enter before each move"))
            .after_help("Example:\n  cargo run -- replay game.txt"),
        Command::new("solve")
            .hide(is_unsolvable)
            .about("Find who wins a position")
            .arg(words("POSITION").help("Where to start; without one, the opening"))
            .arg(switch("distance").help("Also find how soon"))
            .args([seed, rule.clone()])
            .after_help("Example:\n  cargo run -- solve"),
        Command::new("census")
            .hide(is_unsolvable)
            .about("Count over the whole game")
            .arg(rule)
            .after_help("Example:\n  cargo run --release -- census"),
    ]
}

pub(super) fn run(
    handout: &Handout,
    playable: &Playable,
    name: &str,
    matches: &ArgMatches,
) -> CommandResult {
    let missing = unwritten(handout, playable);
    if !missing.is_empty() {
        Err(format!(
            "`{name}` runs on your own rules, and some are not started:\n{}",
            missing.join("\n")
        ))?;
    }
    let outcome = ludus_protocol::catch(|| match name {
        "play" if matches.get_flag("web") => browser::serve(
            &game_name(handout),
            make(playable, &rules(playable, matches))?,
            matches.get_one("port").copied(),
            matches.get_one("seed").copied(),
        ),
        "play" => play(handout, playable, matches),
        "replay" => replay(handout, playable, matches),
        "solve" => solve(make(playable, &rules(playable, matches))?.as_ref(), matches),
        _ => census(make(playable, &rules(playable, matches))?.as_ref()),
    });
    outcome.map_err(|panic| {
        format!("your code stopped the game: {panic}. Try `cargo run -- check`.")
    })?
}

/// The `todo!()`s that stand between the student and a game.
fn unwritten(handout: &Handout, playable: &Playable) -> Vec<String> {
    let questions = (handout.questions)();
    let mut missing = Vec::new();
    for question in questions.iter().filter(|question| playable.needs.contains(&question.name())) {
        match questions.reply(&question.example) {
            Reply::NotStarted(what) if !missing.contains(&what) => missing.push(what),
            _ => {}
        }
    }
    missing
}

fn seed(matches: &ArgMatches) -> u64 {
    matches.get_one("seed").copied().unwrap_or_else(fresh_seed)
}

/// This term's rules, and then those that were typed.
fn rules(playable: &Playable, matches: &ArgMatches) -> Vec<String> {
    let this_term = playable.rules.iter().map(ToString::to_string);
    let typed = matches.get_many::<String>("rule").unwrap_or_default().cloned();
    this_term.chain(typed).collect()
}

/// Makes the game. Some of this term's rules are in the student's code, so they aren't settings.
fn make(playable: &Playable, rules: &[String]) -> Result<Box<dyn Factory>, SettingError> {
    let is_open =
        |rule: &str| playable.keys.iter().any(|key| rule.split('=').next() == Some(key.name));
    let is_a_setting = |rule: &&String| is_open(rule) || !playable.rules.contains(&rule.as_str());
    let rules: Vec<&String> = rules.iter().filter(is_a_setting).collect();
    (playable.make)(&Settings::parse(playable.keys, &rules)?)
}

pub(super) fn this_terms_rules(handout: &Handout) -> Vec<String> {
    handout.game.iter().flat_map(|playable| playable.rules).map(ToString::to_string).collect()
}

/// The game as it is marked.
pub(super) fn this_terms(handout: &Handout) -> Result<Box<dyn Factory>, SettingError> {
    let playable =
        handout.game.as_ref().ok_or(SettingError("this assignment has no game".into()))?;
    make(playable, &this_terms_rules(handout))
}

/// The name that transcripts give the game.
pub(super) fn game_name(handout: &Handout) -> String {
    Stamp::find(handout.project.stamp).map(|stamp| stamp.assignment).unwrap_or_default()
}

fn open(
    handout: &Handout,
    playable: &Playable,
    file: &Path,
) -> Result<(Box<dyn Factory>, Log), PlayError> {
    let (log, name) = (Log::open(file)?, game_name(handout));
    if !log.transcript().game.eq_ignore_ascii_case(&name) {
        return Err(log.blame("game", format!("this handout plays only {name}")));
    }
    Ok((log.game(|rules| make(playable, rules))?, log))
}

fn play(handout: &Handout, playable: &Playable, matches: &ArgMatches) -> CommandResult {
    let (game, mut setup, mut log) = match matches.get_one::<PathBuf>("resume") {
        Some(file) => {
            let (game, log) = open(handout, playable, file)?;
            (game, log.setup(seed(matches)), log)
        }
        None => {
            let rules = rules(playable, matches);
            let game = make(playable, &rules)?;
            let mut setup = Setup::new(HUMAN, game.strongest(), seed(matches));
            setup.from = joined(matches, "from");
            let log = Log::new(&game_name(handout), &rules, &setup);
            (game, setup, log)
        }
    };
    setup.players.first = joined(matches, "first").unwrap_or(setup.players.first);
    setup.players.second = joined(matches, "second").unwrap_or(setup.players.second);
    if let Some(file) = matches.get_one::<PathBuf>("save") {
        log.keep_in(file)?;
    }
    let played = ludus_ui::play(game.as_ref(), &setup, log, &mut Console::standard());
    if let Err(PlayError::Yours(position, _)) = &played {
        println!("\nTo repeat this turn: {RUNNER} ask {}", turn_question(position, 0));
    }
    played?;
    Ok(ExitCode::SUCCESS)
}

fn replay(handout: &Handout, playable: &Playable, matches: &ArgMatches) -> CommandResult {
    let (game, log) =
        open(handout, playable, matches.get_one::<PathBuf>("FILE").ok_or("no file")?)?;
    ludus_ui::replay(game.as_ref(), log, matches.get_flag("step"), &mut Console::standard())?;
    Ok(ExitCode::SUCCESS)
}

fn solve(game: &dyn Factory, matches: &ArgMatches) -> CommandResult {
    let position = joined(matches, "POSITION").unwrap_or_else(|| game.start(seed(matches)));
    let solution = game.solve(&position, matches.get_flag("distance"))?;
    println!("{}", solution_report(&position, &solution));
    Ok(ExitCode::SUCCESS)
}

fn census(game: &dyn Factory) -> CommandResult {
    let counts = game.count(&|done, all| {
        if io::stderr().is_terminal() {
            let progress =
                if done < all { format!("counted {done} of {all}") } else { String::new() };
            eprint!("{progress:40}\r");
        }
    })?;
    println!("{}", census_report(&counts));
    Ok(ExitCode::SUCCESS)
}
