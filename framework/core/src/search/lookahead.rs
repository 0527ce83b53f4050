use super::{Budget, Unsolved, Value, trying};
use crate::{Board, Seat, Turn};
use std::cmp::Reverse;

/// Guesses who is ahead in an unfinished game. A closure is an evaluator too.
pub trait Evaluator<B> {
    /// How good the board looks to `seat`: from -1, as good as lost, to 1, as good as won.
    fn evaluate(&self, board: &B, seat: Seat) -> f64;
}

impl<B, F: Fn(&B, Seat) -> f64> Evaluator<B> for F {
    fn evaluate(&self, board: &B, seat: Seat) -> f64 {
        self(board, seat)
    }
}

/// What a position seems to be worth. Better estimates are greater, and no guess is as good as a
/// certain win or as bad as a certain loss.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub enum Estimate {
    /// A certain loss, this many moves away.
    Loss(u32),
    /// An evaluator's guess. A draw counts as 0.
    Guess(f64),
    /// A certain win, this many moves away: the fewer the better.
    Win(Reverse<u32>),
}

impl From<Value> for Estimate {
    fn from(value: Value) -> Estimate {
        match value {
            Value::Loss(plies) => Estimate::Loss(plies),
            Value::Draw => Estimate::Guess(0.0),
            Value::Win(plies) => Estimate::Win(Reverse(plies)),
        }
    }
}

/// [`minimax`](super::minimax) that looks only `depth` moves ahead, and then asks an evaluator.
pub fn lookahead<B: Board>(
    board: &mut B,
    seat: Seat,
    depth: u32,
    evaluator: &impl Evaluator<B>,
    budget: &mut Budget,
) -> Result<Estimate, Unsolved> {
    Search { seat, depth, evaluator, budget }.estimate(board, 0)
}

/// All that stays the same from one position to the next.
struct Search<'a, E> {
    seat: Seat,
    depth: u32,
    evaluator: &'a E,
    budget: &'a mut Budget,
}

impl<E> Search<'_, E> {
    fn estimate<B: Board>(&mut self, board: &mut B, plies: u32) -> Result<Estimate, Unsolved>
    where
        E: Evaluator<B>,
    {
        self.budget.spend(plies)?;
        let mover = match board.turn() {
            Turn::Over(outcome) => return Ok(Value::of(outcome, self.seat, plies).into()),
            Turn::Seat(mover) if plies < self.depth => mover,
            // This search can't see past a roll of the dice, so chance is a horizon too.
            _ => return Ok(Estimate::Guess(self.evaluator.evaluate(board, self.seat))),
        };
        let mut chosen = None;
        for mv in board.moves() {
            let next = trying(board, &mv, |board| self.estimate(board, plies + 1))?;
            let ours = mover == self.seat;
            if chosen.is_none_or(|so_far| if ours { next > so_far } else { next < so_far }) {
                chosen = Some(next);
            }
        }
        chosen.ok_or(Unsolved::Unsound)
    }
}
