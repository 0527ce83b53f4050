//! Noticing a bag that misbehaves.
//!
//! There is no right bag here to compare yours with. Instead, each call is held to its promise, by
//! looking at the dice before and after.

use ludus_games::flip_dice::{Bag, Bags, Kind, Seeded, Start};
use std::panic::{AssertUnwindSafe, catch_unwind};

/// A broken promise, with the question that breaks it again.
#[derive(Debug)]
pub struct Fault {
    pub complaint: &'static str,
    pub question: String,
}

/// One of your bags, under watch.
pub struct Watched {
    kind: Kind,
    bag: Box<dyn Bag>,
}

impl Watched {
    pub fn new(bags: &dyn Bags, start: Start) -> Watched {
        Watched { kind: start.kind, bag: start.make(bags) }
    }

    /// The dice, in rising order.
    pub fn dice(&self) -> Vec<u32> {
        sorted(self.bag.dice())
    }

    /// Moves one die to another bag.
    pub fn pass(&mut self, die: u32, to: &mut Watched) -> Result<(), Fault> {
        let question = self.script(format!("remove {die} show"));
        self.hold_to("`remove` should take out one die", question, |bag, before| {
            bag.remove(die) && with(&bag.dice(), die) == before
        })?;
        let question = to.script(format!("add {die} show"));
        to.hold_to("`add` should put in one die", question, |bag, before| {
            bag.add(die);
            sorted(bag.dice()) == with(&before, die)
        })
    }

    pub fn flip(&mut self, die: u32) -> Result<(), Fault> {
        let question = self.script(format!("flip {die} show"));
        self.hold_to("`flip` should turn over one die", question, |bag, before| {
            bag.flip(die) && with(&bag.dice(), die) == with(&before, 7 - die)
        })
    }

    pub fn total(&mut self) -> Result<u32, Fault> {
        let question = self.script("total".to_string());
        self.hold_to("`total` should add up the dice", question, |bag, dice| {
            bag.total() == dice.iter().sum::<u32>()
        })?;
        Ok(self.bag.total())
    }

    /// One roll can't show that dice are unfair, only that they are impossible.
    pub fn roll(&mut self, rng: &mut Seeded) -> Result<(), Fault> {
        let Fault { complaint, question } = self.roll_fault("`roll` should keep every die, 1 to 6");
        self.hold_to(complaint, question, |bag, before| {
            bag.roll(rng);
            bag.dice().len() == before.len() && bag.dice().iter().all(|die| (1..=6).contains(die))
        })
    }

    pub fn roll_fault(&self, complaint: &'static str) -> Fault {
        Fault { complaint, question: format!("roll {}", self.as_start()) }
    }

    /// The sub-bags in a fixed order, so that a game goes the same way on either bag.
    pub fn sub_bags_below(&mut self, limit: u32) -> Result<Vec<Vec<u32>>, Fault> {
        let (question, mut choices) = (self.script(format!("below {limit}")), Vec::new());
        let promise = "`sub_bags_below` should list each choice that fits, once";
        self.hold_to(promise, question, |bag, dice| {
            choices.extend(bag.sub_bags_below(limit).into_iter().map(sorted));
            choices.sort();
            are_all_that_fit(&choices, &dice, limit)
        })?;
        Ok(choices)
    }

    /// Makes a call that is given the dice as they were, and says whether the promise was kept.
    fn hold_to(
        &mut self,
        promise: &'static str,
        question: String,
        call: impl FnOnce(&mut dyn Bag, Vec<u32>) -> bool,
    ) -> Result<(), Fault> {
        let before = self.dice();
        match catch_unwind(AssertUnwindSafe(|| call(self.bag.as_mut(), before))) {
            Ok(true) => Ok(()),
            Ok(false) => Err(Fault { complaint: promise, question }),
            Err(_) => Err(Fault { complaint: "it panicked, as shown above", question }),
        }
    }

    fn script(&self, steps: String) -> String {
        format!("run {} {steps}", self.as_start())
    }

    /// The dice are left in the bag's own order, on which a mistake may depend.
    fn as_start(&self) -> Start {
        Start { kind: self.kind, dice: self.bag.dice() }
    }
}

/// Sorted choices are right if each fits, none is repeated, and none is missing. A missing one would
/// be empty, or else one die more than another that fits, so those are the only ones to look for.
fn are_all_that_fit(choices: &[Vec<u32>], dice: &[u32], limit: u32) -> bool {
    let count = |among: &[u32], face: u32| among.iter().filter(|die| **die == face).count();
    let fits = |choice: &Vec<u32>| {
        choice.iter().all(|die| count(choice, *die) <= count(dice, *die))
            && choice.iter().sum::<u32>() < limit
    };
    let larger = choices.iter().flat_map(|choice| dice.iter().map(|die| with(choice, *die)));
    choices.iter().all(fits)
        && choices.windows(2).all(|neighbours| neighbours[0] != neighbours[1])
        && larger.chain([Vec::new()]).filter(fits).all(|choice| choices.contains(&choice))
}

fn with(dice: &[u32], one_more: u32) -> Vec<u32> {
    sorted([dice, &[one_more]].concat())
}

fn sorted(mut dice: Vec<u32>) -> Vec<u32> {
    dice.sort_unstable();
    dice
}
