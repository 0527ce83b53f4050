//! Ratings by Bradley and Terry's model: a player of strength `a` beats one of strength `b` in
//! `a / (a + b)` of their games. All games are fitted at once, so their order doesn't matter.

use ludus_core::seeded;
use rand::RngExt;
use rayon::prelude::*;

/// The anchor's rating. As in chess, 400 more points mean ten times the strength.
const ANCHOR: f64 = 1000.0;
const RESAMPLES: usize = 399;
/// A fit stops when no strength changes by more than this share.
const TOLERANCE: f64 = 1e-5;

/// Two players, and what the first scored in a pair of games, from 0 to 2.
pub(crate) type Scored = ([usize; 2], f64);

/// Two players, and the wins of each.
type Meeting = ([usize; 2], [f64; 2]);

/// Each player's rating, with its 95% interval. The last player is the anchor.
pub(crate) fn ratings(players: usize, pairs: &[Scored], seed: u64) -> Vec<(f64, [f64; 2])> {
    let fitted = fit(
        vec![1.0; players],
        &meetings(players, pairs, &vec![1.0; pairs.len()], &vec![1.0; players]),
    );
    let resample = |number: usize| {
        let (mut rng, mut counts) = (seeded(seed + number as u64), vec![0.0; pairs.len()]);
        (0..pairs.len()).for_each(|_| counts[rng.random_range(0..pairs.len())] += 1.0);
        // The added draws vary too, or a player who lost every game would seem to be known exactly.
        let draws: Vec<_> = (0..players).map(|_| -(1.0 - rng.random::<f64>()).ln()).collect();
        fit(fitted.clone(), &meetings(players, pairs, &counts, &draws))
    };
    let resamples: Vec<Vec<f64>> = (0..RESAMPLES).into_par_iter().map(resample).collect();
    let rating = |strengths: &[f64], player: usize| {
        ANCHOR + 400.0 * (strengths[player] / strengths[players - 1]).log10()
    };
    let with_interval = |player| {
        let mut all: Vec<_> = resamples.iter().map(|it| rating(it, player)).collect();
        all.sort_by(f64::total_cmp);
        let outside = RESAMPLES / 40;
        (rating(&fitted, player), [all[outside], all[RESAMPLES - 1 - outside]])
    };
    (0..players).map(with_interval).collect()
}

/// The wins, with each pair counted some number of times. A player who won or lost everything would have
/// no finite rating, so each has about one drawn game added, which is spread over its pairs.
fn meetings(players: usize, pairs: &[Scored], counts: &[f64], draws: &[f64]) -> Vec<Meeting> {
    let share = players as f64 / (4.0 * pairs.len() as f64);
    let mut all = Vec::<Meeting>::new();
    for (&([a, b], score), count) in pairs.iter().zip(counts) {
        let wins = [count * score + share * draws[a], count * (2.0 - score) + share * draws[b]];
        match all.last_mut() {
            Some((two, sum)) if *two == [a, b] => *sum = [sum[0] + wins[0], sum[1] + wins[1]],
            _ => all.push(([a, b], wins)),
        }
    }
    all
}

/// Improves some strengths until they are the likeliest, by the iteration in M. E. J. Newman's "Efficient
/// computation of rankings from pairwise comparisons" (2023).
fn fit(mut strengths: Vec<f64>, meetings: &[Meeting]) -> Vec<f64> {
    let mut opponents = vec![Vec::new(); strengths.len()];
    for &([a, b], [won, lost]) in meetings {
        opponents[a].push((b, won, lost));
        opponents[b].push((a, lost, won));
    }
    for _ in 0..10_000 {
        let mut largest_change: f64 = 0.0;
        for (player, opponents) in opponents.iter().enumerate() {
            let (mut above, mut below) = (0.0, 0.0);
            for &(other, won, lost) in opponents {
                let both = strengths[player] + strengths[other];
                above += won * strengths[other] / both;
                below += lost / both;
            }
            largest_change = largest_change.max((above / below / strengths[player] - 1.0).abs());
            strengths[player] = above / below;
        }
        if largest_change < TOLERANCE {
            break;
        }
    }
    strengths
}

#[cfg(test)]
mod tests {
    use super::super::schedule;
    use super::*;

    fn schedule(players: usize, pairs_each: usize, seed: u64) -> Vec<([usize; 2], usize)> {
        let ids: Vec<String> = (0..players).map(|number| number.to_string()).collect();
        schedule::pairs(
            &ids.iter().map(String::as_str).collect::<Vec<_>>(),
            pairs_each,
            &seed.to_string(),
        )
    }

    /// These are from evalica's `bradley_terry`, given the same games and the added draws as weights.
    #[test]
    fn the_ratings_are_those_of_another_implementation() {
        let score = |([a, b], round): ([usize; 2], usize)| {
            ([a, b], ((3 * a + b * b + round * a) % 5).min(a + 2) as f64 / 2.0)
        };
        let pairs: Vec<_> = schedule(6, 20, 0).into_iter().map(score).collect();
        let found: Vec<_> =
            ratings(6, &pairs, 0).iter().map(|(it, _)| format!("{it:.1}")).collect();
        assert_eq!(found, ["798.0", "926.1", "911.5", "933.3", "940.6", "1000.0"]);
    }

    #[test]
    fn a_player_who_lost_everything_has_a_low_rating_that_is_not_known_well() {
        let [(rating, [low, high]), anchor] = ratings(2, &[([0, 1], 0.0); 50], 0)[..] else {
            panic!()
        };
        assert!(
            low.is_finite() && low < rating - 100.0 && rating < high && high < 500.0,
            "{low} {rating} {high}"
        );
        assert_eq!(anchor, (ANCHOR, [ANCHOR; 2]));
    }

    /// In half of the pairs one roll of luck decides both games, as shared dice often do.
    #[test]
    fn true_ratings_fall_inside_their_intervals_about_95_times_in_100() {
        for (players, pairs_each) in [(8, 100), (40, 30)] {
            let (mut inside, mut rng) = (Vec::new(), seeded(1));
            for seed in 0..80 {
                let mut truth: Vec<_> =
                    (0..players).map(|_| rng.random_range(750.0..1250.0)).collect();
                truth[players - 1] = ANCHOR;
                let play = |([a, b], _): ([usize; 2], usize)| {
                    let chance = 1.0 / (1.0 + 10f64.powf((truth[b] - truth[a]) / 400.0));
                    let luck: f64 = rng.random();
                    let again = if rng.random() { 1.0 - luck } else { rng.random() };
                    ([a, b], f64::from(luck < chance) + f64::from(again < chance))
                };
                let pairs: Vec<_> =
                    schedule(players, pairs_each, seed).into_iter().map(play).collect();
                let found =
                    ratings(players, &pairs, seed).into_iter().zip(&truth).take(players - 1);
                inside.extend(
                    found.map(|((_, [low, high]), truth)| f64::from((low..=high).contains(truth))),
                );
            }
            let share = inside.iter().sum::<f64>() / inside.len() as f64;
            println!("{players} players: {share:.3} of {}", inside.len());
            assert!((0.92..0.98).contains(&share), "{players} players: {share}");
        }
    }
}
