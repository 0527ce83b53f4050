//! The positions that the checks ask about.

use crate::{Rules, Solution};
use ludus_core::Seeded;
use ludus_games::hexapawn::{Hexapawn, Move, Position, Side};
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;

/// Wide, long and square boards, up to the largest.
const LARGE: [(usize, usize); 8] =
    [(3, 4), (4, 3), (4, 4), (8, 1), (5, 5), (6, 7), (3, 21), (8, 8)];

/// Every position of a game on the boards up to 3 by 3, smallest board and fewest pawns first.
pub(crate) fn small(rules: Rules) -> Vec<Position> {
    let (solution, mut seen) = (Solution { rules }, BTreeSet::new());
    let mut waiting = Vec::from_iter((1..=3).flat_map(|cols| openings(3, cols)));
    while let Some(position) = waiting.pop() {
        if seen.insert(position.clone()) {
            let moves = solution.moves(&position);
            waiting.extend(moves.into_iter().map(|mv| solution.after(&position, mv)));
        }
    }
    let mut positions = Vec::from_iter(seen);
    positions.sort_by_key(|position| (position.cols(), pawns(position)));
    positions
}

/// The small positions, then those of a few random games on each larger board.
pub(crate) fn small_then_large(rules: Rules, rng: &mut Seeded) -> Vec<Position> {
    let starts = LARGE.into_iter().flat_map(|(rows, cols)| openings(rows, cols));
    let games =
        starts.flat_map(|start| [start.clone(), start]).map(|start| game(rules, start, rng));
    small(rules).into_iter().chain(games.flatten()).collect()
}

/// Positions from random games on boards of these sizes, once there is not much left to search.
pub(crate) fn late(rules: Rules, sizes: &[(usize, usize)], rng: &mut Seeded) -> Vec<Position> {
    let starts = sizes.iter().flat_map(|&(rows, cols)| vec![Position::opening(rows, cols); 4]);
    let late = |start: Position| {
        let early = 3 * (start.rows() - 2) + usize::from(rules.diagonal_steps);
        game(rules, start, rng).into_iter().skip(early)
    };
    starts.flat_map(late).collect()
}

/// Black starts too, so that whatever can befall one side befalls the other.
fn openings(rows: usize, cols: usize) -> [Position; 2] {
    Side::ALL.map(|mover| Position { mover, ..Position::opening(rows, cols) })
}

/// Each position of one random game, from its start to its end.
pub(crate) fn game(rules: Rules, start: Position, rng: &mut Seeded) -> Vec<Position> {
    let solution = Solution { rules };
    let next = |position: &Position| {
        solution.moves(position).choose(rng).map(|&mv| solution.after(position, mv))
    };
    std::iter::successors(Some(start), next).collect()
}

fn pawns(position: &Position) -> usize {
    position.board.iter().flatten().flatten().count()
}

/// The legal moves, in the order in which questions list them.
pub(crate) fn moves(rules: Rules, position: &Position) -> Vec<Move> {
    let mut moves = Solution { rules }.moves(position);
    moves.sort();
    moves
}

/// Refuses a question that makes a move which these rules forbid.
pub(crate) fn admit(rules: Rules, question: &str) -> Result<(), String> {
    let ["after", position, mv] = question.split(' ').collect::<Vec<_>>()[..] else {
        return Ok(());
    };
    let legal = position.parse().map(|position| moves(rules, &position)).unwrap_or_default();
    if legal.iter().any(|legal| legal.to_string() == mv) {
        Ok(())
    } else {
        Err(format!("`{mv}` is not a legal move in {position}"))
    }
}
