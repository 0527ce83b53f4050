use std::fmt;

/// One die, showing 1 to 6.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Die(u8);

impl Die {
    /// The 1.
    pub const ACE: Die = Die(1);

    /// The 2.
    pub const DEUCE: Die = Die(2);

    /// Every face, lowest first.
    pub const ALL: [Die; 6] = [Die(1), Die(2), Die(3), Die(4), Die(5), Die(6)];

    /// The die that shows so many pips, if a die can.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::Die;
    /// assert_eq!(Die::new(6).map(Die::pips), Some(6));
    /// assert_eq!(Die::new(0), None);
    /// ```
    pub fn new(pips: u8) -> Option<Die> {
        (1..=6).contains(&pips).then_some(Die(pips))
    }

    /// How far it moves a piece.
    pub fn pips(self) -> u8 {
        self.0
    }

    pub(super) fn read(text: &str) -> Result<Die, String> {
        text.parse().ok().and_then(Die::new).ok_or_else(|| format!("`{text}` is not a die, 1 to 6"))
    }

    /// Reads dice that are written one digit each: `34`.
    pub(super) fn read_all(digits: &str) -> Result<Vec<Die>, String> {
        digits.chars().map(|digit| Die::read(&digit.to_string())).collect()
    }
}

impl fmt::Display for Die {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}
