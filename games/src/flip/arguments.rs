//! What Flip's questions may be asked about.

use super::die::Faces;
use super::table::misfit;
use super::{Die, Move, Position, drawing};
use ludus_core::text::ParsePositionError;
use ludus_protocol::Arguments;

/// The most dice in a position that marking asks about.
pub const MOST_DICE: usize = 12;
/// The most of them that are in the middle.
pub const MOST_IN_THE_MIDDLE: usize = 8;
/// The most dice in a position that it asks a student to solve.
const MOST_DICE_TO_SOLVE: usize = 4;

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

    fn excess(&self) -> Option<String> {
        (self.dice() > MOST_DICE || self.middle.len() > MOST_IN_THE_MIDDLE).then(|| {
            format!(
                "the largest position has {MOST_DICE} dice, and {MOST_IN_THE_MIDDLE} in the middle"
            )
        })
    }
}

/// A position in which a take-back is due.
pub(super) struct Due(pub(super) Position);

impl Arguments for Due {
    fn read(text: &str) -> Result<Due, String> {
        let position = <Position as Arguments>::read(text)?;
        misfit(&position, &Move::Take(Vec::new())).map_or(Ok(Due(position)), Err)
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        self.0.rows()
    }

    fn excess(&self) -> Option<String> {
        self.0.excess()
    }
}

/// A position that is to be solved.
pub(super) struct Small(pub(super) Position);

impl Arguments for Small {
    fn read(text: &str) -> Result<Small, String> {
        Arguments::read(text).map(Small)
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        self.0.rows()
    }

    fn excess(&self) -> Option<String> {
        (self.0.dice() > MOST_DICE_TO_SOLVE).then(|| {
            format!(
                "`won` is asked of at most {MOST_DICE_TO_SOLVE} dice in all; `solve` takes more"
            )
        })
    }
}

/// Declares the arguments of a method that makes a move: a position, and what the move holds.
/// The three differ only in their names.
macro_rules! making {
    ($name:ident, $verb:literal, Move::$kind:ident($dice:ty)) => {
        pub(super) struct $name(pub(super) Position, pub(super) $dice);

        impl Arguments for $name {
            fn read(text: &str) -> Result<Self, String> {
                let (position, dice) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
                let position = <Position as Arguments>::read(position)?;
                // Moves are listed with their verb, so it is natural to repeat it here.
                let dice = dice.trim().trim_start_matches($verb);
                let mv = Move::read(&format!("{} {dice}", $verb), Faces::Real)?;
                match (misfit(&position, &mv), mv) {
                    (None, Move::$kind(dice)) => Ok($name(position, dice)),
                    (reason, _) => Err(reason.unwrap_or_default()),
                }
            }

            fn write(&self) -> String {
                let mv = Move::$kind(self.1.to_owned()).to_string();
                mv.replacen($verb, &self.0.to_string(), 1)
            }

            fn rows(&self) -> Vec<(&'static str, String)> {
                [self.0.rows(), vec![("move", Move::$kind(self.1.to_owned()).to_string())]].concat()
            }

            fn excess(&self) -> Option<String> {
                self.0.excess()
            }
        }
    };
}

making!(Flipping, "flip", Move::Flip(u8));
making!(Playing, "play", Move::Play(Die));
making!(Taking, "take", Move::Take(Vec<u8>));
