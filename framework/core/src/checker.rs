use crate::{Seeded, State, Turn, moves, seeded};
use rand::seq::IndexedRandom;
use std::error::Error;
use std::fmt;

/// A game that is still going after this many moves is taken to be endless.
const LONGEST_GAME: usize = 100_000;

/// Plays seeded random games from `start`, and checks at every turn what the framework assumes:
///
/// - a seat that is to move has a move, and nobody else has;
/// - no move is listed twice, and every one is legal and reads back from its own text;
/// - the same move always leads to the same state;
/// - the game ends.
///
/// It can't know whether the rules are the ones that you meant, only whether they make a game.
pub fn check_rules<S: State>(start: &S, games: u32, seed: u64) -> Result<(), BrokenRule> {
    let mut rng = seeded(seed);
    (0..games).try_for_each(|_| check_game(start.clone(), &mut rng))
}

fn check_game<S: State>(mut state: S, rng: &mut Seeded) -> Result<(), BrokenRule> {
    let broken = |problem, state: &S| BrokenRule { problem, drawing: state.to_string() };
    for _ in 0..LONGEST_GAME {
        match check_turn(&state, rng) {
            Ok(Some(next)) => state = next,
            Ok(None) => return Ok(()),
            Err(problem) => return Err(broken(problem, &state)),
        }
    }
    Err(broken(format!("a game was still going after {LONGEST_GAME} moves"), &state))
}

/// Checks one turn and takes it, unless the game is over.
fn check_turn<S: State>(state: &S, rng: &mut Seeded) -> Result<Option<S>, String> {
    let moves = state.moves();
    let (choices, chosen) = match state.turn() {
        Turn::Seat(_) => {
            let chosen = moves.choose(rng).ok_or("a seat is to move, but it has no move")?.clone();
            if !state.is_legal(&chosen) {
                return Err(format!("the move `{chosen}` is listed, but `is_legal` refuses it"));
            }
            (moves, chosen)
        }
        _ if !moves.is_empty() => return Err("there are moves, but no seat is to move".into()),
        Turn::Chance(odds) => {
            (odds.iter().map(|(mv, _)| mv.clone()).collect(), odds.draw(rng).clone())
        }
        Turn::Over(_) => return Ok(None),
    };
    for (index, mv) in choices.iter().enumerate() {
        if choices[..index].contains(mv) {
            return Err(format!("the move `{mv}` is listed twice"));
        }
        if moves::parse(&mv.to_string()).as_ref() != Ok(mv) {
            return Err(format!("the move `{mv}` does not read back from its own text"));
        }
    }
    let next = state.after(&chosen);
    if next.to_string() != state.after(&chosen).to_string() {
        return Err(format!("the move `{chosen}` does not always lead to the same state"));
    }
    Ok(Some(next))
}

/// What [`check_rules`] found.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct BrokenRule {
    /// What is wrong.
    pub problem: String,
    /// The state in which it showed.
    pub drawing: String,
}

impl fmt::Display for BrokenRule {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}, here:\n{}", self.problem, self.drawing)
    }
}

impl Error for BrokenRule {}
