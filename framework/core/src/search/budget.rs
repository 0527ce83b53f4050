use std::error::Error;
use std::fmt;
use std::time::{Duration, Instant};

/// A line of play that is longer than this is given up, before it overflows the stack.
const DEEPEST_LINE: u32 = 1_000;
const FOR_EVER: Duration = Duration::from_secs(1 << 30);

/// How many more positions a search may look at.
///
/// It counts positions rather than seconds so that a seed gives the same game on every machine.
#[derive(Clone, Debug)]
pub struct Budget {
    positions: u64,
    deadline: Option<Instant>,
}

impl Budget {
    /// Enough for this many positions.
    pub fn of(positions: u64) -> Self {
        Budget { positions, deadline: None }
    }

    /// More than any search will live to spend.
    pub fn unlimited() -> Self {
        Budget::of(u64::MAX)
    }

    /// The same budget, which also runs out this long from now. How much a search gets done then
    /// depends on the machine, so its seed may not repeat it.
    #[must_use]
    pub fn within(self, time: Duration) -> Self {
        // Reading the clock is slow enough to skip, for a time that will never be up.
        let deadline = (time < FOR_EVER).then(|| Instant::now() + time);
        Budget { deadline, ..self }
    }

    /// Whether it can pay for nothing more.
    pub fn is_spent(&self) -> bool {
        self.positions == 0 || self.deadline.is_some_and(|deadline| Instant::now() >= deadline)
    }

    /// Pays for many positions at once, if that leaves something to go on with. Otherwise it pays
    /// nothing, and says so.
    ///
    /// ```
    /// # use ludus_core::search::Budget;
    /// let mut budget = Budget::of(10);
    /// assert!(!budget.try_pay(10));
    /// assert!(budget.try_pay(9));
    /// assert!(budget.spend(0).is_ok() && budget.is_spent());
    /// ```
    #[must_use]
    pub fn try_pay(&mut self, positions: u64) -> bool {
        let can_pay = positions < self.positions && !self.is_spent();
        if can_pay {
            self.positions -= positions;
        }
        can_pay
    }

    /// Pays for one position, which lies `plies` moves from where the search began.
    pub fn spend(&mut self, plies: u32) -> Result<(), Unsolved> {
        if plies > DEEPEST_LINE {
            return Err(Unsolved::TooDeep);
        }
        if self.is_spent() {
            return Err(Unsolved::TooLarge);
        }
        self.positions -= 1;
        Ok(())
    }
}

/// Why a search gave no answer.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsolved {
    /// Chance acts somewhere, so no result can be forced.
    Chance,
    /// The budget, or the room for the table, ran out.
    TooLarge,
    /// One line of play went on and on.
    TooDeep,
    /// The rules offered a seat no move, or refused one that they had offered.
    Unsound,
}

impl fmt::Display for Unsolved {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Unsolved::Chance => write!(
                f,
                "chance acts in this game, so no result can be forced. The players `expectiminimax` \
                 and `mcts` weigh the odds instead: `play` against one, or `match` two"
            ),
            Unsolved::TooLarge => {
                write!(f, "the game has too many positions for the memory or time allowed")
            }
            Unsolved::TooDeep => write!(
                f,
                "one line of play went on for over {DEEPEST_LINE} moves; these rules may let a game \
                 go on for ever"
            ),
            Unsolved::Unsound => write!(
                f,
                "the rules offer no move in a game that isn't over, or refuse a move that they offer"
            ),
        }
    }
}

impl Error for Unsolved {}
