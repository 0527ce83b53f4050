//! Flags another way: top-down with a memo, the largest good take instead of the smallest, and a
//! sieve of its own.

use ludus_games::flags::{Flags, Game, Named, Strategy};
use std::collections::HashMap;

pub struct Rules {
    pub takes: &'static [u32],
    pub floor: u32,
    pub overshoot: bool,
}

const THIS_TERM: Rules = Rules { takes: &[1, 2, 3], floor: 1, overshoot: false };

#[derive(Default)]
pub struct Solution {}

fn can_win(game: &Game, flags: u32, known: &mut HashMap<u32, bool>) -> bool {
    if let Some(answer) = known.get(&flags) {
        return *answer;
    }
    let replies = Solution {}.legal_takes(game, flags);
    let answer = replies.into_iter().any(|n| !can_win(game, flags - n, known));
    known.insert(flags, answer);
    answer
}

fn largest_good_take(game: &Game, flags: u32) -> u32 {
    let (choices, mut known) = (Solution {}.legal_takes(game, flags), HashMap::new());
    choices.iter().copied().find(|n| !can_win(game, flags - n, &mut known)).unwrap_or(choices[0])
}

impl Flags for Solution {
    fn legal_takes(&self, game: &Game, count: u32) -> Vec<u32> {
        let least_left = if game.overshoot { 0 } else { game.floor };
        let fits = |n: &u32| count > game.floor && count >= n + least_left;
        game.takes.iter().rev().copied().filter(fits).collect()
    }

    fn losing_counts(&self, game: &Game, up_to: u32) -> Vec<u32> {
        let mut known = HashMap::new();
        (game.floor..=up_to).rev().filter(|flags| !can_win(game, *flags, &mut known)).collect()
    }

    fn named_strategy(&self, name: Named) -> Strategy {
        Box::new(move |flags| largest_good_take(&name.game(), flags))
    }

    fn play_out(&self, start: u32, floor: u32, first: Strategy, second: Strategy) -> Vec<u32> {
        if start <= floor {
            return Vec::new();
        }
        let n = first(start);
        [vec![n], self.play_out(start - n, floor, second, first)].concat()
    }

    fn this_terms_take(&self, count: u32) -> u32 {
        let Rules { takes, floor, overshoot } = THIS_TERM;
        largest_good_take(&Game { floor, overshoot, takes: takes.into() }, count)
    }

    fn go_first(&self, game: &Game, start: u32) -> bool {
        can_win(game, start, &mut HashMap::new())
    }

    fn strategy_for(&self, game: &Game, _: u32) -> Strategy {
        let game = game.clone();
        Box::new(move |flags| largest_good_take(&game, flags))
    }

    fn prime_losers(&self, up_to: u32) -> u32 {
        let size = up_to as usize + 1;
        let mut composite = vec![false; size.max(2)];
        composite[1] = true;
        for n in 2..size {
            if !composite[n] {
                (2 * n..size).step_by(n).for_each(|multiple| composite[multiple] = true);
            }
        }
        let (mut lost, mut evens, mut odds) = (vec![false; size], Vec::new(), Vec::new());
        for n in 2..size {
            let (alike, unlike) = if n % 2 == 0 { (&mut evens, &odds) } else { (&mut odds, &evens) };
            if !lost[n - 2] && unlike.iter().all(|earlier: &usize| composite[n - earlier]) {
                lost[n] = true;
                alike.push(n);
            }
        }
        lost.iter().filter(|lost| **lost).count() as u32
    }
}
