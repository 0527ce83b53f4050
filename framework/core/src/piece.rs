use crate::Seat;
use std::fmt::{self, Display};

/// Something on the table: a pawn, a die, a nought. It prints as a player would name it.
pub trait Piece: Display {
    /// The seat that it belongs to, if any.
    fn owner(&self) -> Option<Seat>;
}

/// The piece of a game that has none. No value of this type exists.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NoPiece {}

impl Piece for NoPiece {
    fn owner(&self) -> Option<Seat> {
        match *self {}
    }
}

impl Display for NoPiece {
    fn fmt(&self, _: &mut fmt::Formatter) -> fmt::Result {
        match *self {}
    }
}
