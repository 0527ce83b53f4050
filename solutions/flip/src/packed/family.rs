//! Numbering positions with no gaps, so that a table needs no keys.

use super::dice::Dice;
use super::pile::count;

/// The most dice that are numbered: six each. The largest family then has 366 million positions.
const MOST_DICE: usize = 12;

/// A die of one kind has ten places to be: five piles, with either of its two faces up.
const PLACES: usize = 10;

/// `SPREADS[places][dice]` is the number of ways to spread equal dice over some places.
const SPREADS: [[u32; 16]; PLACES + 1] = {
    let (mut ways, mut places) = ([[1; 16]; PLACES + 1], 2);
    while places <= PLACES {
        let mut dice = 1;
        while dice < 16 {
            // Either the last place is empty, or it has a die that can be set aside.
            ways[places][dice] = ways[places - 1][dice] + ways[places][dice - 1];
            dice += 1;
        }
        places += 1;
    }
    ways
};

/// `FEWER[places][dice]` is the number of ways to spread fewer dice than that.
const FEWER: [[u32; 16]; PLACES] = {
    let (mut ways, mut places) = ([[0; 16]; PLACES], 1);
    while places < PLACES {
        let mut dice = 1;
        while dice < 16 {
            ways[places][dice] = ways[places][dice - 1] + SPREADS[places][dice - 1];
            dice += 1;
        }
        places += 1;
    }
    ways
};

/// How many dice there are of each kind: 1 or 6, 2 or 5, and 3 or 4.
///
/// No move changes a die's kind, so a game never leaves its family. Each family can be solved
/// alone, in a table of its own.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Family([u8; 3]);

impl Family {
    /// The family of a position, unless it has too many dice to be numbered.
    pub(super) fn of(dice: &Dice) -> Option<Family> {
        let all = dice.piles().iter().sum();
        let kinds = [1, 2, 3].map(|low| count(all, low) + count(all, 7 - low));
        (usize::from(kinds.iter().sum::<u8>()) <= MOST_DICE).then_some(Family(kinds))
    }

    /// How many positions it has.
    pub(super) fn size(self) -> usize {
        self.0.iter().map(|&dice| SPREADS[PLACES][usize::from(dice)] as usize).product()
    }

    /// A different number for each of its positions, below [`size`](Family::size).
    ///
    /// Each kind is ranked by the combinatorial number system: for the first place, the first two
    /// and so on, add up the ways in which those places could have held fewer dice than they do.
    #[inline]
    pub(super) fn number(self, dice: &Dice) -> usize {
        // Adding piles keeps the running totals of all six faces at once.
        let mut totals = dice.piles();
        for pile in 1..5 {
            totals[pile] += totals[pile - 1];
        }
        // No count reaches 16, and the mask tells the compiler so.
        let fewer = |places: usize, dice: u8| FEWER[places][usize::from(dice & 15)];
        let mut number = 0;
        for (low, kind) in (1..4).zip(self.0) {
            let lows = count(totals[4], low);
            let mut rank = fewer(5, lows);
            for (pile, &total) in totals[..4].iter().enumerate() {
                rank += fewer(1 + pile, count(total, low));
                rank += fewer(6 + pile, lows + count(total, 7 - low));
            }
            number = number * SPREADS[PLACES][usize::from(kind & 15)] + rank;
        }
        number as usize
    }
}

#[cfg(test)]
mod tests {
    use super::super::dice::Hand;
    use super::super::pile::one;
    use super::*;
    use std::collections::BTreeMap;

    #[test]
    fn every_position_of_three_dice_has_a_number_of_its_own_with_no_gaps() {
        let mut numbers = BTreeMap::<Family, Vec<usize>>::new();
        for (a, b) in (0..30).flat_map(|a| (a..30).map(move |b| (a, b))) {
            for c in b..30 {
                let mut piles = [0; 5];
                for place in [a, b, c] {
                    piles[place / 6] += one(place as u8 % 6 + 1);
                }
                let hand = |at: usize| Hand { free: piles[at], locked: piles[at + 1] };
                let dice = Dice { mover: hand(0), opponent: hand(2), middle: piles[4] };
                let family = Family::of(&dice).unwrap();
                numbers.entry(family).or_default().push(family.number(&dice));
            }
        }
        assert_eq!(numbers.len(), 10);
        for (family, mut numbers) in numbers {
            numbers.sort_unstable();
            assert_eq!(numbers, Vec::from_iter(0..family.size()));
        }
    }
}
