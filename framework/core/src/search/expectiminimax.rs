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
    Ok(expectation(board, seat, depth, evaluator, budget)?.worth)
}

/// A position's worth, and a way to choose between equal worths. Better ones are greater.
#[derive(Clone, Copy, Default, PartialEq, PartialOrd)]
pub(crate) struct Expectation {
    worth: f64,
    /// It is greater if a win is nearer, or a loss is further away.
    haste: f64,
}

/// What a player needs: with worth alone, it might put off a win for ever.
pub(crate) fn expectation<B: Board>(
    board: &mut B,
    seat: Seat,
    depth: u32,
    evaluator: &impl Evaluator<B>,
    budget: &mut Budget,
) -> Result<Expectation, Unsolved> {
    search(board, seat, (0, depth), evaluator, budget)
}

fn search<B: Board>(
    board: &mut B,
    seat: Seat,
    (plies, depth): (u32, u32),
    evaluator: &impl Evaluator<B>,
    budget: &mut Budget,
) -> Result<Expectation, Unsolved> {
    budget.spend(plies)?;
    let mut after = |board: &mut B, mv: &B::Move| {
        trying(board, mv, |board| search(board, seat, (plies + 1, depth), evaluator, budget))
    };
    match board.turn() {
        Turn::Over(outcome) => {
            let worth = Verdict::of(outcome, seat).worth();
            Ok(Expectation { worth, haste: worth / f64::from(plies + 1) })
        }
        _ if plies == depth => {
            Ok(Expectation { worth: evaluator.evaluate(board, seat), haste: 0.0 })
        }
        Turn::Chance(odds) => {
            let (mut sum, total) = (Expectation::default(), f64::from(odds.total()));
            for (mv, ways) in odds.iter() {
                let next = after(board, mv)?;
                sum.worth += f64::from(ways) * next.worth;
                sum.haste += f64::from(ways) * next.haste;
            }
            Ok(Expectation { worth: sum.worth / total, haste: sum.haste / total })
        }
        Turn::Seat(mover) => {
            let mut chosen = None;
            for mv in board.moves() {
                let next = after(board, &mv)?;
                if chosen
                    .is_none_or(|so_far| if mover == seat { next > so_far } else { next < so_far })
                {
                    chosen = Some(next);
                }
            }
            chosen.ok_or(Unsolved::Unsound)
        }
    }
}
