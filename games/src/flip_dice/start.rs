use super::transcript::bracketed;
use super::{Bag, Bags, Kind};
use ludus_protocol::Arguments;
use std::fmt;

/// The most dice that a bag is ever asked to hold.
pub const MOST_DICE: usize = 10;

const EMPTY: &str = "empty";

/// The bag that a question begins with: `table 125`, or `list empty`.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Start {
    /// Which of the two bags is meant.
    pub kind: Kind,
    /// What is in it. The order is kept, because a faulty list may depend on it.
    pub dice: Vec<u32>,
}

impl Start {
    /// Has a solution make this bag.
    pub fn make(&self, bags: &dyn Bags) -> Box<dyn Bag> {
        let count = |face| self.dice.iter().filter(|die| **die == face).count() as u32;
        match self.kind {
            Kind::Table => bags.table([1, 2, 3, 4, 5, 6].map(count)),
            Kind::List => bags.list(self.dice.clone()),
        }
    }
}

impl fmt::Display for Start {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let digits: String = self.dice.iter().map(u32::to_string).collect();
        write!(f, "{} {}", self.kind, if digits.is_empty() { EMPTY } else { &digits })
    }
}

impl Arguments for Start {
    fn read(text: &str) -> Result<Start, String> {
        let text = text.to_lowercase();
        let [kind, dice] = text.split_whitespace().collect::<Vec<_>>()[..] else {
            return Err("name a bag and its dice, as in `table 125` or `list empty`".to_string());
        };
        let digits = if dice == EMPTY { "" } else { dice };
        let dice = digits.chars().map(|digit| read_die(&digit.to_string()));
        Ok(Start { kind: kind.parse()?, dice: dice.collect::<Result<_, _>>()? })
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("bag", format!("a {} holding {}", self.kind, bracketed(&self.dice)))]
    }

    fn excess(&self) -> Option<String> {
        (self.dice.len() > MOST_DICE).then(|| format!("a bag holds at most {MOST_DICE} dice"))
    }
}

pub(super) fn read_die(word: &str) -> Result<u32, String> {
    let die = word.parse().ok().filter(|die| (1..=6).contains(die));
    die.ok_or_else(|| format!("a die shows 1 to 6, not `{word}`"))
}
