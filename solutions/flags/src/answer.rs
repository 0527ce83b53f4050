//! Games of flags, and how to win them.

use ludus_games::flags::{Flags, Game, Named, Strategy, primes_up_to};

/// This term's game. A student writes it straight into `this_terms_take`.
pub struct Rules {
    /// How many flags may be taken at a time.
    pub takes: &'static [u32],
    /// Being left with this many flags, or fewer, loses.
    pub floor: u32,
    /// Whether a take may leave fewer than the floor.
    pub overshoot: bool,
}

const THIS_TERM: Rules = Rules { takes: &[1, 2, 3], floor: 1, overshoot: false };

/// The solution, for some term.
pub struct Solution {
    /// That term's game.
    pub rules: Rules,
}

impl Default for Solution {
    fn default() -> Solution {
        Solution { rules: THIS_TERM }
    }
}

impl Flags for Solution {
    fn legal_takes(&self, game: &Game, count: u32) -> Vec<u32> {
        allowed(game, count)
    }

    fn losing_counts(&self, game: &Game, up_to: u32) -> Vec<u32> {
        let loses = losing_table(game, up_to);
        (game.floor..=up_to).filter(|&count| loses[count as usize]).collect()
    }

    fn named_strategy(&self, name: Named) -> Strategy {
        // Whatever the opponent takes, we can make it up to 4. So the losing counts are 4 apart.
        let target = match name {
            Named::LastFlag => 1,
            Named::NoFlag => 0,
            Named::FiveFlags => 5,
        };
        Box::new(move |count| ((count - target) % 4).max(1))
    }

    fn play_out(&self, start: u32, floor: u32, first: Strategy, second: Strategy) -> Vec<u32> {
        let (mut count, mut takes) = (start, Vec::new());
        while count > floor {
            let strategy = if takes.len() % 2 == 0 { &first } else { &second };
            let take = strategy(count);
            takes.push(take);
            count -= take;
        }
        takes
    }

    fn this_terms_take(&self, count: u32) -> u32 {
        let Rules { takes, floor, overshoot } = self.rules;
        self.strategy_for(&Game { takes: takes.to_vec(), floor, overshoot }, count)(count)
    }

    fn go_first(&self, game: &Game, start: u32) -> bool {
        !losing_table(game, start)[start as usize]
    }

    fn strategy_for(&self, game: &Game, start: u32) -> Strategy {
        // The function outlives this call, so it owns its copy of the game and the table.
        let (game, loses) = (game.clone(), losing_table(game, start));
        Box::new(move |count| {
            let options = allowed(&game, count);
            let winning = options.iter().find(|&take| loses[(count - take) as usize]);
            *winning.unwrap_or(&options[0])
        })
    }

    fn prime_losers(&self, up_to: u32) -> u32 {
        let mut is_prime = vec![false; up_to as usize + 1];
        for prime in primes_up_to(up_to) {
            is_prime[prime as usize] = true;
        }
        // An odd prime changes a count's parity, so the even and the odd losers are kept apart. One
        // list stays tiny, so it is quick to rule out; the other is so full that it is quick to hit.
        let mut losers: [Vec<usize>; 2] = [Vec::new(), Vec::new()];
        for count in 2..=up_to as usize {
            let (same, other) = (count % 2, 1 - count % 2);
            let wins_by_two = losers[same].last() == Some(&(count - 2));
            if !wins_by_two && !losers[other].iter().rev().any(|loser| is_prime[count - loser]) {
                losers[same].push(count);
            }
        }
        (losers[0].len() + losers[1].len()) as u32
    }
}

fn allowed(game: &Game, count: u32) -> Vec<u32> {
    if count <= game.floor {
        return Vec::new();
    }
    let most = if game.overshoot { count } else { count - game.floor };
    game.takes.iter().copied().filter(|&take| take <= most).collect()
}

/// Whether each count from 0 up loses. It does unless some take leaves the opponent a loser, and
/// those smaller counts are in the table already.
fn losing_table(game: &Game, up_to: u32) -> Vec<bool> {
    let mut loses = Vec::new();
    for count in 0..=up_to {
        let wins = allowed(game, count).iter().any(|take| loses[(count - take) as usize]);
        loses.push(!wins);
    }
    loses
}
