use ludus_games::cache::Cache;
use std::hash::Hash;

pub struct Lru<K>(Option<K>);

impl<K: Hash + Eq + Clone> Cache<K> for Lru<K> {
    fn new(_: usize) -> Self {
        Lru(None)
    }

    fn put(&mut self, _: K, _: u32) -> Option<K> {
        self.0.take()
    }

    fn get(&mut self, _: &K) -> Option<u32> {
        None
    }

    fn count(&self) -> usize {
        0
    }
}
