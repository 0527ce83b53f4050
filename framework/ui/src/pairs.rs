//! What games that are played in pairs say about a player.

/// The number of standard deviations that hold 95% of a normal distribution.
const Z: f64 = 1.959_964;

/// The 95% interval for a player's mean score, from 0 to 1. The `scores` are those of its games in
/// order, and each two were played with the same dice.
///
/// The games of a pair are not independent, so the spread is measured between pairs. As in Agresti and
/// Coull's interval, about two won pairs and two lost ones are added, which keeps it honest when a match
/// is short or one-sided.
pub fn paired_interval(scores: &[f64]) -> [f64; 2] {
    let added = Z * Z / 2.0;
    let games = scores.len() as f64 + 4.0 * added;
    let mean = (scores.iter().sum::<f64>() + 2.0 * added) / games;
    let squared = |pair: &[f64]| pair.iter().map(|score| score - mean).sum::<f64>().powi(2);
    let squares = scores.chunks(2).map(squared).sum::<f64>()
        + added * (squared(&[0.0; 2]) + squared(&[1.0; 2]));
    let spread = Z * squares.sqrt() / games;
    [mean - spread, mean + spread].map(|bound| bound.clamp(0.0, 1.0))
}

/// A match's result in words: `57.5% of 200 games (95% interval: 52.0% to 62.7%)`.
pub fn score_report(scores: &[f64]) -> String {
    let (games, [low, high]) = (scores.len(), paired_interval(scores).map(|bound| 100.0 * bound));
    let share = 100.0 * scores.iter().sum::<f64>() / games as f64;
    format!("{share:.1}% of {games} games (95% interval: {low:.1}% to {high:.1}%)")
}

#[cfg(test)]
mod tests {
    use super::*;

    /// The chance that the interval holds the true share, summed exactly over every result of 30 pairs.
    fn coverage([lost, split, won]: [f64; 3]) -> f64 {
        let factorial = |n: usize| (1..=n).map(|it| it as f64).product::<f64>();
        let chance = |p: f64, n: usize| p.powi(n as i32) / factorial(n);
        let results = (0..=30).flat_map(|a| (0..=30 - a).map(move |b| (a, b, 30 - a - b)));
        let holds = |&(a, b, c): &(usize, usize, usize)| {
            let scores =
                [[0.0, 0.0].repeat(a), [0.0, 1.0].repeat(b), [1.0, 1.0].repeat(c)].concat();
            let [low, high] = paired_interval(&scores);
            (low..=high).contains(&(won + split / 2.0))
        };
        let chances = results
            .filter(holds)
            .map(|(a, b, c)| chance(lost, a) * chance(split, b) * chance(won, c));
        factorial(30) * chances.sum::<f64>()
    }

    #[test]
    fn the_interval_holds_the_truth_whether_a_pairs_games_agree_or_cancel() {
        for odds in [[0.25, 0.5, 0.25], [0.4, 0.0, 0.6], [0.1, 0.6, 0.3], [0.02, 0.18, 0.8]] {
            assert!((0.94..0.995).contains(&coverage(odds)), "{odds:?}: {}", coverage(odds));
        }
    }

    #[test]
    fn pairs_whose_luck_cancels_give_a_narrower_interval() {
        let width =
            |scores: [f64; 4]| paired_interval(&scores.repeat(50)).map(|it| format!("{it:.3}"));
        assert_eq!(width([1.0, 1.0, 0.0, 0.0]), ["0.404", "0.596"]);
        assert_eq!(width([1.0, 0.0, 0.0, 1.0]), ["0.482", "0.518"]);
    }
}
