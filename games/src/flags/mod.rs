//! 21 flags, and every other game of taking flags in turn from one heap.
//!
//! Implement [`Flags`] over [`Game`], and [`FlagsGame`] plays by it.
//!
//! ```
//! use ludus_games::flags::{Named, primes_up_to};
//!
//! let game = Named::FiveFlags.game();
//! assert_eq!((game.takes, game.floor, game.overshoot), (vec![1, 2, 3], 5, true));
//! assert_eq!(primes_up_to(12), [2, 3, 5, 7, 11]);
//! ```

mod arguments;
mod front;
mod game;
mod heap;
mod questions;
mod scene;
mod takes;
mod variant;

pub use arguments::{Asking, MOST_FLAGS};
pub use front::{FlagsGame, NEEDED_TO_PLAY, game};
pub use game::{Game, Named};
pub use heap::{Heap, Take};
pub use questions::questions;
pub use takes::{Takes, primes_up_to};
pub use variant::{OPEN_RULES, Variant};

/// A way of playing: given how many flags there are, it says how many to take.
pub type Strategy = Box<dyn Fn(u32) -> u32>;

/// Games of flags, and how to win them. The brief and the skeleton say what each method must do.
pub trait Flags: Send + Sync {
    /// The numbers of flags that may be taken from a heap of `count`.
    fn legal_takes(&self, game: &Game, count: u32) -> Vec<u32>;

    /// The counts, from the game's floor up to `up_to`, from which the mover can't force a win.
    fn losing_counts(&self, game: &Game, up_to: u32) -> Vec<u32>;

    /// A strategy that wins one of the three named games whenever that is possible.
    fn named_strategy(&self, name: Named) -> Strategy;

    /// Lets two strategies take turns until `floor` flags or fewer are left, and returns each take.
    fn play_out(&self, start: u32, floor: u32, first: Strategy, second: Strategy) -> Vec<u32>;

    /// A best take in this term's game.
    fn this_terms_take(&self, count: u32) -> u32;

    /// Whether to go first in a game that starts with `start` flags.
    fn go_first(&self, game: &Game, start: u32) -> bool;

    /// A strategy that wins a game whenever that is possible, from `start` flags or fewer.
    fn strategy_for(&self, game: &Game, start: u32) -> Strategy;

    /// How many counts from 2 up to `up_to` lose, when any prime may be taken and the floor is 2.
    fn prime_losers(&self, up_to: u32) -> u32;
}
