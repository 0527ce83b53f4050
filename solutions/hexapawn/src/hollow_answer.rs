//! An answer with no rule in it. `verify` shows that it earns almost nothing.

use ludus_core::Seeded;
use ludus_games::hexapawn::{Cup, Hexapawn, Move, Position, Side};

#[derive(Default)]
pub struct Solution;

impl Hexapawn for Solution {
    fn moves(&self, _: &Position) -> Vec<Move> {
        vec![]
    }
    fn after(&self, position: &Position, _: Move) -> Position {
        position.clone()
    }
    fn winner(&self, position: &Position) -> Option<Side> {
        Some(position.mover.other())
    }
    fn is_won(&self, _: &Position) -> bool {
        true
    }
    fn mirror(&self, position: &Position) -> Position {
        position.clone()
    }
    fn mirror_move(&self, mv: Move, _: usize) -> Move {
        mv
    }
    fn faced(&self, _: &Position) -> Vec<Position> {
        vec![]
    }
    fn fill(&self, cups: &[Cup], _: &Position, _: &[Move]) -> Vec<Cup> {
        cups.to_vec()
    }
    fn draw(&self, candies: &[Move], _: &mut Seeded) -> Option<Move> {
        candies.first().copied()
    }
    fn learn(&self, cups: &[Cup], _: &[(Position, Move)], _: bool) -> Vec<Cup> {
        cups.to_vec()
    }
}
