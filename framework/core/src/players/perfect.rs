use crate::players::Random;
use crate::search::{self, Advice, Budget, Oracle, Unsolved};
use crate::{Action, History, Player, Seeded, State, seeded};
use rand::seq::SliceRandom;
use std::time::Duration;

/// How many new positions may be searched to learn who wins.
const POSITIONS_FOR_VERDICT: u64 = 10_000_000;
/// How many more to learn how soon. That is much harder, and matters much less.
const POSITIONS_FOR_DISTANCE: u64 = 200_000;

/// Never lets a win or a draw slip. Once the end is near enough to measure, it wins as fast and
/// loses as slowly as it can.
///
/// It keeps its [`Oracle`], table and all, from move to move and from game to game.
pub struct Perfect<S: State> {
    oracle: Box<dyn Oracle<S>>,
    fallback: Box<dyn Player<History<S>>>,
    time_limit: Duration,
    rng: Seeded,
}

impl<S: State> Perfect<S> {
    /// A player that consults `oracle`. The seed breaks ties between equally good moves.
    pub fn new(oracle: impl Oracle<S> + 'static, seed: u64) -> Self {
        Perfect {
            oracle: Box::new(oracle),
            fallback: Box::new(Random::new(seed)),
            time_limit: Duration::MAX,
            rng: seeded(seed),
        }
    }

    /// Names who moves in a position that the oracle can't solve. Otherwise, [`Random`] does.
    #[must_use]
    pub fn or_else(self, fallback: impl Player<History<S>> + 'static) -> Self {
        Perfect { fallback: Box::new(fallback), ..self }
    }

    /// Gives up solving a position after this long.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        Perfect { time_limit, ..self }
    }

    /// What this player would do, and what it expects to come of it.
    pub fn advise(&mut self, state: &S) -> Result<Advice<S::Move>, Unsolved> {
        let mut moves = state.moves();
        moves.shuffle(&mut self.rng);
        let oracle = self.oracle.as_mut();
        let [mut for_verdict, mut for_distance] = [POSITIONS_FOR_VERDICT, POSITIONS_FOR_DISTANCE]
            .map(|positions| Budget::of(positions).within(self.time_limit));
        let sound = search::sound_move(oracle, state, &moves, &mut for_verdict)?;
        let best = search::best_move(oracle, state, &moves, &mut for_distance);
        Ok(best.unwrap_or(sound))
    }
}

impl<S: State> Player<History<S>> for Perfect<S> {
    fn act(&mut self, board: &History<S>) -> Action<S::Move> {
        match self.advise(board.state()) {
            Ok(Advice { mv: Some(mv), .. }) => Action::Move(mv),
            _ => self.fallback.act(board),
        }
    }
}
