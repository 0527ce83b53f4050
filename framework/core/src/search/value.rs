use crate::{Outcome, Seat};
use std::cmp::Ordering;
use std::fmt;

/// What a position is worth to one seat, if both play their best. Better verdicts are greater.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub enum Verdict {
    /// The seat loses, whatever it does.
    Loss,
    /// Neither seat can force a win.
    Draw,
    /// The seat can force a win.
    Win,
}

impl Verdict {
    /// An outcome as `seat` sees it.
    pub fn of(outcome: Outcome, seat: Seat) -> Verdict {
        match outcome {
            Outcome::Win(winner) if winner == seat => Verdict::Win,
            Outcome::Win(_) => Verdict::Loss,
            Outcome::Draw => Verdict::Draw,
        }
    }

    /// The verdict on an [`Evaluator`](super::Evaluator)'s scale, so that verdicts can be averaged.
    pub fn worth(self) -> f64 {
        match self {
            Verdict::Loss => -1.0,
            Verdict::Draw => 0.0,
            Verdict::Win => 1.0,
        }
    }

    /// The outcome that `seat` sees as this verdict.
    pub fn outcome(self, seat: Seat) -> Outcome {
        match self {
            Verdict::Win => Outcome::Win(seat),
            Verdict::Loss => Outcome::Win(seat.other()),
            Verdict::Draw => Outcome::Draw,
        }
    }
}

impl fmt::Display for Verdict {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Verdict::Loss => "loss",
            Verdict::Draw => "draw",
            Verdict::Win => "win",
        })
    }
}

/// A [`Verdict`] with the number of moves, by either seat, until the game ends.
///
/// Better values are greater: a quick win beats a slow one, and a slow loss beats a quick one.
///
/// ```
/// use ludus_core::search::Value::{Draw, Loss, Win};
///
/// assert!([Loss(2), Loss(8), Draw, Win(9), Win(1)].is_sorted());
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Value {
    /// The seat can hold out for this many moves, and no more.
    Loss(u32),
    /// Neither seat can force a win.
    Draw,
    /// The seat can force a win in this many moves, and no fewer.
    Win(u32),
}

impl Value {
    /// The value to `seat` of an outcome that is `plies` moves away.
    pub fn of(outcome: Outcome, seat: Seat, plies: u32) -> Value {
        match Verdict::of(outcome, seat) {
            Verdict::Loss => Value::Loss(plies),
            Verdict::Draw => Value::Draw,
            Verdict::Win => Value::Win(plies),
        }
    }
}

impl Ord for Value {
    fn cmp(&self, other: &Value) -> Ordering {
        use Value::{Draw, Loss, Win};
        match (self, other) {
            (Win(mine), Win(theirs)) => theirs.cmp(mine),
            (Loss(mine), Loss(theirs)) => mine.cmp(theirs),
            (Draw, Draw) => Ordering::Equal,
            (Win(_), _) | (_, Loss(_)) => Ordering::Greater,
            (Loss(_), _) | (_, Win(_)) => Ordering::Less,
        }
    }
}

impl PartialOrd for Value {
    fn partial_cmp(&self, other: &Value) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}
