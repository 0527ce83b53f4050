use super::{About, Contestant, Count, GameError, Played, Progress, Session, Setup};
use crate::BySeat;
use crate::search::Verdict;

/// A [`Game`](super::Game) with its types erased. Every game is one already.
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

    /// The name of each player that only this game has, with a line about it. See [`WithPlayers`](super::WithPlayers).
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
