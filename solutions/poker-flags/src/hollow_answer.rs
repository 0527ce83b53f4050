//! An answer with no rule in it. `verify` shows that it earns almost nothing.

use ludus_games::flush_and_straight::{Flags, FlushAndStraight, Hand, Name, Rank};

#[derive(Default)]
pub struct Solution;

impl FlushAndStraight for Solution {
    fn is_flush(&self, _: &Hand) -> bool {
        false
    }
    fn is_straight(&self, _: &Hand) -> bool {
        false
    }
    fn highest(&self, hand: &Hand) -> Rank {
        hand[4].rank
    }
    fn name(&self, _: Flags) -> Name {
        Name::Nothing
    }
}
