//! The board as plain text, and a line or two on what to do next.

use super::piece::{LETTERS, NAMES};
use super::{Move, Place, Point, Position, Stage};
use ludus_core::{BySeat, Seat, State};
use std::fmt;

/// The most pieces that are drawn on a point. A taller stack ends in its count.
const TALLEST: u8 = 5;

const TOP_EDGE: &str = "+------------------------+-------- X home --------+";
const BOTTOM_EDGE: &str = "+------------------------+-------- O home --------+";
const ROUTES: BySeat<&str> = BySeat::new("runs 0 -> 23, home 18-23", "runs 23 -> 0, home 0-5");

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        // The track is a horseshoe: leftwards along the bottom, then rightwards along the top.
        let top: Vec<Point> = Point::all().skip(12).collect();
        let bottom: Vec<Point> = Point::all().rev().skip(12).collect();
        let numbers = |points| row(points, ' ', |point| point.to_string());
        let pieces = |points, height| row(points, '|', |point| self.cell(point, height));

        writeln!(f, "{}\n{TOP_EDGE}", numbers(&top))?;
        (1..=TALLEST).try_for_each(|height| writeln!(f, "{}", pieces(&top, height)))?;
        writeln!(f, "{}", row(&top, '|', |_| String::new()))?;
        (1..=TALLEST).rev().try_for_each(|height| writeln!(f, "{}", pieces(&bottom, height)))?;
        writeln!(f, "{BOTTOM_EDGE}\n{}", numbers(&bottom))?;
        for seat in Seat::ALL {
            let [waiting, bar, off] =
                [Place::Waiting, Place::Bar, Place::Off].map(|place| self.count(seat, place));
            let (player, route) = (player(seat), ROUTES[seat]);
            writeln!(f, "{player}  waiting {waiting:<2}  bar {bar:<2}  off {off:<2}  {route}")?;
        }
        write!(f, "{}", self.status())?;
        self.advice().map_or(Ok(()), |advice| write!(f, "\n{advice}"))
    }
}

/// One line across twelve points, with a wall at each end and one in the middle.
fn row(points: &[Point], wall: char, cell: impl Fn(Point) -> String) -> String {
    let half = |points: &[Point]| -> String {
        points.iter().map(|&point| format!("{:>3} ", cell(point))).collect()
    };
    let (left, right) = points.split_at(points.len() / 2);
    format!("{wall}{}{wall}{}{wall}", half(left), half(right)).trim_end().to_string()
}

fn player(seat: Seat) -> String {
    format!("{} ({})", NAMES[seat], LETTERS[seat])
}

impl Position {
    /// What shows on a point at some height, counting from 1 at the edge of the board.
    fn cell(&self, point: Point, height: u8) -> String {
        match self.holder(point).map(|seat| (seat, self.count(seat, point.into()))) {
            Some((_, count)) if height == TALLEST && count > TALLEST => count.to_string(),
            Some((seat, count)) if height <= count => LETTERS[seat].to_string(),
            None if height == 1 => ".".to_string(),
            _ => String::new(),
        }
    }

    /// Whose turn it is, and how far it has got.
    pub(super) fn status(&self) -> String {
        if let Some(winner) = self.winner() {
            return format!("{} has borne off every piece, and wins.", player(winner));
        }
        let (mover, dice) = (player(self.mover), self.stage.dice());
        let (boxed, left) = (dice.boxed(), dice.len());
        let is_double = left > dice.faces().count();
        match self.stage {
            Stage::Roll => format!("{mover} to roll."),
            Stage::Play(_) if is_double => {
                format!("{mover} to play {boxed}. A double gives four moves: {left} left.")
            }
            Stage::Play(_) => format!("{mover} to play {boxed}."),
            Stage::AceyDeucey(_) => {
                format!("Acey-deucey, stage 1 of 3: {mover} to play {boxed}, then name a double.")
            }
            Stage::NameDouble => {
                format!("Acey-deucey, stage 2 of 3: {mover} to name any double, and play it.")
            }
            Stage::PlayDouble(_) => format!(
                "Acey-deucey, stage 2 of 3: {mover} to play {boxed}.\n\
                 The named double gives four moves: {left} left. Then comes another roll."
            ),
            Stage::RollAgain => format!("Acey-deucey, stage 3 of 3: {mover} to roll again."),
        }
    }

    /// What to type, where that isn't an everyday move.
    fn advice(&self) -> Option<String> {
        let on_the_bar = self.count(self.mover, Place::Bar) > 0;
        Some(match self.moves().first()? {
            Move::Pass if on_the_bar => "The piece on the bar is blocked: type `pass`.".to_string(),
            Move::Pass => "No die can be played: type `pass`.".to_string(),
            Move::Double(_) => "Type `double 1` to `double 6`.".to_string(),
            mv if on_the_bar => format!("Re-enter from the bar first, such as by `{mv}`."),
            _ => return None,
        })
    }
}
