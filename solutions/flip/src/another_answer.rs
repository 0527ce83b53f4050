//! Flip as a careful but unhurried student might write it: every subset of the middle, lists in
//! other orders, and a search that tries every move even after it has found a win.

use ludus_games::flip::{Die, Flip, Move, Position};
use std::collections::HashSet;

pub struct Rules {
    pub taken_locked: bool,
    pub unlock_both: bool,
    pub last_die_loses: bool,
    pub take_most: bool,
    pub cap: Option<usize>,
    pub fee: u8,
}

const THIS_TERM: Rules = Rules {
    taken_locked: false,
    unlock_both: false,
    last_die_loses: false,
    take_most: false,
    cap: None,
    fee: 0,
};

#[derive(Default)]
pub struct Solution {}

impl Flip for Solution {
    fn flip(&self, position: &Position, pips: u8) -> Position {
        let mut hand = position.mover.clone();
        let die = hand.iter_mut().rfind(|die| die.pips == pips && !die.locked).unwrap();
        *die = Die { pips: [6, 5, 4, 3, 2, 1][usize::from(pips) - 1], locked: true };
        let (mover, middle) = (position.opponent.clone(), position.middle.clone());
        Position { mover, opponent: hand, middle, played: None }
    }

    fn play(&self, position: &Position, die: Die) -> Position {
        let freed = |dice: &[Die]| dice.iter().rev().map(|die| Die::free(die.pips)).collect();
        let mut victim = position.opponent.clone();
        victim.remove(victim.iter().rposition(|other| *other == die).unwrap());
        Position {
            played: Some(die.pips).filter(|_| !THIS_TERM.last_die_loses || !victim.is_empty()),
            mover: if THIS_TERM.unlock_both { freed(&victim) } else { victim },
            opponent: freed(&position.mover),
            middle: [&[die.pips], &position.middle[..]].concat(),
        }
    }

    fn take_backs(&self, position: &Position) -> Vec<Vec<u8>> {
        let sum = |dice: &Vec<u8>| dice.iter().map(|&pips| i32::from(pips)).sum::<i32>();
        let below = i32::from(position.played.unwrap()) - i32::from(THIS_TERM.fee);
        let mut found = HashSet::from([Vec::new()]);
        for mask in 1..1_u32 << position.middle.len() {
            let picked = position.middle.iter().enumerate().filter(|(at, _)| mask >> at & 1 == 1);
            let mut dice: Vec<u8> = picked.map(|(_, pips)| *pips).collect();
            dice.sort_by(|a, b| b.cmp(a));
            if sum(&dice) < below && dice.len() <= THIS_TERM.cap.unwrap_or(usize::MAX) {
                found.insert(dice);
            }
        }
        let floor = if THIS_TERM.take_most { found.iter().map(sum).max().unwrap() } else { 0 };
        found.into_iter().filter(|dice| sum(dice) >= floor).collect()
    }

    fn take(&self, position: &Position, dice: &[u8]) -> Position {
        let mut after = position.clone();
        after.played = None;
        for pips in dice.iter().rev() {
            let at = after.middle.iter().rposition(|other| other == pips).unwrap();
            let taken = Die { pips: after.middle.remove(at), locked: THIS_TERM.taken_locked };
            after.mover.insert(0, taken);
        }
        after
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        let mut found = HashSet::new();
        match position.played {
            _ if self.has_lost(position) => {}
            Some(_) => found.extend(self.take_backs(position).into_iter().map(Move::Take)),
            None => {
                found.extend(position.opponent.iter().map(|die| Move::Play(*die)));
                found.extend(position.mover.iter().filter(|d| !d.locked).map(|d| Move::Flip(d.pips)));
            }
        }
        found.into_iter().collect()
    }

    fn has_lost(&self, position: &Position) -> bool {
        position.mover.is_empty() && (THIS_TERM.last_die_loses || position.played.is_none())
    }

    fn is_won(&self, position: &Position) -> bool {
        let mut wins = 0;
        for option in self.moves(position) {
            let (after, still_ours) = match option {
                Move::Flip(pips) => (self.flip(position, pips), false),
                Move::Play(die) => (self.play(position, die), false),
                Move::Take(dice) => (self.take(position, &dice), true),
            };
            wins += u32::from(self.is_won(&after) == still_ours);
        }
        wins > 0
    }
}
