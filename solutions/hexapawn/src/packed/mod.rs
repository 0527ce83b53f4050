//! Hexapawn again, for speed. It gives the same answers as the framework's plain `Solver`.
//!
//! - `board` packs a position into two numbers, and gives mirror images and both colours one key.
//! - `score` turns every question into "does the mover score at least this?".
//! - `glance` answers that without searching where it can, as when a pawn can't be stopped.
//! - `order` guesses which move to try first.
//! - `memory` keeps what has been proved, in bounded room.
//! - `search` puts them together.

mod board;
mod glance;
mod memory;
mod order;
mod score;
mod search;

use crate::Rules;
use board::{Board, Pawns};
use ludus_core::search::{Budget, Oracle, Unsolved};
use ludus_core::{Outcome, Seat};
use ludus_games::hexapawn::{Side, Square, Table};
use score::{LONGEST_GAME, Score};
use search::Search;

/// Solves a [`Table`] by packing it first.
pub(crate) fn solver(rules: Rules) -> impl Oracle<Table> {
    Packed { rules, search: None }
}

struct Packed {
    rules: Rules,
    /// For the size of board that was last asked about. A key means nothing on any other.
    search: Option<Search>,
}

impl Packed {
    /// Whether the mover scores at least `goal`.
    fn meets(&mut self, table: &Table, goal: Score, budget: &mut Budget) -> Result<bool, Unsolved> {
        let position = table.position();
        let board = Board::new(self.rules, position.rows() as u32, position.cols() as u32);
        let bit = |pawn: Square| 1 << (pawn.row * position.cols() + pawn.col);
        let [ours, theirs] = Side::ALL.map(|side| position.pawns(side).map(bit).sum());
        let pawns = match position.mover {
            Side::White => Pawns { ours, theirs },
            Side::Black => board.turned(Pawns { ours, theirs }),
        };
        self.search.take_if(|search| search.board != board);
        self.search.get_or_insert_with(|| Search::new(board)).meets(pawns, goal, budget)
    }
}

impl Oracle<Table> for Packed {
    fn outcome(&mut self, table: &Table, budget: &mut Budget) -> Result<Outcome, Unsolved> {
        let mover = table.position().mover.seat();
        let wins = self.meets(table, Score::ANY_WIN, budget)?;
        Ok(Outcome::Win(if wins { mover } else { mover.other() }))
    }

    fn wins_within(
        &mut self,
        table: &Table,
        winner: Seat,
        plies: u32,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        if plies >= LONGEST_GAME {
            return Ok(self.outcome(table, budget)? == Outcome::Win(winner));
        }
        if winner == table.position().mover.seat() {
            self.meets(table, Score::win_in(plies as i32), budget)
        } else {
            self.meets(table, Score::loss_in(plies as i32 + 1), budget).map(|survives| !survives)
        }
    }
}
