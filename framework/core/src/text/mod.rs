//! Games as a front end sees them: by name, and in text.
//!
//! Everything else in this crate is typed, so no `dyn Board` can stand for both a game of dice and
//! a game of pawns: their moves differ. A command line still has to choose a game at run time, so
//! the types are erased once, here. Describe a game as a [`Game`], and it is a [`Factory`], whose
//! [`Session`]s take and give plain strings.

mod erasure;
mod error;
mod factory;
mod game;
mod lineup;
mod referee;
mod scene;
mod session;
mod settings;
mod table;
mod transcript;
mod with_players;

pub use error::{GameError, ParsePositionError};
pub use factory::{Factory, Solution, Successor};
pub use game::{About, Count, Game, Opening, Progress};
pub use lineup::{HUMAN, PLAYERS};
pub use referee::{Contestant, Forfeit, Played, Remote, paired_games, take_turn};
pub use scene::{Figure, Scene, Shape};
pub use session::{Entry, Hint, Session, Setup, View};
pub use settings::{RuleKey, SettingError, Settings};
pub use transcript::{DamagedTranscript, Transcript};
pub use with_players::{WithPlayers, YOURS};
