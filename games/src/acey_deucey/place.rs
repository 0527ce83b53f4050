use super::{Die, HOME_POINTS, POINTS};
use ludus_core::Seat;
use std::fmt;

/// One of the board's points, 0 to 23.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Point(u8);

impl Point {
    /// The point with this number, if the board has one.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::Point;
    /// assert_eq!(Point::new(23).map(Point::number), Some(23));
    /// assert_eq!(Point::new(24), None);
    /// ```
    pub fn new(number: u8) -> Option<Point> {
        (number < POINTS).then_some(Point(number))
    }

    /// Every point, from 0 up.
    pub fn all() -> impl DoubleEndedIterator<Item = Point> {
        (0..POINTS).map(Point)
    }

    /// Its number.
    pub fn number(self) -> u8 {
        self.0
    }

    pub(super) fn read(text: &str) -> Result<Point, String> {
        let point = text.parse().ok().and_then(Point::new);
        point.ok_or_else(|| format!("`{text}` is not a point, 0 to 23"))
    }
}

/// Anywhere that a piece can be.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Place {
    /// Yet to enter the board.
    Waiting,
    /// Hit, and yet to re-enter.
    Bar,
    /// On the board.
    Point(Point),
    /// Borne off.
    Off,
}

impl Place {
    /// How many places there are.
    pub(super) const COUNT: usize = POINTS as usize + 3;

    /// Every place: waiting, the bar, the points from 0 up, and off.
    pub fn all() -> impl Iterator<Item = Place> {
        Place::in_play().chain([Place::Off])
    }

    /// The places that a piece can move from.
    pub(super) fn in_play() -> impl Iterator<Item = Place> {
        [Place::Waiting, Place::Bar].into_iter().chain(Point::all().map(Place::Point))
    }

    /// How many pips a seat's piece has to go from here. The seats run opposite ways; measured like
    /// this, one set of rules serves both.
    ///
    /// ```
    /// # use ludus_core::Seat;
    /// # use ludus_games::acey_deucey::{Place, Point};
    /// let twenty = Place::Point(Point::new(20).unwrap());
    /// assert_eq!(Seat::ALL.map(|seat| twenty.to_go(seat)), [4, 21]);
    /// assert_eq!(Place::Waiting.to_go(Seat::First), 25);
    /// ```
    pub fn to_go(self, seat: Seat) -> u8 {
        match (self, seat) {
            (Place::Waiting | Place::Bar, _) => POINTS + 1,
            (Place::Point(point), Seat::First) => POINTS - point.0,
            (Place::Point(point), Seat::Second) => point.0 + 1,
            (Place::Off, _) => 0,
        }
    }

    /// Whether a seat's piece here has come home, or gone beyond.
    pub(super) fn is_home(self, seat: Seat) -> bool {
        self.to_go(seat) <= HOME_POINTS
    }

    /// Where a die carries a seat's piece from here, if nothing is in the way.
    pub(super) fn onward(self, seat: Seat, die: Die) -> Place {
        match (self.to_go(seat).saturating_sub(die.pips()), seat) {
            (0, _) => Place::Off,
            (to_go, Seat::First) => Place::Point(Point(POINTS - to_go)),
            (to_go, Seat::Second) => Place::Point(Point(to_go - 1)),
        }
    }

    /// Where it comes in [`all`](Place::all).
    pub(super) const fn index(self) -> usize {
        match self {
            Place::Waiting => 0,
            Place::Bar => 1,
            Place::Point(point) => 2 + point.0 as usize,
            Place::Off => Place::COUNT - 1,
        }
    }
}

impl From<Point> for Place {
    fn from(point: Point) -> Place {
        Place::Point(point)
    }
}

impl fmt::Display for Point {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

/// A place prints as the answer to "where is that piece?"
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Place::Waiting => f.write_str("waiting"),
            Place::Bar => f.write_str("on the bar"),
            Place::Point(point) => write!(f, "on {point}"),
            Place::Off => f.write_str("borne off"),
        }
    }
}
