use ludus_core::{Action, History, NoPiece, Outcome, Seat, State, Turn};
use std::fmt;

/// The made-up game on which a front end is tried. It is as small as a game can be that has a win,
/// a draw and two moves in a row.
///
/// A move is 1 step or 2, and after 2 the same seat moves again. Whoever lands on the finish wins,
/// and going past it is a draw.
#[derive(Clone)]
pub(super) struct Race {
    to_go: i64,
    /// Once the race is over, the seat that ended it.
    mover: Seat,
}

impl Race {
    pub(super) fn over(steps: u32) -> Race {
        Race { to_go: steps.into(), mover: Seat::First }
    }

    /// An opponent whose every move can be foreseen, so that a conversation has one right answer.
    pub(super) fn pacer(board: &History<Race>) -> Action<u32> {
        Action::Move(if board.state().to_go % 3 == 0 { 2 } else { 1 })
    }
}

impl State for Race {
    type Move = u32;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<u32> {
        match self.to_go {
            1.. => Turn::Seat(self.mover),
            0 => Turn::Over(Outcome::Win(self.mover)),
            _ => Turn::Over(Outcome::Draw),
        }
    }

    fn moves(&self) -> Vec<u32> {
        if self.to_go > 0 { vec![1, 2] } else { Vec::new() }
    }

    fn after(&self, steps: &u32) -> Race {
        let to_go = self.to_go - i64::from(*steps);
        let passes = *steps == 1 && to_go > 0;
        Race { to_go, mover: if passes { self.mover.other() } else { self.mover } }
    }
}

impl fmt::Display for Race {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} to go", self.to_go)
    }
}
