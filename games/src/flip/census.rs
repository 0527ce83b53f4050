use ludus_core::search::Unsolved;
use ludus_core::text::Count;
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

/// Counts the openings that the mover wins. `solve` says whether they do with each hand against
/// each, in rows by the mover's hand.
pub(super) fn census(
    dice: usize,
    solve: impl FnOnce(&[Vec<u8>]) -> Result<Vec<bool>, Unsolved>,
) -> Result<Vec<Count>, Unsolved> {
    let hands = rolls(dice);
    let verdicts = solve(&Vec::from_iter(hands.keys().cloned()))?;
    let total = |roll: &[u8]| roll.iter().sum::<u8>();
    let (mut openings, mut openings_won, mut rolls, mut rolls_won) = (0, 0, 0, 0);
    for ((ours, our_ways), row) in hands.iter().zip(verdicts.chunks(hands.len())) {
        for ((theirs, their_ways), &won) in hands.iter().zip(row) {
            let won = u64::from(won);
            let ways = if total(ours) < total(theirs) { our_ways * their_ways } else { 0 };
            openings += 1;
            openings_won += won;
            rolls += ways;
            rolls_won += ways * won;
        }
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
