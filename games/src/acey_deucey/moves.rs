use super::{Die, Place, Point, Roll};
use ludus_core::{ParseMoveError, Seat};
use std::fmt;
use std::str::FromStr;

/// One step of a game. A move of a piece plays one die.
///
/// ```
/// # use ludus_games::acey_deucey::Move;
/// assert_eq!("5-9".parse::<Move>()?.to_string(), "5 to 9");
/// assert_eq!("BAR/4".parse::<Move>()?.to_string(), "bar to 4");
/// # Ok::<(), ludus_core::ParseMoveError>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Move {
    /// `enter on 3`: a waiting piece comes on to this point.
    Enter(Point),
    /// `bar to 4`: a piece that was hit comes back on to this point.
    Reenter(Point),
    /// `5 to 9`: a piece goes from the first point to the second.
    Advance(Point, Point),
    /// `20 off with 6`: a piece leaves the board. Several dice may serve, so the move names one.
    BearOff(Point, Die),
    /// `pass`: the remaining dice are given up, because none can be played.
    Pass,
    /// `double 6`: the double that an acey-deucey has earned is named.
    Double(Die),
    /// `roll 3 4`: the move that chance makes.
    Roll(Roll),
}

impl Move {
    /// Where the piece goes from and to, if a piece moves.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Move, Place, Point};
    /// let four = Point::new(4).unwrap();
    /// assert_eq!(Move::Reenter(four).path(), Some((Place::Bar, Place::Point(four))));
    /// assert_eq!(Move::Pass.path(), None);
    /// ```
    pub fn path(self) -> Option<(Place, Place)> {
        match self {
            Move::Enter(to) => Some((Place::Waiting, to.into())),
            Move::Reenter(to) => Some((Place::Bar, to.into())),
            Move::Advance(from, to) => Some((from.into(), to.into())),
            Move::BearOff(from, _) => Some((from.into(), Place::Off)),
            Move::Pass | Move::Double(_) | Move::Roll(_) => None,
        }
    }

    /// The die that it plays when this seat makes it, if any die would do.
    ///
    /// ```
    /// # use ludus_core::Seat;
    /// # use ludus_games::acey_deucey::{Die, Move};
    /// let mv: Move = "5 to 7".parse()?;
    /// assert_eq!(Seat::ALL.map(|seat| mv.die(seat)), [Some(Die::DEUCE), None]);
    /// # Ok::<(), ludus_core::ParseMoveError>(())
    /// ```
    pub fn die(self, seat: Seat) -> Option<Die> {
        if let Move::BearOff(_, die) = self {
            return Some(die);
        }
        let (from, to) = self.path()?;
        Die::new(from.to_go(seat).checked_sub(to.to_go(seat))?)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Move::Enter(to) => write!(f, "enter on {to}"),
            Move::Reenter(to) => write!(f, "bar to {to}"),
            Move::Advance(from, to) => write!(f, "{from} to {to}"),
            Move::BearOff(from, die) => write!(f, "{from} off with {die}"),
            Move::Pass => f.write_str("pass"),
            Move::Double(die) => write!(f, "double {die}"),
            Move::Roll(roll) => {
                let [low, high] = roll.faces();
                write!(f, "roll {low} {high}")
            }
        }
    }
}

impl FromStr for Move {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Move, ParseMoveError> {
        read(text).map_err(ParseMoveError)
    }
}

fn read(text: &str) -> Result<Move, String> {
    let spelt_out = text.to_lowercase().replace(['-', '/'], " to ");
    let words: Vec<&str> = spelt_out.split_whitespace().collect();
    Ok(match words[..] {
        ["pass"] => Move::Pass,
        ["double" | "name", die] | ["name", "double", die] => Move::Double(Die::read(die)?),
        ["roll", ref dice @ ..] => match Die::read_all(&dice.concat().replace("to", ""))?[..] {
            [one, other] => Move::Roll(Roll::new(one, other)),
            _ => return Err("a roll is two dice, such as `roll 3 4`".into()),
        },
        ["enter", to] | ["enter", "on" | "at", to] | ["w", "to", to] => {
            Move::Enter(Point::read(to)?)
        }
        ["bar" | "b", to] | ["bar" | "b", "to", to] => Move::Reenter(Point::read(to)?),
        [from, "off", "with", die] | [from, "to", "off", "with", die] | [from, "off", die] => {
            Move::BearOff(Point::read(from)?, Die::read(die)?)
        }
        [from, "off"] | [from, "to", "off"] => {
            return Err(format!("a bear-off names its die, such as `{from} off with 6`"));
        }
        [from, "to", to] => Move::Advance(Point::read(from)?, Point::read(to)?),
        _ => return Err(format!("`{text}` is not a move, such as {EXAMPLES}")),
    })
}

const EXAMPLES: &str = "`enter on 3`, `5 to 9`, `bar to 4`, `20 off with 6`, `double 6` or `pass`";
