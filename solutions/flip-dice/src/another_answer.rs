//! The bags another way: a map of counts, a list kept in falling order, sub-bags by bit mask, and
//! different draws from the generator.

use ludus_games::flip_dice::{Bag, Bags, Seeded};
use rand::RngExt;
use std::collections::{BTreeMap, BTreeSet};

struct Tally(BTreeMap<u32, usize>);

struct Falling(Vec<u32>);

fn throw(rng: &mut Seeded) -> u32 {
    rng.random_range(0..600) % 6 + 1
}

fn turn_over(bag: &mut dyn Bag, die: u32) -> bool {
    bag.remove(die).then(|| bag.add(7 - die)).is_some()
}

/// Equal dice must be side by side, so that equal choices come out equal.
fn by_masks(dice: &[u32], limit: u32) -> Vec<Vec<u32>> {
    let chosen = |mask: u32| (0..dice.len()).filter(move |i| mask >> i & 1 == 1).map(|i| dice[i]);
    let small = (0..1 << dice.len()).filter(|mask| chosen(*mask).sum::<u32>() < limit);
    Vec::from_iter(small.map(|mask| chosen(mask).collect()).collect::<BTreeSet<Vec<u32>>>())
}

impl Bag for Tally {
    fn dice(&self) -> Vec<u32> {
        self.0.iter().flat_map(|(face, n)| vec![*face; *n]).collect()
    }

    fn add(&mut self, die: u32) {
        *self.0.entry(die).or_default() += 1;
    }

    fn remove(&mut self, die: u32) -> bool {
        self.0.get_mut(&die).filter(|n| **n > 0).map(|n| *n -= 1).is_some()
    }

    fn total(&self) -> u32 {
        self.dice().iter().sum()
    }

    fn flip(&mut self, die: u32) -> bool {
        turn_over(self, die)
    }

    fn roll(&mut self, rng: &mut Seeded) {
        let how_many: usize = std::mem::take(&mut self.0).values().sum();
        (0..how_many).for_each(|_| self.add(throw(rng)));
    }

    fn sub_bags_below(&self, limit: u32) -> Vec<Vec<u32>> {
        by_masks(&self.dice(), limit)
    }
}

impl Bag for Falling {
    fn dice(&self) -> Vec<u32> {
        self.0.clone()
    }

    fn add(&mut self, die: u32) {
        self.0.insert(self.0.partition_point(|other| *other > die), die);
    }

    fn remove(&mut self, die: u32) -> bool {
        self.0.binary_search_by(|other| die.cmp(other)).map(|at| self.0.remove(at)).is_ok()
    }

    fn total(&self) -> u32 {
        self.0.iter().sum()
    }

    fn flip(&mut self, die: u32) -> bool {
        turn_over(self, die)
    }

    fn roll(&mut self, rng: &mut Seeded) {
        std::mem::take(&mut self.0).iter().for_each(|_| self.add(throw(rng)));
    }

    fn sub_bags_below(&self, limit: u32) -> Vec<Vec<u32>> {
        by_masks(&self.0, limit)
    }
}

#[derive(Default)]
pub struct Solution;

impl Bags for Solution {
    fn table(&self, counts: [u32; 6]) -> Box<dyn Bag> {
        Box::new(Tally((1..).zip(counts.map(|n| n as usize)).collect()))
    }

    fn list(&self, mut dice: Vec<u32>) -> Box<dyn Bag> {
        dice.sort_by(|a, b| b.cmp(a));
        Box::new(Falling(dice))
    }
}
