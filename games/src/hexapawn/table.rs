use super::{Hexapawn, Move, Position, Side, Square};
use ludus_core::{Outcome, Piece, Seat, State, Turn};
use std::fmt;
use std::sync::Arc;

/// A [`Position`] together with somebody's rules, which makes it a [`State`].
#[derive(Clone)]
pub struct Table {
    rules: Arc<dyn Hexapawn>,
    position: Position,
}

impl Table {
    /// Sets out a position.
    pub fn new(rules: Arc<dyn Hexapawn>, position: Position) -> Table {
        Table { rules, position }
    }

    /// The pawns, and whose turn it is.
    pub fn position(&self) -> &Position {
        &self.position
    }
}

impl State for Table {
    type Move = Move;
    type Piece = Pawn;

    fn turn(&self) -> Turn<Move> {
        match self.rules.winner(&self.position) {
            Some(side) => Turn::Over(Outcome::Win(side.seat())),
            None => Turn::Seat(self.position.mover.seat()),
        }
    }

    fn moves(&self) -> Vec<Move> {
        // Sorted, so that a seed gives the same game with any right solution.
        let mut moves = self.rules.moves(&self.position);
        moves.sort();
        moves
    }

    fn after(&self, mv: &Move) -> Table {
        Table::new(Arc::clone(&self.rules), self.rules.after(&self.position, *mv))
    }

    fn pieces(&self) -> Vec<Pawn> {
        let pawns = |side| self.position.pawns(side).map(move |square| Pawn { side, square });
        Side::ALL.into_iter().flat_map(pawns).collect()
    }

    fn why_not(&self, mv: &Move) -> String {
        let moves = self.moves();
        let own = moves.iter().filter(|legal| legal.from == mv.from).map(|mv| format!("`{mv}`"));
        misfit(&self.position, *mv).unwrap_or_else(|| match own.collect::<Vec<_>>() {
            own if own.is_empty() => format!("the pawn on {} has no move just now", mv.from),
            own => format!("that pawn can only play {}", own.join(" or ")),
        })
    }
}

/// Why a move makes no sense in a position, whatever the rules.
pub(super) fn misfit(position: &Position, mv: Move) -> Option<String> {
    let (Move { from, to, captures }, mover) = (mv, position.mover);
    if let Some(square) = [from, to].into_iter().find(|&square| !position.contains(square)) {
        Some(format!("{square} is off the board"))
    } else if position[from] != Some(mover) {
        Some(format!("{mover} has no pawn on {from}"))
    } else if from.row.abs_diff(to.row) != 1 {
        Some("a pawn moves one row at a time".to_string())
    } else if captures && position[to] != Some(mover.other()) {
        Some(format!("{} has no pawn on {to} to capture", mover.other()))
    } else if !captures && position[to].is_some() {
        Some(format!("{to} is not empty; a capture is written with an x"))
    } else {
        None
    }
}

impl fmt::Display for Table {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.position.drawing())
    }
}

/// A pawn on the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Pawn {
    /// Whose it is.
    pub side: Side,
    /// Where it stands.
    pub square: Square,
}

impl Piece for Pawn {
    fn owner(&self) -> Option<Seat> {
        Some(self.side.seat())
    }
}

impl fmt::Display for Pawn {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}'s pawn on {}", self.side, self.square)
    }
}
