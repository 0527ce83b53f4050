use super::{Budget, Oracle, Unsolved};
use crate::{Outcome, State};

/// What best play makes of a position.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Advice<M> {
    /// How the game comes out.
    pub outcome: Outcome,
    /// How many more moves that takes, if it was measured. A draw has no distance.
    pub plies: Option<u32>,
    /// A move that leads there, unless the game is over.
    pub mv: Option<M>,
}

/// Finds the first of `moves` that gives nothing away: it keeps a win, or a draw.
pub fn sound_move<S: State>(
    oracle: &mut dyn Oracle<S>,
    state: &S,
    moves: &[S::Move],
    budget: &mut Budget,
) -> Result<Advice<S::Move>, Unsolved> {
    let outcome = oracle.outcome(state, budget)?;
    let mv = first(state, moves, |next| Ok(oracle.outcome(next, budget)? == outcome))?;
    Ok(Advice { outcome, plies: None, mv })
}

/// Finds the first of `moves` that wins soonest, or loses latest.
///
/// It sets the winner a deadline of no moves, then one, then two, until one is met. That sounds
/// wasteful, but the oracle remembers, and an end that is near is found however large the game.
pub fn best_move<S: State>(
    oracle: &mut dyn Oracle<S>,
    state: &S,
    moves: &[S::Move],
    budget: &mut Budget,
) -> Result<Advice<S::Move>, Unsolved> {
    let outcome = oracle.outcome(state, budget)?;
    let Some(winner) = outcome.winner() else {
        return sound_move(oracle, state, moves, budget);
    };
    let mut plies = 0;
    while !oracle.wins_within(state, winner, plies, budget)? {
        plies += 1;
    }
    let mv = first(state, moves, |next| {
        if state.turn().seat() == Some(winner) {
            oracle.wins_within(next, winner, plies - 1, budget)
        } else {
            Ok(plies == 1 || !oracle.wins_within(next, winner, plies - 2, budget)?)
        }
    })?;
    Ok(Advice { outcome, plies: Some(plies), mv })
}

/// The first move that leads to a state which passes the test.
fn first<S: State>(
    state: &S,
    moves: &[S::Move],
    mut test: impl FnMut(&S) -> Result<bool, Unsolved>,
) -> Result<Option<S::Move>, Unsolved> {
    for mv in moves {
        if test(&state.after(mv))? {
            return Ok(Some(mv.clone()));
        }
    }
    Ok(None)
}
