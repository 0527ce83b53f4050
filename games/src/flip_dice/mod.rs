//! A bag of dice, written twice behind one trait.
//!
//! A die is the number that it shows, 1 to 6. A bag may hold equal dice, and keeps them in no
//! particular order. Implement [`Bag`] once as a table of counts and once as a list.

mod kind;
mod questions;
mod rolls;
mod script;
mod start;
mod transcript;

pub use kind::Kind;
pub use ludus_core::{Seeded, seeded};
pub use questions::questions;
pub use script::MOST_STEPS;
pub use start::{MOST_DICE, Start};

/// A bag of dice. The brief and the skeleton say what each method must do.
pub trait Bag {
    /// Every die in the bag, in any order.
    fn dice(&self) -> Vec<u32>;

    /// Puts one die in.
    fn add(&mut self, die: u32);

    /// Takes one such die out, and says whether there was one.
    fn remove(&mut self, die: u32) -> bool;

    /// The sum of all the dice.
    fn total(&self) -> u32;

    /// Turns one such die upside down, and says whether there was one.
    fn flip(&mut self, die: u32) -> bool;

    /// Rolls every die afresh.
    fn roll(&mut self, rng: &mut Seeded);

    /// Each different choice of dice whose total is less than `limit`.
    fn sub_bags_below(&self, limit: u32) -> Vec<Vec<u32>>;
}

/// Makes both kinds of bag. They are made already filled, so that a mistake in [`Bag::add`] doesn't
/// spoil the test of every other method.
pub trait Bags: Send + Sync {
    /// A bag with `counts[0]` ones, `counts[1]` twos, and so on.
    fn table(&self, counts: [u32; 6]) -> Box<dyn Bag>;

    /// A bag with these dice.
    fn list(&self, dice: Vec<u32>) -> Box<dyn Bag>;
}
