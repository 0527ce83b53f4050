use std::fmt;

/// A place on the board. It is written as in chess, so `Square { row: 0, col: 1 }` is `b1`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Square {
    /// Counted from 0 at the left.
    pub col: usize,
    /// Counted from 0 at White's home row.
    pub row: usize,
}

impl Square {
    pub(super) fn read(text: &str) -> Option<Square> {
        let letter = text.chars().next()?;
        let col = ('a'..='z').position(|other| other == letter)?;
        let row = text[1..].parse::<usize>().ok()?.checked_sub(1)?;
        Some(Square { col, row })
    }
}

/// The letter of a column. A wrong answer may name any column at all, so this never fails.
pub(super) fn letter(col: usize) -> char {
    ('a'..='z').nth(col).unwrap_or('?')
}

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}{}", letter(self.col), self.row.saturating_add(1))
    }
}
