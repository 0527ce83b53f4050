//! The dense tables that all of a game's oracles share.

use super::dense::Dense;
use super::family::Family;
use ludus_core::search::Unsolved;
use std::collections::VecDeque;
use std::sync::{Arc, Mutex, PoisonError};

/// Room for every family of five dice each three times over, or the five largest of six each.
const MOST_BYTES: usize = 500_000_000;

/// Tables by family, the one that was used last at the front.
///
/// The lock is held only to find a table, never to search in one.
#[derive(Default)]
pub(super) struct Shelf(Mutex<VecDeque<Arc<Dense>>>);

impl Shelf {
    pub(super) fn table(&self, family: Family) -> Result<Arc<Dense>, Unsolved> {
        let mut tables = self.0.lock().unwrap_or_else(PoisonError::into_inner);
        let place = tables.iter().position(|table| table.family == family);
        if let Some(table) = place.and_then(|place| tables.remove(place)) {
            tables.push_front(Arc::clone(&table));
            return Ok(table);
        }
        let table = Arc::new(Dense::new(family)?);
        tables.push_front(Arc::clone(&table));
        let mut bytes = 0;
        let fits = |table: &&Arc<Dense>| {
            bytes += table.most_bytes();
            bytes <= MOST_BYTES
        };
        let kept = tables.iter().take_while(fits).count();
        // A search keeps its own table alive. Freeing one is slow, so the lock is let go first.
        let _stale = tables.split_off(kept);
        drop(tables);
        Ok(table)
    }
}
