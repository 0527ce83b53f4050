use super::{Die, Position};
use ludus_core::search::Unsolved;
use ludus_core::text::{Count, Progress};
use std::collections::BTreeMap;

/// Each different result of rolling some dice, in rising order, with the number of ways to roll it.
///
/// ```
/// let rolls = ludus_games::flip::rolls(2);
/// assert_eq!((rolls.len(), rolls[&vec![1, 1]], rolls[&vec![1, 2]]), (21, 1, 2));
/// ```
pub fn rolls(dice: usize) -> BTreeMap<Vec<u8>, u64> {
    let Some(fewer) = dice.checked_sub(1) else {
        return BTreeMap::from([(Vec::new(), 1)]);
    };
    let mut results = BTreeMap::new();
    for (roll, ways) in rolls(fewer) {
        for pips in 1..=6 {
            let mut roll = [&roll[..], &[pips]].concat();
            roll.sort_unstable();
            *results.entry(roll).or_default() += ways;
        }
    }
    results
}

/// Counts the openings that the mover wins.
pub(super) fn census(
    dice: usize,
    progress: Progress,
    mut is_won: impl FnMut(Position) -> Result<bool, Unsolved>,
) -> Result<Vec<Count>, Unsolved> {
    let hands = rolls(dice);
    let total = |roll: &[u8]| roll.iter().sum::<u8>();
    let hand = |roll: &[u8]| roll.iter().copied().map(Die::free).collect();
    let (mut openings, mut openings_won, mut rolls, mut rolls_won) = (0, 0, 0, 0);
    for (ours, our_ways) in &hands {
        for (theirs, their_ways) in &hands {
            let opening =
                Position { mover: hand(ours), opponent: hand(theirs), ..Position::default() };
            let won = u64::from(is_won(opening)?);
            let ways = if total(ours) < total(theirs) { our_ways * their_ways } else { 0 };
            openings += 1;
            openings_won += won;
            rolls += ways;
            rolls_won += ways * won;
        }
        progress(openings, hands.len().pow(2) as u64);
    }
    let won =
        |part, whole| format!("are won by the mover ({:.2}%)", 100.0 * part as f64 / whole as f64);
    Ok(vec![
        Count::new("openings", openings, format!("pairs of hands, with {dice} dice each")),
        Count::new(
            "openings_won",
            openings_won,
            format!("of the pairs {}", won(openings_won, openings)),
        ),
        Count::new("rolls", rolls, "rolls of all the dice give the mover the lower total"),
        Count::new("rolls_won", rolls_won, format!("of the rolls {}", won(rolls_won, rolls))),
    ])
}
