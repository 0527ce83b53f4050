//! Flip again, for speed: a pile of dice is one machine word, and a move is one byte.
//!
//! The framework's [`Solver`] searches this form for `solve`, `census` and `play`. The tests hold it
//! to the plain reference.

use crate::Rules;
use ludus_core::search::{Oracle, Solver, Via};
use ludus_core::{NoPiece, Outcome, Seat, State, Turn};
use ludus_games::flip::{Die, Table};
use std::fmt;

/// Byte `n` counts the dice that show `n + 1`, so piles add and subtract as numbers.
type Pile = u64;

const fn one(pips: u8) -> Pile {
    1 << (8 * (pips - 1))
}

fn count(pile: Pile, pips: u8) -> u8 {
    (pile >> (8 * (pips - 1))) as u8
}

/// Whether `pile` has all the dice of `part`: no byte borrows from its top bit.
fn holds(pile: Pile, part: Pile) -> bool {
    const TOPS: Pile = 0x8080_8080_8080;
    ((pile | TOPS) - part) & TOPS == TOPS
}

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

/// The pile and the total of each of [`TAKE_BACKS`].
const TAKEN: [(Pile, u8); 19] = {
    let (mut taken, mut choice) = ([(0, 0); 19], 0);
    while choice < taken.len() {
        let mut dice = TAKE_BACKS[choice];
        while let [pips, rest @ ..] = dice {
            taken[choice] = (taken[choice].0 + one(*pips), taken[choice].1 + *pips);
            dice = rest;
        }
        choice += 1;
    }
    taken
};

// A move is one of these plus the die's pips, or else an index into `TAKE_BACKS`.
const FLIP: u8 = 32;
const PLAY_FREE: u8 = 64;
const PLAY_LOCKED: u8 = 96;

#[derive(Clone, Copy, Debug, Default)]
struct Hand {
    free: Pile,
    locked: Pile,
}

impl Hand {
    fn of(dice: &[Die]) -> Hand {
        let pile =
            |locked| dice.iter().filter(|die| die.locked == locked).map(|die| one(die.pips)).sum();
        Hand { free: pile(false), locked: pile(true) }
    }

    fn is_empty(self) -> bool {
        self.free | self.locked == 0
    }

    fn unlocked(self) -> Hand {
        Hand { free: self.free + self.locked, locked: 0 }
    }
}

#[derive(Clone, Copy, Debug)]
struct Packed {
    rules: Rules,
    seat: Seat,
    mover: Hand,
    opponent: Hand,
    middle: Pile,
    /// The played die, or 0 when no take-back is due.
    played: u8,
}

impl Packed {
    fn of(table: &Table, rules: Rules) -> Packed {
        let position = table.position();
        Packed {
            rules,
            seat: table.mover(),
            mover: Hand::of(&position.mover),
            opponent: Hand::of(&position.opponent),
            middle: position.middle.iter().copied().map(one).sum(),
            played: position.played.unwrap_or(0),
        }
    }

    /// The played die, then the thirty counts in unary: a 0 for each die, and a 1 to end each count.
    /// With the 40 dice that a position may have, that is under 80 bits.
    fn key(&self) -> [u32; 3] {
        let Packed { mover, opponent, middle, .. } = self;
        let mut key = u128::from(self.played + 8);
        for pile in [mover.free, mover.locked, opponent.free, opponent.locked, *middle] {
            let (mut bits, mut length) = (0_u64, 0);
            for count in &pile.to_le_bytes()[..6] {
                bits = bits << (count + 1) | 1;
                length += count + 1;
            }
            key = key << length | u128::from(bits);
        }
        [key as u32, (key >> 32) as u32, (key >> 64) as u32]
    }

    fn take_backs(&self) -> Vec<u8> {
        let limit = (self.played - self.rules.fee).max(1);
        let allowed = |&choice: &u8| {
            let (pile, total) = TAKEN[usize::from(choice)];
            let few_enough =
                self.rules.cap.is_none_or(|cap| TAKE_BACKS[usize::from(choice)].len() <= cap);
            total < limit && holds(self.middle, pile) && few_enough
        };
        let mut choices: Vec<u8> = (0..TAKEN.len() as u8).filter(allowed).collect();
        if self.rules.take_most {
            let total = |choice: &u8| TAKEN[usize::from(*choice)].1;
            let largest = choices.iter().map(total).max();
            choices.retain(|choice| Some(total(choice)) == largest);
        }
        choices
    }

    fn passed(self) -> Packed {
        Packed { seat: self.seat.other(), mover: self.opponent, opponent: self.mover, ..self }
    }
}

impl State for Packed {
    type Move = u8;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<u8> {
        if self.mover.is_empty() && (self.played == 0 || self.rules.last_die_loses) {
            Turn::Over(Outcome::Win(self.seat.other()))
        } else {
            Turn::Seat(self.seat)
        }
    }

    fn moves(&self) -> Vec<u8> {
        if self.turn().seat().is_none() {
            return Vec::new();
        }
        if self.played != 0 {
            return self.take_backs();
        }
        let mut moves = Vec::with_capacity(18);
        let mut offer =
            |kind, pile, pips| moves.extend((count(pile, pips) > 0).then_some(kind + pips));
        for pips in 1..=6 {
            offer(PLAY_FREE, self.opponent.free, pips);
            offer(PLAY_LOCKED, self.opponent.locked, pips);
        }
        (1..=6).for_each(|pips| offer(FLIP, self.mover.free, pips));
        moves
    }

    fn after(&self, &mv: &u8) -> Packed {
        let (mut next, pips) = (*self, mv % FLIP);
        match mv - pips {
            FLIP => {
                next.mover.free -= one(pips);
                next.mover.locked += one(7 - pips);
                next.passed()
            }
            kind @ (PLAY_FREE | PLAY_LOCKED) => {
                let Hand { free, locked } = &mut next.opponent;
                *if kind == PLAY_FREE { free } else { locked } -= one(pips);
                next.middle += one(pips);
                next.mover = next.mover.unlocked();
                if self.rules.unlock_both {
                    next.opponent = next.opponent.unlocked();
                }
                Packed { played: pips, ..next }.passed()
            }
            _ => {
                let ((pile, _), Hand { free, locked }) = (TAKEN[usize::from(mv)], &mut next.mover);
                *if self.rules.taken_locked { locked } else { free } += pile;
                Packed { middle: self.middle - pile, played: 0, ..next }
            }
        }
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{self:x?}")
    }
}

/// Solves a [`Table`] by packing it first.
pub(crate) fn solver(rules: Rules) -> impl Oracle<Table> {
    Via(Solver::keyed_by(Packed::key), move |table: &Table| Packed::of(table, rules))
}
