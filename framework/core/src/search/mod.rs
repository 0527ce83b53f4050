//! The search ladder. Read it from the top: each rung adds one idea.
//!
//! | Rung | The idea |
//! |---|---|
//! | [`minimax`] | Try everything. |
//! | [`alpha_beta`] | Skip what can't change the answer. |
//! | [`lookahead`] | Stop early, and let an [`Evaluator`] guess. |
//! | [`alpha_beta_to_depth`] | Do both: stop early, and skip. |
//! | [`iterative_deepening`] | Go one move deeper each time, until the budget runs out. |
//! | [`Solver`] | Ask only who wins, and remember every answer. |
//! | [`best_move`] | Then ask how soon. |
//! | [`expectiminimax`] | Where chance acts, take the average, at exact odds. |
//! | [`monte_carlo`] | Without an evaluator, play random games and see. |
//!
//! No rung assumes that seats alternate. Each judges a position for one fixed seat, and asks the
//! position whose turn it is, so a seat may move twice in a row.

mod advice;
mod alpha_beta;
mod budget;
mod deepening;
mod expectiminimax;
mod lookahead;
mod minimax;
mod monte_carlo;
mod oracle;
mod solver;
mod table;
mod tree_size;
mod value;

pub use advice::{Advice, best_move, sound_move};
pub use alpha_beta::alpha_beta;
pub use budget::{Budget, Unsolved};
pub use deepening::{alpha_beta_to_depth, iterative_deepening};
pub(crate) use expectiminimax::expectation;
pub use expectiminimax::expectiminimax;
pub use lookahead::{Estimate, Evaluator, lookahead};
pub use minimax::minimax;
pub use monte_carlo::monte_carlo;
pub use oracle::Oracle;
pub use solver::Solver;
pub use table::Table;
pub use tree_size::{TreeSize, tree_size};
pub use value::{Value, Verdict};

use crate::Board;

/// Makes a move, looks at the board, and takes the move back, whatever came of looking.
pub(crate) fn trying<B: Board, T>(
    board: &mut B,
    mv: &B::Move,
    look: impl FnOnce(&mut B) -> Result<T, Unsolved>,
) -> Result<T, Unsolved> {
    board.push(mv.clone()).map_err(|_| Unsolved::Unsound)?;
    let seen = look(board);
    board.pop();
    seen
}
