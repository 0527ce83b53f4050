use super::Verdict;
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// Where a [`Solver`](super::Solver) remembers what positions are worth. It may forget, which costs only time.
pub trait Table<K> {
    /// The verdict under a key, if it has one.
    fn recall(&mut self, key: &K) -> Option<Verdict>;

    /// Stores a verdict.
    fn remember(&mut self, key: K, verdict: Verdict);

    /// Makes room for some more verdicts, and says how many it has. It says nothing if memory has run out.
    fn make_room(&mut self, more: usize) -> Option<usize>;
}

impl<K: Eq + Hash> Table<K> for FxHashMap<K, Verdict> {
    fn recall(&mut self, key: &K) -> Option<Verdict> {
        self.get(key).copied()
    }

    fn remember(&mut self, key: K, verdict: Verdict) {
        self.insert(key, verdict);
    }

    fn make_room(&mut self, more: usize) -> Option<usize> {
        self.try_reserve(more).ok().map(|()| self.len())
    }
}
