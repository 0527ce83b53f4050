//! Each method of [`FlushAndStraight`] as a question.

use super::{Flags, FlushAndStraight, Hand, Name, Rank, draw_hand, read_hand, write_hand};
use ludus_protocol::{Answer, Arguments, Questions};
use std::sync::Arc;

/// The questions that can be asked of a solution.
pub fn questions(solution: Arc<dyn FlushAndStraight>) -> Questions {
    Questions::about(solution)
        .with("flush CARDS", "flush 2H 5H 9H JH KH", |rules, Cards(hand)| rules.is_flush(&hand))
        .with("straight CARDS", "straight 5C 6D 7H 8S 9C", |rules, Cards(hand)| {
            rules.is_straight(&hand)
        })
        .with("highest CARDS", "highest 4D QS 7H 2C 9C", |rules, Cards(hand)| rules.highest(&hand))
        .with("name FLAGS", "name flush K", |rules, flags| rules.name(flags))
        .with("flags CARDS", "flags 8D 5D 7D 9D 6D", |rules, Cards(hand)| Flags::of(rules, &hand))
        .finish()
}

/// A hand is a plain array, to which only a wrapper can add another crate's trait.
struct Cards(Hand);

impl Arguments for Cards {
    fn read(text: &str) -> Result<Cards, String> {
        Ok(Cards(read_hand(text)?))
    }

    fn write(&self) -> String {
        write_hand(&self.0)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("hand", draw_hand(&self.0))]
    }
}

impl Arguments for Flags {
    fn read(text: &str) -> Result<Flags, String> {
        Ok(text.parse()?)
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![
            ("flush", self.flush.write()),
            ("straight", self.straight.write()),
            ("highest", self.highest.write()),
        ]
    }
}

impl Answer for Flags {
    fn read(text: &str) -> Result<Flags, String> {
        Ok(text.parse()?)
    }

    /// The same as `to_string`, but with one allocation, as every hand is answered this way.
    fn write(&self) -> String {
        let mut text = String::with_capacity("flush straight A".len());
        text.push_str(self.words());
        text.push(' ');
        text.push(self.highest.letter());
        text
    }
}

impl Answer for Rank {
    fn read(text: &str) -> Result<Rank, String> {
        Ok(text.parse()?)
    }

    fn write(&self) -> String {
        self.to_string()
    }
}

impl Answer for Name {
    fn read(text: &str) -> Result<Name, String> {
        Ok(text.parse()?)
    }

    fn write(&self) -> String {
        self.to_string()
    }
}
