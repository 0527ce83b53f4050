use std::ops::{Index, IndexMut};

/// One of the two places at the table.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Seat {
    /// The seat that starts, unless the game draws lots for that.
    First,
    /// The other seat.
    Second,
}

impl Seat {
    /// Both seats, in order.
    pub const ALL: [Seat; 2] = [Seat::First, Seat::Second];

    /// The seat opposite.
    #[must_use]
    pub fn other(self) -> Seat {
        match self {
            Seat::First => Seat::Second,
            Seat::Second => Seat::First,
        }
    }
}

/// One value for each seat.
///
/// ```
/// use ludus_core::{BySeat, Seat};
///
/// let mut score = BySeat::new(0, 0);
/// score[Seat::Second] += 12;
/// assert_eq!(score, BySeat::new(0, 12));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct BySeat<T> {
    /// The value for [`Seat::First`].
    pub first: T,
    /// The value for [`Seat::Second`].
    pub second: T,
}

impl<T> BySeat<T> {
    /// One value for `seat`, and the other for its opponent.
    pub fn with(seat: Seat, its: T, others: T) -> Self {
        match seat {
            Seat::First => BySeat::new(its, others),
            Seat::Second => BySeat::new(others, its),
        }
    }

    /// Pairs two values.
    pub const fn new(first: T, second: T) -> Self {
        BySeat { first, second }
    }

    /// Makes each seat's value from the seat, first seat first.
    pub fn from_fn(mut value: impl FnMut(Seat) -> T) -> Self {
        BySeat::new(value(Seat::First), value(Seat::Second))
    }
}

impl<T> Index<Seat> for BySeat<T> {
    type Output = T;

    fn index(&self, seat: Seat) -> &T {
        match seat {
            Seat::First => &self.first,
            Seat::Second => &self.second,
        }
    }
}

impl<T> IndexMut<Seat> for BySeat<T> {
    fn index_mut(&mut self, seat: Seat) -> &mut T {
        match seat {
            Seat::First => &mut self.first,
            Seat::Second => &mut self.second,
        }
    }
}
