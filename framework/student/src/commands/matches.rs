//! `cargo run -- match` and `keep`: measuring a student's player.

use super::common::CommandResult;
use super::game;
use crate::remote::RemotePlayer;
use crate::{Handout, Ladder, RUNNER, forfeit_rows, rows};
use anstream::{eprint, println};
use clap::{Arg, ArgMatches, Command, value_parser};
use ludus_core::text::{
    Contestant, Factory, Forfeit, GameError, Played, Setup, Transcript, YOURS, paired_games,
};
use ludus_core::{BySeat, Seat};
use ludus_protocol::turn_question;
use ludus_ui::{BAD, BOLD, fresh_seed, paired_interval, score_report, wrapped};
use std::env::{self, consts::EXE_SUFFIX};
use std::error::Error;
use std::fs;
use std::io::{self, IsTerminal};
use std::path::PathBuf;
use std::process::ExitCode;

/// Holds the kept versions, and the lost game of the last match.
const FOLDER: &str = "matches";
const LOST_GAME: &str = "matches/lost-game.txt";

pub(super) fn commands(ladder: &Ladder) -> [Command; 2] {
    let option = |name: &'static str| Arg::new(name).long(name).value_name("N");
    let games = option("games").value_parser(value_parser!(u32).range(2..)).default_value("400");
    let lowest = ladder.rungs.first().map_or("random", |rung| &rung.opponent);
    [
        Command::new("match")
            .about("Play your player against another many times, and see which is stronger")
            .arg(
                Arg::new("OPPONENT")
                    .required(true)
                    .help("A player that `play --help` lists, or a version that you kept"),
            )
            .arg(games.help("How many games; each two have the same dice, with the seats swapped"))
            .arg(option("seed").value_parser(value_parser!(u64)).help("Play the same games again"))
            .after_help(format!("Example:\n  {RUNNER} match {lowest}")),
        Command::new("keep")
            .about("Keep your player as it is now, so that a later version can play it")
            .arg(Arg::new("NAME").required(true))
            .after_help(format!("Example:\n  {RUNNER} keep monday\n  {RUNNER} match monday")),
    ]
}

fn kept(handout: &Handout, name: &str) -> PathBuf {
    handout.project.root().join(FOLDER).join(format!("{name}{EXE_SUFFIX}"))
}

pub(super) fn keep(handout: &Handout, matches: &ArgMatches) -> CommandResult {
    let name = matches.get_one::<String>("NAME").ok_or("no name")?;
    if name.is_empty() || !name.chars().all(|it| it.is_ascii_alphanumeric() || "-_".contains(it)) {
        Err("a name has only letters, digits, - and _")?;
    }
    let is_a_player = game::this_terms(handout)?.session(&Setup::new(name, name, 0)).is_ok();
    if is_a_player || kept(handout, name).exists() {
        Err(format!("there is a player called `{name}` already; choose another name"))?;
    }
    fs::create_dir_all(handout.project.root().join(FOLDER))?;
    fs::copy(env::current_exe()?, kept(handout, name))?;
    println!("Kept. When you have changed your player, run: {RUNNER} match {name}");
    Ok(ExitCode::SUCCESS)
}

pub(super) fn run(handout: &Handout, ladder: &Ladder, matches: &ArgMatches) -> CommandResult {
    let name = matches.get_one::<String>("OPPONENT").ok_or("no opponent")?;
    let games = matches.get_one::<u32>("games").ok_or("no games")?.next_multiple_of(2) as usize;
    let seed = matches.get_one("seed").copied().unwrap_or_else(fresh_seed);
    let (game, rung) =
        (game::this_terms(handout)?, ladder.rungs.iter().find(|it| it.opponent == *name));
    let mut ours = RemotePlayer::new(&env::current_exe()?);
    let mut theirs =
        Some(kept(handout, name)).filter(|it| it.is_file()).map(|it| RemotePlayer::new(&it));

    let mut played = Vec::new();
    for (seat, seed) in paired_games(seed).take(games) {
        let result = play(game.as_ref(), seat, &mut ours, (name, theirs.as_mut()), seed);
        played.push((
            seat,
            result.map_err(|error| match rung {
                Some(_) => format!("`{name}` is secret: only marking plays it"),
                None => format!("{error}, or a version that you kept"),
            })?,
        ));
        if let Some(what) = &ours.unwritten {
            Err(format!("not started: {what}"))?;
        }
        if io::stderr().is_terminal() {
            eprint!("played {} of {games}\r", played.len());
        }
        if ours.has_hung {
            break;
        }
    }

    let score = |(seat, game): &(Seat, Played)| game.score(*seat);
    let scores = Vec::from_iter(played.iter().map(score));
    println!("{BOLD}{YOURS} against {name}{BOLD:#}, --seed {seed}          \n");
    let mut report = vec![("you won", score_report(&scores)), ("so", verdict(&scores, 50, "half"))];
    report.extend(
        rung.map(|it| ("pass mark", verdict(&scores, it.pass_mark, &format!("{}%", it.pass_mark)))),
    );
    let (each, limit) = (ours.waited / played.len() as u32, ladder.cpu_per_game.as_millis());
    report.push((
        "time",
        format!(
            "{} ms for a game on this computer. Marking allows {limit} ms for each game.",
            each.as_millis()
        ),
    ));
    if let Some((seat, lost)) = played.iter().find(|it| score(it) == 0.0) {
        let mut setup = Setup::new(YOURS, YOURS, 0);
        setup.players[seat.other()] = if theirs.is_some() { YOURS } else { name }.to_string();
        save(handout, game.as_ref(), &setup, lost)?;
        report.push((
            "lost game",
            format!("You were {}. See it move by move:", game.describe().seats[*seat]),
        ));
        report.push(("repeat", format!("{RUNNER} replay {LOST_GAME} --step")));
    }
    println!("{}", rows(&Vec::from_iter(report.into_iter().map(|(label, it)| (label.into(), it)))));

    let forfeits = |is_ours: bool| {
        let all = played.iter().filter_map(|(seat, it)| Some((seat, it.forfeit.as_ref()?)));
        Vec::from_iter(all.filter(|(seat, it)| (it.seat == **seat) == is_ours).map(|(_, it)| it))
    };
    if let count @ 1.. = forfeits(false).len() {
        println!(
            "\n{}",
            wrapped("", &format!("{name} lost {count} of the games by making no legal move."))
        );
    }
    Ok(show_forfeits(game.as_ref(), &forfeits(true)))
}

/// Plays one game, with the student's player in `seat`.
fn play(
    game: &dyn Factory,
    seat: Seat,
    ours: &mut RemotePlayer,
    (name, kept): (&str, Option<&mut RemotePlayer>),
    seed: u64,
) -> Result<Played, GameError> {
    let mut ask_ours = |position: &str, seed| ours.ask(position, seed);
    let mut ask_kept = kept.map(|it| move |position: &str, seed| it.ask(position, seed));
    let theirs = ask_kept.as_mut().map_or(Contestant::Named(name), |it| Contestant::Remote(it));
    game.referee(BySeat::with(seat, Contestant::Remote(&mut ask_ours), theirs), seed)
}

/// Whether the player's true share is above a percentage, as far as these games can tell.
fn verdict(scores: &[f64], percent: u32, what: &str) -> String {
    let ([low, high], share) = (paired_interval(scores), f64::from(percent) / 100.0);
    match (low > share, high < share) {
        (true, _) => format!("Your player really wins more than {what}."),
        (_, true) => format!("Your player really wins less than {what}."),
        _ => format!("These games can't tell if it wins more than {what}. Try more --games."),
    }
}

fn save(
    handout: &Handout,
    game: &dyn Factory,
    setup: &Setup,
    lost: &Played,
) -> Result<(), Box<dyn Error>> {
    let mut session = game.session(setup)?;
    session.set_up(&lost.start.1, lost.start.0)?;
    lost.moves.iter().try_for_each(|mv| session.replay(mv).map(drop))?;
    session.conclude(lost.forfeit.is_some());
    let mut transcript =
        Transcript::new(&game::game_name(handout), &game::this_terms_rules(handout), setup);
    transcript.record(session.as_ref());
    fs::create_dir_all(handout.project.root().join(FOLDER))?;
    Ok(fs::write(handout.project.root().join(LOST_GAME), transcript.to_string())?)
}

fn show_forfeits(game: &dyn Factory, forfeits: &[&Forfeit]) -> ExitCode {
    let Some(first) = forfeits.first() else { return ExitCode::SUCCESS };
    let repeat =
        ("repeat".into(), format!("{RUNNER} ask {}", turn_question(&first.position, first.seed)));
    println!(
        "\n{BAD}Your player lost {} of the games by making no legal move.{BAD:#} This is the first:\n\n{}",
        forfeits.len(),
        rows(&[forfeit_rows(game, first), vec![repeat]].concat())
    );
    ExitCode::FAILURE
}
