use std::error::Error;
use std::fmt::{self, Debug, Display};
use std::str::FromStr;

/// Something that a seat, or chance, can do. It prints as a player would type it.
///
/// Every type with these abilities is a move already; there is nothing to implement.
pub trait Move: Clone + Eq + Debug + Display + FromStr<Err: Display> + Send + 'static {}

impl<M> Move for M where M: Clone + Eq + Debug + Display + FromStr<Err: Display> + Send + 'static {}

/// Text that is no move at all, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseMoveError(pub String);

impl Display for ParseMoveError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ParseMoveError {}

/// A move that the rules refuse just now. It hands the move back.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct IllegalMove<M> {
    /// The move that was tried.
    pub mv: M,
    /// Why it can't be made.
    pub reason: String,
}

impl<M: Display> Display for IllegalMove<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "`{}` is not allowed: {}", self.mv, self.reason)
    }
}

impl<M: Debug + Display> Error for IllegalMove<M> {}

/// Why a typed move was not made.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum MoveError<M> {
    /// The text is no move.
    Unreadable(ParseMoveError),
    /// It is a move, but not a legal one.
    Illegal(IllegalMove<M>),
}

impl<M: Display> Display for MoveError<M> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            MoveError::Unreadable(error) => Display::fmt(error, f),
            MoveError::Illegal(error) => Display::fmt(error, f),
        }
    }
}

impl<M: Debug + Display> Error for MoveError<M> {}

/// Reads any game's move, whatever its own error type.
pub(crate) fn parse<M: Move>(text: &str) -> Result<M, ParseMoveError> {
    text.trim().parse().map_err(|error: M::Err| ParseMoveError(error.to_string()))
}
