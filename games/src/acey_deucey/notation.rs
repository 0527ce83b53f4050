//! A position on one line: `MOVER/ONE/TWO[/DICE]`.

use super::piece::NAMES;
use super::position::Side;
use super::{Die, PIECES, Place, Point, Position, Stage};
use ludus_core::text::ParsePositionError;
use ludus_core::{BySeat, Seat};
use std::fmt::{self, Write};
use std::str::FromStr;

/// Few positions take more characters than this.
const LONG_NOTATION: usize = 100;

impl Position {
    /// The position on one line, as [`str::parse`] reads it: the mover, each side's pieces as
    /// `PLACE:COUNT`, and the [`Stage`]. Pieces that aren't listed are off.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::Position;
    /// let position: Position = "2 / 5:1, 0:1, W:13 / b:1, w:14 / 4 3".parse()?;
    /// assert_eq!(position.notation(), "2/w:13,0:1,5:1/w:14,b:1/34");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn notation(&self) -> String {
        let mut text = String::with_capacity(LONG_NOTATION);
        self.write_notation(&mut text).expect("a string takes any text");
        text
    }

    fn write_notation(&self, text: &mut String) -> fmt::Result {
        text.push(BySeat::new('1', '2')[self.mover]);
        for seat in Seat::ALL {
            text.push('/');
            for place in self.occupied(seat) {
                if !text.ends_with('/') {
                    text.push(',');
                }
                let count = self.count(seat, place);
                match place {
                    Place::Point(point) => write!(text, "{point}:{count}")?,
                    Place::Bar => write!(text, "b:{count}")?,
                    _ => write!(text, "w:{count}")?,
                }
            }
        }
        if self.stage != Stage::Roll {
            write!(text, "/{}", self.stage)?;
        }
        Ok(())
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Position, ParsePositionError> {
        read(&text.to_lowercase()).and_then(possible).map_err(ParsePositionError)
    }
}

fn read(text: &str) -> Result<Position, String> {
    let fields: Vec<&str> = text.split('/').map(str::trim).collect();
    let (mover, one, two, stage) = match fields[..] {
        [mover, one, two] => (mover, one, two, ""),
        [mover, one, two, stage] => (mover, one, two, stage),
        _ => return Err("it takes MOVER/ONE/TWO[/DICE], such as `1/w:15/w:15/34`".into()),
    };
    let mover = match mover {
        "1" => Seat::First,
        "2" => Seat::Second,
        _ => return Err(format!("the mover is 1 or 2, not `{mover}`")),
    };
    let sides = BySeat::new(read_side(one, NAMES.first)?, read_side(two, NAMES.second)?);
    Ok(Position { sides, mover, stage: Stage::read(stage)? })
}

fn read_side(field: &str, name: &str) -> Result<Side, String> {
    let mut listed = [None; Place::COUNT];
    let mut off = PIECES;
    for stack in field.split_terminator(',') {
        let (place, count) = read_stack(stack.trim())?;
        if listed[place.index()].replace(count).is_some() {
            return Err(format!("{name}'s pieces {place} are listed twice"));
        }
        off = off
            .checked_sub(count)
            .ok_or_else(|| format!("{name} has more than {PIECES} pieces"))?;
    }
    listed[Place::Off.index()] = Some(off);
    Ok(listed.map(Option::unwrap_or_default))
}

fn read_stack(text: &str) -> Result<(Place, u8), String> {
    let Some((place, count)) = text.split_once(':') else {
        return Err(format!("`{text}` is not PLACE:COUNT, such as `w:13`, `b:1` or `5:2`"));
    };
    let place = match place.trim() {
        "w" => Place::Waiting,
        "b" => Place::Bar,
        point => Point::read(point)?.into(),
    };
    let count = count.trim();
    let no_count = |_| format!("`{count}` is not a count of pieces, up to {PIECES}");
    Ok((place, count.parse().map_err(no_count)?))
}

/// Refuses what is well written but can't happen.
fn possible(position: Position) -> Result<Position, String> {
    let both_have = |place, least| Seat::ALL.iter().all(|&s| position.count(s, place) >= least);
    if let Some(point) = Point::all().find(|&point| both_have(point.into(), 1)) {
        Err(format!("both sides have pieces on {point}"))
    } else if both_have(Place::Off, PIECES) {
        Err("both sides have borne off every piece".into())
    } else if position.winner().is_some() && position.stage != Stage::Roll {
        Err(format!("the game is over, so `/{}` can't follow", position.stage))
    } else if Seat::ALL.iter().all(|&seat| is_shut_out(position, seat)) {
        // Play can't reach this. A seat that is on the bar after moving a piece has just
        // re-entered that piece, so the point where it stands is open.
        Err("both sides are shut out on the bar, so neither could ever move".into())
    } else {
        Ok(position)
    }
}

fn is_shut_out(position: Position, seat: Seat) -> bool {
    let to_move = Position { mover: seat, ..position };
    position.count(seat, Place::Bar) > 0
        && Die::ALL.iter().all(|&die| to_move.step(Place::Bar, die).is_err())
}
