//! The ways in which a request can fail.

use anyhow::Result;
use std::error::Error;
use std::fmt;
use std::time::Duration;

/// Why a site did not do as it was asked. Each has the site's or the system's own words.
#[derive(Debug)]
pub enum Fault {
    /// The site does not take the token.
    Token(String),
    /// The site did nothing, and asks for a pause. It may have said how long.
    Throttled(Option<Duration>),
    /// The site is down, or there is no way to it.
    Unreachable(String),
    /// The reply was an error of the server's, or was cut short. The request may have had its effect.
    Broken(String),
    /// The site understood, and said no.
    Refused(String),
}

impl Fault {
    /// Whether an error would meet every other request too, so that there is no use in going on.
    pub(crate) fn stops_everything(error: &anyhow::Error) -> bool {
        matches!(
            error.downcast_ref(),
            Some(Fault::Token(_) | Fault::Throttled(_) | Fault::Unreachable(_))
        )
    }
}

/// The reply to a request that Ludus can do without.
pub(crate) fn unless_refused<T>(reply: Result<T>) -> Result<Option<T>> {
    match reply {
        Err(error) if matches!(error.downcast_ref(), Some(Fault::Refused(_))) => Ok(None),
        reply => reply.map(Some),
    }
}

impl fmt::Display for Fault {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Fault::Token(words) => write!(
                f,
                "the site does not take the token, which may have expired ({words}); \
                 run `ludus connect` again to give a new one"
            ),
            Fault::Throttled(_) => {
                write!(f, "the site keeps asking Ludus to slow down; try again later")
            }
            Fault::Unreachable(words) => write!(f, "the site can't be reached just now ({words})"),
            Fault::Broken(words) => write!(f, "the site's reply was broken ({words})"),
            Fault::Refused(words) => write!(f, "the site refused: {words}"),
        }
    }
}

impl Error for Fault {}
