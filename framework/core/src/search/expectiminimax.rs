use super::{Budget, Evaluator, Unsolved, Verdict, trying};
use crate::{Board, Seat, Turn};

/// What a position is worth to `seat` on average, from -1 for a certain loss to 1 for a certain win.
///
/// This is [`lookahead`](super::lookahead) with a third player. A seat takes its best branch and the
/// opponent its worst, but chance takes them all, each weighed by its exact odds. Chance's moves
/// count towards the `depth` like anybody's.
pub fn expectiminimax<B: Board>(
    board: &mut B,
    seat: Seat,
    depth: u32,
    evaluator: &impl Evaluator<B>,
    budget: &mut Budget,
) -> Result<f64, Unsolved> {
    search(board, seat, (0, depth), evaluator, budget)
}

fn search<B: Board>(
    board: &mut B,
    seat: Seat,
    (plies, depth): (u32, u32),
    evaluator: &impl Evaluator<B>,
    budget: &mut Budget,
) -> Result<f64, Unsolved> {
    budget.spend(plies)?;
    let mut worth_of = |board: &mut B, mv: &B::Move| {
        trying(board, mv, |board| search(board, seat, (plies + 1, depth), evaluator, budget))
    };
    match board.turn() {
        Turn::Over(outcome) => Ok(Verdict::of(outcome, seat).worth()),
        _ if plies == depth => Ok(evaluator.evaluate(board, seat)),
        Turn::Chance(odds) => {
            let mut sum = 0.0;
            for (mv, ways) in odds.iter() {
                sum += f64::from(ways) * worth_of(board, mv)?;
            }
            Ok(sum / f64::from(odds.total()))
        }
        Turn::Seat(mover) => {
            let mut worths = Vec::new();
            for mv in board.moves() {
                worths.push(worth_of(board, &mv)?);
            }
            let better = if mover == seat { f64::max } else { f64::min };
            worths.into_iter().reduce(better).ok_or(Unsolved::Unsound)
        }
    }
}
