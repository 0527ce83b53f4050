//! An answer with no rule in it. `verify` shows that it earns almost nothing.

use ludus_games::flags::{Flags, Game, Named, Strategy};

#[derive(Default)]
pub struct Solution;

impl Flags for Solution {
    fn legal_takes(&self, game: &Game, _: u32) -> Vec<u32> {
        game.takes.clone()
    }
    fn losing_counts(&self, game: &Game, _: u32) -> Vec<u32> {
        vec![game.floor]
    }
    fn named_strategy(&self, _: Named) -> Strategy {
        Box::new(|_| 1)
    }
    fn play_out(&self, start: u32, _: u32, first: Strategy, _: Strategy) -> Vec<u32> {
        vec![first(start)]
    }
    fn this_terms_take(&self, count: u32) -> u32 {
        count
    }
    fn go_first(&self, _: &Game, _: u32) -> bool {
        true
    }
    fn strategy_for(&self, game: &Game, _: u32) -> Strategy {
        let first = game.takes[0];
        Box::new(move |_| first)
    }
    fn prime_losers(&self, up_to: u32) -> u32 {
        up_to
    }
}
