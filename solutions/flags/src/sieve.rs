//! Solving heaps of millions, for `solve`, `census` and `play`. The tests hold it to the reference.

mod primes;

use ludus_core::search::{Budget, Oracle, Unsolved};
use ludus_core::{Outcome, Seat};
use ludus_games::flags::{Heap, Takes, Variant};

/// The most takes that will be tried in all to measure a distance: a few seconds' work.
const MOST_WORK: u64 = 2_000_000_000;

/// An oracle that works upwards from the floor, and keeps its tables.
pub(crate) struct Sieve {
    variant: Variant,
    /// Whether the mover wins from each count.
    wins: Vec<bool>,
    /// How many moves best play takes from each count, as far as anyone has asked.
    plies: Vec<u32>,
}

impl Sieve {
    pub(crate) fn new(variant: Variant) -> Sieve {
        Sieve { variant, wins: Vec::new(), plies: Vec::new() }
    }

    fn wins(&mut self, count: u32) -> bool {
        if count as usize >= self.wins.len() {
            self.wins = table(&self.variant, count.max(self.variant.start));
        }
        self.wins[count as usize]
    }

    /// There is no shortcut to this, so it tries every take from every count.
    fn measure(&mut self, count: u32, budget: &mut Budget) -> Result<(), Unsolved> {
        let Variant { floor, overshoot, .. } = self.variant;
        let takes = self.variant.takes.up_to(count);
        if u64::from(count) * takes.len() as u64 > MOST_WORK {
            return Err(Unsolved::TooLarge);
        }
        for from in self.plies.len() as u32..=count {
            let most = if overshoot && from > floor { from } else { from.saturating_sub(floor) };
            let legal = &takes[..takes.partition_point(|take| *take <= most)];
            legal.iter().try_for_each(|_| budget.spend(0))?;
            let left = legal.iter().map(|take| (from - take) as usize);
            let best = if self.wins[from as usize] {
                left.filter(|left| !self.wins[*left]).map(|left| self.plies[left]).min()
            } else {
                left.map(|left| self.plies[left]).max()
            };
            self.plies.push(best.map_or(0, |plies| plies + 1));
        }
        Ok(())
    }
}

impl Oracle<Heap> for Sieve {
    fn outcome(&mut self, heap: &Heap, _: &mut Budget) -> Result<Outcome, Unsolved> {
        Ok(Outcome::Win(if self.wins(heap.count) { heap.mover } else { heap.mover.other() }))
    }

    fn wins_within(
        &mut self,
        heap: &Heap,
        winner: Seat,
        plies: u32,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        if self.outcome(heap, budget)? != Outcome::Win(winner) {
            return Ok(false);
        }
        if heap.count as usize >= self.plies.len() {
            self.measure(heap.count, budget)?;
        }
        Ok(self.plies[heap.count as usize] <= plies)
    }
}

/// How many counts from the floor to the start lose.
pub(crate) fn losers(variant: &Variant) -> u64 {
    let wins = table(variant, variant.start);
    wins.iter().skip(variant.floor as usize).filter(|won| !**won).count() as u64
}

/// Whether the mover wins from each count up to `top`.
fn table(variant: &Variant, top: u32) -> Vec<bool> {
    let takes: Vec<usize> =
        variant.takes.up_to(top).into_iter().map(|take| take as usize).collect();
    let (floor, top) = (variant.floor as usize, top as usize);
    let mut wins = vec![false; top + 1];
    if variant.overshoot {
        // A take ends the game from any count that it brings to the floor or below.
        let mut marked = floor;
        for take in &takes {
            ((marked + 1).max(*take)..=top.min(take + floor)).for_each(|count| wins[count] = true);
            marked = take + floor;
        }
    }
    match &variant.takes {
        Takes::Range(range) => {
            by_window(&mut wins, floor, *range.start() as usize, *range.end() as usize)
        }
        Takes::Primes => primes::by_parity(&mut wins, floor, &takes),
        Takes::List(_) | Takes::Squares => by_marking(&mut wins, floor, &takes),
    }
    wins
}

/// With a range of takes, all that matters is the nearest loser that is far enough down.
fn by_window(wins: &mut [bool], floor: usize, least: usize, most: usize) {
    let mut nearest = floor;
    for count in floor + least..wins.len() {
        if !wins[count - least] {
            nearest = count - least;
        }
        wins[count] |= count - nearest <= most;
    }
}

/// Each loser makes a winner of every count that is one take above it.
fn by_marking(wins: &mut [bool], floor: usize, takes: &[usize]) {
    let size = wins.len();
    for count in floor..size {
        if !wins[count] {
            for above in takes.iter().map(|take| count + take).take_while(|above| *above < size) {
                wins[above] = true;
            }
        }
    }
}
