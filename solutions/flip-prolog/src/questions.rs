//! The questions that this assignment adds to Flip's: the warm-up, and the openings.

use ludus_flip::{Rules, Solution};
use ludus_games::flip::{Die, Flip, Position, rolls};
use ludus_protocol::{Answer, Arguments, List, Questions};
use std::sync::Arc;

/// The largest heap that marking asks about.
pub(crate) const LARGEST_HEAP: u32 = 20;

pub(crate) fn nim() -> Questions {
    Questions::about(Arc::new(()))
        .with("nim-moves HEAP", "nim-moves 7", |(), Heap(heap)| {
            List::from_iter(heap.div_ceil(2)..heap)
        })
        // The lost heaps are 1, 3, 7, 15 and so on.
        .with("nim-won HEAP", "nim-won 7", |(), Heap(heap)| {
            heap.trailing_ones() != heap.count_ones()
        })
        .finish()
}

pub(crate) fn openings(rules: Rules) -> Questions {
    Questions::about(Arc::new(Solution { rules }))
        .with("hands SIZE", "hands 2", |_, Size(size)| List::from_iter(hands(size)))
        .with("beats HAND", "beats 12", |rules, ours: Hand| {
            let beaten = |theirs: &Hand| {
                let (mover, opponent) = (ours.dice(), theirs.dice());
                rules.is_won(&Position { mover, opponent, ..Position::default() })
            };
            List::from_iter(hands(ours.0.len()).filter(beaten))
        })
        .finish()
}

/// Each different hand of this many dice.
pub(crate) fn hands(size: usize) -> impl Iterator<Item = Hand> {
    rolls(size).into_keys().map(Hand)
}

/// A number of counters.
struct Heap(u32);

impl Arguments for Heap {
    fn read(text: &str) -> Result<Heap, String> {
        match Arguments::read(text)? {
            0 => Err("a heap has at least one counter".to_string()),
            heap => Ok(Heap(heap)),
        }
    }

    fn write(&self) -> String {
        self.0.to_string()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("heap", self.write())]
    }

    fn excess(&self) -> Option<String> {
        (self.0 > LARGEST_HEAP).then(|| format!("the largest heap is {LARGEST_HEAP}"))
    }
}

/// A number of dice.
struct Size(usize);

impl Arguments for Size {
    fn read(text: &str) -> Result<Size, String> {
        match text.trim().parse() {
            Ok(size @ 1..=3) => Ok(Size(size)),
            _ => Err("`hands` is asked of 1 to 3 dice".to_string()),
        }
    }

    fn write(&self) -> String {
        self.0.to_string()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("dice", self.write())]
    }
}

/// The numbers on some unlocked dice, in rising order: `125`.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Hand(Vec<u8>);

impl Hand {
    fn dice(&self) -> Vec<Die> {
        self.0.iter().copied().map(Die::free).collect()
    }
}

impl Answer for Hand {
    fn read(text: &str) -> Result<Hand, String> {
        let pips = text.trim().chars().map(|digit| Some(digit.to_digit(10)? as u8));
        let pips: Option<Vec<u8>> = pips.collect();
        let mut pips =
            pips.ok_or_else(|| format!("`{}` is not a hand, such as `25`", text.trim()))?;
        pips.sort_unstable();
        Ok(Hand(pips))
    }

    fn write(&self) -> String {
        self.0.iter().map(u8::to_string).collect()
    }
}

impl Arguments for Hand {
    fn read(text: &str) -> Result<Hand, String> {
        let hand = <Hand as Answer>::read(text)?;
        let is_real = !hand.0.is_empty() && hand.0.iter().all(|pips| (1..=6).contains(pips));
        is_real.then_some(hand).ok_or_else(|| "a hand is dice that show 1 to 6".to_string())
    }

    fn write(&self) -> String {
        Answer::write(self)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("hand", Answer::write(self))]
    }

    fn excess(&self) -> Option<String> {
        (self.0.len() > 2).then(|| "`beats` is asked of at most 2 dice".to_string())
    }
}
