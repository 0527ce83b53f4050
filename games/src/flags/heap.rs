use super::{Flags, Game};
use ludus_core::{NoPiece, Outcome, ParseMoveError, Seat, State, Turn};
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// A larger heap is not drawn, only counted.
pub(super) const MOST_DRAWN: u32 = 100;
const FLAGS_IN_A_ROW: usize = 25;

/// A move: `take 3`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Take(pub u32);

/// A game of flags as a [`State`], played by somebody's `legal_takes`.
#[derive(Clone)]
pub struct Heap {
    pub(super) solution: Arc<dyn Flags>,
    pub(super) game: Arc<Game>,
    /// How many flags are left.
    pub count: u32,
    /// The seat that is to move, or that would be if the game weren't over.
    pub mover: Seat,
}

impl State for Heap {
    type Move = Take;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<Take> {
        if self.moves().is_empty() {
            Turn::Over(Outcome::Win(self.mover.other()))
        } else {
            Turn::Seat(self.mover)
        }
    }

    fn moves(&self) -> Vec<Take> {
        let mut takes = self.solution.legal_takes(&self.game, self.count);
        takes.sort_unstable();
        takes.into_iter().map(Take).collect()
    }

    fn after(&self, Take(flags): &Take) -> Heap {
        let count =
            self.count.checked_sub(*flags).expect("`legal_takes` allowed more than the heap");
        Heap { count, mover: self.mover.other(), ..self.clone() }
    }

    fn why_not(&self, Take(flags): &Take) -> String {
        if *flags > self.count {
            format!("the heap has only {}", self.count)
        } else if self.game.takes.contains(flags) {
            format!("you must leave at least {}", self.game.floor)
        } else {
            format!("this game doesn't let you take {flags} at a time")
        }
    }
}

impl fmt::Display for Heap {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let drawn = if self.count <= MOST_DRAWN { self.count as usize } else { 0 };
        for row in vec![(); drawn].chunks(FLAGS_IN_A_ROW) {
            for flag in ["|>", "| "] {
                let fives: Vec<String> =
                    row.chunks(5).map(|five| flag.repeat(five.len())).collect();
                writeln!(f, "{}", fives.join("  ").trim_end())?;
            }
        }
        write!(f, "{} {}", self.count, if self.count == 1 { "flag" } else { "flags" })
    }
}

impl fmt::Display for Take {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "take {}", self.0)
    }
}

impl FromStr for Take {
    type Err = ParseMoveError;

    fn from_str(text: &str) -> Result<Take, ParseMoveError> {
        let flags = text.trim().to_lowercase().strip_prefix("take").and_then(read_count);
        flags
            .map(Take)
            .ok_or_else(|| ParseMoveError(format!("`{text}` is not a move, such as `take 3`")))
    }
}

/// Reads a number of flags, whose digits may be grouped.
pub(super) fn read_count(text: &str) -> Option<u32> {
    text.trim().replace([',', '_'], "").parse().ok()
}
