use crate::digest::hash;
use ludus_core::text::{Factory, SettingError, Settings};
use std::time::Duration;

/// Makes a game under some rules.
pub type MakeGame = fn(&Settings) -> Result<Box<dyn Factory>, SettingError>;

/// Declares that students write a player, which answers the question [`TURN`](ludus_protocol::TURN).
#[derive(Clone, Copy, Debug)]
pub struct PlayerSpec {
    pub(crate) game: MakeGame,
    #[doc(hidden)]
    pub cpu_per_game: Duration,
    secret: &'static str,
    #[doc(hidden)]
    pub staff: &'static [&'static str],
}

impl PlayerSpec {
    /// A player for a game, with a tenth of a second for each game. Every roll follows from the
    /// `secret`, which can be any text that students can't guess. Changing it changes the games.
    pub const fn new(game: MakeGame, secret: &'static str) -> PlayerSpec {
        PlayerSpec { game, cpu_per_game: Duration::from_millis(100), secret, staff: &["random"] }
    }

    /// Sets the CPU time that a player has for a whole game.
    #[must_use]
    pub const fn milliseconds(self, milliseconds: u64) -> PlayerSpec {
        PlayerSpec { cpu_per_game: Duration::from_millis(milliseconds), ..self }
    }

    /// Names the computer players that take part in a tournament. The last anchors its ratings.
    #[must_use]
    pub const fn with_staff(self, staff: &'static [&'static str]) -> PlayerSpec {
        assert!(!staff.is_empty(), "ratings need a staff player as their anchor");
        PlayerSpec { staff, ..self }
    }

    /// The CPU time that a player has for a whole game.
    pub fn cpu_per_game(&self) -> Duration {
        self.cpu_per_game
    }

    /// A seed for some purpose, which nobody can work out without the secret.
    pub fn seed(&self, purpose: &[&str]) -> u64 {
        hash(&[&[self.secret], purpose].concat())
    }
}
