//! The players that search a [`Board`]. They differ only in how they judge a position.

use crate::search::{self, Budget, Evaluator, Unsolved};
use crate::{Action, Board, Player, Seat, Seeded, seeded};
use rand::seq::SliceRandom;
use std::time::Duration;

/// How many positions a player may look at for one move: about a second's work.
const POSITIONS_A_MOVE: u64 = 1_000_000;

/// Plays by [`search::minimax`], and at random while the end is too far off to see.
pub struct Minimax(Chooser);

impl Minimax {
    /// The seed breaks ties between equally good moves.
    pub fn new(seed: u64) -> Self {
        Minimax(Chooser::new(seed))
    }

    /// Thinks for at most this long about a move.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        Minimax(Chooser { time_limit, ..self.0 })
    }
}

impl<B: Board + Clone> Player<B> for Minimax {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        self.0.choose(board, [search::minimax])
    }
}

/// Plays by [`search::alpha_beta`], and at random while the end is too far off to see.
pub struct AlphaBeta(Chooser);

impl AlphaBeta {
    /// The seed breaks ties between equally good moves.
    pub fn new(seed: u64) -> Self {
        AlphaBeta(Chooser::new(seed))
    }

    /// Thinks for at most this long about a move.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        AlphaBeta(Chooser { time_limit, ..self.0 })
    }
}

impl<B: Board + Clone> Player<B> for AlphaBeta {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        self.0.choose(board, [search::alpha_beta])
    }
}

/// Plays by [`search::lookahead`], less far ahead where the full depth is too much work.
pub struct Lookahead<E> {
    depth: u32,
    evaluator: E,
    chooser: Chooser,
}

impl<E> Lookahead<E> {
    /// Looks `depth` moves ahead, its own included. The seed breaks ties.
    pub fn new(depth: u32, evaluator: E, seed: u64) -> Self {
        Lookahead { depth, evaluator, chooser: Chooser::new(seed) }
    }

    /// Thinks for at most this long about a move.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        Lookahead { chooser: Chooser { time_limit, ..self.chooser }, ..self }
    }
}

impl<B: Board + Clone, E: Evaluator<B> + Send> Player<B> for Lookahead<E> {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        let evaluator = &self.evaluator;
        let judges = (0..self.depth).map(|depth| {
            move |board: &mut B, seat, budget: &mut Budget| {
                search::lookahead(board, seat, depth, evaluator, budget)
            }
        });
        self.chooser.choose(board, judges)
    }
}

/// Plays by [`search::expectiminimax`], less far ahead where the full depth is too much work.
pub struct Expectiminimax<E> {
    depth: u32,
    evaluator: E,
    chooser: Chooser,
}

impl<E> Expectiminimax<E> {
    /// Looks `depth` moves ahead, its own and chance's included. The seed breaks ties.
    pub fn new(depth: u32, evaluator: E, seed: u64) -> Self {
        Expectiminimax { depth, evaluator, chooser: Chooser::new(seed) }
    }

    /// Thinks for at most this long about a move.
    #[must_use]
    pub fn within(self, time_limit: Duration) -> Self {
        Expectiminimax { chooser: Chooser { time_limit, ..self.chooser }, ..self }
    }
}

impl<B: Board + Clone, E: Evaluator<B> + Send> Player<B> for Expectiminimax<E> {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        let evaluator = &self.evaluator;
        let judges = (0..self.depth).map(|depth| {
            move |board: &mut B, seat, budget: &mut Budget| {
                search::expectiminimax(board, seat, depth, evaluator, budget)
            }
        });
        self.chooser.choose(board, judges)
    }
}

/// What all these players share: trying each move, within a budget.
struct Chooser {
    rng: Seeded,
    time_limit: Duration,
}

impl Chooser {
    fn new(seed: u64) -> Self {
        Chooser { rng: seeded(seed), time_limit: Duration::MAX }
    }

    /// Asks ever more thorough judges, and heeds the last one that finishes within the budget.
    fn choose<B: Board + Clone, Worth: PartialOrd>(
        &mut self,
        board: &B,
        judges: impl IntoIterator<Item: Fn(&mut B, Seat, &mut Budget) -> Result<Worth, Unsolved>>,
    ) -> Action<B::Move> {
        let mut moves = board.moves();
        moves.shuffle(&mut self.rng);
        let (Some(seat), Some(mut chosen)) = (board.turn().seat(), moves.first()) else {
            return Action::Resign;
        };
        let mut board = board.clone();
        let mut budget = Budget::of(POSITIONS_A_MOVE).within(self.time_limit);
        for judge in judges.into_iter().take_while(|_| moves.len() > 1) {
            let worth = |mv| search::trying(&mut board, mv, |next| judge(next, seat, &mut budget));
            let Ok(worths) = moves.iter().map(worth).collect::<Result<Vec<_>, _>>() else { break };
            let best = worths.iter().zip(&moves).reduce(|a, b| if b.0 > a.0 { b } else { a });
            chosen = best.map_or(chosen, |(_, mv)| mv);
        }
        Action::Move(chosen.clone())
    }
}
