// Ludus assignment: poker-flags aces=high flush=suit
// Keep the line above: it tells the grader which rules you were given.

//! The module `flush_and_straight`. `README.md` is the brief.
//!
//! Replace each `todo!()`, from the top, and run `cargo run -- check` as you go. Add any
//! functions and modules that you want, but keep `Solution` and the signatures as they are.

use ludus_games::flush_and_straight::{Flags, FlushAndStraight, Hand, Name, Rank};

/// Your module.
#[derive(Default)]
pub struct Solution;

#[allow(unused_variables)] // Delete this line once no `todo!()` is left.
impl FlushAndStraight for Solution {
    /// Whether the hand is a flush.
    ///
    /// A flush is five cards of one suit. One colour is not enough.
    fn is_flush(&self, hand: &Hand) -> bool {
        todo!("part 1 (is_flush)")
    }

    /// Whether the hand's ranks, in some order, are five in sequence.
    ///
    /// Aces are always high: T J Q K A is a straight, and A 2 3 4 5 is not.
    fn is_straight(&self, hand: &Hand) -> bool {
        todo!("part 2 (is_straight)")
    }

    /// The rank of the hand's highest card.
    ///
    /// The ace ranks above the king.
    fn highest(&self, hand: &Hand) -> Rank {
        todo!("part 3 (highest)")
    }

    /// What a hand with these flags is called.
    ///
    /// A royal flush is a straight flush whose highest card is the ace.
    fn name(&self, flags: Flags) -> Name {
        todo!("part 4 (name)")
    }
}
