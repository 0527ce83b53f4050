use super::{Dice, Die};

/// Two dice as they fell. A 3 and a 4 is the same roll as a 4 and a 3.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Roll {
    low: Die,
    high: Die,
}

impl Roll {
    /// The roll that gives the game its name: a 1 and a 2.
    pub const ACEY_DEUCEY: Roll = Roll { low: Die::ACE, high: Die::DEUCE };

    /// The roll of these two dice, in either order.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Die, Roll};
    /// assert_eq!(Roll::new(Die::DEUCE, Die::ACE), Roll::ACEY_DEUCEY);
    /// ```
    pub fn new(one: Die, other: Die) -> Roll {
        Roll { low: one.min(other), high: one.max(other) }
    }

    /// The 21 different rolls. They are not equally likely: see [`ways`](Roll::ways).
    pub fn all() -> impl Iterator<Item = Roll> {
        let pairs = Die::ALL.into_iter().flat_map(|low| Die::ALL.map(|high| Roll { low, high }));
        pairs.filter(|roll| roll.low <= roll.high)
    }

    /// The two dice, lower first.
    pub fn faces(self) -> [Die; 2] {
        [self.low, self.high]
    }

    /// Whether both dice show the same.
    pub fn is_double(self) -> bool {
        self.low == self.high
    }

    /// In how many ways out of 36 it comes about.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::Roll;
    /// assert_eq!(Roll::ACEY_DEUCEY.ways(), 2);
    /// assert_eq!(Roll::all().map(Roll::ways).sum::<u32>(), 36);
    /// ```
    pub fn ways(self) -> u32 {
        if self.is_double() { 1 } else { 2 }
    }

    /// The dice that it gives to play: four for a double.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Die, Roll};
    /// assert_eq!(Roll::new(Die::ACE, Die::ACE).dice().to_string(), "1111");
    /// ```
    pub fn dice(self) -> Dice {
        if self.is_double() { Dice::of(&[self.low; 4]) } else { Dice::of(&self.faces()) }
    }
}
