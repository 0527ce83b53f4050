//! Hexapawn, by Martin Gardner, and the cups of a Candy Computer that learns to play it.
//!
//! Implement [`Hexapawn`] over [`Position`], [`Move`] and [`Cup`], and [`HexapawnGame`] plays by it.
//!
//! ```
//! use ludus_games::hexapawn::{Position, Side, Square};
//!
//! // The mover, then the rows from Black's home row down. `P` is White, and `p` is Black.
//! let position: Position = "B/ppp/P../.PP".parse()?;
//! assert_eq!(position.mover, Side::Black);
//! assert_eq!(position[Square { row: 1, col: 0 }], Some(Side::White));
//! assert_eq!(position.pawns(Side::Black).count(), 3);
//! # Ok::<(), ludus_core::text::ParsePositionError>(())
//! ```

mod answers;
mod arguments;
mod cup;
mod cup_arguments;
mod drawing;
mod game;
mod moves;
mod position;
mod questions;
mod scene;
mod side;
mod spread;
mod square;
mod table;

pub use answers::fact;
pub use cup::Cup;
pub use game::{COLS, HexapawnGame, NEEDED_TO_PLAY, OPEN_RULES, ROWS, Referee, game};
pub use moves::Move;
pub use position::Position;
pub use questions::questions;
pub use side::Side;
pub use square::Square;
pub use table::{Pawn, Table};

use ludus_core::Seeded;

/// The rules of Hexapawn, and the workings of the Candy Computer. The brief and the skeleton say
/// what each method must do this term.
///
/// The order of the items in a `Vec` that is returned never matters.
pub trait Hexapawn: Send + Sync {
    /// Each move that is open to the mover.
    fn moves(&self, position: &Position) -> Vec<Move>;

    /// The position after a legal move.
    fn after(&self, position: &Position, mv: Move) -> Position;

    /// The side that has won, if the game is over.
    fn winner(&self, position: &Position) -> Option<Side>;

    /// Whether the mover can force a win.
    fn is_won(&self, position: &Position) -> bool;

    /// The position with left and right exchanged.
    fn mirror(&self, position: &Position) -> Position;

    /// The move with left and right exchanged, on a board of `cols` columns.
    fn mirror_move(&self, mv: Move, cols: usize) -> Move;

    /// Each different position in which Black may have to move, in a game that goes on from `start`.
    fn faced(&self, start: &Position) -> Vec<Position>;

    /// The cups, once there is one for `position`, whose legal moves are `moves`.
    fn fill(&self, cups: &[Cup], position: &Position, moves: &[Move]) -> Vec<Cup>;

    /// One of a cup's candies, taken at random, or `None` to resign.
    fn draw(&self, candies: &[Move], rng: &mut Seeded) -> Option<Move>;

    /// The cups after a game in which the machine made the moves in `drawn`, oldest first.
    fn learn(&self, cups: &[Cup], drawn: &[(Position, Move)], won: bool) -> Vec<Cup>;
}
