//! The choice of games that `ludus play flags` opens with.

use crate::Solution;
use ludus_core::text::{HUMAN, Setup};
use ludus_core::{Seat, seeded};
use ludus_games::flags::{Flags, Game, Named};
use ludus_ui::{Console, columns};
use rand::RngExt;
use rand::seq::index;
use std::io;

const MENU: [[&str; 3]; 4] = [
    ["1)", "last-flag", "whoever is left with the last flag loses"],
    ["2)", "no-flag", "whoever is left with no flag loses"],
    ["3)", "five-flags", "whoever is left with five flags or fewer loses"],
    ["4)", "challenge", "random rules; the computer works them out and chooses who starts"],
];

/// Asks which game to play, and returns its rules as `KEY=VALUE`, or none if the person leaves. The
/// challenge may also change who has which seat.
pub fn welcome(console: &mut Console, setup: &mut Setup) -> io::Result<Option<Vec<String>>> {
    console.say(format_args!(
        "There are 21 flags, and you take 1, 2 or 3 at a time.\n\n{}\n",
        columns(MENU, &[])
    ))?;
    while let Some(answer) = console.ask("Which game?")? {
        let answer = answer.to_lowercase();
        let is_chosen = |[number, name, _]: &[&str; 3]| answer == number[..1] || answer == *name;
        match MENU.iter().position(is_chosen).map(|index| Named::ALL.get(index)) {
            Some(Some(named)) => return Ok(Some(vec![format!("game={named}")])),
            Some(None) => return challenge(console, setup).map(Some),
            None if answer == "quit" => break,
            None => console.say("Type a number from 1 to 4, or quit.")?,
        }
    }
    Ok(None)
}

fn challenge(console: &mut Console, setup: &mut Setup) -> io::Result<Vec<String>> {
    let mut rng = seeded(setup.seed);
    let how_many = rng.random_range(2..=4);
    let mut takes: Vec<u32> =
        index::sample(&mut rng, 9, how_many).iter().map(|take| take as u32 + 1).collect();
    takes.sort_unstable();
    let game = Game { takes, floor: rng.random_range(0..=5), overshoot: rng.random() };
    let start = rng.random_range(25..=60);

    let go_first = Solution::default().go_first(&game, start);
    let winning_seat = if go_first { Seat::First } else { Seat::Second };
    if setup.players[winning_seat] == HUMAN {
        std::mem::swap(&mut setup.players.first, &mut setup.players.second);
    }
    let choice = if go_first { "go first" } else { "let you go first" };
    console.say(format_args!(
        "There are {start} flags. The computer has worked out the game, and chooses to {choice}.\n"
    ))?;

    let takes: Vec<String> = game.takes.iter().map(u32::to_string).collect();
    Ok(vec![
        format!("start={start}"),
        format!("takes={}", takes.join(",")),
        format!("floor={}", game.floor),
        format!("overshoot={}", if game.overshoot { "yes" } else { "no" }),
    ])
}
