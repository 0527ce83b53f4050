//! All that the page shows of a machine and a game. `candy-api.js` has the same types.

use crate::curve::{Stretch, curve};
use ludus_core::{Board, History, Seat};
use ludus_games::hexapawn::{Cup, Move, Position, Side, Table};
use ludus_hexapawn::candy::{CandyComputer, new_game};
use serde::Serialize;

#[derive(Serialize)]
pub(super) struct Report {
    machine: String,
    /// The candies that are left in each cup.
    cups: Vec<Vec<String>>,
    /// The candies that this request cost.
    eaten: Vec<Candy>,
    wins: usize,
    losses: usize,
    /// The chance that the best play beats the machine in its next game.
    risk: f64,
    unbeatable_since: Option<usize>,
    curve: Vec<Stretch>,
    /// The board at the start of the game, and after each move.
    boards: Vec<Pawns>,
    draws: Vec<Draw>,
    /// What White may play next.
    moves: Vec<Choice>,
    winner: Option<&'static str>,
}

#[derive(Serialize)]
struct Candy {
    cup: usize,
    candy: String,
}

#[derive(Serialize)]
struct Pawns {
    circles: Vec<String>,
    crosses: Vec<String>,
}

/// One of the machine's turns. There is no candy or move if the cup was empty.
#[derive(Serialize)]
struct Draw {
    cup: usize,
    mirrored: bool,
    candy: Option<String>,
    played: Option<Choice>,
}

#[derive(Serialize)]
struct Choice {
    text: String,
    from: String,
    to: String,
}

impl Report {
    /// The `game` is over, or waits for White. `before` are the cups as the request found them.
    pub(super) fn new(before: &[Cup], machine: &CandyComputer, game: &History<Table>) -> Report {
        let position = game.state().position();
        let turns = game.steps().filter(|(table, ..)| table.position().mover == Side::Black);
        let draw =
            |(table, mv, _): (&Table, &Move, _)| Draw::new(machine, table.position(), Some(*mv));
        let mut draws = Vec::from_iter(turns.map(draw));
        let (mut winner, mut moves) = (game.outcome().and_then(|end| end.winner()), Vec::new());
        match (winner, position.mover) {
            (Some(_), _) => {}
            (None, Side::White) => moves = machine.layout().white_moves(position),
            // The machine replies at once, so a game that stops on its turn was resigned.
            (None, Side::Black) => {
                draws.push(Draw::new(machine, position, None));
                winner = Some(Seat::First);
            }
        }
        let tables = [game.start()].into_iter().chain(game.steps().map(|(.., after)| after));
        let names = |cup: &Cup| cup.candies.iter().map(Move::to_string).collect();
        Report {
            machine: machine.save(),
            cups: machine.cups().iter().map(names).collect(),
            eaten: eaten(before, machine.cups()),
            wins: machine.results().len() - machine.losses(),
            losses: machine.losses(),
            risk: machine.risk(new_game().state().position()),
            unbeatable_since: machine.unbeatable_since(),
            curve: curve(machine).collect(),
            boards: tables.map(|table| Pawns::new(table.position())).collect(),
            draws,
            moves: moves.into_iter().map(Choice::new).collect(),
            winner: winner.map(|seat| if seat == Seat::First { "white" } else { "machine" }),
        }
    }
}

fn eaten(before: &[Cup], after: &[Cup]) -> Vec<Candy> {
    let mut eaten = Vec::new();
    for (cup, (old, new)) in before.iter().zip(after).enumerate() {
        let gone = old.candies.iter().filter(|candy| !new.candies.contains(candy));
        eaten.extend(gone.map(|candy| Candy { cup, candy: candy.to_string() }));
    }
    eaten
}

impl Pawns {
    fn new(position: &Position) -> Pawns {
        let squares = |side| position.pawns(side).map(|square| square.to_string()).collect();
        Pawns { circles: squares(Side::White), crosses: squares(Side::Black) }
    }
}

impl Draw {
    fn new(machine: &CandyComputer, position: &Position, played: Option<Move>) -> Draw {
        let label = machine.layout().label(position);
        let cup = machine.cups().iter().position(|cup| cup.position == label);
        Draw {
            cup: cup.expect("White can only reach positions that have cups"),
            mirrored: label != *position,
            candy: played.map(|mv| machine.layout().translate(mv, position).to_string()),
            played: played.map(Choice::new),
        }
    }
}

impl Choice {
    fn new(mv: Move) -> Choice {
        Choice { text: mv.to_string(), from: mv.from.to_string(), to: mv.to.to_string() }
    }
}
