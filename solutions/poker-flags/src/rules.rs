//! The rule keys, and the rules in words.

use crate::{Aces, FlushBy, Rules};
use ludus_core::text::{RuleKey, SettingError, Settings};

pub(crate) const KEYS: &[RuleKey] = &[
    RuleKey { name: "aces", default: "high", about: "where the ace ranks: high, low, both" },
    RuleKey { name: "flush", default: "suit", about: "what a flush's cards share: suit, colour" },
];

impl Rules {
    /// The rules that some settings describe.
    pub fn read(settings: &Settings) -> Result<Rules, SettingError> {
        let aces = [("high", Aces::High), ("low", Aces::Low), ("both", Aces::Both)];
        let flush = [("suit", FlushBy::Suit), ("colour", FlushBy::Colour)];
        Ok(Rules {
            aces: settings.choice("aces", &aces)?,
            flush: settings.choice("flush", &flush)?,
        })
    }

    /// These rules as a Rust expression.
    pub(crate) fn source(self) -> String {
        format!("Rules {{ aces: Aces::{:?}, flush: FlushBy::{:?} }}", self.aces, self.flush)
    }

    /// Refuses a question, as Ludus writes it, that these rules give no meaning.
    pub(crate) fn admit(self, question: &str) -> Result<(), String> {
        if self.aces == Aces::Low && question.starts_with("name ") && question.ends_with(" A") {
            return Err("aces are low, so the highest card is never an ace".to_string());
        }
        Ok(())
    }

    pub(crate) fn flush_rule(self) -> &'static str {
        match self.flush {
            FlushBy::Suit => "A flush is five cards of one suit. One colour is not enough.",
            FlushBy::Colour => "A flush is five cards of one colour. Their suits may differ.",
        }
    }

    pub(crate) fn ace_rule(self) -> &'static str {
        match self.aces {
            Aces::High => "Aces are always high: T J Q K A is a straight, and A 2 3 4 5 is not.",
            Aces::Low => "Aces are always low: A 2 3 4 5 is a straight, and T J Q K A is not.",
            Aces::Both => "An ace may be high or low: T J Q K A and A 2 3 4 5 are both straights.",
        }
    }

    pub(crate) fn highest_rule(self) -> &'static str {
        match self.aces {
            Aces::High => "The ace ranks above the king.",
            Aces::Low => "The ace ranks below the 2, so it is never the highest card.",
            Aces::Both => {
                "The ace ranks above the king, except in A 2 3 4 5, where the 5 is highest."
            }
        }
    }

    pub(crate) fn royal_rule(self) -> &'static str {
        match self.aces {
            Aces::Low => {
                "Aces are low, so there is no royal flush, not even one headed by the king."
            }
            _ => "A royal flush is a straight flush whose highest card is the ace.",
        }
    }
}
