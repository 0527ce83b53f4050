//! A table of what has been proved, which grows with the search and forgets what is cheap to redo.

use super::score::Score;
use std::cmp::Reverse;

/// The slots that a key may use. They lie side by side, so a look-up waits for RAM only once.
type Bucket = [Fact; 4];

/// How many buckets there are at first. Every later size is this times a power of two.
const FEWEST: usize = 7 << 4;
/// The most that a search may use: 940 MB.
const MOST: usize = 7 << 21;
/// The most that are kept between searches: 1.8 MB.
const MOST_AT_REST: usize = 7 << 12;

/// That a position does, or does not, score at least some goal. From the lowest bit up: the whole
/// key in 112 bits, the answer in 1, the goal in 8, and in 7 the logarithm of the work it took.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
struct Fact(u128);

impl Fact {
    /// No position has a key of 0, since the mover has a pawn.
    const NONE: Fact = Fact(0);

    fn new(key: u128, goal: Score, met: bool, work: u64) -> Fact {
        let (goal, effort) = (u128::from(goal.0 as u8), u128::from(work.ilog2() + 1));
        Fact(key | u128::from(met) << 112 | goal << 113 | effort << 121)
    }

    fn key(self) -> u128 {
        self.0 & ((1 << 112) - 1)
    }

    fn met(self) -> bool {
        self.0 >> 112 & 1 == 1
    }

    fn goal(self) -> Score {
        Score((self.0 >> 113) as i8)
    }

    fn effort(self) -> u8 {
        (self.0 >> 121) as u8
    }

    /// Whether it settles the question of some goal too.
    fn settles(self, goal: Score) -> bool {
        if self.met() { goal <= self.goal() } else { goal >= self.goal() }
    }
}

/// For each position, the highest goal that is known to be met and the lowest known to be missed.
pub(super) struct Memory {
    buckets: Vec<Bucket>,
    facts: usize,
}

impl Memory {
    pub fn new() -> Memory {
        Memory { buckets: vec![Bucket::default(); FEWEST], facts: 0 }
    }

    /// Whether a position scores at least `goal`, if that is known.
    pub fn recall(&self, key: u128, goal: Score) -> Option<bool> {
        let bucket = &self.buckets[place(key, self.buckets.len())];
        bucket.iter().find(|fact| fact.key() == key && fact.settles(goal)).map(|fact| fact.met())
    }

    /// Notes an answer that took a search of `work` positions, at least one.
    pub fn note(&mut self, key: u128, goal: Score, met: bool, work: u64) {
        if self.facts > 2 * self.buckets.len() && self.buckets.len() < MOST {
            self.grow();
        }
        let place = place(key, self.buckets.len());
        let bucket = &mut self.buckets[place];
        // It replaces a weaker fact of its own kind, or else the cheapest, if no slot is empty.
        let worth = |fact: &Fact| (fact.key() != key || fact.met() != met, fact.effort());
        let slot = bucket.iter_mut().min_by_key(|fact| worth(fact)).expect("a bucket has slots");
        self.facts += usize::from(*slot == Fact::NONE);
        // A fact that is sharpened is no cheaper to lose than it was.
        let before = if slot.key() == key { 1 << (slot.effort() - 1) } else { 0 };
        *slot = Fact::new(key, goal, met, work.max(before));
    }

    /// Doubles the table in place, or leaves it be if the machine has no room.
    fn grow(&mut self) {
        let size = self.buckets.len();
        if self.buckets.try_reserve_exact(size).is_err() {
            // Asking again at once would only be refused again.
            self.facts = 0;
            return;
        }
        self.buckets.resize(2 * size, Bucket::default());
        // Bucket i splits into 2i and 2i + 1, so going backwards overwrites nothing unread.
        for old in (0..size).rev() {
            let mut halves = [Bucket::default(); 2];
            for (slot, fact) in self.buckets[old].into_iter().enumerate() {
                halves[place(fact.key(), 2 * size) % 2][slot] = fact;
            }
            self.buckets[2 * old..][..2].copy_from_slice(&halves);
        }
    }

    /// Shrinks a large table to its dearest facts, from which the rest are quickly found again. A
    /// server has hundreds of idle oracles, and can't afford a large table for each.
    pub fn rest(&mut self) {
        if self.buckets.len() <= MOST_AT_REST {
            return;
        }
        // A quarter of the limit, so that small searches can come and go without shrinking it again.
        let size = MOST_AT_REST / 4;
        let merged = self.buckets.len() / size;
        for new in 0..size {
            let mut dearest = Bucket::default();
            for &fact in self.buckets[new * merged..][..merged].as_flattened() {
                if fact.effort() > dearest[3].effort() {
                    dearest[3] = fact;
                    dearest.sort_by_key(|fact| Reverse(fact.effort()));
                }
            }
            self.buckets[new] = dearest;
        }
        self.buckets.truncate(size);
        self.buckets.shrink_to_fit();
        self.facts = self.buckets.as_flattened().iter().filter(|&&fact| fact != Fact::NONE).count();
    }
}

/// Which bucket a key belongs in: its hash, read as a fraction of the table.
fn place(key: u128, buckets: usize) -> usize {
    const SCRAMBLER: u64 = 0x9e37_79b9_7f4a_7c15;
    let half = (key as u64).wrapping_mul(SCRAMBLER);
    let hash = (half ^ half >> 32 ^ (key >> 64) as u64).wrapping_mul(SCRAMBLER);
    ((u128::from(hash) * buckets as u128) >> 64) as usize
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_table_grows_for_a_search_and_then_keeps_only_its_dearest_facts() {
        let (mut memory, goal) = (Memory::new(), Score::ANY_WIN);
        let key = |number: u128| number << 90 | number;
        let is_dear = |number| number % 1_000 == 0;
        for number in 1..=200_000 {
            memory.note(key(number), goal, number % 3 == 0, if is_dear(number) { 500 } else { 1 });
        }
        assert!(memory.buckets.len() > MOST_AT_REST);
        memory.rest();
        assert!(memory.buckets.capacity() <= MOST_AT_REST);
        for number in 1..=200_000 {
            let recalled = memory.recall(key(number), goal);
            assert!(recalled == Some(number % 3 == 0) || recalled.is_none() && !is_dear(number));
        }
    }
}
