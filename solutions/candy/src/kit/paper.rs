//! The intelligent paper: fixed instructions that never lose at tic-tac-toe.
//!
//! The paper goes first. It wins or blocks when it can, as any child would. What it does otherwise is
//! found here, by asking the solver about every position that it can meet.

use ludus_core::search::{Budget, Oracle, Solver};
use ludus_core::{Outcome, Seat, State, Turn};
use ludus_games::tic_tac_toe::{Grid, Square};
use std::collections::HashSet;

/// A child has to look down a list in every turn.
const LONGEST_LIST: usize = 4;

/// For each of the paper's turns, the squares to try in order, numbered from 1 along the rows. If none is
/// free, any square will do.
pub(super) fn instructions() -> Vec<Vec<usize>> {
    let (squares, mut solver) = (Grid::default().moves(), Solver::new());
    let mut outcome = |grid: &Grid| {
        solver.outcome(grid, &mut Budget::unlimited()).expect("the budget has no limit")
    };
    let (mut faced, mut turns) = (HashSet::from([Grid::default()]), Vec::new());
    while !faced.is_empty() {
        let mut worth = |list: &[Square]| {
            let ends = faced.iter().flat_map(|grid| choices(grid, list)).map(|grid| outcome(&grid));
            let ends = Vec::from_iter(ends.map(|end| end.winner()));
            (!ends.contains(&Some(Seat::Second)))
                .then(|| ends.iter().filter(|it| it.is_none()).count())
        };
        // The first of the lists that never lose, and let the fewest games be drawn.
        let lists = lists(&squares).into_iter().filter_map(|list| Some((worth(&list)?, list)));
        let (_, list) = lists.min_by_key(|(draws, _)| *draws).expect("tic-tac-toe is a draw");
        let after = faced.iter().flat_map(|grid| choices(grid, &list));
        let replies =
            after.flat_map(|grid| grid.moves().into_iter().map(move |it| grid.after(&it)));
        faced = replies.filter(|grid| grid.turn() == Turn::Seat(Seat::First)).collect();
        let number = |square: &Square| 1 + squares.iter().take_while(|it| *it != square).count();
        turns.push(list.iter().map(number).collect());
    }
    turns
}

/// Every order of every few squares, with the shortest first.
fn lists(squares: &[Square]) -> Vec<Vec<Square>> {
    let (mut all, mut done) = (vec![Vec::new()], 0);
    while all[done].len() < LONGEST_LIST {
        let list: Vec<Square> = all[done].clone();
        all.extend(
            squares.iter().filter(|it| !list.contains(it)).map(|it| [&list[..], &[*it]].concat()),
        );
        done += 1;
    }
    all
}

/// Every position to which the instructions may lead, where this turn has this list.
fn choices(grid: &Grid, list: &[Square]) -> Vec<Grid> {
    let free = grid.moves();
    let wins = |grid: Grid, seat| grid.turn() == Turn::Over(Outcome::Win(seat));
    let would_lose = |square: &Square| {
        free.iter()
            .any(|other| other != square && wins(grid.after(other).after(square), Seat::Second))
    };
    let steps: [Vec<Square>; 4] = [
        free.iter().copied().filter(|it| wins(grid.after(it), Seat::First)).collect(),
        free.iter().copied().filter(would_lose).collect(),
        list.iter().copied().filter(|it| free.contains(it)).take(1).collect(),
        free.clone(),
    ];
    let squares = steps.into_iter().find(|squares| !squares.is_empty()).unwrap_or_default();
    squares.iter().map(|square| grid.after(square)).collect()
}
