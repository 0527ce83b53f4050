//! Who plays whom.

use ludus_core::seeded;
use rand::seq::SliceRandom;

/// Each pair of games: its two players, and how many pairs those two have had before. Nobody has more
/// than `pairs_each`, which is at least 2.
///
/// If that allows, all play all. If not, the players stand in a ring, in a random order. Each plays its
/// neighbours, which joins them all, and those who stand at a few random distances from it.
pub(crate) fn pairs(players: usize, pairs_each: usize, seed: u64) -> Vec<([usize; 2], usize)> {
    if let rounds @ 1.. = pairs_each / (players - 1) {
        let meetings = (0..players).flat_map(|b| (0..b).map(move |a| [a, b]));
        return meetings.flat_map(|two| (0..rounds).map(move |round| (two, round))).collect();
    }
    let (mut ring, mut distances) =
        (Vec::from_iter(0..players), Vec::from_iter(1..players.div_ceil(2)));
    let mut rng = seeded(seed);
    ring.shuffle(&mut rng);
    distances[1..].shuffle(&mut rng);
    distances.truncate(pairs_each / 2);
    let at_distance = |distance| (0..players).map(move |at| [at, (at + distance) % players]);
    distances.into_iter().flat_map(at_distance).map(|two| (two.map(|at| ring[at]), 0)).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    #[test]
    fn everybody_plays_equally_often_within_the_budget_and_meets_as_many_as_it_allows() {
        for (players, budget) in (2..40).flat_map(|players| [2, 3, 10, 25].map(|it| (players, it)))
        {
            let all = pairs(players, budget, 7);
            for player in 0..players {
                let own: Vec<_> = all.iter().filter(|(two, _)| two.contains(&player)).collect();
                let met = BTreeSet::from_iter(own.iter().map(|([a, b], _)| a + b - player));
                assert!(
                    own.len() <= budget
                        && own.len() * players == 2 * all.len()
                        && !met.contains(&player)
                );
                assert_eq!(
                    met.len(),
                    if players <= budget + 1 { players - 1 } else { budget / 2 * 2 }
                );
            }
        }
    }
}
