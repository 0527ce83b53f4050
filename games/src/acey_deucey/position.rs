use super::{PIECES, Place, Point, Stage};
use ludus_core::{BySeat, Seat};

/// How many of one side's pieces are in each place, by [`Place::index`].
pub(super) type Side = [u8; Place::COUNT];

/// Where the pieces are, whose turn it is, and how far that turn has got.
///
/// It parses from its [`notation`](Position::notation), and displays as a drawing of the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position {
    pub(super) sides: BySeat<Side>,
    pub(super) mover: Seat,
    pub(super) stage: Stage,
}

impl Position {
    /// Every piece is waiting, and the first seat is to roll.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::Position;
    /// assert_eq!(Position::START.notation(), "1/w:15/w:15");
    /// ```
    pub const START: Position = {
        let mut side = [0; Place::COUNT];
        side[Place::Waiting.index()] = PIECES;
        Position { sides: BySeat::new(side, side), mover: Seat::First, stage: Stage::Roll }
    };

    /// The seat that is to move or to roll. Play leaves a finished game with the loser as mover.
    pub fn mover(&self) -> Seat {
        self.mover
    }

    /// How far the turn has got, with the dice still to play.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Position, Stage};
    /// let position: Position = "1/w:14,2:1/w:15/name".parse()?;
    /// assert_eq!(position.stage(), Stage::NameDouble);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn stage(&self) -> Stage {
        self.stage
    }

    /// How many of a seat's pieces are in a place.
    ///
    /// ```
    /// # use ludus_core::Seat;
    /// # use ludus_games::acey_deucey::{Place, Position};
    /// let position: Position = "1/20:4/w:15".parse()?;
    /// assert_eq!(position.count(Seat::First, Place::Off), 11);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(&self, seat: Seat, place: Place) -> u8 {
        self.sides[seat][place.index()]
    }

    /// The seat that has a piece on a point, if either has.
    ///
    /// ```
    /// # use ludus_core::Seat;
    /// # use ludus_games::acey_deucey::{Point, Position};
    /// let position: Position = "1/w:15/w:14,20:1".parse()?;
    /// assert_eq!(position.holder(Point::new(20).unwrap()), Some(Seat::Second));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn holder(&self, point: Point) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.count(seat, point.into()) > 0)
    }

    /// Whether a seat may land on a point: it takes two of the opponent's pieces to block one.
    ///
    /// ```
    /// # use ludus_core::Seat;
    /// # use ludus_games::acey_deucey::{Point, Position};
    /// let position: Position = "1/w:15/w:12,20:1,21:2".parse()?;
    /// assert!(position.is_open(Seat::First, Point::new(20).unwrap()));
    /// assert!(!position.is_open(Seat::First, Point::new(21).unwrap()));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn is_open(&self, seat: Seat, point: Point) -> bool {
        self.count(seat.other(), point.into()) < 2
    }

    /// Whether all of a seat's remaining pieces are at home.
    ///
    /// ```
    /// # use ludus_core::Seat;
    /// # use ludus_games::acey_deucey::Position;
    /// let position: Position = "1/18:3,23:2/0:4,6:1".parse()?;
    /// assert_eq!(Seat::ALL.map(|seat| position.may_bear_off(seat)), [true, false]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn may_bear_off(&self, seat: Seat) -> bool {
        self.occupied(seat).all(|place| place.is_home(seat))
    }

    /// The seat that has borne off every piece, if either has.
    ///
    /// ```
    /// # use ludus_core::Seat;
    /// # use ludus_games::acey_deucey::Position;
    /// assert_eq!("2//3:1".parse::<Position>()?.winner(), Some(Seat::First));
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn winner(&self) -> Option<Seat> {
        Seat::ALL.into_iter().find(|&seat| self.count(seat, Place::Off) == PIECES)
    }

    /// The places where a seat has pieces still in play.
    pub(super) fn occupied(&self, seat: Seat) -> impl Iterator<Item = Place> {
        Place::in_play().filter(move |&place| self.count(seat, place) > 0)
    }

    /// Carries one of the mover's pieces, and hits whatever it lands on. The dice are left alone.
    pub(super) fn carry(&mut self, from: Place, to: Place) {
        let opponent = self.mover.other();
        if to != Place::Off && self.count(opponent, to) > 0 {
            self.shift(opponent, to, Place::Bar);
        }
        self.shift(self.mover, from, to);
    }

    fn shift(&mut self, seat: Seat, from: Place, to: Place) {
        self.sides[seat][from.index()] -= 1;
        self.sides[seat][to.index()] += 1;
    }
}
