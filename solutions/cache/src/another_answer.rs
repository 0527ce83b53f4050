use ludus_games::cache::Cache;
use std::collections::{HashMap, VecDeque};
use std::hash::Hash;

/// Each use joins a queue. One that is no longer its key's latest is skipped when it comes to the front.
pub struct Lru<K> {
    room: usize,
    clock: u64,
    entries: HashMap<K, (u32, u64)>,
    uses: VecDeque<(K, u64)>,
}

impl<K: Hash + Eq + Clone> Lru<K> {
    fn touch(&mut self, key: K, value: u32) {
        self.clock += 1;
        self.uses.push_back((key.clone(), self.clock));
        self.entries.insert(key, (value, self.clock));
    }
}

impl<K: Hash + Eq + Clone> Cache<K> for Lru<K> {
    fn new(room: usize) -> Self {
        Lru { room, clock: 0, entries: HashMap::new(), uses: VecDeque::new() }
    }

    fn put(&mut self, key: K, value: u32) -> Option<K> {
        self.touch(key, value);
        while self.entries.len() > self.room {
            let (oldest, time) = self.uses.pop_front()?;
            if self.entries.get(&oldest).is_some_and(|entry| entry.1 == time) {
                return self.entries.remove(&oldest).map(|_| oldest);
            }
        }
        None
    }

    fn get(&mut self, key: &K) -> Option<u32> {
        let (value, _) = *self.entries.get(key)?;
        self.touch(key.clone(), value);
        Some(value)
    }

    fn count(&self) -> usize {
        self.entries.len()
    }
}
