use super::lineup::{Lineup, OwnPlayer};
use super::referee::referee;
use super::table::Table;
use super::{
    About, Contestant, Count, Factory, Game, GameError, Played, Progress, Session, Setup, Solution,
    Successor,
};
use crate::{BySeat, History, Player};
use std::time::Duration;

/// The name under which a game offers the player that a student wrote.
pub const YOURS: &str = "yours";

/// A game with computer players of its own, besides the [`PLAYERS`](super::PLAYERS) that every game has.
pub struct WithPlayers<G: Game> {
    game: G,
    own: Vec<OwnPlayer<G::State>>,
}

impl<G: Game> WithPlayers<G> {
    /// A game that has none yet.
    pub fn new(game: G) -> Self {
        WithPlayers { game, own: Vec::new() }
    }

    /// Adds a player, which `make` makes from a seed. One with no line `about` it is in no list or menu.
    #[must_use]
    pub fn with(
        mut self,
        name: &'static str,
        about: Option<&'static str>,
        make: impl Fn(u64) -> Box<dyn Player<History<G::State>>> + Send + Sync + 'static,
    ) -> Self {
        self.own.push(OwnPlayer { name, about, make: Box::new(make) });
        self
    }
}

impl<G: Game> Factory for WithPlayers<G> {
    fn own_players(&self) -> Vec<(&'static str, &'static str)> {
        self.own.iter().filter_map(|player| Some((player.name, player.about?))).collect()
    }

    fn session(&self, setup: &Setup) -> Result<Box<dyn Session>, GameError> {
        Ok(Box::new(Table::new(self.game.clone(), &self.own, setup)?))
    }

    fn referee(&self, players: BySeat<Contestant>, seed: u64) -> Result<Played, GameError> {
        referee(
            &Lineup { game: &self.game, own: &self.own, time_limit: Duration::MAX },
            players,
            seed,
        )
    }

    fn describe(&self) -> About {
        self.game.describe()
    }

    fn strongest(&self) -> &'static str {
        self.game.strongest()
    }

    fn start(&self, seed: u64) -> String {
        self.game.start(seed)
    }

    fn draw(&self, position: &str) -> Result<String, GameError> {
        self.game.draw(position)
    }

    fn successors(&self, position: &str) -> Result<Vec<Successor>, GameError> {
        self.game.successors(position)
    }

    fn solve(&self, position: &str, distance: bool) -> Result<Solution, GameError> {
        self.game.solve(position, distance)
    }

    fn count(&self, progress: Progress) -> Result<Vec<Count>, GameError> {
        self.game.count(progress)
    }
}
