//! Flip, a dice game by James Ernest (Cheapass Games).
//!
//! Implement [`Flip`] over [`Position`], [`Die`] and [`Move`], and [`FlipGame`] plays by it.
//!
//! ```
//! use ludus_games::flip::{Die, Position};
//!
//! // The mover's dice, the opponent's and the middle's. Dice after a dot are locked.
//! let position: Position = "1.6/25/4".parse()?;
//! assert_eq!(position.mover, [Die::free(1), Die::locked(6)]);
//! assert_eq!(position.middle, [4]);
//! assert_eq!(position.played, None);
//! # Ok::<(), ludus_core::text::ParsePositionError>(())
//! ```

mod arguments;
mod census;
mod die;
mod drawing;
mod game;
mod moves;
mod position;
mod questions;
mod scene;
mod table;

pub use arguments::{MOST_DICE, MOST_IN_THE_MIDDLE};
pub use census::rolls;
pub use die::Die;
pub use game::{DICE, FlipGame, NEEDED_TO_PLAY, OPEN_RULES, Referee, game};
pub use moves::Move;
pub use position::Position;
pub use questions::{fact, questions};
pub use table::{Held, Table};

/// The rules of Flip. The brief and the skeleton say what each method must do this term.
///
/// The order of the items in a `Vec` never matters, going in or coming out.
pub trait Flip: Send + Sync {
    /// The position after the mover flips one of their unlocked dice, which shows `pips`.
    fn flip(&self, position: &Position, pips: u8) -> Position;

    /// The position after the mover plays `die`, which is one of the opponent's.
    fn play(&self, position: &Position, die: Die) -> Position;

    /// Each different choice of dice that the mover may take back. A take-back is due.
    fn take_backs(&self, position: &Position) -> Vec<Vec<u8>>;

    /// The position after the mover takes back `dice`, which is one of the choices.
    fn take(&self, position: &Position, dice: &[u8]) -> Position;

    /// Each different move that is open to the mover.
    fn moves(&self, position: &Position) -> Vec<Move>;

    /// Whether the game is over, with the mover as its loser.
    fn has_lost(&self, position: &Position) -> bool;

    /// Whether the mover can force a win.
    fn is_won(&self, position: &Position) -> bool;
}
