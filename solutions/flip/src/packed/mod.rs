//! Flip again, for speed. This is what `solve`, `census` and `play` search, and the tests hold it to
//! the plain reference.
//!
//! Read it in this order:
//!
//! - [`pile`], [`dice`] and [`moves`] are the rules, on machine words.
//! - [`verdict`] finds who wins, and [`distance`] how soon.
//! - [`family`] numbers the positions of up to twelve dice, so that [`dense`] can hold each in two
//!   bits. [`shelf`] shares those tables, and [`sparse`] holds everything else.
//! - [`oracle`] answers for one position, and [`census`] for every opening.

mod census;
mod dense;
mod dice;
mod distance;
mod family;
mod moves;
mod oracle;
mod pile;
mod shelf;
mod sparse;
#[cfg(test)]
mod tests;
mod verdict;

use crate::Rules;
use ludus_core::search::{Oracle, Unsolved};
use ludus_core::text::Progress;
use ludus_games::flip::{Position, Referee, Table};
use moves::Moves;
use oracle::Tuned;
use shelf::Shelf;
use std::sync::Arc;

/// An oracle that shares its tables with no other.
pub(crate) fn solver(rules: Rules) -> impl Oracle<Table> {
    Tuned::new(rules, Arc::default())
}

/// A referee whose oracles all share their verdicts.
pub(crate) struct Sharing {
    rules: Rules,
    shelf: Arc<Shelf>,
}

impl Sharing {
    pub(crate) fn new(rules: Rules) -> Sharing {
        Sharing { rules, shelf: Arc::default() }
    }
}

impl Referee for Sharing {
    fn summary(&self) -> String {
        self.rules.summary()
    }

    fn objection(&self, position: &Position) -> Option<String> {
        self.rules.objection(position)
    }

    fn oracle(&self) -> Box<dyn Oracle<Table>> {
        Box::new(Tuned::new(self.rules, Arc::clone(&self.shelf)))
    }

    fn openings_won(
        &self,
        hands: &[Vec<u8>],
        progress: Progress,
    ) -> Option<Result<Vec<bool>, Unsolved>> {
        Some(census::openings_won(&Moves::new(self.rules), hands, progress))
    }
}
