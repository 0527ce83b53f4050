//! What the questions about the board may be asked about.

use super::cup::split_off_moves;
use super::position::{MOST_SQUARES, ROWS_ALLOWED};
use super::table::misfit;
use super::{Move, Position, drawing};
use ludus_core::text::ParsePositionError;
use ludus_protocol::Arguments;

impl Arguments for Position {
    fn read(text: &str) -> Result<Position, String> {
        text.parse().map_err(|ParsePositionError(reason)| reason)
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("position", drawing::small(self))]
    }
}

/// A position from which the whole game is searched, so that marking keeps to small boards.
pub(super) struct Within<const SQUARES: usize>(pub(super) Position);

impl<const SQUARES: usize> Arguments for Within<SQUARES> {
    fn read(text: &str) -> Result<Self, String> {
        Arguments::read(text).map(Within)
    }

    fn write(&self) -> String {
        self.0.to_string()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        Arguments::rows(&self.0)
    }

    fn excess(&self) -> Option<String> {
        (self.0.rows() * self.0.cols() > SQUARES)
            .then(|| format!("this question is asked of boards of at most {SQUARES} squares"))
    }
}

/// A position, and a move to make in it.
pub(super) struct Making(pub(super) Position, pub(super) Move);

impl Arguments for Making {
    fn read(text: &str) -> Result<Making, String> {
        let (position, mv) = split_off_moves(text);
        let position = Arguments::read(position)?;
        if mv.is_empty() {
            return Err("a move must follow the position".to_string());
        }
        let mv = Move::read(mv)?;
        misfit(&position, mv).map_or(Ok(Making(position, mv)), Err)
    }

    fn write(&self) -> String {
        format!("{} {}", self.0, self.1)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        [Arguments::rows(&self.0), vec![("move", self.1.to_string())]].concat()
    }
}

/// How many columns a board has, and a move on it.
pub(super) struct Mirroring(pub(super) usize, pub(super) Move);

impl Arguments for Mirroring {
    fn read(text: &str) -> Result<Mirroring, String> {
        let (cols, mv) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
        let (cols, mv) = (u32::read(cols)? as usize, Move::read(mv)?);
        let widest = MOST_SQUARES / ROWS_ALLOWED.start();
        if cols > widest {
            Err(format!("a board has at most {widest} columns"))
        } else if mv.from.col.max(mv.to.col) >= cols {
            Err(format!("`{mv}` is off a board of {cols} columns"))
        } else {
            Ok(Mirroring(cols, mv))
        }
    }

    fn write(&self) -> String {
        format!("{} {}", self.0, self.1)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("columns", self.0.to_string()), ("move", self.1.to_string())]
    }
}
