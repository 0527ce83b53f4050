use super::{Game, Named, Takes};
use ludus_core::text::{RuleKey, SettingError, Settings};

/// The largest heap that can be played or solved.
pub(super) const LARGEST_HEAP: u32 = 100_000_000;

/// The rules that can be varied. A solution is given the game as an argument, so that is all of them.
pub const OPEN_RULES: &[RuleKey] = &[
    RuleKey { name: "start", default: "21", about: "how many flags there are: up to 100,000,000" },
    RuleKey {
        name: "takes",
        default: "1-3",
        about: "a range, a list such as 2,7, primes or squares",
    },
    RuleKey {
        name: "floor",
        default: "1",
        about: "being left with this many flags, or fewer, loses",
    },
    RuleKey {
        name: "overshoot",
        default: "no",
        about: "may a take leave fewer than the floor: no, yes",
    },
    RuleKey {
        name: "game",
        default: "last-flag",
        about: "sets both of those: last-flag, no-flag, five-flags",
    },
];

/// A game of flags as the [`OPEN_RULES`] describe it.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Variant {
    /// How many flags there are at first.
    pub start: u32,
    /// How many may be taken at a time.
    pub takes: Takes,
    /// See [`Game::floor`].
    pub floor: u32,
    /// See [`Game::overshoot`].
    pub overshoot: bool,
}

impl Variant {
    /// Reads the settings. A `floor` or an `overshoot` that is given overrules the `game`'s.
    pub fn read(settings: &Settings) -> Result<Variant, SettingError> {
        let named = settings.choice("game", &Named::ALL.map(|named| (named.name(), named)))?.game();
        let takes = settings.text("takes").parse();
        let floor = settings.number("floor", 0..=LARGEST_HEAP)?;
        let overshoot = settings.choice("overshoot", &[("no", false), ("yes", true)])?;
        Ok(Variant {
            start: settings.number("start", 0..=LARGEST_HEAP)?,
            takes: takes
                .map_err(|reason| SettingError(format!("in the rule `takes`, {reason}")))?,
            floor: settings.given("floor").map_or(named.floor, |_| floor),
            overshoot: settings.given("overshoot").map_or(named.overshoot, |_| overshoot),
        })
    }

    /// The game, with every take that could matter in a heap of `count`.
    pub fn game(&self, count: u32) -> Game {
        Game { takes: self.takes.up_to(count), floor: self.floor, overshoot: self.overshoot }
    }

    /// The rules in a few sentences.
    pub fn in_words(&self) -> String {
        let Variant { takes, floor, overshoot, .. } = self;
        let limit = match floor {
            1.. if !overshoot => format!(", but must leave at least {floor}"),
            _ => String::new(),
        };
        let left = match floor {
            0 => "no flags".to_string(),
            _ if *overshoot => format!("{floor} or fewer"),
            _ => format!("just {floor}"),
        };
        format!(
            "On your turn you take {}{limit}. You lose if you are left with {left}, or can't take any.",
            takes.in_words()
        )
    }
}
