use super::{Budget, Unsolved, Value, trying};
use crate::{Board, Seat, Turn};

/// What a position is worth to `seat`, found by playing out every possible game.
///
/// The seat picks the greatest value on its own turns, and suffers the least on the opponent's.
/// This is far too slow for all but tiny games. It is also too simple to be wrong, so every other
/// search is tested against it.
pub fn minimax<B: Board>(
    board: &mut B,
    seat: Seat,
    budget: &mut Budget,
) -> Result<Value, Unsolved> {
    search(board, seat, 0, budget)
}

fn search<B: Board>(
    board: &mut B,
    seat: Seat,
    plies: u32,
    budget: &mut Budget,
) -> Result<Value, Unsolved> {
    budget.spend(plies)?;
    let mover = match board.turn() {
        Turn::Seat(mover) => mover,
        Turn::Chance(_) => return Err(Unsolved::Chance),
        Turn::Over(outcome) => return Ok(Value::of(outcome, seat, plies)),
    };
    let mut values = Vec::new();
    for mv in board.moves() {
        values.push(trying(board, &mv, |board| search(board, seat, plies + 1, budget))?);
    }
    let chosen = if mover == seat { values.iter().max() } else { values.iter().min() };
    chosen.copied().ok_or(Unsolved::Unsound)
}
