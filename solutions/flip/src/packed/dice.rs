//! A position in five words.

use super::pile::{Pile, count, one, pile};
use ludus_games::flip::{Die, Position};

#[derive(Clone, Copy)]
pub(super) struct Hand {
    pub(super) free: Pile,
    pub(super) locked: Pile,
}

impl Hand {
    fn of(dice: &[Die]) -> Hand {
        let pile =
            |locked| dice.iter().filter(|die| die.locked == locked).map(|die| one(die.pips)).sum();
        Hand { free: pile(false), locked: pile(true) }
    }

    pub(super) fn all(self) -> Pile {
        self.free + self.locked
    }

    pub(super) fn unlocked(self) -> Hand {
        Hand { free: self.all(), locked: 0 }
    }

    pub(super) fn all_locked(self) -> Hand {
        Hand { free: 0, locked: self.all() }
    }
}

/// Where the dice are. The played die is kept apart, as no table holds a position that has one.
#[derive(Clone, Copy)]
pub(super) struct Dice {
    pub(super) mover: Hand,
    pub(super) opponent: Hand,
    pub(super) middle: Pile,
}

/// A different value for each position, however many dice it has.
pub(super) type Code = [u32; 3];

impl Dice {
    pub(super) fn of(position: &Position) -> Dice {
        Dice {
            mover: Hand::of(&position.mover),
            opponent: Hand::of(&position.opponent),
            middle: pile(&position.middle),
        }
    }

    pub(super) fn opening(ours: Pile, theirs: Pile) -> Dice {
        let hand = |free| Hand { free, locked: 0 };
        Dice { mover: hand(ours), opponent: hand(theirs), middle: 0 }
    }

    pub(super) fn piles(&self) -> [Pile; 5] {
        let Dice { mover, opponent, middle } = *self;
        [mover.free, mover.locked, opponent.free, opponent.locked, middle]
    }

    pub(super) fn mover_is_out(&self) -> bool {
        self.mover.all() == 0
    }

    /// The thirty counts in unary: a 0 for each die, and a 1 to end each count. With a 1 to begin,
    /// and the 40 dice that a position may have, that is 71 bits.
    pub(super) fn code(&self) -> Code {
        let mut code = 1_u128;
        for pile in self.piles() {
            let (mut bits, mut length) = (0_u64, 0);
            for pips in 1..7 {
                bits = bits << (count(pile, pips) + 1) | 1;
                length += count(pile, pips) + 1;
            }
            code = code << length | u128::from(bits);
        }
        [code as u32, (code >> 32) as u32, (code >> 64) as u32]
    }
}
