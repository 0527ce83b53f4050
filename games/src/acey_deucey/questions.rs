//! Each method of [`Strategy`] as a question.

use super::answers::{Ends, Leader};
use super::arguments::{Blot, DiceDue, Pieces, RollDue};
use super::{Board, Position, Strategy, score};
use ludus_core::Seat;
use ludus_core::text::take_turn;
use ludus_protocol::{Moves, Questions, WithSeed};
use std::sync::Arc;

/// The questions, put to a solution.
pub fn questions(solution: Arc<dyn Strategy>) -> Questions {
    Questions::about(solution)
        .with("pips SEAT POSITION", "pips 1 1/20:2/3:1", |it, Pieces(seat, position)| {
            it.pips(&position, seat)
        })
        .with("shots POINT POSITION", "shots 9 1/3:1/9:1", |it, Blot(blot, position)| {
            it.shots(&position, blot)
        })
        .with("ends POSITION", "ends 1/3:1,8:1/2:2/35", |it, DiceDue(position)| {
            Ends::of(it.turn_ends(&position))
        })
        .with("expected POSITION", "expected 1/20:1/2:2", |it, RollDue(position)| {
            it.expected(&position, score)
        })
        .with("ahead POSITION", "ahead 1/20:2/9:6", |it, position: Position| {
            let (evaluator, board) = (it.evaluator(), Board::new(position));
            Leader::of(Seat::ALL.map(|seat| evaluator.evaluate(&board, seat)))
        })
        .with(
            "turn POSITION",
            "turn 1/19:1,23:1/2:2/15",
            |it, WithSeed(DiceDue(position), seed)| {
                Moves(take_turn(position, it.player(seed).as_mut()))
            },
        )
        .finish()
}
