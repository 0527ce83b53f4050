//! Flip, played on your bags. `README.md` has the rules.

mod game;
mod player;
mod watched;

use assignment::Solution;
use game::Game;
use ludus_games::flip_dice::Kind;
use player::Player;
use std::process::ExitCode;
use std::time::UNIX_EPOCH;
use std::{env, io};
use watched::Fault;

const USAGE: &str = "usage: cargo run --example flip -- [table | list] [--seed N] [--two-players]";

struct Options {
    kind: Kind,
    seed: u64,
    players: [Player; 2],
}

fn main() -> ExitCode {
    let Some(Options { kind, seed, players }) = options() else {
        eprintln!("{USAGE}");
        return ExitCode::from(2);
    };
    println!("Flip, on your {kind} bag. To have these dice again, give --seed {seed}.");
    let game = Game::new(&Solution, kind, seed, players);
    match game.and_then(|game| game.play(&mut io::stdin().lock())) {
        Ok(Some(winner)) => println!("\n{} wins.", winner.name()),
        Ok(None) => println!("\nThe game was left unfinished."),
        Err(Fault { complaint, question }) => {
            println!("\nYour {kind} bag misbehaved: {complaint}.");
            println!("To see it again:\n\n    cargo run -- ask {question}\n");
            println!("Work out the right answer, and put it after the arrow in cases.txt:\n");
            println!("    {question} =>");
            return ExitCode::FAILURE;
        }
    }
    ExitCode::SUCCESS
}

fn options() -> Option<Options> {
    let mut options = Options {
        kind: Kind::Table,
        seed: UNIX_EPOCH.elapsed().unwrap_or_default().subsec_micros().into(),
        players: [Player::Person("Player 1"), Player::Computer],
    };
    let mut words = env::args().skip(1);
    while let Some(word) = words.next() {
        match word.as_str() {
            "--seed" => options.seed = words.next()?.parse().ok()?,
            "--two-players" => options.players[1] = Player::Person("Player 2"),
            kind => options.kind = kind.parse().ok()?,
        }
    }
    Some(options)
}
