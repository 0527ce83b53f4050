//! The brief's annotated game. It is played afresh for each term, so it always keeps the rules.

use crate::packed;
use crate::{Rules, Solution};
use ludus_core::players::Perfect;
use ludus_core::{Board, BySeat, History, Seat, State};
use ludus_games::flip::{Die, Move, Position, Table, rolls};
use std::cmp::Reverse;
use std::sync::Arc;

const NAMES: BySeat<&str> = BySeat::new("Ada", "Bo");

/// A Markdown table of the shortest well-played game with two dice each that shows the most.
pub(crate) fn game(rules: Rules) -> String {
    let mut player = Perfect::new(packed::solver(rules), 0);
    let play_out = |opening| {
        let mut board =
            History::new(Table::new(Arc::new(Solution { rules }), opening, Seat::First));
        while let Some(mv) = player.advise(board.state()).ok().and_then(|advice| advice.mv) {
            board.push(mv).expect("advice is legal");
        }
        board
    };
    let board = openings()
        .map(play_out)
        .min_by_key(|board| (Reverse(variety(board)), board.played().len()));
    let board = board.expect("there are openings");

    let mut table =
        String::from("| Ada | Middle | Bo | Move | What happens |\n|---|---|---|---|---|\n");
    for (before, mv, after) in board.steps() {
        let (dice, mover) = (columns(before), NAMES[before.mover()]);
        table += &format!("| {dice} | {mover}: `{mv}` | {} |\n", remark(before, mv, after));
    }
    let (end, loser) = (board.state(), board.state().mover());
    table
        + &format!(
            "| {} | | {} has no dice, so {} wins. |",
            columns(end),
            NAMES[loser],
            NAMES[loser.other()]
        )
}

fn openings() -> impl Iterator<Item = Position> {
    let hands = || rolls(2).into_keys().filter(|roll| roll[0] != roll[1]);
    let pairs = hands().flat_map(move |ours| hands().map(move |theirs| (ours.clone(), theirs)));
    let hand = |roll: Vec<u8>| roll.into_iter().map(Die::free).collect();
    pairs.filter(|(ours, theirs)| ours.iter().sum::<u8>() < theirs.iter().sum()).map(
        move |(ours, theirs)| Position {
            mover: hand(ours),
            opponent: hand(theirs),
            ..Position::default()
        },
    )
}

/// How many of the things that a newcomer should see happen in a game.
fn variety(board: &History<Table>) -> usize {
    let sights: [fn(&Table, &Move) -> bool; 3] = [
        |_, mv| matches!(mv, Move::Flip(_)),
        |_, mv| matches!(mv, Move::Take(dice) if !dice.is_empty()),
        |before, mv| matches!(mv, Move::Play(_)) && has_locks(before, before.mover()),
    ];
    sights.iter().filter(|seen| board.steps().any(|(before, mv, _)| seen(before, mv))).count()
}

fn has_locks(table: &Table, seat: Seat) -> bool {
    table.hand(seat).iter().any(|die| die.locked)
}

fn columns(table: &Table) -> String {
    let pile = |owner| {
        let mut dice: Vec<Die> =
            table.pieces().iter().filter(|held| held.0 == owner).map(|held| held.1).collect();
        dice.sort();
        let draw =
            |Die { pips, locked }| if locked { format!("({pips})") } else { format!("{pips}") };
        dice.into_iter().map(draw).collect::<Vec<_>>().join(" ")
    };
    [Some(Seat::First), None, Some(Seat::Second)].map(pile).join(" | ")
}

fn remark(before: &Table, mv: &Move, after: &Table) -> String {
    let (mover, other) = (NAMES[before.mover()], NAMES[before.mover().other()]);
    let again = if after.turn().seat().is_some() {
        format!(" It is still {mover}'s turn.")
    } else {
        String::new()
    };
    match mv {
        Move::Flip(pips) => format!("{mover}'s {pips} becomes a {}, and is locked.", 7 - pips),
        Move::Play(die) => {
            let unlocks =
                has_locks(before, before.mover()).then(|| format!(" That unlocks {mover}'s dice."));
            format!("{other}'s {} goes to the middle.{}", die.pips, unlocks.unwrap_or_default())
        }
        Move::Take(dice) if !dice.is_empty() => {
            let played = before.position().played.unwrap_or_default();
            format!(
                "A {played} was played, which lets {mover} take a total of {}.{again}",
                dice.iter().sum::<u8>()
            )
        }
        Move::Take(_) if before.moves().len() == 1 => {
            format!("Nothing in the middle is low enough.{again}")
        }
        Move::Take(_) => format!("{mover} could take something, and chooses not to.{again}"),
    }
}
