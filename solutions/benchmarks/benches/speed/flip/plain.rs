//! Flip's default rules, searched as a good programmer would first do it: a packed key, one hash
//! table, high plays first and flips last, larger take-backs first, and no allocation for a move.

use rustc_hash::FxHashMap;
use std::collections::BTreeMap;

/// Four bits count the dice of each face.
type Pile = u32;

fn one(pips: u32) -> Pile {
    1 << (4 * (pips - 1))
}

fn has(pile: Pile, pips: u32) -> bool {
    pile & (15 * one(pips)) != 0
}

/// Each hand is its free dice, then its locked ones.
#[derive(Clone, Copy)]
struct Position {
    mover: [Pile; 2],
    opponent: [Pile; 2],
    middle: Pile,
}

impl Position {
    /// The thirty counts in unary: a 1 to end each count, and a 0 for each die. That is 42 bits
    /// with six dice each, so an entry in the table takes eight bytes.
    fn key(&self) -> [u16; 3] {
        let Position { mover, opponent, middle } = self;
        let mut key = 0_u64;
        for pile in [mover[0], mover[1], opponent[0], opponent[1], *middle] {
            let (mut bits, mut length) = (0, 0);
            for face in 0..6 {
                length += pile >> (4 * face) & 15;
                bits |= 1 << (length + face);
            }
            key = key << (length + 6) | bits;
        }
        [key as u16, (key >> 16) as u16, (key >> 32) as u16]
    }
}

#[derive(Default)]
struct Search(FxHashMap<[u16; 3], bool>);

impl Search {
    fn wins(&mut self, position: Position) -> bool {
        if position.mover == [0, 0] {
            return false;
        }
        let key = position.key();
        if let Some(&won) = self.0.get(&key) {
            return won;
        }
        let won =
            (1..7).rev().any(|pips| (0..2).any(|pile| self.wins_by_playing(position, pile, pips)))
                || (1..7).any(|pips| self.wins_by_flipping(position, pips));
        self.0.insert(key, won);
        won
    }

    fn wins_by_playing(&mut self, position: Position, pile: usize, pips: u32) -> bool {
        let Position { mover: [free, locked], mut opponent, middle } = position;
        has(opponent[pile], pips) && {
            opponent[pile] -= one(pips);
            let middle = middle + one(pips);
            let next = Position { mover: opponent, opponent: [free + locked, 0], middle };
            !self.wins_by_taking(next, 1, pips)
        }
    }

    fn wins_by_flipping(&mut self, position: Position, pips: u32) -> bool {
        let Position { mover: [free, locked], opponent, middle } = position;
        has(free, pips) && {
            let flipped = [free - one(pips), locked + one(7 - pips)];
            !self.wins(Position { mover: opponent, opponent: flipped, middle })
        }
    }

    /// Takes one more die of `least` pips or more, keeping the total below `limit`, or else stops.
    fn wins_by_taking(&mut self, position: Position, least: u32, limit: u32) -> bool {
        let Position { mover: [free, locked], opponent, middle } = position;
        (least..limit).filter(|pips| has(middle, *pips)).any(|pips| {
            let mover = [free + one(pips), locked];
            let next = Position { mover, opponent, middle: middle - one(pips) };
            self.wins_by_taking(next, pips, limit - pips)
        }) || self.wins(position)
    }
}

/// How many openings the mover wins, and how many rolls in which they have the lower total.
pub fn census(dice: usize) -> (u64, u64) {
    // Each hand and its total, with the number of ways to roll it.
    let mut hands = BTreeMap::from([((0, 0), 1)]);
    for _ in 0..dice {
        for ((hand, total), ways) in std::mem::take(&mut hands) {
            for pips in 1..=6 {
                *hands.entry((hand + one(pips), total + pips)).or_default() += ways;
            }
        }
    }
    let (mut search, mut openings_won, mut rolls_won) = (Search::default(), 0, 0);
    for (&(ours, our_total), our_ways) in &hands {
        for (&(theirs, their_total), their_ways) in &hands {
            if search.wins(Position { mover: [ours, 0], opponent: [theirs, 0], middle: 0 }) {
                openings_won += 1;
                rolls_won += if our_total < their_total { our_ways * their_ways } else { 0 };
            }
        }
    }
    (openings_won, rolls_won)
}
