use std::error::Error;
use std::fmt;

/// A way for a process to end that either its code or a busy machine can cause, so a person decides.
#[derive(Debug)]
pub(crate) enum Undecided {
    /// The wall-clock backstop ended it while it still had CPU time left.
    Stalled,
    /// It was killed from outside while it was being built.
    Killed,
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Undecided::Stalled => {
                "The program waited instead of computing. Either it sleeps or deadlocks, or this \
                 machine was too busy. Grade it again, and if it stalls again, look at the code."
            }
            Undecided::Killed => {
                "The build was killed. Either the code needs too much memory, or this machine has \
                 too little. Grade it again with --jobs 1, and if it is killed again, look at the code."
            }
        })
    }
}

impl Error for Undecided {}
