//! A bag of dice, twice.

use ludus_games::flip_dice::{Bag, Bags, Seeded};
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

impl Bag for TableBag {
    fn dice(&self) -> Vec<u32> {
        let mut dice = Vec::new();
        for face in 1..=6 {
            for _ in 0..self.counts[slot(face)] {
                dice.push(face);
            }
        }
        dice
    }

    fn add(&mut self, die: u32) {
        self.counts[slot(die)] += 1;
    }

    fn remove(&mut self, die: u32) -> bool {
        let found = self.counts[slot(die)] > 0;
        if found {
            self.counts[slot(die)] -= 1;
        }
        found
    }

    fn total(&self) -> u32 {
        let mut total = 0;
        for face in 1..=6 {
            total += face * self.counts[slot(face)];
        }
        total
    }

    fn flip(&mut self, die: u32) -> bool {
        if self.counts[slot(die)] == 0 {
            return false;
        }
        self.counts[slot(die)] -= 1;
        self.counts[slot(7 - die)] += 1;
        true
    }

    fn roll(&mut self, rng: &mut Seeded) {
        // A new table keeps the dice that have been rolled apart from those that are waiting.
        let mut rolled = [0; 6];
        for count in self.counts {
            for _ in 0..count {
                rolled[slot(rng.random_range(1..=6))] += 1;
            }
        }
        self.counts = rolled;
    }

    fn sub_bags_below(&self, limit: u32) -> Vec<Vec<u32>> {
        if limit == 0 {
            return Vec::new();
        }
        // Deciding how many of each face to take can never give the same choice twice.
        let mut choices = vec![Vec::new()];
        for face in 1..=6 {
            for mut choice in choices.clone() {
                for _ in 0..self.counts[slot(face)] {
                    choice.push(face);
                    if sum(&choice) < limit {
                        choices.push(choice.clone());
                    }
                }
            }
        }
        choices
    }
}

/// A bag that keeps an entry for each die.
pub struct ListBag {
    dice: Vec<u32>,
}

impl Bag for ListBag {
    fn dice(&self) -> Vec<u32> {
        self.dice.clone()
    }

    fn add(&mut self, die: u32) {
        self.dice.push(die);
    }

    fn remove(&mut self, die: u32) -> bool {
        for index in 0..self.dice.len() {
            if self.dice[index] == die {
                self.dice.remove(index);
                return true;
            }
        }
        false
    }

    fn total(&self) -> u32 {
        sum(&self.dice)
    }

    fn flip(&mut self, die: u32) -> bool {
        for entry in &mut self.dice {
            if *entry == die {
                *entry = 7 - die;
                return true;
            }
        }
        false
    }

    fn roll(&mut self, rng: &mut Seeded) {
        for entry in &mut self.dice {
            *entry = rng.random_range(1..=6);
        }
    }

    fn sub_bags_below(&self, limit: u32) -> Vec<Vec<u32>> {
        let mut choices = Vec::new();
        if limit > 0 {
            choices.push(Vec::new());
        }
        for die in &self.dice {
            for mut choice in choices.clone() {
                choice.push(*die);
                // Sorted, equal choices look the same, so a repeat can be spotted.
                choice.sort();
                if sum(&choice) < limit && !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
        }
        choices
    }
}

fn sum(dice: &[u32]) -> u32 {
    let mut total = 0;
    for die in dice {
        total += die;
    }
    total
}

/// Makes the bags for the tests and the game.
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
