//! Hash tables with a limit, for what a dense table doesn't hold.

use super::dice::{Code, Dice};
use super::verdict::Memory;
use ludus_core::search::{Budget, Unsolved};
use rustc_hash::FxHashMap;

/// The most positions in one table, which then takes 570 MB.
const MOST_POSITIONS: usize = 29_000_000;
/// The most positions that [`Sparse::trim`] leaves.
const WORTH_KEEPING: usize = 25_000;

/// A value for each of some positions. It belongs to one oracle.
#[derive(Default)]
pub(super) struct Sparse<V>(FxHashMap<Code, V>);

impl<V: Copy> Sparse<V> {
    pub(super) fn get(&self, code: Code) -> Option<V> {
        self.0.get(&code).copied()
    }

    pub(super) fn insert(&mut self, code: Code, value: V) -> Result<(), Unsolved> {
        if self.0.len() >= MOST_POSITIONS || self.0.try_reserve(1).is_err() {
            return Err(Unsolved::TooLarge);
        }
        self.0.insert(code, value);
        Ok(())
    }

    /// Gives the memory back, unless it is very little.
    pub(super) fn trim(&mut self) {
        if self.0.len() > WORTH_KEEPING {
            self.0 = FxHashMap::default();
        }
    }
}

impl Memory for &mut Sparse<bool> {
    type Key = Code;

    fn key(&self, dice: &Dice) -> Code {
        dice.code()
    }

    fn recall(&self, code: Code) -> Option<bool> {
        self.get(code)
    }

    fn remember(&mut self, code: Code, won: bool) -> Result<(), Unsolved> {
        self.insert(code, won)
    }

    fn pay(&mut self, depth: u32, budget: &mut Budget) -> Result<(), Unsolved> {
        budget.spend(depth)
    }
}
