//! The moves that are worth trying, likeliest winners first.

use super::dice::{Dice, Hand};
use super::pile::{Pile, count, faces, holds, one, pile, turned_over};
use crate::Rules;

/// Every take-back that any rules allow, as none totals over 5. More dice come first, and smaller
/// ones before larger, since those most often win.
const TAKE_BACKS: [&[u8]; 19] = [
    &[1, 1, 1, 1, 1],
    &[1, 1, 1, 1],
    &[1, 1, 1, 2],
    &[1, 1, 1],
    &[1, 1, 2],
    &[1, 1, 3],
    &[1, 2, 2],
    &[1, 1],
    &[1, 2],
    &[1, 3],
    &[2, 2],
    &[1, 4],
    &[2, 3],
    &[1],
    &[2],
    &[3],
    &[4],
    &[5],
    &[],
];

/// One variant's moves.
pub(super) struct Moves {
    rules: Rules,
    /// For each played die, the piles that may be taken if the middle has them, with their totals.
    allowed: [Vec<(Pile, u8)>; 7],
}

impl Moves {
    pub(super) fn new(rules: Rules) -> Moves {
        let allowed = std::array::from_fn(|played| {
            let limit = (played as u8).saturating_sub(rules.fee).max(1);
            let few_enough = |dice: &&[u8]| rules.cap.is_none_or(|cap| dice.len() <= cap);
            let choices = TAKE_BACKS.into_iter().filter(few_enough);
            let mut choices: Vec<(Pile, u8)> =
                choices.map(|dice| (pile(dice), dice.iter().sum())).collect();
            choices.retain(|&(_, total)| total < limit);
            if rules.take_most {
                choices.sort_by_key(|&(_, total)| std::cmp::Reverse(total));
            }
            choices
        });
        Moves { rules, allowed }
    }

    /// Whether the mover, who is about to take back, has lost already.
    pub(super) fn is_too_late(&self, dice: &Dice) -> bool {
        self.rules.last_die_loses && dice.mover_is_out()
    }

    /// The position after each flip.
    pub(super) fn flips(&self, dice: Dice) -> impl Iterator<Item = Dice> {
        // Low dice are flipped first, so it goes by the numbers that they will show.
        faces(turned_over(dice.mover.free)).map(move |shown| {
            let Hand { free, locked } = dice.mover;
            let flipped = Hand { free: free - one(7 - shown), locked: locked + one(shown) };
            Dice { mover: dice.opponent, opponent: flipped, ..dice }
        })
    }

    /// The position after each play, and the played die.
    ///
    /// Of two dice that show the same number, only the free one is played. That leaves its owner
    /// the locked one, which allows no move that the free one wouldn't, and nobody is ever forced
    /// to flip. So playing the locked one can't win more often, win sooner or lose later.
    pub(super) fn plays(&self, dice: Dice) -> impl Iterator<Item = (Dice, u8)> {
        let victim = if self.rules.unlock_both { dice.opponent.unlocked() } else { dice.opponent };
        faces(victim.all()).map(move |pips| {
            let mut mover = victim;
            *if count(mover.free, pips) > 0 { &mut mover.free } else { &mut mover.locked } -=
                one(pips);
            (Dice { mover, opponent: dice.mover.unlocked(), middle: dice.middle + one(pips) }, pips)
        })
    }

    /// The position after each take-back.
    pub(super) fn takes(&self, dice: Dice, played: u8) -> impl Iterator<Item = Dice> {
        let allowed = self.allowed[usize::from(played)].iter();
        // Under `take=most` the totals fall, so the first that the middle has is the largest.
        let mut largest = None;
        allowed
            .filter(move |(taken, _)| holds(dice.middle, *taken))
            .take_while(move |(_, total)| {
                !self.rules.take_most || largest.get_or_insert(*total) == total
            })
            .map(move |(taken, _)| {
                let mut mover = dice.mover;
                *if self.rules.taken_locked { &mut mover.locked } else { &mut mover.free } += taken;
                Dice { mover, middle: dice.middle - taken, ..dice }
            })
    }
}
