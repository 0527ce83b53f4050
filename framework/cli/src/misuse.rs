use std::error::Error;
use std::fmt::{self, Display};

/// A command line that names something which doesn't exist. Its exit status is 2, not 1.
#[derive(Debug)]
pub struct Misuse(String);

impl Misuse {
    pub(crate) fn of(reason: impl Display) -> anyhow::Error {
        Misuse(reason.to_string()).into()
    }
}

impl Display for Misuse {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl Error for Misuse {}
