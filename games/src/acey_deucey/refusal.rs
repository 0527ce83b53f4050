use super::{Dice, Die, Move, Place, Point};
use std::error::Error;
use std::fmt;

/// Why a move is not valid.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Refusal {
    /// Somebody has won.
    GameOver,
    /// The dice must be rolled first.
    RollIsDue,
    /// A double must be named first.
    NameIsDue,
    /// These dice must be played, or passed, before a roll or a name.
    DiceToPlay(Dice),
    /// A pass, when this move could be made.
    CanPlay(Move),
    /// The piece would go backwards, or nowhere.
    NotForward,
    /// The piece would go this many pips, which is more than any die shows.
    TooFar(u8),
    /// The move takes this die, which is not among those to play.
    NoDie(Die),
    /// The die is too small to bear off a piece that has this many pips to go.
    TooShort(u8),
    /// The mover has no piece in this place.
    NoPiece(Place),
    /// A piece on the bar must re-enter first.
    BarFirst,
    /// The opponent has two pieces or more on this point.
    Blocked(Point),
    /// A bear-off, while some piece is not at home.
    NotAllHome,
}

impl fmt::Display for Refusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Refusal::GameOver => write!(f, "the game is over"),
            Refusal::RollIsDue => write!(f, "the dice must be rolled first"),
            Refusal::NameIsDue => write!(f, "a double must be named first, such as `double 6`"),
            Refusal::DiceToPlay(dice) => write!(f, "there is still {} to play", dice.boxed()),
            Refusal::CanPlay(mv) => write!(f, "a die can still be played, such as by `{mv}`"),
            Refusal::NotForward => write!(f, "a piece must move forward, towards its home"),
            Refusal::TooFar(pips) => write!(f, "that is {pips} pips, and a move plays one die"),
            Refusal::NoDie(die) => write!(f, "that takes a {die}, and you have no {die} to play"),
            Refusal::TooShort(pips) => write!(f, "that piece has {pips} pips to go to bear off"),
            Refusal::NoPiece(place) => write!(f, "you have no piece {place}"),
            Refusal::BarFirst => write!(f, "a piece on the bar must re-enter first"),
            Refusal::Blocked(point) => write!(f, "point {point} is blocked by two or more pieces"),
            Refusal::NotAllHome => write!(f, "bearing off needs every remaining piece at home"),
        }
    }
}

impl Error for Refusal {}

/// Why some moves are not a whole turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum TurnRefusal {
    /// One of them is not valid when its time comes.
    Invalid {
        /// Which one, counting from 0.
        index: usize,
        /// The move.
        mv: Move,
        /// What is wrong with it.
        why: Refusal,
    },
    /// They go on after the turn has ended.
    AlreadyOver {
        /// The first one too many, counting from 0.
        index: usize,
        /// The move.
        mv: Move,
    },
    /// They stop too soon. This is one way to go on.
    Unfinished(Move),
    /// There are none, not even a roll.
    Empty,
}

impl fmt::Display for TurnRefusal {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            TurnRefusal::Invalid { index, mv, why } => {
                write!(f, "move {}, `{mv}`, is not allowed: {why}", index + 1)
            }
            TurnRefusal::AlreadyOver { index, mv } => {
                write!(f, "move {}, `{mv}`, comes after the end of the turn", index + 1)
            }
            TurnRefusal::Unfinished(mv) => write!(f, "the turn is not over: `{mv}` could follow"),
            TurnRefusal::Empty => write!(f, "the turn has no moves, not even a roll"),
        }
    }
}

impl Error for TurnRefusal {}
