use crate::misuse::Misuse;
use anyhow::Result;
use ludus_core::text::{Count, Factory, Progress, RuleKey, Settings};
use ludus_grader::{Census, Entry, MakeGame, Welcome};

/// A game that is known by name.
#[derive(Clone, Copy)]
pub struct Game {
    /// Its name on the command line.
    pub name: &'static str,
    /// One line about it.
    pub summary: &'static str,
    /// The ways in which its rules can be varied.
    pub keys: &'static [RuleKey],
    pub(crate) welcome: Option<Welcome>,
    make: Option<MakeGame>,
    census: Option<Census>,
}

impl Game {
    /// A game that belongs to no assignment, and whose rules don't vary.
    pub fn new(name: &'static str, summary: &'static str, make: MakeGame) -> Game {
        Game { name, summary, keys: &[], welcome: None, make: Some(make), census: None }
    }

    /// An assignment's game, if it has one.
    pub(crate) fn of(entry: &Entry) -> Option<Game> {
        let Entry { assignment, game: make, game_summary: summary, welcome, census, .. } = *entry;
        let (name, keys) = (entry.name, assignment.keys);
        (make.is_some() || census.is_some()).then_some(Game {
            name,
            summary,
            keys,
            welcome,
            make,
            census,
        })
    }

    /// Whether it can be played and solved. Otherwise it has only a census.
    pub fn has_moves(&self) -> bool {
        self.make.is_some()
    }

    /// Makes it, under rules that are given as `KEY=VALUE`.
    pub fn make(&self, rules: &[String]) -> Result<Box<dyn Factory>> {
        let make = self.make.ok_or_else(|| {
            Misuse::of(format!("{} has no moves; try `ludus census` or `ludus ask`", self.name))
        })?;
        Settings::parse(self.keys, rules).and_then(|settings| make(&settings)).map_err(Misuse::of)
    }

    /// Counts over the whole of it.
    pub fn census(&self, rules: &[String], progress: Progress) -> Result<Vec<Count>> {
        let Some(census) = self.census else {
            return Ok(self.make(rules)?.count(progress)?);
        };
        Settings::parse(self.keys, rules)
            .and_then(|settings| census(&settings, progress))
            .map_err(Misuse::of)
    }
}
