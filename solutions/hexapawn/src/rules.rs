//! The rule keys, and the rules in words.

use crate::Rules;
use crate::packed;
use ludus_core::search::Oracle;
use ludus_core::text::{RuleKey, SettingError, Settings};
use ludus_games::hexapawn::{self, Referee, Table};

pub(crate) const KEYS: &[RuleKey] = &[
    hexapawn::ROWS,
    hexapawn::COLS,
    RuleKey { name: "stuck", default: "loses", about: "a player with no move: loses, wins" },
    RuleKey { name: "capture", default: "optional", about: "a capture is: optional, compulsory" },
    RuleKey {
        name: "step",
        default: "straight",
        about: "how a pawn steps: straight, diagonal (and captures straight)",
    },
];

impl Rules {
    /// The rules that some settings describe.
    pub fn read(settings: &Settings) -> Result<Rules, SettingError> {
        Ok(Rules {
            stuck_wins: settings.choice("stuck", &[("loses", false), ("wins", true)])?,
            must_capture: settings
                .choice("capture", &[("optional", false), ("compulsory", true)])?,
            diagonal_steps: settings.choice("step", &[("straight", false), ("diagonal", true)])?,
        })
    }

    pub(crate) fn step_rule(self) -> &'static str {
        if self.diagonal_steps {
            "A pawn steps one square diagonally forward, to the left or right, onto an empty square."
        } else {
            "A pawn steps one square straight forward, onto an empty square."
        }
    }

    pub(crate) fn capture_rule(self) -> &'static str {
        if self.diagonal_steps {
            "A pawn captures an opposing pawn that is one square straight ahead, and takes its place."
        } else {
            "A pawn captures an opposing pawn that is one square diagonally ahead, to the left or \
             right, and takes its place."
        }
    }

    pub(crate) fn choice_rule(self) -> &'static str {
        if self.must_capture {
            "A player who can capture must do so, and may choose among the captures."
        } else {
            "A player who can capture may step instead."
        }
    }

    pub(crate) fn stuck_rule(self) -> &'static str {
        if self.stuck_wins {
            "A player who has pawns but no move on their turn wins."
        } else {
            "A player who has no move on their turn loses."
        }
    }
}

impl Referee for Rules {
    fn summary(&self) -> String {
        format!(
            "{} {} {}\n\nYou win by reaching the far row, or by capturing every pawn. {}",
            self.step_rule(),
            self.capture_rule(),
            self.choice_rule(),
            self.stuck_rule()
        )
    }

    fn oracle(&self) -> Box<dyn Oracle<Table>> {
        Box::new(packed::solver(*self))
    }
}
