//! Who wins each position of a family, in two bits, for any number of threads at once.

use super::dice::Dice;
use super::family::Family;
use super::verdict::Memory;
use ludus_core::search::{Budget, Unsolved};
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU8, Ordering::Relaxed};

const KNOWN: u8 = 1;
const WON: u8 = 2;
const PER_BYTE: usize = 4;
const PER_PAGE: usize = PER_BYTE * 8192;

/// Reading the clock takes longer than a look-up, so it is read once in this many positions.
const BETWEEN_CLOCK_READINGS: usize = 256;

/// A family's verdicts.
///
/// It needs no lock. An entry is written in one step and says all there is to say, and two threads
/// that solve the same position write the same bits.
pub(super) struct Dense {
    pub(super) family: Family,
    /// Each is allocated when it is first written, so a small search costs little in any family.
    pages: Vec<OnceLock<Vec<AtomicU8>>>,
}

impl Dense {
    pub(super) fn new(family: Family) -> Result<Dense, Unsolved> {
        Ok(Dense { family, pages: blank(family.size().div_ceil(PER_PAGE))? })
    }

    /// The memory that it will take if it is filled.
    pub(super) fn most_bytes(&self) -> usize {
        self.pages.len() * PER_PAGE / PER_BYTE
    }

    /// A way in for one search.
    pub(super) fn visit(&self) -> Visit<'_> {
        Visit { table: self, positions: 0 }
    }
}

fn blank<T: Default>(length: usize) -> Result<Vec<T>, Unsolved> {
    let mut items = Vec::new();
    items.try_reserve_exact(length).map_err(|_| Unsolved::TooLarge)?;
    items.resize_with(length, T::default);
    Ok(items)
}

/// One search's use of a [`Dense`] table.
///
/// It watches the budget's deadline, but spends none of its positions: how many a search needs
/// depends on what other threads have done, and whether it succeeds must not.
pub(super) struct Visit<'a> {
    table: &'a Dense,
    positions: usize,
}

impl Memory for Visit<'_> {
    type Key = usize;

    #[inline]
    fn key(&self, dice: &Dice) -> usize {
        self.table.family.number(dice)
    }

    #[inline]
    fn recall(&self, number: usize) -> Option<bool> {
        let page = self.table.pages[number / PER_PAGE].get()?;
        let bits = page[number % PER_PAGE / PER_BYTE].load(Relaxed) >> (number % PER_BYTE * 2);
        (bits & KNOWN != 0).then_some(bits & WON != 0)
    }

    fn remember(&mut self, number: usize, won: bool) -> Result<(), Unsolved> {
        let slot = &self.table.pages[number / PER_PAGE];
        let page = match slot.get() {
            Some(page) => page,
            None => blank(PER_PAGE / PER_BYTE).map(|page| slot.get_or_init(|| page))?,
        };
        let bits = if won { KNOWN | WON } else { KNOWN };
        page[number % PER_PAGE / PER_BYTE].fetch_or(bits << (number % PER_BYTE * 2), Relaxed);
        Ok(())
    }

    /// Depth needs no check. With twelve dice a game has under 72 plays, as each adds a pip to the
    /// middle, and at most twelve flips between two of them.
    fn pay(&mut self, _depth: u32, budget: &mut Budget) -> Result<(), Unsolved> {
        self.positions += 1;
        if self.positions.is_multiple_of(BETWEEN_CLOCK_READINGS) && budget.is_spent() {
            return Err(Unsolved::TooLarge);
        }
        Ok(())
    }
}
