use ludus_games::cache::Cache;
use std::collections::HashMap;
use std::hash::Hash;

/// The nodes form a ring, in the order of their use. Node 0 has no key, and joins the newest to the oldest.
pub struct Lru<K> {
    capacity: usize,
    places: HashMap<K, usize>,
    nodes: Vec<Node<K>>,
}

struct Node<K> {
    key: Option<K>,
    value: u32,
    older: usize,
    newer: usize,
}

impl<K> Lru<K> {
    /// Adds a node that is a ring by itself.
    fn add_node(&mut self) -> usize {
        let at = self.nodes.len();
        self.nodes.push(Node { key: None, value: u32::default(), older: at, newer: at });
        at
    }

    fn make_newest(&mut self, at: usize) {
        let Node { older, newer, .. } = self.nodes[at];
        self.nodes[older].newer = newer;
        self.nodes[newer].older = older;
        let newest = self.nodes[0].older;
        (self.nodes[at].older, self.nodes[at].newer) = (newest, 0);
        (self.nodes[newest].newer, self.nodes[0].older) = (at, at);
    }
}

impl<K: Hash + Eq + Clone> Cache<K> for Lru<K> {
    fn new(capacity: usize) -> Self {
        assert!(capacity > 0, "precondition: the capacity is at least 1");
        let mut lru = Lru { capacity, places: HashMap::new(), nodes: Vec::new() };
        lru.add_node();
        lru
    }

    fn put(&mut self, key: K, value: u32) -> Option<K> {
        let at = match self.places.get(&key) {
            Some(at) => *at,
            None if self.count() < self.capacity => self.add_node(),
            None => self.nodes[0].newer,
        };
        let old = self.nodes[at].key.replace(key.clone());
        let evicted = old.filter(|old| *old != key);
        if let Some(old) = &evicted {
            self.places.remove(old);
        }
        self.places.insert(key, at);
        self.nodes[at].value = value;
        self.make_newest(at);
        evicted
    }

    fn get(&mut self, key: &K) -> Option<u32> {
        let found = *self.places.get(key)?;
        self.make_newest(found);
        Some(self.nodes[found].value)
    }

    fn count(&self) -> usize {
        self.places.len()
    }
}
