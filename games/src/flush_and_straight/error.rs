use std::error::Error;
use std::fmt;

/// Text that is not the rank, card, hand, flags or name that it should be, with the reason.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct ParseError(pub String);

impl fmt::Display for ParseError {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for ParseError {}

impl From<ParseError> for String {
    fn from(ParseError(reason): ParseError) -> String {
        reason
    }
}
