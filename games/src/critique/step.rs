//! What a script can do to a board, and what the board says in return.

use ludus_core::search::{Budget, Value, minimax};
use ludus_core::{Board, Move, Outcome, Piece, Seat, Turn};
use std::fmt;
use std::str::FromStr;

/// Far more positions than the largest question needs.
const POSITIONS_TO_SEARCH: u64 = 1_000_000;

pub(super) enum Step<M> {
    Push(M),
    Ask(Query),
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Query {
    Pop,
    Turn,
    Moves,
    Played,
    Position,
    Pieces,
    Minimax,
}

impl Query {
    const ALL: [Query; 7] = {
        use Query::*;
        [Pop, Turn, Moves, Played, Position, Pieces, Minimax]
    };

    fn word(self) -> String {
        format!("{self:?}").to_lowercase()
    }
}

impl<M: Move + Ord> Step<M> {
    /// Takes the step. Only a move that is accepted has nothing to say.
    pub(super) fn take<B: Board<Move = M>>(
        self,
        board: &mut B,
        position: fn(&B) -> String,
    ) -> Option<String> {
        let query = match self {
            Step::Push(mv) => return board.push(mv).err().map(|it| format!("refused {}", it.mv)),
            Step::Ask(query) => query,
        };
        Some(match query {
            Query::Pop => format!("popped {}", listed(board.pop())),
            Query::Turn => turn(board.turn()),
            Query::Moves => listed(sorted(board.moves())),
            Query::Played => listed(board.played()),
            Query::Position => position(board),
            Query::Pieces => listed(sorted(board.pieces().iter().map(owned).collect())),
            Query::Minimax => value(board),
        })
    }
}

fn turn<M>(turn: Turn<M>) -> String {
    match turn {
        Turn::Seat(seat) => format!("{} to move", name(seat)),
        Turn::Chance(_) => "chance to move".to_string(),
        Turn::Over(Outcome::Win(seat)) => format!("{} has won", name(seat)),
        Turn::Over(Outcome::Draw) => "drawn".to_string(),
    }
}

fn value(board: &mut impl Board) -> String {
    match minimax(board, Seat::First, &mut Budget::of(POSITIONS_TO_SEARCH)) {
        Ok(Value::Win(plies)) => format!("first wins in {plies}"),
        Ok(Value::Loss(plies)) => format!("second wins in {plies}"),
        Ok(Value::Draw) => "a draw".to_string(),
        Err(unsolved) => unsolved.to_string(),
    }
}

fn owned(piece: &impl Piece) -> String {
    format!("{} {piece}", piece.owner().map_or("middle", name))
}

fn name(seat: Seat) -> &'static str {
    match seat {
        Seat::First => "first",
        Seat::Second => "second",
    }
}

fn sorted<T: Ord>(mut items: Vec<T>) -> Vec<T> {
    items.sort();
    items
}

fn listed(items: impl IntoIterator<Item: ToString>) -> String {
    let items: Vec<String> = items.into_iter().map(|item| item.to_string()).collect();
    if items.is_empty() { "none".to_string() } else { items.join(", ") }
}

impl<M: Move> FromStr for Step<M> {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        match Query::ALL.into_iter().find(|query| query.word().eq_ignore_ascii_case(text)) {
            Some(query) => Ok(Step::Ask(query)),
            None => text.parse().map(Step::Push).map_err(|_| {
                format!("`{text}` is no move, nor one of {}", listed(Query::ALL.map(Query::word)))
            }),
        }
    }
}

impl<M: Move> fmt::Display for Step<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Step::Push(mv) => write!(f, "{mv}"),
            Step::Ask(query) => f.write_str(&query.word()),
        }
    }
}
