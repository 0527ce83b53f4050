//! Who plays whom.

use ludus_grader::internal::hash;
use std::collections::HashMap;

/// Each pair of games: the places of its two players, and how many pairs those two have had before.
/// Nobody has more than `pairs_each`, which is at least 2.
///
/// If that allows, all play all. If not, the players stand in several rings, and each plays its two neighbours
/// in each ring. Where a player stands depends only on its own id. So a late player steps in between two
/// others, and nobody else gets a new opponent.
pub(crate) fn pairs(ids: &[&str], pairs_each: usize, seed: &str) -> Vec<([usize; 2], usize)> {
    let players = ids.len();
    if let rounds @ 1.. = pairs_each / (players - 1) {
        let meetings = (0..players).flat_map(|b| (0..b).map(move |a| [a, b]));
        return meetings.flat_map(|two| (0..rounds).map(move |round| (two, round))).collect();
    }
    let (mut pairs, mut earlier) = (Vec::new(), HashMap::new());
    for number in 0..pairs_each / 2 {
        let (mut ring, number) = (Vec::from_iter(0..players), number.to_string());
        ring.sort_by_cached_key(|at| hash(&[seed, "ring", &number, ids[*at]]));
        for (one, other) in ring.iter().zip(ring.iter().cycle().skip(1)) {
            let two = [*one.min(other), *one.max(other)];
            pairs.push((two, *earlier.entry(two).and_modify(|count| *count += 1).or_insert(0)));
        }
    }
    pairs
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::BTreeSet;

    /// The schedule for the players with these numbers, by their numbers.
    fn schedule(players: &[usize], budget: usize) -> BTreeSet<([usize; 2], usize)> {
        let ids: Vec<String> = players.iter().map(|number| format!("s{number}")).collect();
        let all = pairs(&ids.iter().map(String::as_str).collect::<Vec<_>>(), budget, "secret");
        all.into_iter().map(|(two, round)| (two.map(|at| players[at]), round)).collect()
    }

    #[test]
    fn everybody_plays_equally_often_and_nearly_as_often_as_the_budget_allows() {
        for (players, budget) in (2..40).flat_map(|players| [2, 3, 10, 25].map(|it| (players, it)))
        {
            let all = schedule(&Vec::from_iter(0..players), budget);
            for player in 0..players {
                let own = all.iter().filter(|(two, _)| two.contains(&player)).count();
                assert!(budget / 2 < own && own <= budget && own * players == 2 * all.len());
            }
            assert!(all.iter().all(|([a, b], _)| a != b));
        }
    }

    #[test]
    fn a_late_player_brings_only_its_own_games() {
        for (players, budget) in [(5, 25), (17, 4), (26, 10), (300, 100)] {
            let whole = Vec::from_iter(0..players);
            for late in [0, players / 2, players - 1] {
                let on_time: Vec<_> = whole.iter().copied().filter(|it| *it != late).collect();
                let new = &schedule(&whole, budget) - &schedule(&on_time, budget);
                assert!(!new.is_empty() && new.iter().all(|(two, _)| two.contains(&late)));
            }
        }
    }
}
