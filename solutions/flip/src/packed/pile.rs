//! A pile of dice as one machine word.

/// Byte `n` counts the dice that show `n + 1`, so piles add and subtract as numbers.
pub(super) type Pile = u64;

pub(super) const fn one(pips: u8) -> Pile {
    1 << (8 * (pips - 1))
}

pub(super) fn pile(dice: &[u8]) -> Pile {
    dice.iter().copied().map(one).sum()
}

pub(super) fn count(pile: Pile, pips: u8) -> u8 {
    (pile >> (8 * (pips - 1))) as u8
}

/// How many dice there are. Multiplying adds all the bytes into the top one.
pub(super) fn size(pile: Pile) -> u32 {
    (pile.wrapping_mul(0x0101_0101_0101_0101) >> 56) as u32
}

/// The same dice, each with its other face up.
pub(super) fn turned_over(pile: Pile) -> Pile {
    pile.swap_bytes() >> 16
}

/// The top bit of each count, which is spare.
const TOPS: Pile = 0x8080_8080_8080;

/// Whether `pile` has all the dice of `part`: no byte borrows from its top bit.
pub(super) fn holds(pile: Pile, part: Pile) -> bool {
    ((pile | TOPS) - part) & TOPS == TOPS
}

/// Each different number that the dice show, highest first.
pub(super) fn faces(pile: Pile) -> impl Iterator<Item = u8> {
    let mut present = ((pile | TOPS) - 0x0101_0101_0101) & TOPS;
    std::iter::from_fn(move || {
        let top = present.checked_ilog2()?;
        present ^= 1 << top;
        Some(top as u8 / 8 + 1)
    })
}
