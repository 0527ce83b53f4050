use super::table::Table;
use super::{
    About, Contestant, Count, Game, ParsePositionError, Played, Progress, Session, Setup,
    WithPlayers,
};
use crate::search::{self, Budget, Unsolved, Verdict};
use crate::{BySeat, State, Turn, seeded};
use std::error::Error;
use std::fmt;

/// A [`Game`] with its types erased. Every game is one already.
pub trait Factory: Send + Sync {
    /// What to tell people about the game.
    fn describe(&self) -> About;

    /// The name of the best computer player for this game.
    fn strongest(&self) -> &'static str;

    /// The position in which a game with this seed starts.
    fn start(&self, seed: u64) -> String;

    /// Draws a position.
    fn draw(&self, position: &str) -> Result<String, GameError>;

    /// Every move that a seat, or chance, can make in a position.
    fn successors(&self, position: &str) -> Result<Vec<Successor>, GameError>;

    /// Solves a position for its mover. Measuring the `distance` to the end is much more work.
    fn solve(&self, position: &str, distance: bool) -> Result<Solution, GameError>;

    /// Counts things over the whole game.
    fn count(&self, progress: Progress) -> Result<Vec<Count>, GameError>;

    /// Makes players from their names, and seats them.
    fn session(&self, setup: &Setup) -> Result<Box<dyn Session>, GameError>;

    /// The name of each player that only this game has, with a line about it. See [`WithPlayers`].
    fn own_players(&self) -> Vec<(&'static str, &'static str)> {
        Vec::new()
    }

    /// Plays one game from the opening. It holds the state, rolls the dice and checks each move.
    fn referee(&self, _players: BySeat<Contestant>, _seed: u64) -> Result<Played, GameError> {
        Err(GameError::Player("this game has no referee".to_string()))
    }
}

/// A move, and where it leads.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Successor {
    /// The move.
    pub mv: String,
    /// The position after it.
    pub position: String,
}

/// What best play makes of a position, for its mover.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Solution {
    /// Whether the mover wins.
    pub verdict: Verdict,
    /// How many more moves the game takes, if that was measured.
    pub plies: Option<u32>,
    /// A best move, unless the game is over.
    pub mv: Option<String>,
}

impl<G: Game> Factory for G {
    fn describe(&self) -> About {
        self.about()
    }

    fn strongest(&self) -> &'static str {
        if self.has_chance() { "expectiminimax" } else { "perfect" }
    }

    fn start(&self, seed: u64) -> String {
        self.write(&self.opening(&mut seeded(seed)).state)
    }

    fn draw(&self, position: &str) -> Result<String, GameError> {
        Ok(self.read(position)?.to_string())
    }

    fn successors(&self, position: &str) -> Result<Vec<Successor>, GameError> {
        let state = self.read(position)?;
        let moves = match state.turn() {
            Turn::Chance(odds) => odds.iter().map(|(mv, _)| mv.clone()).collect(),
            Turn::Seat(_) | Turn::Over(_) => state.moves(),
        };
        let follow = |mv| Successor { position: self.write(&state.after(&mv)), mv: mv.to_string() };
        Ok(moves.into_iter().map(follow).collect())
    }

    fn solve(&self, position: &str, distance: bool) -> Result<Solution, GameError> {
        let state = self.read(position)?;
        if self.has_chance() {
            return Err(Unsolved::Chance.into());
        }
        let advise = if distance { search::best_move } else { search::sound_move };
        let advice =
            advise(self.oracle().as_mut(), &state, &state.moves(), &mut Budget::unlimited())?;
        Ok(Solution {
            verdict: Verdict::of(advice.outcome, self.mover(&state)),
            plies: advice.plies,
            mv: advice.mv.map(|mv| mv.to_string()),
        })
    }

    fn count(&self, progress: Progress) -> Result<Vec<Count>, GameError> {
        self.census(progress)
    }

    fn session(&self, setup: &Setup) -> Result<Box<dyn Session>, GameError> {
        Ok(Box::new(Table::new(self.clone(), &[], setup)?))
    }

    fn referee(&self, players: BySeat<Contestant>, seed: u64) -> Result<Played, GameError> {
        WithPlayers::new(self.clone()).referee(players, seed)
    }
}

/// Why a [`Factory`] could not do as it was asked.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum GameError {
    /// The position is unreadable or impossible.
    Position(ParsePositionError),
    /// A player's name is unknown or malformed, for this reason.
    Player(String),
    /// The search gave up.
    Unsolved(Unsolved),
    /// The game has nothing to count.
    NoCensus,
}

impl From<ParsePositionError> for GameError {
    fn from(error: ParsePositionError) -> Self {
        GameError::Position(error)
    }
}

impl From<Unsolved> for GameError {
    fn from(error: Unsolved) -> Self {
        GameError::Unsolved(error)
    }
}

impl fmt::Display for GameError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            GameError::Position(error) => write!(f, "that is not a position: {error}"),
            GameError::Player(reason) => f.write_str(reason),
            GameError::Unsolved(error) => write!(f, "it can't be solved: {error}"),
            GameError::NoCensus => f.write_str("this game has no census"),
        }
    }
}

impl Error for GameError {}
