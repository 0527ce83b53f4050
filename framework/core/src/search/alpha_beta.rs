use super::{Budget, Unsolved, Value, trying};
use crate::{Board, Seat, Turn};

/// The same value as [`minimax`](super::minimax), without searching lines that can't change it.
///
/// `alpha` is what the seat is already sure of, and `beta` what the opponent can already hold it
/// to. Once they meet, one of the two would never let the game come this way.
pub fn alpha_beta<B: Board>(
    board: &mut B,
    seat: Seat,
    budget: &mut Budget,
) -> Result<Value, Unsolved> {
    search(board, seat, 0, (Value::Loss(0), Value::Win(0)), budget)
}

fn search<B: Board>(
    board: &mut B,
    seat: Seat,
    plies: u32,
    (mut alpha, mut beta): (Value, Value),
    budget: &mut Budget,
) -> Result<Value, Unsolved> {
    budget.spend(plies)?;
    let mover = match board.turn() {
        Turn::Seat(mover) => mover,
        Turn::Chance(_) => return Err(Unsolved::Chance),
        Turn::Over(outcome) => return Ok(Value::of(outcome, seat, plies)),
    };
    let moves = board.moves();
    if moves.is_empty() {
        return Err(Unsolved::Unsound);
    }
    for mv in moves {
        let window = (alpha, beta);
        let value = trying(board, &mv, |board| search(board, seat, plies + 1, window, budget))?;
        if mover == seat {
            alpha = alpha.max(value);
        } else {
            beta = beta.min(value);
        }
        if alpha >= beta {
            break;
        }
    }
    Ok(if mover == seat { alpha } else { beta })
}
