use crate::search::Unsolved;
use std::error::Error;
use std::fmt;

/// Why a [`Factory`](super::Factory) could not do as it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// The position is unreadable or impossible.
    Position(ParsePositionError),
    /// A player's name is unknown or malformed, for this reason.
    Player(String),
    /// The search gave up.
    Unsolved(Unsolved),
    /// The game has nothing to count.
    NoCensus,
}

impl From<ParsePositionError> for GameError {
    fn from(error: ParsePositionError) -> Self {
        GameError::Position(error)
    }
}

impl From<Unsolved> for GameError {
    fn from(error: Unsolved) -> Self {
        GameError::Unsolved(error)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GameError::Position(error) => write!(f, "that is not a position: {error}"),
            GameError::Player(reason) => f.write_str(reason),
            GameError::Unsolved(error) => write!(f, "it can't be solved: {error}"),
            GameError::NoCensus => f.write_str("this game has no census"),
        }
    }
}

impl Error for GameError {}

/// Text that is no possible position, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParsePositionError(pub String);

impl fmt::Display for ParsePositionError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ParsePositionError {}
