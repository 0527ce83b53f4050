//! Front ends for any game that is a [`Factory`](ludus_core::text::Factory).
//!
//! ```
//! # fn demonstrate(game: &dyn ludus_core::text::Factory) -> Result<(), ludus_ui::PlayError> {
//! use ludus_core::{BySeat, text::Setup};
//! use ludus_ui::Console;
//!
//! let players = BySeat::new("human".to_string(), "perfect".to_string());
//! ludus_ui::play(game, &Setup { players, from: None, seed: 7 }, &mut Console::standard())
//! # }
//! ```

mod console;
mod layout;
mod report;
mod terminal;

pub use console::Console;
pub use layout::{BAD, BOLD, FAINT, GOOD, columns, grouped, wrapped};
pub use report::{census_report, solution_report};
pub use terminal::{PlayError, play};

use std::hash::{BuildHasher, RandomState};

/// A seed for somebody who gave none: different every time, and short enough to type again.
pub fn fresh_seed() -> u64 {
    RandomState::new().hash_one(()) % 1_000_000
}
