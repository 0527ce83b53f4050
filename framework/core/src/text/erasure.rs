//! Every [`Game`] is a [`Factory`].

use super::table::Table;
use super::{
    About, Contestant, Count, Factory, Game, GameError, Played, Progress, Session, Setup, Solution,
    Successor, WithPlayers,
};
use crate::search::{self, Budget, Unsolved, Verdict};
use crate::{BySeat, State, Turn, seeded};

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
