// Ludus assignment: cache
// Keep the line above: it tells the grader which rules you were given.

//! `README.md` is the brief. Replace each `todo!()`, and run `cargo run -- check` as you go.

// The trait and its types are in ../../games/src/.
use ludus_games::cache::*;
#[allow(unused_imports)]
use std::hash::Hash;

pub struct Lru<K> {
    // Put your own fields in place of this one.
    _unused: std::marker::PhantomData<K>,
}

#[allow(unused_variables)] // Delete this line once no `todo!()` is left.
impl<K: Hash + Eq + Clone> Cache<K> for Lru<K> {
    /// An empty table with room for `capacity` keys, which is at least 1.
    fn new(capacity: usize) -> Self {
        todo!("part 1 (new)")
    }

    /// Stores a value under a key, in place of any earlier one. If that makes one key too many, it evicts the
    /// key that was used least recently, and returns that key.
    fn put(&mut self, key: K, value: u32) -> Option<K> {
        todo!("part 1 (put)")
    }

    /// The value under a key, if the table has it.
    fn get(&mut self, key: &K) -> Option<u32> {
        todo!("part 1 (get)")
    }

    /// How many keys the table has. This uses none of them.
    fn count(&self) -> usize {
        todo!("part 2 (count)")
    }
}
