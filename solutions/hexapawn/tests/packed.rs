//! The packed solver against the plain rules and the plain solver, in every variant.

use ludus_core::search::{self, Budget, Oracle, Solver, Unsolved};
use ludus_core::{Outcome, Seat, Seeded, State, seeded};
use ludus_games::hexapawn::{Position, Referee, Side, Square, Table};
use ludus_hexapawn::{Rules, Solution};
use rand::seq::IndexedRandom;
use std::collections::HashSet;
use std::sync::Arc;
use std::time::Duration;

const USUAL: Rules = Rules { stuck_wins: false, must_capture: false, diagonal_steps: false };

fn variants() -> impl Iterator<Item = Rules> {
    (0..8).map(|bits| Rules {
        stuck_wins: bits & 1 != 0,
        must_capture: bits & 2 != 0,
        diagonal_steps: bits & 4 != 0,
    })
}

fn table(rules: Rules, position: Position) -> Table {
    Table::new(Arc::new(Solution { rules }), position)
}

fn plain() -> impl Oracle<Table> {
    Solver::keyed_by(|table: &Table| {
        let position = table.position();
        let bit = |pawn: Square| 1 << (pawn.row * position.cols() + pawn.col);
        let pawns: [u64; 2] = Side::ALL.map(|side| position.pawns(side).map(bit).sum());
        (position.mover, position.rows(), position.cols(), pawns)
    })
}

/// Compares the verdict, the distance and the move. Returns false if the plain solver needs more
/// than `positions`.
fn compare(
    (rules, table): (Rules, &Table),
    plain: &mut dyn Oracle<Table>,
    packed: &mut dyn Oracle<Table>,
    positions: u64,
) -> bool {
    let (moves, budget) = (table.moves(), &mut Budget::unlimited());
    let Ok(expected) = search::best_move(plain, table, &moves, &mut Budget::of(positions)) else {
        return false;
    };
    let place = format!("{} under {rules:?}", table.position());
    let (winner, plies) = (expected.outcome.winner().unwrap(), expected.plies.unwrap());
    assert_eq!(search::best_move(packed, table, &moves, budget), Ok(expected), "{place}");
    for deadline in [plies, plies + 1, plies + 2, 96, u32::MAX] {
        assert_eq!(packed.wins_within(table, winner, deadline, budget), Ok(true), "{place}");
        assert_eq!(
            packed.wins_within(table, winner.other(), deadline, budget),
            Ok(false),
            "{place}"
        );
    }
    true
}

#[test]
fn they_agree_on_every_position_of_small_boards() {
    for rules in variants() {
        // One oracle serves every size, so it must not mistake one board's keys for another's.
        let (mut plain, mut packed) = (plain(), rules.oracle());
        for (rows, cols) in [(3, 1), (8, 1), (3, 3), (4, 2), (6, 2), (3, 4), (4, 3)] {
            let mut waiting = vec![table(rules, Position::opening(rows, cols))];
            let mut seen = HashSet::new();
            while let Some(table) = waiting.pop() {
                if seen.insert(table.position().clone()) {
                    assert!(compare((rules, &table), &mut plain, packed.as_mut(), u64::MAX));
                    waiting.extend(table.moves().iter().map(|mv| table.after(mv)));
                }
            }
        }
    }
}

/// A few pawns a side, in five neighbouring columns so that they get in each other's way.
fn scattered(rows: usize, cols: usize, rng: &mut Seeded) -> Position {
    let mover = *Side::ALL.choose(rng).unwrap();
    let mut position = Position { mover, board: vec![vec![None; cols]; rows] };
    let left = *[0, (cols - 5) / 2, cols - 5].choose(rng).unwrap();
    for side in Side::ALL {
        let goal = position.home_row(side.other());
        let free: Vec<Square> = (0..rows)
            .flat_map(|row| (left..left + 5).map(move |col| Square { col, row }))
            .filter(|&square| square.row.abs_diff(goal) > 1 && position[square].is_none())
            .collect();
        for _ in 0..4 {
            position[*free.choose(rng).unwrap()] = Some(side);
        }
    }
    position
}

#[test]
fn they_agree_on_seeded_positions_of_large_boards() {
    let mut rng = seeded(0);
    for rules in variants() {
        for (rows, cols) in [(5, 5), (6, 6), (7, 9), (8, 8), (5, 12), (4, 16), (3, 21)] {
            let mut packed = rules.oracle();
            let mut try_one = || {
                let table = table(rules, scattered(rows, cols, &mut rng));
                compare((rules, &table), &mut plain(), packed.as_mut(), 3_000)
            };
            let compared = (0..300).filter(|_| try_one()).take(12).count();
            assert_eq!(compared, 12, "too few were compared on {rows} by {cols} under {rules:?}");
        }
    }
}

#[test]
fn a_pawn_can_be_stopped_by_one_that_captures_its_way_across() {
    let position = "B/....p...p/.......p./........P/.....pP../....P..../....P..../.........";
    let table = table(USUAL, position.parse().unwrap());
    assert!(compare((USUAL, &table), &mut plain(), USUAL.oracle().as_mut(), u64::MAX));
}

#[test]
fn a_search_stops_when_its_budget_is_spent() {
    let opening = table(USUAL, Position::opening(8, 8));
    for mut budget in [Budget::of(1_000), Budget::unlimited().within(Duration::from_millis(10))] {
        assert_eq!(USUAL.oracle().outcome(&opening, &mut budget), Err(Unsolved::TooLarge));
    }
}

#[test]
fn a_search_that_is_cut_short_leaves_only_truths_behind() {
    let (opening, mut oracle) = (table(USUAL, Position::opening(5, 5)), USUAL.oracle());
    assert_eq!(oracle.outcome(&opening, &mut Budget::of(50)), Err(Unsolved::TooLarge));
    let resumed = (0..1_000).find_map(|_| oracle.outcome(&opening, &mut Budget::of(50)).ok());
    assert_eq!(resumed, Some(Outcome::Win(Seat::First)));
}
