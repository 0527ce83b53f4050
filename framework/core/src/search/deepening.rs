use super::{Budget, Estimate, Evaluator, Unsolved, Value, trying};
use crate::{Board, Seat, Turn};
use std::cmp::Reverse;

const WORST: Estimate = Estimate::Loss(0);
const BEST: Estimate = Estimate::Win(Reverse(0));

/// The same estimate as [`lookahead`](super::lookahead), pruned as [`alpha_beta`](super::alpha_beta) is.
pub fn alpha_beta_to_depth<B: Board>(
    board: &mut B,
    seat: Seat,
    depth: u32,
    evaluator: &impl Evaluator<B>,
    budget: &mut Budget,
) -> Result<Estimate, Unsolved> {
    Search { seat, depth, evaluator, budget, was_cut_short: false }.estimate(
        board,
        0,
        (WORST, BEST),
    )
}

/// Chooses among the mover's `moves` by searching one move ahead, then two, and so on until the budget
/// runs out. Of equally good moves it prefers the first.
///
/// Nobody has to guess what depth the budget allows. Little is wasted, since each depth costs more than
/// all before it, and trying the last depth's best move first lets alpha-beta skip more.
pub fn iterative_deepening<B: Board>(
    board: &mut B,
    mut moves: Vec<B::Move>,
    evaluator: &impl Evaluator<B>,
    budget: &mut Budget,
) -> Option<B::Move> {
    let seat = board.turn().seat()?;
    for depth in 1.. {
        let mut search = Search { seat, depth, evaluator, budget, was_cut_short: false };
        let Ok((best, estimate)) = search.best(board, &moves) else { break };
        moves.get_mut(..=best)?.rotate_right(1);
        let is_certain = !search.was_cut_short || !matches!(estimate, Estimate::Guess(_));
        if is_certain || moves.len() == 1 {
            break;
        }
    }
    moves.into_iter().next()
}

/// All that stays the same from one position to the next.
struct Search<'a, E> {
    seat: Seat,
    depth: u32,
    evaluator: &'a E,
    budget: &'a mut Budget,
    /// Whether some line went on past the depth, so that a deeper search might find more.
    was_cut_short: bool,
}

impl<E> Search<'_, E> {
    /// The place of the best move, and its estimate.
    fn best<B: Board>(
        &mut self,
        board: &mut B,
        moves: &[B::Move],
    ) -> Result<(usize, Estimate), Unsolved>
    where
        E: Evaluator<B>,
    {
        let (mut best, mut alpha) = (0, WORST);
        for (place, mv) in moves.iter().enumerate() {
            let estimate = trying(board, mv, |board| self.estimate(board, 1, (alpha, BEST)))?;
            if estimate > alpha {
                (best, alpha) = (place, estimate);
            }
        }
        Ok((best, alpha))
    }

    fn estimate<B: Board>(
        &mut self,
        board: &mut B,
        plies: u32,
        (mut alpha, mut beta): (Estimate, Estimate),
    ) -> Result<Estimate, Unsolved>
    where
        E: Evaluator<B>,
    {
        self.budget.spend(plies)?;
        let mover = match board.turn() {
            Turn::Over(outcome) => return Ok(Value::of(outcome, self.seat, plies).into()),
            Turn::Seat(mover) if plies < self.depth => mover,
            turn => {
                self.was_cut_short |= turn.seat().is_some();
                return Ok(Estimate::Guess(self.evaluator.evaluate(board, self.seat)));
            }
        };
        let moves = board.moves();
        if moves.is_empty() {
            return Err(Unsolved::Unsound);
        }
        for mv in moves {
            let next = trying(board, &mv, |board| self.estimate(board, plies + 1, (alpha, beta)))?;
            if mover == self.seat && next > alpha {
                alpha = next;
            } else if mover != self.seat && next < beta {
                beta = next;
            }
            if alpha >= beta {
                break;
            }
        }
        Ok(if mover == self.seat { alpha } else { beta })
    }
}
