use super::solver::LARGEST_TABLE;
use super::{Budget, Unsolved};
use crate::{State, Turn};
use rustc_hash::FxHashMap;
use std::hash::Hash;

/// How large a game is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TreeSize {
    /// The different positions that can be reached, the first and the finished ones included.
    pub positions: u64,
    /// The different sequences of moves from the start to an end.
    pub games: u64,
    /// The positions again, each counted once for every way of reaching it. That is how many
    /// [`minimax`](super::minimax) visits.
    pub nodes: u64,
}

/// Measures the game that starts at `start`. States with equal keys count as one position.
pub fn tree_size<S: State, K: Eq + Hash>(
    start: &S,
    key: fn(&S) -> K,
) -> Result<TreeSize, Unsolved> {
    let mut seen = FxHashMap::default();
    let (games, nodes) = below(start, key, 0, &mut seen)?;
    Ok(TreeSize { positions: seen.len() as u64, games, nodes })
}

/// The games and the nodes from this state on.
fn below<S: State, K: Eq + Hash>(
    state: &S,
    key: fn(&S) -> K,
    depth: u32,
    seen: &mut FxHashMap<K, (u64, u64)>,
) -> Result<(u64, u64), Unsolved> {
    if let Some(counts) = seen.get(&key(state)) {
        return Ok(*counts);
    }
    Budget::of(LARGEST_TABLE.saturating_sub(seen.len()) as u64).spend(depth)?;
    let (mut games, mut nodes) = match state.turn() {
        Turn::Seat(_) => (0, 1_u64),
        Turn::Chance(_) => return Err(Unsolved::Chance),
        Turn::Over(_) => (1, 1),
    };
    for mv in state.moves() {
        let (more_games, more_nodes) = below(&state.after(&mv), key, depth + 1, seen)?;
        nodes = nodes.checked_add(more_nodes).ok_or(Unsolved::TooLarge)?;
        games += more_games;
    }
    seen.try_reserve(1).map_err(|_| Unsolved::TooLarge)?;
    seen.insert(key(state), (games, nodes));
    Ok((games, nodes))
}
