//! Front ends for any game that is a [`Factory`](ludus_core::text::Factory).
//!
//! ```
//! # fn demonstrate(game: &dyn ludus_core::text::Factory) -> Result<(), ludus_ui::PlayError> {
//! use ludus_core::text::{HUMAN, Setup};
//! use ludus_ui::{Console, Log};
//!
//! let setup = Setup::new(HUMAN, game.strongest(), 7);
//! let log = Log::new("my-game", &[], &setup);
//! ludus_ui::play(game, &setup, log, &mut Console::standard())
//! # }
//! ```

mod console;
mod encoding;
mod error;
mod files;
mod layout;
mod log;
mod menu;
mod narrator;
mod pairs;
mod replay;
mod report;
mod terminal;
#[cfg(feature = "web")]
pub mod web;

pub use console::Console;
pub use encoding::{Decoded, Encoding};
pub use error::PlayError;
pub use files::{write_whole, write_whole_through};
pub use layout::{BAD, BOLD, FAINT, GOOD, columns, grouped, wrapped};
pub use log::Log;
pub use pairs::{paired_interval, score_report};
pub use replay::replay;
pub use report::{census_report, solution_report};
pub use terminal::play;

use std::hash::{BuildHasher, RandomState};

/// A seed for somebody who gave none: different every time, and short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
