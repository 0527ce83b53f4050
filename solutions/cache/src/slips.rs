//! The mistakes that feedback can name.

use ludus_grader::Slip;

pub const SLIPS: &[Slip] = &[
    Slip::new(
        "`get` does not count as a use",
        "self.make_newest(found);",
        "",
        "A key that `get` finds becomes the newest.",
    ),
    Slip::new(
        "putting a key again does not count as a use",
        "Some(at) => *at,",
        "Some(&at) => { self.nodes[at].value = value; return None; }",
        "Look at the branch for a key that is there already.",
    ),
    Slip::new(
        "putting a key again keeps the old value",
        "Some(at) => *at,",
        "Some(&at) => { self.make_newest(at); return None; }",
        "Look at the branch for a key that is there already.",
    ),
    Slip::new(
        "the newest key is evicted",
        "None => self.nodes[0].newer,",
        "None => self.nodes[0].older,",
        "Which end has the key that was used longest ago?",
    ),
    Slip::new(
        "the table holds one key too many",
        "self.count() < self.capacity",
        "self.count() <= self.capacity",
        "Do you compare with the capacity before you add the key, or after?",
    ),
    Slip::new(
        "a key that is put again is returned as evicted",
        "old.filter(|old| *old != key)",
        "old",
        "Nothing is evicted when the key is there already.",
    ),
    Slip::new(
        "a full table evicts even for a key that it has",
        "match self.places.get(&key) {",
        "match self.places.get(&key).filter(|_| self.count() < self.capacity) {",
        "Look for the key before you make room.",
    ),
];
