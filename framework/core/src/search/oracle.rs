use super::{Budget, Unsolved};
use crate::{Outcome, Seat, State};

/// Knows the truth about a game's positions.
///
/// [`Solver`](super::Solver) is an oracle for any game. A game with a shortcut, such as a formula
/// or a packed form, can bring its own.
pub trait Oracle<S: State>: Send {
    /// How the game comes out if both seats play their best.
    fn outcome(&mut self, state: &S, budget: &mut Budget) -> Result<Outcome, Unsolved>;

    /// Whether `winner` can force a win in at most `plies` more moves, counting both seats'.
    fn wins_within(
        &mut self,
        state: &S,
        winner: Seat,
        plies: u32,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved>;
}

impl<S: State> Oracle<S> for Box<dyn Oracle<S>> {
    fn outcome(&mut self, state: &S, budget: &mut Budget) -> Result<Outcome, Unsolved> {
        self.as_mut().outcome(state, budget)
    }

    fn wins_within(
        &mut self,
        state: &S,
        winner: Seat,
        plies: u32,
        budget: &mut Budget,
    ) -> Result<bool, Unsolved> {
        self.as_mut().wins_within(state, winner, plies, budget)
    }
}
