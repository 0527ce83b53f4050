//! The players that search a [`Board`]. They differ only in how they judge a position.

use crate::search::{self, Budget, Evaluator, Unsolved};
use crate::{Action, Board, Player, Seat, Seeded, seeded};
use rand::seq::SliceRandom;

/// How many positions a player may look at for one move: about a second's work.
const POSITIONS_A_MOVE: u64 = 1_000_000;

/// Plays by [`search::minimax`], and at random while the end is too far off to see.
pub struct Minimax {
    rng: Seeded,
}

impl Minimax {
    /// The seed breaks ties between equally good moves.
    pub fn new(seed: u64) -> Self {
        Minimax { rng: seeded(seed) }
    }
}

impl<B: Board + Clone> Player<B> for Minimax {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        choose(board, &mut self.rng, search::minimax)
    }
}

/// Plays by [`search::alpha_beta`], and at random while the end is too far off to see.
pub struct AlphaBeta {
    rng: Seeded,
}

impl AlphaBeta {
    /// The seed breaks ties between equally good moves.
    pub fn new(seed: u64) -> Self {
        AlphaBeta { rng: seeded(seed) }
    }
}

impl<B: Board + Clone> Player<B> for AlphaBeta {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        choose(board, &mut self.rng, search::alpha_beta)
    }
}

/// Plays by [`search::lookahead`], and at random if even that is too much work.
pub struct Lookahead<E> {
    depth: u32,
    evaluator: E,
    rng: Seeded,
}

impl<E> Lookahead<E> {
    /// Looks `depth` moves ahead, its own included. The seed breaks ties.
    pub fn new(depth: u32, evaluator: E, seed: u64) -> Self {
        Lookahead { depth, evaluator, rng: seeded(seed) }
    }
}

impl<B: Board + Clone, E: Evaluator<B> + Send> Player<B> for Lookahead<E> {
    fn act(&mut self, board: &B) -> Action<B::Move> {
        choose(board, &mut self.rng, |board, seat, budget| {
            search::lookahead(board, seat, self.depth.saturating_sub(1), &self.evaluator, budget)
        })
    }
}

/// Tries each move on a copy of the board, and keeps the one that `judge` likes best.
fn choose<B: Board + Clone, Worth: PartialOrd>(
    board: &B,
    rng: &mut Seeded,
    judge: impl Fn(&mut B, Seat, &mut Budget) -> Result<Worth, Unsolved>,
) -> Action<B::Move> {
    let mut moves = board.moves();
    moves.shuffle(rng);
    let (Some(seat), Some(any_move)) = (board.turn().seat(), moves.first()) else {
        return Action::Resign;
    };
    let (mut board, mut budget) = (board.clone(), Budget::of(POSITIONS_A_MOVE));
    let mut best: Option<(Worth, &B::Move)> = None;
    for mv in &moves {
        let Ok(worth) = search::trying(&mut board, mv, |board| judge(board, seat, &mut budget))
        else {
            return Action::Move(any_move.clone());
        };
        if best.as_ref().is_none_or(|(most, _)| worth > *most) {
            best = Some((worth, mv));
        }
    }
    Action::Move(best.map_or(any_move, |(_, mv)| mv).clone())
}
