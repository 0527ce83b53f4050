// Ludus assignment: acey-deucey
// Keep the line above: it tells the grader which rules you were given.

//! A player for acey-deucey. `README.md` is the brief.
//!
//! Replace each `todo!()`, from the top, and run `cargo run -- check` as you go. Add any
//! functions and modules that you want, but keep `Solution` and the signatures as they are.

#![allow(unused)] // Delete this line once no `todo!()` is left.

use ludus_core::search::Evaluator;
use ludus_core::{Action, Player, Seat, State};
use ludus_games::acey_deucey::{Board, Move, Place, Point, Position, Roll, Score, Strategy};

/// Your answers.
#[derive(Default)]
pub struct Solution;

impl Strategy for Solution {
    /// How many steps a seat's pieces must still take, to be all off.
    fn pips(&self, position: &Position, seat: Seat) -> u32 {
        todo!("part 1 (pips)")
    }

    /// With how many of the 36 rolls the mover can hit the opponent's single piece on `blot`.
    fn shots(&self, position: &Position, blot: Point) -> u32 {
        todo!("part 1 (shots)")
    }

    /// Every different position in which the mover's turn can end.
    fn turn_ends(&self, position: &Position) -> Vec<Position> {
        todo!("part 2 (turn_ends)")
    }

    /// The sum, over all 36 rolls, of the mover's `score` after its best turn.
    fn expected(&self, position: &Position, score: Score) -> i32 {
        todo!("part 3 (expected)")
    }

    fn evaluator(&self) -> Box<dyn Evaluator<Board>> {
        Box::new(MyEvaluator)
    }

    fn player(&self, seed: u64) -> Box<dyn Player<Board>> {
        Box::new(MyPlayer)
    }
}

/// Your judgement of a position.
pub struct MyEvaluator;

impl Evaluator<Board> for MyEvaluator {
    /// How good `board.state()` is for `seat`, from -1 (lost) to 1 (won).
    fn evaluate(&self, board: &Board, seat: Seat) -> f64 {
        todo!("part 4 (evaluator)")
    }
}

/// Your player. Give it fields if it must remember a plan for the rest of its turn.
pub struct MyPlayer;

impl Player<Board> for MyPlayer {
    /// One of `board.state().moves()`, as `Action::Move(mv)`.
    fn act(&mut self, board: &Board) -> Action<Move> {
        todo!("part 4 (player)")
    }
}
