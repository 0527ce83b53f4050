//! The ladder's open players. Each judges a position better than the one below it.

use super::{AceyDeucey, Board, Place, Point, Position, Strategy, evaluation};
use ludus_core::Seat;
use ludus_core::players::{Greedy, Lookahead};
use ludus_core::text::{Factory, RuleKey, SettingError, Settings, WithPlayers, YOURS};
use std::sync::Arc;

/// The first made point at home, in pips.
const HOME_POINT: f64 = 1.5;
/// What it costs to have a fourth piece on a point, or a further one.
const IDLE_PIECE: f64 = 5.0;

/// The rules that a student can vary: there are none.
pub const OPEN_RULES: &[RuleKey] = &[];

/// The rules are given, so the game can be played before anything is written.
pub const NEEDED_TO_PLAY: &[&str] = &[];

/// The game, with a solution's player in it.
pub fn game(solution: Arc<dyn Strategy>, _: &Settings) -> Result<Box<dyn Factory>, SettingError> {
    let about = Some("the player that you wrote");
    Ok(Box::new(with_open_rungs().with(YOURS, about, move |seed| solution.player(seed))))
}

/// The game, with the players `rung-1` to `rung-3`.
pub fn with_open_rungs() -> WithPlayers<AceyDeucey> {
    let greedy = |lead: fn(&Position, Seat) -> f64| {
        move |_| {
            Box::new(Greedy::new(move |board: &Board, seat| {
                evaluation::squashed(lead(board.state(), seat))
            })) as _
        }
    };
    WithPlayers::new(AceyDeucey)
        .with(
            "rung-1",
            Some("hits whenever it can"),
            greedy(|position, seat| position.count(seat.other(), Place::Bar).into()),
        )
        .with(
            "rung-2",
            Some("also counts the race and the risk to its blots"),
            greedy(evaluation::lead),
        )
        .with(
            "rung-3",
            Some("plans two dice, makes points at home, and avoids tall stacks"),
            |seed| {
                Box::new(Lookahead::new(
                    2,
                    |board: &Board, seat| evaluation::squashed(builders_lead(board.state(), seat)),
                    seed,
                ))
            },
        )
}

/// The library's judgement, with two more ideas. Like that, it is in pips.
fn builders_lead(position: &Position, seat: Seat) -> f64 {
    let (mut home_points, mut idle) = (0.0, 0.0);
    for place in Point::all().map(Place::Point) {
        let count = position.count(seat, place);
        home_points += f64::from(count >= 2 && place.is_home(seat));
        idle += f64::from(count.saturating_sub(3));
    }
    // Each point at home matters more than the last: with all six, the opponent can't enter at all.
    evaluation::lead(position, seat) + HOME_POINT * home_points * home_points - IDLE_PIECE * idle
}
