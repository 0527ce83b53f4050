use ludus_core::ParseMoveError;
use std::fmt;
use std::str::FromStr;

const NAMES: [&str; 9] = ["a3", "b3", "c3", "a2", "b2", "c2", "a1", "b1", "c1"];

/// One of the nine squares, named as in chess. To move is to name one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Square(pub(super) usize);

impl fmt::Display for Square {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(NAMES[self.0])
    }
}

impl FromStr for Square {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Square, ParseMoveError> {
        let squeezed: String = text.split_whitespace().collect();
        let index = NAMES.iter().position(|name| name.eq_ignore_ascii_case(&squeezed));
        index
            .map(Square)
            .ok_or_else(|| ParseMoveError(format!("`{text}` is not a square, a1 to c3")))
    }
}
