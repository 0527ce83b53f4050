use super::Place;
use ludus_core::{BySeat, Seat};
use std::fmt;

/// What people call the seats.
pub(super) const NAMES: BySeat<&str> = BySeat::new("Player 1", "Player 2");

/// How each seat's pieces are drawn.
pub(super) const LETTERS: BySeat<char> = BySeat::new('X', 'O');

/// One of the thirty pieces.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Piece {
    /// Whose it is.
    pub seat: Seat,
    /// Where it is.
    pub place: Place,
}

impl ludus_core::Piece for Piece {
    fn owner(&self) -> Option<Seat> {
        Some(self.seat)
    }
}

impl fmt::Display for Piece {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} {}", LETTERS[self.seat], self.place)
    }
}
