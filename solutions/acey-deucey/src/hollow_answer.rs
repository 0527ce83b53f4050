//! An answer with no idea in it. `verify` shows that it earns almost nothing.

use ludus_core::search::Evaluator;
use ludus_core::{Action, Player, Seat, State};
use ludus_games::acey_deucey::{Board, Move, Point, Position, Score, Strategy};

#[derive(Default)]
pub struct Solution;

impl Strategy for Solution {
    fn pips(&self, _: &Position, _: Seat) -> u32 {
        375
    }
    fn shots(&self, _: &Position, _: Point) -> u32 {
        0
    }
    fn turn_ends(&self, position: &Position) -> Vec<Position> {
        vec![*position]
    }
    fn expected(&self, position: &Position, score: Score) -> i32 {
        36 * score(position, position.mover())
    }
    fn evaluator(&self) -> Box<dyn Evaluator<Board>> {
        Box::new(|_: &Board, _| 0.0)
    }
    fn player(&self, _: u64) -> Box<dyn Player<Board>> {
        Box::new(FirstMove)
    }
}

struct FirstMove;

impl Player<Board> for FirstMove {
    fn act(&mut self, board: &Board) -> Action<Move> {
        Action::Move(board.state().moves()[0])
    }
}
