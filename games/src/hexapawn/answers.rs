//! What the answers to Hexapawn's questions say.

use super::{Cup, Move, Position, Side, drawing};
use ludus_protocol::{Answer, Fact};

/// The labels of the [`Fact`]s in Hexapawn's answers.
#[allow(missing_docs, reason = "each is its own description")]
pub mod fact {
    pub const BOARD: &str = "the board";
    pub const MOVER: &str = "the mover";
    pub const STEPS: &str = "the steps";
    pub const CAPTURES: &str = "the captures";
}

impl Answer for Position {
    fn read(text: &str) -> Result<Position, String> {
        Position::read(text)
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn draw(&self) -> String {
        drawing::small(self)
    }

    fn facts(&self) -> Vec<Fact> {
        let rows = self.to_string().trim_start_matches(['W', 'B', '/']).to_string();
        vec![(fact::BOARD, rows), (fact::MOVER, self.mover.to_string())]
    }
}

impl Answer for Move {
    fn read(text: &str) -> Result<Move, String> {
        Move::read(text)
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn facts(&self) -> Vec<Fact> {
        vec![(if self.captures { fact::CAPTURES } else { fact::STEPS }, self.to_string())]
    }
}

impl Answer for Cup {
    fn read(text: &str) -> Result<Cup, String> {
        Cup::read(text)
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

/// `white`, `black` or `nobody`.
pub(super) struct Winner(pub(super) Option<Side>);

impl Answer for Winner {
    fn read(text: &str) -> Result<Winner, String> {
        match text.trim().to_lowercase().as_str() {
            "white" | "w" => Ok(Winner(Some(Side::White))),
            "black" | "b" => Ok(Winner(Some(Side::Black))),
            "nobody" | "none" => Ok(Winner(None)),
            other => Err(format!("the answer is `white`, `black` or `nobody`, not `{other}`")),
        }
    }

    fn write(&self) -> String {
        self.0.map_or("nobody".to_string(), |side| side.to_string().to_lowercase())
    }
}

/// What came out of a cup: a move, or `resign`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Drawn(pub(super) Option<Move>);

impl Answer for Drawn {
    fn read(text: &str) -> Result<Drawn, String> {
        if text.trim().eq_ignore_ascii_case("resign") {
            return Ok(Drawn(None));
        }
        Move::read(text).map(|mv| Drawn(Some(mv)))
    }

    fn write(&self) -> String {
        self.0.map_or("resign".to_string(), |mv| mv.to_string())
    }
}
