//! The Candy Computer: cups of candy that learn to play Black at 3 by 3 Hexapawn.
//!
//! ```
//! use ludus_hexapawn::candy::{CandyComputer, Layout, Trainer};
//!
//! let mut machine = CandyComputer::new(Layout::Classroom, 1);
//! Trainer::Sharp.train(&mut machine, 1_000, 1);
//! assert!(machine.unbeatable_since().is_some());
//! ```

mod file;
mod layout;
mod machine;
mod trainer;

pub use file::Damage;
pub use layout::Layout;
pub use machine::CandyComputer;
pub use trainer::Trainer;

use crate::{Rules, Solution};
use ludus_core::History;
use ludus_games::hexapawn::{Position, Table};
use std::sync::Arc;

/// The machine is made for Gardner's game, whatever this term's students are given.
const CLASSIC: Solution =
    Solution { rules: Rules { stuck_wins: false, must_capture: false, diagonal_steps: false } };

/// A game of the kind that the machine plays, before the first move.
pub fn new_game() -> History<Table> {
    History::new(Table::new(Arc::new(CLASSIC), opening()))
}

fn opening() -> Position {
    Position::opening(3, 3)
}

/// Which of its turns the machine has come to in a position: 1, 2 or 3.
///
/// A pawn's second move ends the game, so each of White's moves so far has left a gap at home.
pub fn turn(position: &Position) -> usize {
    position.board[0].iter().filter(|square| square.is_none()).count()
}
