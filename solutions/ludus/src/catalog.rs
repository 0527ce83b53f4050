//! Every game and assignment that `ludus` knows. A new one is added here.

use crate::Misuse;
use anyhow::Result;
use ludus_core::text::{Count, Factory, Progress, RuleKey, SettingError, Settings, Setup};
use ludus_games::acey_deucey::AceyDeucey;
use ludus_games::tic_tac_toe::TicTacToe;
use ludus_grader::{Assignment, Edition};
use ludus_ui::Console;
use std::io;

/// The assignments, in a good order for a course.
pub const ASSIGNMENTS: &[Assignment] = &[
    ludus_flags::ASSIGNMENT,
    ludus_poker_flags::ASSIGNMENT,
    ludus_flip_dice::ASSIGNMENT,
    ludus_flip::ASSIGNMENT,
    ludus_hexapawn::ASSIGNMENT,
    ludus_critique::ASSIGNMENT,
    ludus_flip_prolog::ASSIGNMENT,
];

/// The games.
pub const GAMES: &[Game] = &[
    Game {
        name: "acey-deucey",
        summary: "a backgammon in which a 1 and 2 is the best roll; the worked example with dice",
        keys: &[],
        kind: Kind::Played(|_| Ok(Box::new(AceyDeucey))),
    },
    Game {
        name: "flags",
        summary: "take flags in turn, and don't be left with the last",
        keys: ludus_flags::ASSIGNMENT.keys,
        kind: Kind::Offered(ludus_flags::game, ludus_flags::welcome),
    },
    Game {
        summary: "flip your own dice, or play your opponent's",
        ..Game::of(&ludus_flip::ASSIGNMENT, ludus_flip::game)
    },
    Game {
        summary: "race your pawns to the far row",
        ..Game::of(&ludus_hexapawn::ASSIGNMENT, ludus_hexapawn::game)
    },
    Game {
        name: "poker-flags",
        summary: "flushes and straights; it has a census, but no moves",
        keys: ludus_poker_flags::ASSIGNMENT.keys,
        kind: Kind::Counted(ludus_poker_flags::census),
    },
    Game {
        name: "tic-tac-toe",
        summary: "the framework's worked example",
        keys: &[],
        kind: Kind::Played(|_| Ok(Box::new(TicTacToe))),
    },
];

/// A game that is known by name.
pub struct Game {
    /// Its name on the command line.
    pub name: &'static str,
    /// One line about it.
    pub summary: &'static str,
    /// The ways in which its rules can be varied.
    pub keys: &'static [RuleKey],
    /// What can be done with it.
    pub kind: Kind,
}

type Make = fn(&Settings) -> Result<Box<dyn Factory>, SettingError>;
type Welcome = fn(&mut Console, &mut Setup) -> io::Result<Option<Vec<String>>>;

/// What can be done with a game.
#[derive(Clone, Copy)]
pub enum Kind {
    /// It is played and solved.
    Played(Make),
    /// The same, but a person who names no rules is first offered a choice of them.
    Offered(Make, Welcome),
    /// It has no moves, only a census.
    Counted(fn(&Settings, Progress) -> Result<Vec<Count>, SettingError>),
}

impl Game {
    /// The game of an assignment, with the same name and the same rule keys.
    pub const fn of(assignment: &Assignment, make: Make) -> Game {
        let Assignment { name, summary, keys, .. } = *assignment;
        Game { name, summary, keys, kind: Kind::Played(make) }
    }

    /// The game with this name.
    pub fn named(name: &str) -> Result<&'static Game> {
        named("game", GAMES, |game| game.name, name)
    }

    /// Makes it, under rules that are given as `KEY=VALUE`.
    pub fn make(&self, rules: &[String]) -> Result<Box<dyn Factory>> {
        let (Kind::Played(make) | Kind::Offered(make, _)) = self.kind else {
            return Err(Misuse::of(format!(
                "{} has no moves; try `ludus census` or `ludus ask`",
                self.name
            )));
        };
        Settings::parse(self.keys, rules).and_then(|settings| make(&settings)).map_err(Misuse::of)
    }

    /// Counts over the whole of it.
    pub fn census(&self, rules: &[String], progress: Progress) -> Result<Vec<Count>> {
        let Kind::Counted(census) = self.kind else {
            return Ok(self.make(rules)?.count(progress)?);
        };
        Settings::parse(self.keys, rules)
            .and_then(|settings| census(&settings, progress))
            .map_err(Misuse::of)
    }
}

/// The assignment with this name.
pub fn assignment(name: &str) -> Result<&'static Assignment> {
    named("assignment", ASSIGNMENTS, |assignment| assignment.name, name)
}

/// The assignment with this name, under rules that are given as `KEY=VALUE`.
pub fn edition(name: &str, rules: &[String]) -> Result<Edition> {
    assignment(name)?.under(rules).map_err(Misuse::of)
}

fn named<T>(
    kind: &str,
    all: &'static [T],
    name_of: fn(&T) -> &str,
    name: &str,
) -> Result<&'static T> {
    all.iter().find(|item| name_of(item).eq_ignore_ascii_case(name)).ok_or_else(|| {
        let names: Vec<&str> = all.iter().map(name_of).collect();
        Misuse::of(format!("there is no {kind} `{name}`; choose from {}", names.join(", ")))
    })
}
