use ludus_core::MoveError;
use ludus_core::text::{DamagedTranscript, GameError};
use std::error::Error;
use std::path::PathBuf;
use std::{fmt, io};

/// Why a game could not start, or stopped early.
#[derive(Debug)]
#[non_exhaustive]
pub enum PlayError {
    /// The game could not be set up.
    Setup(GameError),
    /// A computer player made an illegal move.
    Computer(MoveError<String>),
    /// A student's own player made an illegal move in this position.
    Yours(String, MoveError<String>),
    /// This saved game is damaged.
    Damaged(PathBuf, DamagedTranscript),
    /// This file can't be read.
    Unreadable(PathBuf, io::Error),
    /// The game can't be saved in this file.
    Unwritable(PathBuf, io::Error),
    /// The console failed.
    Console(io::Error),
}

impl From<GameError> for PlayError {
    fn from(error: GameError) -> Self {
        PlayError::Setup(error)
    }
}

impl From<io::Error> for PlayError {
    fn from(error: io::Error) -> Self {
        PlayError::Console(error)
    }
}

impl fmt::Display for PlayError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            PlayError::Setup(error) => error.fmt(f),
            PlayError::Computer(error) => write!(f, "the computer's move was refused: {error}"),
            PlayError::Yours(position, error) => {
                write!(f, "in {position}, your player's move was refused: {error}")
            }
            PlayError::Damaged(path, damage) => write!(f, "{}, {damage}", path.display()),
            PlayError::Unreadable(path, error) => {
                write!(f, "can't read {}: {error}", path.display())
            }
            PlayError::Unwritable(path, error) => {
                write!(f, "can't save to {}: {error}", path.display())
            }
            PlayError::Console(_) => f.write_str("the console can't be used"),
        }
    }
}

impl Error for PlayError {
    fn source(&self) -> Option<&(dyn Error + 'static)> {
        match self {
            PlayError::Console(error) => Some(error),
            _ => None,
        }
    }
}
