use crate::{Odds, Seat};

/// What happens next in a game whose moves are `M`.
///
/// Nothing says that seats alternate: a state may name the same seat twice in a row.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Turn<M> {
    /// This seat chooses a move.
    Seat(Seat),
    /// Chance chooses a move, at these odds.
    Chance(Odds<M>),
    /// Nobody moves again.
    Over(Outcome),
}

impl<M> Turn<M> {
    /// The seat that is to move, if one is.
    pub fn seat(&self) -> Option<Seat> {
        match self {
            Turn::Seat(seat) => Some(*seat),
            Turn::Chance(_) | Turn::Over(_) => None,
        }
    }
}

/// How a game came out.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Outcome {
    /// This seat won.
    Win(Seat),
    /// Neither seat won.
    Draw,
}

impl Outcome {
    /// The seat that won, if one did.
    pub fn winner(self) -> Option<Seat> {
        match self {
            Outcome::Win(seat) => Some(seat),
            Outcome::Draw => None,
        }
    }
}
