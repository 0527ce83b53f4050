//! The positions that may be asked about, and those that the hidden checks do ask about.

use crate::{Rules, Solution};
use ludus_core::Seeded;
use ludus_games::flip::{Die, Flip, MOST_DICE, MOST_IN_THE_MIDDLE, Move, Position, Referee, rolls};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::ops::RangeInclusive;
use std::sync::LazyLock;

/// Every position with up to three dice in all, smallest first.
pub static SMALL: LazyLock<Vec<Position>> = LazyLock::new(|| {
    let mut positions: Vec<Position> = (1..=3).flat_map(all_with).collect();
    let locks = |position: &Position| position.to_string().matches('.').count();
    positions
        .sort_by_cached_key(|position| (position.dice(), locks(position), position.to_string()));
    positions
});

/// Every possible position with this many dice.
fn all_with(dice: usize) -> Vec<Position> {
    // Share the dice out among five piles: each hand's free and locked dice, and the middle.
    let mut shares = vec![Vec::<Vec<u8>>::new()];
    for pile in 0..5 {
        let extend = |piles: Vec<Vec<u8>>| {
            let left = dice - piles.concat().len();
            let sizes = if pile == 4 { left..=left } else { 0..=left };
            let choices = sizes.flat_map(|size| rolls(size).into_keys());
            choices.map(move |pile| [&piles[..], &[pile]].concat())
        };
        shares = shares.into_iter().flat_map(extend).collect();
    }
    let hand = |free: &[u8], locked: &[u8]| {
        free.iter().copied().map(Die::free).chain(locked.iter().copied().map(Die::locked)).collect()
    };
    let lay_out = |piles: Vec<Vec<u8>>| {
        let (mover, opponent) = (hand(&piles[0], &piles[1]), hand(&piles[2], &piles[3]));
        with_each_played(Position { mover, opponent, middle: piles[4].clone(), played: None })
    };
    shares.into_iter().flat_map(lay_out).filter(is_possible).collect()
}

/// A position with no take-back due, and then with each die of the middle as the played one.
fn with_each_played(position: Position) -> impl Iterator<Item = Position> {
    let in_middle: Vec<u8> = (1..=6).filter(|pips| position.middle.contains(pips)).collect();
    let played = [None].into_iter().chain(in_middle.into_iter().map(Some));
    played.map(move |played| Position { played, ..position.clone() })
}

fn is_possible(position: &Position) -> bool {
    position.to_string().parse::<Position>().is_ok()
}

/// Seeded positions whose number of dice is in a range, smallest first.
pub fn seeded(rng: &mut Seeded, dice: RangeInclusive<usize>, count: usize) -> Vec<Position> {
    let mut random = || {
        let mut position = Position::default();
        let due = rng.random_ratio(1, 3);
        for _ in 0..rng.random_range(dice.clone()) {
            let (pips, locked) = (rng.random_range(1..=6), rng.random_ratio(1, 3));
            match rng.random_range(0..3) {
                0 => position.mover.push(Die { pips, locked }),
                1 => position.opponent.push(Die { pips, locked: locked && !due }),
                _ => position.middle.push(pips),
            }
        }
        position.played = position.middle.choose(rng).copied().filter(|_| due);
        position
    };
    let fits =
        |position: &Position| is_possible(position) && position.middle.len() <= MOST_IN_THE_MIDDLE;
    let mut positions: Vec<_> =
        std::iter::repeat_with(&mut random).filter(fits).take(count).collect();
    positions.sort_by_key(Position::dice);
    positions
}

/// The small positions, then seeded larger ones.
pub fn small_then_large(rng: &mut Seeded) -> Vec<Position> {
    [SMALL.clone(), seeded(rng, 4..=MOST_DICE, 400)].concat()
}

/// Take-backs from every middle of up to five dice, then from seeded ones of up to eight. Those
/// lean to low dice, which give the most choices.
pub fn full_middles(rng: &mut Seeded) -> Vec<Position> {
    let mut middles: Vec<Vec<u8>> = (2..=5).flat_map(|size| rolls(size).into_keys()).collect();
    for size in 6..=MOST_IN_THE_MIDDLE {
        let mut die = |_| rng.random_range(1..=6).min(rng.random_range(1..=6));
        middles.extend((0..30).map(|_| (1..size).map(&mut die).chain([6]).collect::<Vec<u8>>()));
    }
    let (mover, opponent) = (vec![Die::free(3)], vec![Die::free(5)]);
    let position = |middle| Position {
        mover: mover.clone(),
        opponent: opponent.clone(),
        middle,
        played: None,
    };
    middles
        .into_iter()
        .map(position)
        .flat_map(with_each_played)
        .filter(|p| p.played.is_some())
        .collect()
}

/// Refuses a question that these rules make impossible. It has been read once already.
pub fn admit(rules: Rules, question: &str) -> Result<(), String> {
    let words: Vec<&str> = question.splitn(3, ' ').collect();
    let (name, position) = (words[0], words[1].parse::<Position>().map_err(|error| error.0)?);
    let reference = Solution { rules };
    if name.starts_with("take") && reference.has_lost(&position) {
        return Err("the mover has lost, so takes nothing back".to_string());
    }
    if let ["take", _, dice] = words[..]
        && let Ok(take) = format!("take {dice}").parse::<Move>()
        && !reference.moves(&position).contains(&take)
    {
        return Err(format!("`{take}` is not one of the choices"));
    }
    rules.objection(&position).map_or(Ok(()), Err)
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::collections::HashSet;

    #[test]
    fn there_are_4936_small_positions_and_the_smallest_come_first() {
        assert_eq!(SMALL.len(), 4_936);
        assert_eq!(SMALL.iter().map(Position::to_string).collect::<HashSet<_>>().len(), 4_936);
        assert!(SMALL.is_sorted_by_key(Position::dice));
    }
}
