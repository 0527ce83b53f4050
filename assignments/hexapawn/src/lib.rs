// Ludus assignment: hexapawn stuck=loses capture=optional step=straight
// Keep the line above: it tells the grader which rules you were given.

//! Hexapawn, and the Candy Computer. `README.md` is the brief.
//!
//! Replace each `todo!()`, from the top, and run `cargo run -- check` as you go. Add any
//! functions and modules that you want, but keep `Solution` and the signatures as they are.

use ludus_core::Seeded;
use ludus_games::hexapawn::{Cup, Hexapawn, Move, Position, Side};

/// Your rules, and your machine.
#[derive(Default)]
pub struct Solution;

#[allow(unused_variables)] // Delete this line once no `todo!()` is left.
impl Hexapawn for Solution {
    /// Each move that is open to the mover. There are none once a pawn is on the far row.
    ///
    /// A pawn steps one square straight forward, onto an empty square. A pawn captures an opposing
    /// pawn that is one square diagonally ahead, to the left or right, and takes its place. A
    /// player who can capture may step instead.
    fn moves(&self, position: &Position) -> Vec<Move> {
        todo!("part 1 (moves)")
    }

    /// The position after a legal move. The turn passes.
    fn after(&self, position: &Position, mv: Move) -> Position {
        todo!("part 2 (after)")
    }

    /// The side that has won, if the game is over.
    ///
    /// A side wins by reaching the far row, or by capturing every pawn. A player who has no move on
    /// their turn loses.
    fn winner(&self, position: &Position) -> Option<Side> {
        todo!("part 3 (winner)")
    }

    /// Whether the mover has won or can force a win, even if the opponent plays.
    fn is_won(&self, position: &Position) -> bool {
        todo!("part 4 (is_won)")
    }

    /// The position with left and right exchanged.
    fn mirror(&self, position: &Position) -> Position {
        todo!("part 5 (mirror)")
    }

    /// The move with left and right exchanged, on a board of `cols` columns.
    fn mirror_move(&self, mv: Move, cols: usize) -> Move {
        todo!("part 5 (mirror_move)")
    }

    /// Each different position in which Black is to move and the game is not over, among `start`
    /// and all that can follow from it.
    fn faced(&self, start: &Position) -> Vec<Position> {
        todo!("part 6 (faced)")
    }

    /// The cups, once there is one for `position`, whose legal moves are `moves`.
    ///
    /// A new cup has one candy for each move. A cup that is there already stays as it is.
    fn fill(&self, cups: &[Cup], position: &Position, moves: &[Move]) -> Vec<Cup> {
        todo!("part 6 (fill)")
    }

    /// One of the candies, each as likely as any other, or `None` if there are none.
    fn draw(&self, candies: &[Move], rng: &mut Seeded) -> Option<Move> {
        todo!("part 7 (draw)")
    }

    /// The cups after a game in which the machine made the moves in `drawn`, oldest first.
    ///
    /// After a loss, the candy of its last move is gone from that position's cup. After a win,
    /// nothing changes.
    fn learn(&self, cups: &[Cup], drawn: &[(Position, Move)], won: bool) -> Vec<Cup> {
        todo!("part 8 (learn)")
    }
}
