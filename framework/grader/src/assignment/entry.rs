use super::{Assignment, MakeGame, PlayerSpec, Slip};
use ludus_core::text::{Count, Progress, SettingError, Settings, Setup};
use ludus_ui::Console;
use std::{fmt, io};

/// Offers a person a choice of rules, and returns them unless the person leaves.
pub type Welcome = fn(&mut Console, &mut Setup) -> io::Result<Option<Vec<String>>>;

/// Counts over the whole of a game that has no moves.
pub type Census = fn(&Settings, Progress) -> Result<Vec<Count>, SettingError>;

/// An assignment as a catalog lists it: with all that comes with it. A staff crate's `entry()` returns one.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub struct Entry {
    /// Its name in the catalog.
    pub name: &'static str,
    /// The assignment.
    pub assignment: &'static Assignment,
    /// Its game, by the reference's rules.
    pub game: Option<MakeGame>,
    /// The questions that a student's code must answer before it can be played.
    pub needed_to_play: &'static [&'static str],
    /// One line about the game.
    pub game_summary: &'static str,
    /// What a person who names no rules is asked before a game.
    pub welcome: Option<Welcome>,
    /// Its census, if it has one but no game.
    pub census: Option<Census>,
    /// The mistakes that feedback can name, besides the planted bugs.
    pub slips: &'static [Slip],
    /// A solution that has no rule in it, in the shape of the reference.
    pub hollow_answer: Option<&'static str>,
    /// The names that the brief tells students not to use.
    pub forbidden_names: &'static [&'static str],
    /// The player that students write, if they write one.
    pub player: Option<PlayerSpec>,
    /// The text of the rubric for its written part.
    pub rubric: Option<&'static str>,
    /// How to read its questions and answers, in a few sentences.
    pub notation: &'static str,
}

impl fmt::Debug for Entry {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.debug_struct("Entry").field("name", &self.name).finish_non_exhaustive()
    }
}

impl Entry {
    /// An assignment with nothing else.
    pub const fn new(assignment: &'static Assignment) -> Entry {
        Entry {
            name: assignment.name,
            assignment,
            game: None,
            needed_to_play: &[],
            game_summary: assignment.summary,
            welcome: None,
            census: None,
            slips: &[],
            hollow_answer: None,
            forbidden_names: &[],
            player: None,
            rubric: None,
            notation: "",
        }
    }

    /// Lets staff `play`, `serve` and `solve` its game.
    #[must_use]
    pub const fn with_game(self, game: MakeGame, needed_to_play: &'static [&'static str]) -> Entry {
        Entry { game: Some(game), needed_to_play, ..self }
    }

    /// Describes the game in other words than the assignment.
    #[must_use]
    pub const fn with_game_summary(self, game_summary: &'static str) -> Entry {
        Entry { game_summary, ..self }
    }

    /// Offers a choice of rules before a game.
    #[must_use]
    pub const fn with_welcome(self, welcome: Welcome) -> Entry {
        Entry { welcome: Some(welcome), ..self }
    }

    /// Lets staff take a `census`, although there is no game to play.
    #[must_use]
    pub const fn with_census(self, census: Census) -> Entry {
        Entry { census: Some(census), ..self }
    }

    /// Lets feedback name these mistakes too.
    #[must_use]
    pub const fn with_slips(self, slips: &'static [Slip]) -> Entry {
        Entry { slips, ..self }
    }

    /// Has `verify` show that this source earns almost nothing.
    #[must_use]
    pub const fn with_hollow_answer(self, source: &'static str) -> Entry {
        Entry { hollow_answer: Some(source), ..self }
    }

    /// Has staff told when a student's code uses one of these names. It changes no mark.
    #[must_use]
    pub const fn with_forbidden_names(self, forbidden_names: &'static [&'static str]) -> Entry {
        Entry { forbidden_names, ..self }
    }

    /// Gives students `match` and `keep`, and lets staff hold a `tournament`.
    #[must_use]
    pub const fn with_player(self, player: PlayerSpec) -> Entry {
        Entry { player: Some(player), ..self }
    }

    /// Gives it a rubric, in TOML, for a course that has not written its own.
    #[must_use]
    pub const fn with_rubric(self, rubric: &'static str) -> Entry {
        Entry { rubric: Some(rubric), ..self }
    }

    /// Explains on each page of a quiz how questions and answers are written. Put code in backticks.
    #[must_use]
    pub const fn with_notation(self, notation: &'static str) -> Entry {
        Entry { notation, ..self }
    }

    /// The same under the name of its folder in a course.
    #[doc(hidden)]
    pub const fn named(self, name: &'static str) -> Entry {
        Entry { name, ..self }
    }
}
