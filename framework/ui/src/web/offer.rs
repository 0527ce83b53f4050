//! One game on the front page, and what a visitor may choose about it.

use super::refusal::Refusal;
use ludus_core::Seat;
use ludus_core::search::Verdict;
use ludus_core::text::{Factory, HUMAN, PLAYERS, RuleKey, Setup, YOURS};
use serde_json::{Value, json};
use std::sync::Arc;

/// A larger number in a rule could make one visitor's game fill the server's memory.
const LARGEST_NUMBER: u32 = 100;

type Make = dyn Fn(&[String]) -> Result<Box<dyn Factory>, String> + Send + Sync;

/// A rule that a visitor may change.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct OpenRule {
    /// Which rule it is.
    pub key: RuleKey,
    /// Its value, unless they change it.
    pub value: String,
}

impl OpenRule {
    /// A rule with its usual value.
    pub fn new(key: RuleKey, value: &str) -> OpenRule {
        OpenRule { key, value: value.to_string() }
    }

    /// The values for a menu, where the rule's description ends with them all: `…: no, yes` or `…: 3 to 8`.
    /// With none, a value is typed.
    fn choices(&self) -> Vec<String> {
        let (_, values) = self.key.about.rsplit_once(": ").unwrap_or_default();
        let range = values
            .split_once(" to ")
            .and_then(|(least, most)| Some(least.parse().ok()?..=most.parse().ok()?));
        let choices: Vec<String> = match range.filter(|range| *range.end() <= LARGEST_NUMBER) {
            Some(range) => range.map(|number: u32| number.to_string()).collect(),
            None => values
                .split(", ")
                .flat_map(|value| value.split(" (").next())
                .map(String::from)
                .collect(),
        };
        let is_a_list = choices.iter().all(|it| !it.contains(' '))
            && choices.iter().any(|it| it == self.key.default);
        if is_a_list { choices } else { Vec::new() }
    }
}

#[derive(Clone)]
pub(super) struct Offer {
    pub(super) name: String,
    pub(super) game: Arc<dyn Factory>,
    pub(super) rules: Vec<OpenRule>,
    /// Makes the game with some rules changed, each given as `KEY=VALUE`.
    pub(super) make: Option<Arc<Make>>,
}

/// The players that every game offers: those that need nothing but their name.
pub(super) fn opponents<'a>() -> impl Iterator<Item = &'a (&'static str, &'static str)> {
    PLAYERS.iter().filter(|(name, _)| !name.contains(':'))
}

impl Offer {
    /// Three computer players, each with the word for how hard it is to beat.
    fn strengths(&self) -> [(&'static str, &'static str); 3] {
        let strongest = self.game.strongest();
        let middling = if strongest == "perfect" { "lookahead:2" } else { "expectiminimax:1" };
        [("random", "Easy"), (middling, "Medium"), (strongest, "Hard")]
    }

    /// What a visitor calls the player that they have chosen.
    pub(super) fn name_of(&self, player: &str) -> String {
        match self.strengths().iter().find(|(name, _)| *name == player) {
            _ if player == HUMAN => "Your friend".to_string(),
            _ if player == YOURS => "Your own player".to_string(),
            Some((_, strength)) => format!("Computer ({})", strength.to_lowercase()),
            None => format!("Computer ({player})"),
        }
    }

    pub(super) fn has_player(&self, player: &str) -> bool {
        let (own, strengths) = (self.game.own_players(), self.strengths());
        opponents().chain(&own).chain(&strengths).any(|(name, _)| *name == player)
    }

    /// The game under a visitor's changes to its rules.
    pub(super) fn with(&self, changes: &[String]) -> Result<Arc<dyn Factory>, Refusal> {
        // In a rule whose value is one number, a comma only groups digits.
        let is_large = |change: &String| {
            let (name, value) = change.split_once('=').unwrap_or_default();
            let is_list = self
                .rules
                .iter()
                .any(|it| it.key.name == name.trim() && it.key.default.parse::<u32>().is_err());
            let value = value.replace('_', "").replace(',', if is_list { " " } else { "" });
            let mut numbers =
                value.split(|it: char| !it.is_ascii_digit()).filter(|it| !it.is_empty());
            numbers.any(|digits| digits.parse().ok().is_none_or(|it: u32| it > LARGEST_NUMBER))
        };
        match &self.make {
            _ if changes.is_empty() => Ok(Arc::clone(&self.game)),
            _ if changes.iter().any(is_large) => {
                Err(Refusal::bad(format!("A number in a rule is {LARGEST_NUMBER} at most, here.")))
            }
            Some(make) => Ok(make(changes).map_err(Refusal::bad)?.into()),
            None => Err(Refusal::bad("The rules of this game can't be changed here.")),
        }
    }

    /// What the front page is told.
    pub(super) fn listing(&self) -> Value {
        let about = self.game.describe();
        let rule = |rule: &OpenRule| json!({"name": rule.key.name, "about": rule.key.about, "value": rule.value, "choices": rule.choices()});
        json!({
            "name": self.name,
            "title": about.title,
            "rules": about.rules,
            "seats": Seat::ALL.map(|seat| about.seats[seat]),
            "strongest": self.game.strongest(),
            "strengths": self.strengths(),
            "players": self.game.own_players(),
            "openRules": Value::from_iter(self.rules.iter().map(rule)),
        })
    }
}

/// The first seat, unless best play beats it. That is asked of the very opening that the setup gives.
pub(super) fn better_seat(game: &dyn Factory, setup: &Setup) -> Result<Seat, Refusal> {
    let mut trial = Setup::new(HUMAN, HUMAN, setup.seed);
    trial.patience = setup.patience;
    let mut session = game.session(&trial).map_err(Refusal::bad)?;
    Ok(match (session.view().awaited, session.hint().and_then(|hint| hint.verdict)) {
        (Some(mover), Some(Verdict::Win)) => mover,
        (Some(mover), Some(Verdict::Loss)) => mover.other(),
        _ => Seat::First,
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_rule_is_a_menu_only_if_its_description_lists_every_value() {
        for (default, about, choices) in [
            ("no", "may a take leave fewer: no, yes", &["no", "yes"][..]),
            ("a", "how a pawn steps: a, b (and captures straight)", &["a", "b"]),
            ("3", "how many rows: 3 to 5", &["3", "4", "5"]),
            ("3", "how many columns: 1 or more, up to 64 squares", &[]),
            ("21", "how many flags there are: up to 100,000,000", &[]),
            ("1-3", "a range, or a list such as 2,7", &[]),
        ] {
            assert_eq!(
                OpenRule::new(RuleKey { name: "", default, about }, default).choices(),
                choices
            );
        }
    }
}
