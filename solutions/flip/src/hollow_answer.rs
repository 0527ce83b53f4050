//! An answer with no rule in it. `verify` shows that it earns almost nothing.

use ludus_games::flip::{Die, Flip, Move, Position};

#[derive(Default)]
pub struct Solution;

impl Flip for Solution {
    fn flip(&self, position: &Position, _: u8) -> Position {
        position.clone()
    }
    fn play(&self, position: &Position, _: Die) -> Position {
        position.clone()
    }
    fn take_backs(&self, _: &Position) -> Vec<Vec<u8>> {
        vec![vec![]]
    }
    fn take(&self, position: &Position, _: &[u8]) -> Position {
        position.clone()
    }
    fn moves(&self, _: &Position) -> Vec<Move> {
        vec![]
    }
    fn has_lost(&self, position: &Position) -> bool {
        position.played.is_none()
    }
    fn is_won(&self, position: &Position) -> bool {
        !position.mover.is_empty()
    }
}
