//! Choosing a table for each question, and charging for it.

use super::dice::Dice;
use super::distance::{Doubts, Race};
use super::family::Family;
use super::moves::Moves;
use super::shelf::Shelf;
use super::sparse::Sparse;
use super::verdict::mover_wins;
use crate::Rules;
use ludus_core::search::{Budget, Oracle, Unsolved};
use ludus_core::{Outcome, Seat};
use ludus_games::flip::Table;
use std::collections::BTreeSet;
use std::sync::Arc;

/// The use of a family's shared table costs one position for this many that it has. That is
/// 1.4 million at most, which a `Perfect` player can always pay.
const POSITIONS_FOR_THE_PRICE_OF_ONE: usize = 256;

/// One player's oracle.
///
/// What it charges depends only on what it has been asked itself, never on what other oracles have
/// put in the shared tables, so a seed repeats its game on any number of threads. It pays a fixed
/// price for each family, once. A budget that can't afford that is spent on a private search, a
/// position at a time, as it is when there are too many dice for a shared table.
pub(super) struct Tuned {
    moves: Moves,
    shelf: Arc<Shelf>,
    paid_for: BTreeSet<Family>,
    verdicts: Sparse<bool>,
    doubts: Doubts,
}

impl Tuned {
    pub(super) fn new(rules: Rules, shelf: Arc<Shelf>) -> Tuned {
        Tuned {
            moves: Moves::new(rules),
            shelf,
            paid_for: BTreeSet::new(),
            verdicts: Sparse::default(),
            doubts: Doubts::default(),
        }
    }

    /// Whether the family is paid for, now or earlier.
    fn pay_for(&mut self, family: Family, budget: &mut Budget) -> bool {
        let price = family.size() / POSITIONS_FOR_THE_PRICE_OF_ONE + 1;
        if !self.paid_for.contains(&family) && budget.try_pay(price as u64) {
            self.paid_for.insert(family);
        }
        self.paid_for.contains(&family)
    }

    fn trim_doubts(&mut self) {
        self.doubts.iter_mut().for_each(Sparse::trim);
    }
}

impl Oracle<Table> for Tuned {
    fn outcome(&mut self, table: &Table, budget: &mut Budget) -> Result<Outcome, Unsolved> {
        // Each measurement begins with this question, so the one before it is finished with.
        self.trim_doubts();
        let position @ (dice, _) = (Dice::of(table.position()), table.position().played);
        // A spent budget must fail whether or not somebody else has found the answer.
        let won = match Family::of(&dice) {
            Some(family) if !budget.is_spent() && self.pay_for(family, budget) => {
                mover_wins(&self.moves, self.shelf.table(family)?.visit(), position, budget)?
            }
            _ => mover_wins(&self.moves, &mut self.verdicts, position, budget)
                .inspect_err(|_| self.verdicts.trim())?,
        };
        Ok(Outcome::Win(if won { table.mover() } else { table.mover().other() }))
    }

    fn wins_within(
        &mut self,
        table: &Table,
        winner: Seat,
        plies: u32,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        let position @ (dice, _) = (Dice::of(table.position()), table.position().played);
        let family = Family::of(&dice).filter(|family| self.paid_for.contains(family));
        let shared = family.map(|family| self.shelf.table(family)).transpose()?;
        Race { moves: &self.moves, doubts: &mut self.doubts, verdicts: shared.as_deref(), budget }
            .is_won_within(position, winner == table.mover(), plies)
            .inspect_err(|_| self.trim_doubts())
    }
}
