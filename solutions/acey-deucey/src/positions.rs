//! The positions that hidden questions ask about.

use ludus_core::{Seat, Seeded};
use ludus_games::acey_deucey::{POINTS, Place, Point, Position};
use rand::RngExt;
use rand::seq::IteratorRandom;
use std::iter::from_fn;
use std::ops::RangeInclusive;

/// How far a piece has to go when it is waiting. One more stands for the bar.
const WAITING: u8 = POINTS + 1;

/// Where one side's pieces may be.
#[derive(Clone)]
pub(crate) struct Spread {
    /// How far they have to go.
    pub(crate) to_go: RangeInclusive<u8>,
    /// The most places that they are in.
    pub(crate) places: usize,
    /// The most pieces in one place.
    pub(crate) height: u8,
}

impl Spread {
    /// A few pieces. A turn of these has few enough endings for the plainest search.
    pub(crate) const FEW: Spread = Spread { to_go: 1..=WAITING + 1, places: 3, height: 2 };
    /// Enough points to be in the way.
    pub(crate) const MANY: Spread = Spread { places: 7, ..Spread::FEW };
    /// Pieces that are ready to bear off.
    pub(crate) const HOME: Spread = Spread { to_go: 1..=6, ..Spread::FEW };
    /// Pieces that have passed all of the opponent's, if those are spread like this too.
    pub(crate) const PAST: Spread = Spread { to_go: 1..=12, ..Spread::FEW };

    fn write(&self, seat: Seat, rng: &mut Seeded) -> String {
        let places = rng.random_range(1..=self.places);
        let stack = |to_go, rng: &mut Seeded| {
            let point = Point::all().find(|&it| Place::Point(it).to_go(seat) == to_go);
            let outside = if to_go == WAITING { "w" } else { "b" };
            let place = point.map_or(outside.to_string(), |point| point.to_string());
            format!("{place}:{}", rng.random_range(1..=self.height))
        };
        let chosen = self.to_go.clone().sample(rng, places);
        Vec::from_iter(chosen.into_iter().map(|to_go| stack(to_go, rng))).join(",")
    }
}

/// Endless positions in which a roll is due. Either seat may be the mover.
pub(crate) fn random(
    mover: Spread,
    opponent: Spread,
    mut rng: Seeded,
) -> impl Iterator<Item = Position> {
    let text = move || {
        let (number, [one, two]) =
            if rng.random() { (1, [&mover, &opponent]) } else { (2, [&opponent, &mover]) };
        let (one, two) = (one.write(Seat::First, &mut rng), two.write(Seat::Second, &mut rng));
        Some(format!("{number}/{one}/{two}"))
    };
    // Some have both sides on one point, or too many pieces.
    from_fn(text).filter_map(|text| text.parse().ok())
}

/// The first so many questions, shortest first. So the case that a student is shown is a small one.
pub(crate) fn shortest_first(count: usize, questions: impl Iterator<Item = String>) -> Vec<String> {
    let mut questions = Vec::from_iter(questions.take(count));
    questions.sort_by_key(String::len);
    questions
}
