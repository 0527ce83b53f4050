//! What the questions are asked about.

use super::{Point, Position};
use ludus_core::{BySeat, Seat};
use ludus_protocol::Arguments;

/// The most places that the mover has pieces in, where a question tries its every turn.
const MOST_PLACES: usize = 3;

type Rows = Vec<(&'static str, String)>;

impl Arguments for Position {
    fn read(text: &str) -> Result<Position, String> {
        // PowerShell turns commas into spaces.
        let stacks = Vec::from_iter(text.split([',', ' ']).filter(|it| !it.is_empty()));
        stacks.join(",").parse().map_err(|error| format!("{error}"))
    }

    fn write(&self) -> String {
        self.notation()
    }

    fn rows(&self) -> Rows {
        vec![("position", self.notation()), ("", self.to_string())]
    }
}

fn too_spread_out(position: &Position, most: usize) -> Option<String> {
    let places = position.occupied(position.mover).count();
    (places > most)
        .then(|| format!("for this question, the mover has pieces in at most {most} places"))
}

/// A seat and a position: `2 1/w:15/w:15`.
pub(super) struct Pieces(pub(super) Seat, pub(super) Position);

impl Arguments for Pieces {
    fn read(text: &str) -> Result<Pieces, String> {
        match text.split_once(' ') {
            Some(("1", position)) => Ok(Pieces(Seat::First, Position::read(position)?)),
            Some(("2", position)) => Ok(Pieces(Seat::Second, Position::read(position)?)),
            _ => Err("give the seat, which is 1 or 2, and then a position".into()),
        }
    }

    fn write(&self) -> String {
        format!("{} {}", BySeat::new(1, 2)[self.0], self.1.notation())
    }

    fn rows(&self) -> Rows {
        [self.1.rows(), vec![("seat", super::piece::NAMES[self.0].to_string())]].concat()
    }
}

/// A position in which the mover is about to roll.
pub(super) struct RollDue(pub(super) Position);

impl Arguments for RollDue {
    fn read(text: &str) -> Result<RollDue, String> {
        match Position::read(text)? {
            position if position.winner().is_some() => Err("that game is over".into()),
            position if position.stage.awaits_roll() => Ok(RollDue(position)),
            _ => Err("the mover must be about to roll, so give no dice".into()),
        }
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn rows(&self) -> Rows {
        self.0.rows()
    }

    fn excess(&self) -> Option<String> {
        too_spread_out(&self.0, MOST_PLACES)
    }
}

/// A position in which the mover has something to play.
pub(super) struct DiceDue(pub(super) Position);

impl Arguments for DiceDue {
    fn read(text: &str) -> Result<DiceDue, String> {
        match Position::read(text)? {
            position if position.stage.awaits_roll() => {
                Err("the position must end with dice to play, such as `/35`".into())
            }
            position => Ok(DiceDue(position)),
        }
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn rows(&self) -> Rows {
        self.0.rows()
    }

    fn excess(&self) -> Option<String> {
        too_spread_out(&self.0, MOST_PLACES)
    }
}

/// A point with one piece of the mover's opponent, and the position: `9 1/3:1/9:1`.
pub(super) struct Blot(pub(super) Point, pub(super) Position);

impl Arguments for Blot {
    fn read(text: &str) -> Result<Blot, String> {
        let (point, position) = text.split_once(' ').ok_or("give a point, and then a position")?;
        let (point, RollDue(position)) = (Point::read(point)?, RollDue::read(position)?);
        match position.count(position.mover.other(), point.into()) {
            1 => Ok(Blot(point, position)),
            _ => Err(format!("the mover's opponent must have exactly one piece on {point}")),
        }
    }

    fn write(&self) -> String {
        format!("{} {}", self.0, self.1.notation())
    }

    fn rows(&self) -> Rows {
        [self.1.rows(), vec![("blot", format!("on {}", self.0))]].concat()
    }

    fn excess(&self) -> Option<String> {
        too_spread_out(&self.1, MOST_PLACES)
    }
}
