//! An answer with no rule in it. `verify` shows that it earns almost nothing.

use ludus_games::flip_dice::{Bag, Bags, Seeded};

struct Unchanging(Vec<u32>);

impl Bag for Unchanging {
    fn dice(&self) -> Vec<u32> {
        self.0.to_vec()
    }
    fn add(&mut self, _: u32) {}
    fn remove(&mut self, _: u32) -> bool {
        false
    }
    fn total(&self) -> u32 {
        0
    }
    fn flip(&mut self, _: u32) -> bool {
        false
    }
    fn roll(&mut self, _: &mut Seeded) {}
    fn sub_bags_below(&self, _: u32) -> Vec<Vec<u32>> {
        vec![vec![]]
    }
}

#[derive(Default)]
pub struct Solution;

impl Bags for Solution {
    fn table(&self, counts: [u32; 6]) -> Box<dyn Bag> {
        self.list((1..).zip(counts).flat_map(|(face, n)| vec![face; n as usize]).collect())
    }
    fn list(&self, dice: Vec<u32>) -> Box<dyn Bag> {
        Box::new(Unchanging(dice))
    }
}
