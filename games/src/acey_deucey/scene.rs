//! The board as a picture. Points are laid out as in the plain drawing.

use super::piece::LETTERS;
use super::{Die, Move, Place, Point, Position};
use ludus_core::text::{Scene, Shape};
use ludus_core::{Seat, State};

const WIDTH: f32 = 12.5;
const HEIGHT: f32 = 14.6;
const POINT: f32 = 4.3;
/// The heights of the strips along each edge: a side's trays, then the numbers of the points.
const TRAYS: f32 = 1.5;
const NUMBERS: f32 = 0.7;

pub(super) fn scene(position: &Position) -> Scene {
    let mut scene = Scene::new(WIDTH, HEIGHT);
    let counters = |seat, place| (seat, LETTERS[seat], position.count(seat, place));
    for point in Point::all() {
        let (column, shape, top, number_top) = match point.number() {
            number @ 12.. => (number - 12, Shape::PointDown, TRAYS + NUMBERS, TRAYS),
            number => {
                let edge = HEIGHT - TRAYS - NUMBERS;
                (11 - number, Shape::PointUp, edge - POINT, edge)
            }
        };
        let left = f32::from(column) + if column < 6 { 0.0 } else { 0.5 };
        scene.put(point, Shape::Label, [left, number_top, 1.0, NUMBERS]);
        scene.put(name(position.mover(), point.into()), shape, [left, top, 1.0, POINT]).counters =
            position.holder(point).map(|seat| counters(seat, point.into()));
    }
    // Each side's trays are by the corner at which its pieces enter.
    for (seat, top) in [(Seat::First, HEIGHT - TRAYS), (Seat::Second, 0.0)] {
        for (place, left) in [(Place::Off, 0.0), (Place::Bar, 4.25), (Place::Waiting, 8.5)] {
            scene.put(name(seat, place), Shape::Mat, [left, top, 4.0, TRAYS]).counters =
                Some(counters(seat, place));
        }
    }
    let dice = position.stage().dice();
    for (place, die) in dice.iter().enumerate() {
        let left = (WIDTH + 0.2) / 2.0 + 1.4 * (place as f32 - dice.len() as f32 / 2.0);
        scene.put(
            format!("die {die}"),
            Shape::Die(die.pips()),
            [left, HEIGHT / 2.0 - 0.6, 1.2, 1.2],
        );
    }
    for (mv, (from, to)) in position.moves().into_iter().filter_map(|mv| Some((mv, mv.path()?))) {
        scene.offer(mv, [from, to].map(|place| name(position.mover(), place)));
    }
    scene.prompt = position.status();
    if !scene.gestures.is_empty() {
        scene.prompt += " Click a piece, then where it goes.";
    }
    scene
}

/// With only one click, it is the move that plays the largest die.
pub(super) fn meant(position: &Position, clicks: &[String]) -> Option<String> {
    let (seat, die) = (position.mover(), position.stage().dice().iter().max().unwrap_or(Die::ACE));
    let place = |click: &String| Place::all().find(|place| name(seat, *place) == *click);
    let from = place(clicks.first()?).filter(|from| *from != Place::Off)?;
    let mv = match (from, clicks.get(1).map_or(Some(from.onward(seat, die)), place)?) {
        (Place::Waiting, Place::Point(to)) => Move::Enter(to),
        (Place::Bar, Place::Point(to)) => Move::Reenter(to),
        (Place::Point(from), Place::Point(to)) => Move::Advance(from, to),
        (Place::Point(from), Place::Off) => Move::BearOff(from, die),
        _ => return None,
    };
    Some(mv.to_string())
}

fn name(seat: Seat, place: Place) -> String {
    match place {
        Place::Point(point) => format!("point {point}"),
        _ => format!("{} {place}", LETTERS[seat]),
    }
}
