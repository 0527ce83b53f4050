use std::error::Error;
use std::fmt;

/// Something that may or may not be the fault of a student's code, so a person decides.
#[derive(Debug)]
pub(crate) enum Undecided {
    /// The wall-clock backstop ended it while it still had CPU time left.
    Stalled,
    /// It was killed from outside while it was being built.
    Killed,
    /// Its cost can't be counted.
    Uncounted,
}

impl fmt::Display for Undecided {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Undecided::Stalled => {
                "The program waited instead of computing. Either it sleeps or deadlocks, or this \
                 machine was too busy. Grade it again, and if it stalls again, look at the code."
            }
            Undecided::Uncounted => {
                "Its cost can't be counted: it is very long, or names `ludus_probe`, or doesn't build once \
                 Ludus has added the lines that count its steps. Look at the code, and give its mark by hand."
            }
            Undecided::Killed => {
                "The build was killed. Either the code needs too much memory, or this machine has \
                 too little. Grade it again with --jobs 1, and if it is killed again, look at the code."
            }
        })
    }
}

impl Error for Undecided {}
