// Ludus assignment: flip-dice
// Keep the line above: it tells the grader which assignment this is.

//! A bag of dice, twice. `README.md` is the brief.
//!
//! Replace each `todo!()`, from the top, and run `cargo run -- check` as you go. Add any
//! functions that you want, but keep the fields, `Solution` and the signatures as they are.

use ludus_games::flip_dice::{Bag, Bags, Seeded};
#[allow(unused_imports)] // `roll` will need it, for `random_range`.
use rand::RngExt;

/// A bag that keeps a count for each face.
pub struct TableBag {
    /// `counts[0]` is the number of ones, and `counts[5]` the number of sixes.
    counts: [u32; 6],
}

/// Where a die is counted in the table.
fn slot(die: u32) -> usize {
    die as usize - 1
}

#[allow(unused_variables)] // Delete this line once no `todo!()` is left below.
impl Bag for TableBag {
    /// Every die in the bag. This one is written for you.
    fn dice(&self) -> Vec<u32> {
        let mut dice = Vec::new();
        for face in 1..=6 {
            for _ in 0..self.counts[slot(face)] {
                dice.push(face);
            }
        }
        dice
    }

    /// Puts one die in, whatever is there already.
    fn add(&mut self, die: u32) {
        todo!("part 1 (add)")
    }

    /// Takes one such die out and returns `true`. If there is none, it returns `false`.
    fn remove(&mut self, die: u32) -> bool {
        todo!("part 1 (remove)")
    }

    /// The sum of all the dice: 0, if there are none.
    fn total(&self) -> u32 {
        todo!("part 1 (total)")
    }

    /// Turns one such die into `7 - die` and returns `true`. If there is none, it returns `false`.
    fn flip(&mut self, die: u32) -> bool {
        todo!("part 1 (flip)")
    }

    /// Gives every die a new number, each from its own `rng.random_range(1..=6)`.
    fn roll(&mut self, rng: &mut Seeded) {
        todo!("part 1 (roll)")
    }

    /// Each different choice of dice whose total is less than `limit`, once, in any order.
    fn sub_bags_below(&self, limit: u32) -> Vec<Vec<u32>> {
        todo!("part 1 (sub_bags_below)")
    }
}

/// A bag that keeps an entry for each die.
pub struct ListBag {
    dice: Vec<u32>,
}

#[allow(unused_variables)] // Delete this line once no `todo!()` is left below.
impl Bag for ListBag {
    /// Every die in the bag. This one is written for you.
    fn dice(&self) -> Vec<u32> {
        self.dice.clone()
    }

    /// Puts one die in, whatever is there already.
    fn add(&mut self, die: u32) {
        todo!("part 2 (add)")
    }

    /// Takes one such die out and returns `true`. If there is none, it returns `false`.
    fn remove(&mut self, die: u32) -> bool {
        todo!("part 2 (remove)")
    }

    /// The sum of all the dice: 0, if there are none.
    fn total(&self) -> u32 {
        todo!("part 2 (total)")
    }

    /// Turns one such die into `7 - die` and returns `true`. If there is none, it returns `false`.
    fn flip(&mut self, die: u32) -> bool {
        todo!("part 2 (flip)")
    }

    /// Gives every die a new number, each from its own `rng.random_range(1..=6)`.
    fn roll(&mut self, rng: &mut Seeded) {
        todo!("part 2 (roll)")
    }

    /// Each different choice of dice whose total is less than `limit`, once, in any order.
    fn sub_bags_below(&self, limit: u32) -> Vec<Vec<u32>> {
        todo!("part 2 (sub_bags_below)")
    }
}

/// Makes the bags for the tests and the game. There is nothing to change from here on.
#[derive(Default)]
pub struct Solution;

impl Bags for Solution {
    fn table(&self, counts: [u32; 6]) -> Box<dyn Bag> {
        Box::new(TableBag { counts })
    }

    fn list(&self, dice: Vec<u32>) -> Box<dyn Bag> {
        Box::new(ListBag { dice })
    }
}
