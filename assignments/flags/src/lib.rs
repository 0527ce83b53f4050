// Ludus assignment: flags takes=1-3 floor=1 overshoot=no
// Keep the line above: it tells the grader which rules you were given.

//! Games of flags, and how to win them. `README.md` is the brief.
//!
//! Replace each `todo!()`, from the top, and run `cargo run -- check` as you go. Add any
//! functions and modules that you want, but keep `Solution` and the signatures as they are.

use ludus_games::flags::{Flags, Game, Named, Strategy};

/// Your solution.
#[derive(Default)]
pub struct Solution;

#[allow(unused_variables)] // Delete this line once no `todo!()` is left.
impl Flags for Solution {
    /// The numbers of flags that may be taken from a heap of `count`: none, if the game is over.
    fn legal_takes(&self, game: &Game, count: u32) -> Vec<u32> {
        todo!("part 1 (legal_takes)")
    }

    /// The counts from `game.floor` to `up_to`, both included, from which the mover can't force a win.
    fn losing_counts(&self, game: &Game, up_to: u32) -> Vec<u32> {
        todo!("part 2 (losing_counts)")
    }

    /// A strategy that wins a named game whenever it can, and otherwise makes any legal take.
    fn named_strategy(&self, name: Named) -> Strategy {
        todo!("part 3 (named_strategy)")
    }

    /// Lets two strategies take turns while more than `floor` flags are left, and returns each take.
    fn play_out(&self, start: u32, floor: u32, first: Strategy, second: Strategy) -> Vec<u32> {
        todo!("part 3 (play_out)")
    }

    /// A winning take in this term's game if there is one, and otherwise any legal take.
    ///
    /// On your turn you take 1, 2 or 3 flags, but must leave at least 1. You lose if you are left
    /// with just 1, or can't take any.
    fn this_terms_take(&self, count: u32) -> u32 {
        todo!("part 4 (this_terms_take)")
    }

    /// Whether the first player can force a win from `start` flags.
    fn go_first(&self, game: &Game, start: u32) -> bool {
        todo!("part 5 (go_first)")
    }

    /// A strategy for counts up to `start` that wins whenever it can, and otherwise makes any legal
    /// take.
    fn strategy_for(&self, game: &Game, start: u32) -> Strategy {
        todo!("part 5 (strategy_for)")
    }

    /// How many counts from 2 to `up_to` lose, with prime takes, a floor of 2 and no overshoot.
    fn prime_losers(&self, up_to: u32) -> u32 {
        todo!("part 6 (prime_losers)")
    }
}
