//! The rule keys, and the rules in words.

use crate::Rules;
use crate::packed;
use ludus_core::search::Oracle;
use ludus_core::text::{RuleKey, SettingError, Settings};
use ludus_games::flip::{self, Position, Referee, Table};

pub(crate) const KEYS: &[RuleKey] = &[
    flip::DICE,
    RuleKey { name: "taken", default: "free", about: "how taken dice arrive: free, locked" },
    RuleKey { name: "unlock", default: "own", about: "whose dice a play unlocks: own, both" },
    RuleKey {
        name: "last-die",
        default: "may-take",
        about: "after your last die: may-take, loses",
    },
    RuleKey { name: "take", default: "any", about: "which allowed total to take back: any, most" },
    RuleKey { name: "cap", default: "none", about: "the most dice in a take-back: none, 1, 2" },
    RuleKey { name: "fee", default: "0", about: "how much lower the take-back's limit is: 0, 1" },
];

impl Rules {
    /// The rules that some settings describe.
    pub fn read(settings: &Settings) -> Result<Rules, SettingError> {
        Ok(Rules {
            taken_locked: settings.choice("taken", &[("free", false), ("locked", true)])?,
            unlock_both: settings.choice("unlock", &[("own", false), ("both", true)])?,
            last_die_loses: settings.choice("last-die", &[("may-take", false), ("loses", true)])?,
            take_most: settings.choice("take", &[("any", false), ("most", true)])?,
            cap: settings.choice("cap", &[("none", None), ("1", Some(1)), ("2", Some(2))])?,
            fee: settings.choice("fee", &[("0", 0), ("1", 1)])?,
        })
    }

    /// Which take-backs are allowed, in a sentence or two.
    pub fn take_back_rule(self) -> String {
        let limit = if self.fee == 0 { "the played die" } else { "the played die minus 1" };
        let dice = match self.cap {
            None => {
                format!("Any number of dice may be taken, as long as their total is below {limit}.")
            }
            Some(1) => format!("One die may be taken, as long as it is below {limit}."),
            Some(_) => {
                format!("One or two dice may be taken, as long as their total is below {limit}.")
            }
        };
        let choice = if self.take_most {
            "Of those choices only the ones with the largest total count, so taking none is a choice \
             only when nothing else is."
        } else {
            "Taking none is always a choice."
        };
        format!("{dice} {choice}")
    }

    /// Which dice a play unlocks.
    pub fn unlock_rule(self) -> &'static str {
        if self.unlock_both {
            "A play unlocks every die, in both hands."
        } else {
            "A play unlocks all the dice of the player who made it, and nobody else's."
        }
    }

    /// How taken dice arrive.
    pub fn taken_rule(self) -> &'static str {
        if self.taken_locked { "Taken dice arrive locked." } else { "Taken dice arrive unlocked." }
    }

    pub(crate) fn losing_rule(self) -> &'static str {
        if self.last_die_loses {
            "A player whose last die is played has lost at once, with no take-back."
        } else {
            "A player who has no dice after the take-back has lost."
        }
    }
}

impl Referee for Rules {
    fn summary(&self) -> String {
        format!(
            "On your turn, flip one of your own unlocked dice, or play any die of the opponent's \
             into the middle. A flipped die shows its opposite face, so that 1 and 6, 2 and 5, and 3 and \
             4 change places, and it is locked. {}\n\nA player whose die was played first takes \
             back from the middle, and then flips or plays. What they take back is limited by the \
             pips on the die that was played. {} {}\n\n{}",
            self.unlock_rule(),
            self.take_back_rule(),
            self.taken_rule(),
            self.losing_rule()
        )
    }

    fn objection(&self, position: &Position) -> Option<String> {
        let locked = position.mover.iter().any(|die| die.locked);
        (self.unlock_both && position.played.is_some() && locked)
            .then(|| "a die was just played, which unlocks the mover's dice too".to_string())
    }

    fn oracle(&self) -> Box<dyn Oracle<Table>> {
        Box::new(packed::solver(*self))
    }
}
