//! The card on a cup: where its pawns and arrows go, and which candy each arrow stands for.

use ludus_games::hexapawn::{Cup, Move, Side, Square};
use ludus_hexapawn::candy::{Layout, turn};
use serde::Serialize;

/// The side of a square, in the units of `drawings.html`.
const SQUARE: f64 = 100.0;

/// A kind of candy. Its letter and its dashes tell it apart where its colour can't.
#[derive(Clone, Copy, PartialEq, Serialize)]
pub(super) struct Colour {
    name: &'static str,
    letter: char,
    fill: &'static str,
    ink: &'static str,
    line: &'static str,
    dashes: &'static str,
}

/// No position has more than four moves.
#[rustfmt::skip]
pub(super) const COLOURS: [Colour; 4] = [
    Colour { name: "red",    letter: 'R', fill: "#d1202f", ink: "#fff", line: "#d1202f", dashes: "none" },
    Colour { name: "blue",   letter: 'B', fill: "#1456c8", ink: "#fff", line: "#1456c8", dashes: "11 5" },
    Colour { name: "yellow", letter: 'Y', fill: "#ffd21f", ink: "#000", line: "#a67c00", dashes: "3 4" },
    Colour { name: "green",  letter: 'G', fill: "#12823b", ink: "#fff", line: "#12823b", dashes: "10 3 3 3" },
];

/// A position, with an arrow for each candy that its cup starts with.
#[derive(Serialize)]
pub(super) struct Card {
    number: usize,
    turn: usize,
    circles: Vec<Point>,
    crosses: Vec<Point>,
    arrows: Vec<Arrow>,
}

impl Card {
    /// The cards of a machine, in the order of its cups.
    pub(super) fn all(layout: Layout) -> Vec<Card> {
        layout.full_cups().iter().zip(1..).map(|(cup, number)| Card::new(cup, number)).collect()
    }

    fn new(cup: &Cup, number: usize) -> Card {
        let pawns = |side| cup.position.pawns(side).map(Point::centre).collect();
        let arrows = cup.candies.iter().zip(COLOURS).map(|(&mv, colour)| Arrow::new(mv, colour));
        Card {
            number,
            turn: turn(&cup.position),
            circles: pawns(Side::White),
            crosses: pawns(Side::Black),
            arrows: arrows.collect(),
        }
    }

    /// Whether the cup starts with a candy of this colour.
    pub(super) fn needs(&self, colour: Colour) -> bool {
        self.arrows.iter().any(|arrow| arrow.colour == colour)
    }
}

#[derive(Serialize)]
struct Arrow {
    candy: String,
    colour: Colour,
    tail: Point,
    head: Point,
    /// Degrees clockwise from straight down.
    tilt: i32,
}

impl Arrow {
    fn new(mv: Move, colour: Colour) -> Arrow {
        let (from, to) = (Point::centre(mv.from), Point::centre(mv.to));
        // The letter is at the tail, since two captures may cross half way. A capture stops short,
        // so as not to hide the pawn that it takes.
        let (start, end) = if mv.captures { (0.32, 0.72) } else { (0.42, 1.04) };
        Arrow {
            candy: mv.to_string(),
            colour,
            tail: from.towards(to, start),
            head: from.towards(to, end),
            tilt: 45 * (mv.from.col as i32 - mv.to.col as i32),
        }
    }
}

/// A place in a drawing, measured from its top left corner.
#[derive(Clone, Copy, Serialize)]
struct Point {
    x: f64,
    y: f64,
}

impl Point {
    fn centre(square: Square) -> Point {
        Point { x: (square.col as f64 + 0.5) * SQUARE, y: (2.5 - square.row as f64) * SQUARE }
    }

    fn towards(self, other: Point, share: f64) -> Point {
        let between = |from: f64, to: f64| (from + (to - from) * share).round();
        Point { x: between(self.x, other.x), y: between(self.y, other.y) }
    }
}
