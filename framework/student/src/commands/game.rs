//! `cargo run -- play`, `solve` and `census`: the game that the student's own code makes.

use super::{Outcome, joined, words};
use crate::{Handout, Playable};
use anstream::{eprint, println};
use clap::{Arg, ArgAction, ArgMatches, Command, value_parser};
use ludus_core::BySeat;
use ludus_core::text::{Factory, HUMAN, PLAYERS, STRONGEST, Settings, Setup};
use ludus_protocol::Reply;
use ludus_ui::{Console, census_report, columns, fresh_seed, solution_report};
use std::io::{self, IsTerminal};
use std::process::ExitCode;

pub(super) fn commands(playable: &Playable) -> [Command; 3] {
    let option = |name: &'static str, value| Arg::new(name).long(name).value_name(value);
    let keys = playable.keys.iter().map(|key| format!("\n{}: {}", key.name, key.about));
    let rule = option("rule", "KEY=VALUE").action(ArgAction::Append);
    let rule = rule.help(format!("Vary the game{}", keys.collect::<String>()));
    let seed = option("seed", "N")
        .value_parser(value_parser!(u64))
        .help("Repeat the same rolls and choices");
    let players = columns(PLAYERS.iter().map(|(name, about)| ["", name, about]), &[]);
    [
        Command::new("play")
            .about("Play against the computer, by the rules that you wrote")
            .arg(option("first", "PLAYER").default_value(HUMAN).help("Who has the first seat"))
            .arg(option("second", "PLAYER").default_value(STRONGEST).help("Who has the second"))
            .args([option("from", "POSITION").help("Start here"), seed.clone(), rule.clone()])
            .after_help(format!(
                "Players:\n{players}\n\nExample:\n  cargo run -- play --second random"
            )),
        Command::new("solve")
            .about("Find who wins a position, by the rules that you wrote")
            .arg(words("POSITION").help("Where to start; without one, the opening"))
            .arg(
                Arg::new("distance")
                    .long("distance")
                    .action(ArgAction::SetTrue)
                    .help("Also find how soon"),
            )
            .args([seed, rule.clone()])
            .after_help("Example:\n  cargo run -- solve"),
        Command::new("census")
            .about("Count over the whole game, by the rules that you wrote")
            .arg(rule)
            .after_help("Example:\n  cargo run --release -- census"),
    ]
}

pub(super) fn run(
    handout: &Handout,
    playable: &Playable,
    name: &str,
    matches: &ArgMatches,
) -> Outcome {
    let open =
        |rule: &&str| playable.keys.iter().any(|key| rule.split('=').next() == Some(key.name));
    let typed = matches.get_many::<String>("rule").unwrap_or_default().map(String::as_str);
    let rules: Vec<&str> = playable.rules.iter().copied().filter(open).chain(typed).collect();
    let game = (playable.make)(&Settings::parse(playable.keys, &rules)?)?;

    let missing = unwritten(handout, playable);
    if !missing.is_empty() {
        Err(format!(
            "`{name}` runs on your own rules, and some are not started:\n{}",
            missing.join("\n")
        ))?;
    }
    let outcome = ludus_protocol::catch(|| match name {
        "play" => play(game.as_ref(), matches),
        "solve" => solve(game.as_ref(), matches),
        _ => census(game.as_ref()),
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
        match questions.reply(question.example) {
            Reply::NotStarted(what) if !missing.contains(&what) => missing.push(what),
            _ => {}
        }
    }
    missing
}

fn seed(matches: &ArgMatches) -> u64 {
    matches.get_one("seed").copied().unwrap_or_else(fresh_seed)
}

fn play(game: &dyn Factory, matches: &ArgMatches) -> Outcome {
    let player = |seat| joined(matches, seat).unwrap_or_default();
    let players = BySeat::new(player("first"), player("second"));
    let setup = Setup { players, from: joined(matches, "from"), seed: seed(matches) };
    ludus_ui::play(game, &setup, &mut Console::standard())?;
    Ok(ExitCode::SUCCESS)
}

fn solve(game: &dyn Factory, matches: &ArgMatches) -> Outcome {
    let position = joined(matches, "POSITION").unwrap_or_else(|| game.start(seed(matches)));
    let solution = game.solve(&position, matches.get_flag("distance"))?;
    println!("{}", solution_report(&position, &solution));
    Ok(ExitCode::SUCCESS)
}

fn census(game: &dyn Factory) -> Outcome {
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
