//! The bounded memory of a game solver: a table that forgets what it has used least recently.

mod generated;
mod solving;

pub use generated::questions;
pub use solving::extras;

use std::hash::Hash;

/// A table of limited size. A key is **used** when it is put, and when `get` finds it.
pub trait Cache<K: Hash + Eq + Clone> {
    /// An empty table with room for `capacity` keys, which is at least 1.
    fn new(capacity: usize) -> Self;

    /// Stores a value under a key, in place of any earlier one. If that makes one key too many, it evicts the
    /// key that was used least recently, and returns that key.
    fn put(&mut self, key: K, value: u32) -> Option<K>;

    /// The value under a key, if the table has it.
    fn get(&mut self, key: &K) -> Option<u32>;

    /// How many keys the table has. This uses none of them.
    fn count(&self) -> usize;
}
