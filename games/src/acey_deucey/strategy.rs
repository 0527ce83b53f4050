use super::{Place, Point, Position};
use ludus_core::search::Evaluator;
use ludus_core::{History, Player, Seat};

/// What a player and an evaluator are given. `board.state()` is the [`Position`].
pub type Board = History<Position>;

/// How good a position is for a seat, as a whole number. [`score`] is one such function.
pub type Score = fn(&Position, Seat) -> i32;

/// What students implement.
pub trait Strategy: Send + Sync {
    /// How many steps a seat's pieces must still take, to be all off.
    fn pips(&self, position: &Position, seat: Seat) -> u32;

    /// With how many of the 36 rolls the mover can hit the opponent's single piece on `blot`.
    fn shots(&self, position: &Position, blot: Point) -> u32;

    /// Every different position in which the mover's turn can end.
    fn turn_ends(&self, position: &Position) -> Vec<Position>;

    /// The sum, over all 36 rolls, of the mover's `score` after its best turn.
    fn expected(&self, position: &Position, score: Score) -> i32;

    /// The student's own judgement of a position.
    fn evaluator(&self) -> Box<dyn Evaluator<Board>>;

    /// The student's own player. Any chance that it uses should come from the seed.
    fn player(&self, seed: u64) -> Box<dyn Player<Board>>;
}

/// A score that is easy to work out by hand: a seat's own total, less its opponent's.
///
/// A total has 10 for each piece that is off, 3 for each point with two pieces or more, and -7 for each
/// piece on the bar. A single piece on a point counts -1.
pub fn score(position: &Position, seat: Seat) -> i32 {
    let total = |seat| {
        let worth = |place| match (place, i32::from(position.count(seat, place))) {
            (Place::Off, count) => 10 * count,
            (Place::Bar, count) => -7 * count,
            (Place::Point(_), 2..) => 3,
            (Place::Point(_), 1) => -1,
            _ => 0,
        };
        Place::all().map(worth).sum::<i32>()
    };
    total(seat) - total(seat.other())
}
