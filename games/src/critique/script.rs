//! Every question is a script: how a game starts, then the steps to take, with `+` between them.

use super::Deal;
use ludus_protocol::Arguments;
use std::fmt::{self, Display};
use std::str::FromStr;

/// The largest heap, and the longest race, that marking asks about.
pub const MOST_IN_A_HEAP: u32 = 15;
/// The most dice in a deal that marking asks about.
pub const MOST_DICE: usize = 5;
/// The most turns on the clock of such a deal.
pub const MOST_TURNS: u32 = 6;
/// The most steps in a script that marking asks.
pub const MOST_STEPS: usize = 30;

pub(super) struct Script<Start, Step> {
    pub(super) start: Start,
    pub(super) steps: Vec<Step>,
}

/// What a script can begin with.
pub(super) trait Beginning: FromStr<Err = String> + Display {
    /// Names the limit, if this is beyond the brief's largest input.
    fn excess(&self) -> Option<String>;
}

impl<Start: Beginning, Step: FromStr<Err = String> + Display> Arguments for Script<Start, Step> {
    fn read(text: &str) -> Result<Self, String> {
        let mut pieces = text.split('+').map(str::trim);
        let start = pieces.next().unwrap_or_default().parse()?;
        Ok(Script { start, steps: pieces.map(str::parse).collect::<Result<_, _>>()? })
    }

    fn write(&self) -> String {
        self.steps.iter().fold(self.start.to_string(), |line, step| format!("{line} + {step}"))
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        let steps: Vec<String> = self.steps.iter().map(Step::to_string).collect();
        let steps = if steps.is_empty() { "none".to_string() } else { steps.join(", then ") };
        vec![("start", self.start.to_string()), ("steps", steps)]
    }

    fn excess(&self) -> Option<String> {
        let too_long = self.steps.len() > MOST_STEPS;
        self.start.excess().or(too_long.then(|| format!("a script has at most {MOST_STEPS} steps")))
    }
}

impl Beginning for Deal {
    fn excess(&self) -> Option<String> {
        (self.position.dice() > MOST_DICE || self.turns > MOST_TURNS)
            .then(|| format!("a deal has at most {MOST_DICE} dice and {MOST_TURNS} turns"))
    }
}

/// The size of a heap, or the length of a race.
pub(super) struct Size(pub(super) u32);

impl Beginning for Size {
    fn excess(&self) -> Option<String> {
        (self.0 > MOST_IN_A_HEAP).then(|| format!("a game starts from at most {MOST_IN_A_HEAP}"))
    }
}

impl FromStr for Size {
    type Err = String;

    fn from_str(text: &str) -> Result<Size, String> {
        match text.parse() {
            Ok(size @ 1..) => Ok(Size(size)),
            _ => Err(format!("a game starts from a whole number, 1 or more, not `{text}`")),
        }
    }
}

impl Display for Size {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A line that a person types at a front end. It needn't make sense.
pub(super) struct Typed(String);

impl FromStr for Typed {
    type Err = String;

    fn from_str(text: &str) -> Result<Typed, String> {
        if text.is_empty() || !text.chars().all(|letter| letter.is_ascii_alphanumeric()) {
            return Err(format!("a typed line is one word or number, not `{text}`"));
        }
        Ok(Typed(text.to_lowercase()))
    }
}

impl Display for Typed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
