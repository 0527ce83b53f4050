//! A guess at who is ahead. The game is a race, so everything is priced in pips.

use super::{Die, Place, Point, Position, Stage};
use ludus_core::Seat;

/// What a roll moves on average, doubles included.
const ROLL: f64 = 49.0 / 6.0;
/// A double of one's choice: four sixes, less something for the times that they are blocked.
const NAMED_DOUBLE: f64 = 20.0;
/// A point with two pieces or more is a safe landing, and an obstacle.
const MADE_POINT: f64 = 2.0;
/// A piece on the bar holds up all the others.
const ON_THE_BAR: f64 = 4.0;
/// Bearing off wastes pips, and a piece that is off has no more to waste.
const BORNE_OFF: f64 = 4.0;
/// The lead that counts as halfway to a certain win.
const HALF_WON: f64 = 50.0;

/// How good a position looks to `seat`, from -1 to 1. The other seat sees the exact opposite.
pub(super) fn evaluate(position: &Position, seat: Seat) -> f64 {
    if let Some(winner) = position.winner() {
        return if winner == seat { 1.0 } else { -1.0 };
    }
    squashed(lead(position, seat))
}

/// How far ahead a seat seems to be, in pips.
pub(super) fn lead(position: &Position, seat: Seat) -> f64 {
    worth(position, seat) - worth(position, seat.other())
}

/// A lead on an evaluator's scale, from -1 to 1.
pub(super) fn squashed(lead: f64) -> f64 {
    lead / (lead.abs() + HALF_WON)
}

fn worth(position: &Position, seat: Seat) -> f64 {
    let count = |place| f64::from(position.count(seat, place));
    let pips: f64 = position.occupied(seat).map(|at| count(at) * f64::from(at.to_go(seat))).sum();
    let points: f64 = Point::all().map(|point| point_worth(position, seat, point.into())).sum();
    let turn = if seat == position.mover { turn_worth(position) } else { 0.0 };
    turn + points - pips + BORNE_OFF * count(Place::Off) - ON_THE_BAR * count(Place::Bar)
}

/// What the mover has yet to get out of the turn. Without this, a search that stops in mid-turn
/// would think that a die in hand was a die lost.
fn turn_worth(position: &Position) -> f64 {
    let playable = |&die: &Die| position.steps(die).next().is_some();
    let in_hand: u8 = position.stage.dice().iter().filter(playable).map(Die::pips).sum();
    // The seats take turns to be a roll ahead, so the next roll is worth half of one.
    let to_come = match position.stage {
        Stage::Play(_) => -ROLL / 2.0,
        Stage::Roll | Stage::PlayDouble(_) | Stage::RollAgain => ROLL / 2.0,
        Stage::AceyDeucey(_) | Stage::NameDouble => NAMED_DOUBLE + ROLL / 2.0,
    };
    f64::from(in_hand) + to_come
}

/// A made point is an asset. A lone piece, or blot, stands to lose the ground that it has covered.
fn point_worth(position: &Position, seat: Seat, point: Place) -> f64 {
    match position.count(seat, point) {
        0 => 0.0,
        1 => {
            let covered = f64::from(Place::Bar.to_go(seat) - point.to_go(seat));
            -chance_of_hit(position, seat.other(), point) * (covered + ON_THE_BAR)
        }
        _ => MADE_POINT,
    }
}

/// Roughly how likely `hitter` is to land on a point with one roll. Blocks are ignored.
fn chance_of_hit(position: &Position, hitter: Seat, target: Place) -> f64 {
    /// How many rolls out of 36 can carry a piece each distance, from 0 to 12.
    const ROLLS: [u8; 13] = [0, 11, 12, 14, 15, 15, 17, 6, 6, 5, 3, 2, 3];
    let misses = position.occupied(hitter).map(|from| {
        let distance = from.to_go(hitter).saturating_sub(target.to_go(hitter));
        ROLLS.get(usize::from(distance)).map_or(1.0, |&rolls| 1.0 - f64::from(rolls) / 36.0)
    });
    1.0 - misses.product::<f64>()
}
