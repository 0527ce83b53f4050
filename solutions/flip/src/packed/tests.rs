use super::dice::Dice;
use super::sparse::Sparse;
use super::*;
use crate::Solution;
use ludus_core::search::{Budget, Solver};
use ludus_core::{Outcome, Seat, Seeded, seeded};
use ludus_games::flip::Die;
use rand::RngExt;
use std::time::Duration;

fn variants() -> impl Iterator<Item = Rules> {
    (0..96_u8).map(|number| Rules {
        taken_locked: number & 1 != 0,
        unlock_both: number & 2 != 0,
        last_die_loses: number & 4 != 0,
        take_most: number & 8 != 0,
        fee: number >> 4 & 1,
        cap: [None, Some(1), Some(2)][usize::from(number >> 5)],
    })
}

fn table(rules: Rules, position: &str) -> Table {
    Table::new(Arc::new(Solution { rules }), position.parse().unwrap(), Seat::Second)
}

/// Any legal position, reachable or not, with this many dice in the hands and in the middle.
fn random_table(rules: Rules, (held, spare): (usize, usize), rng: &mut Seeded) -> Table {
    loop {
        let mut roll = |_| Die { pips: rng.random_range(1..=6), locked: rng.random_bool(0.3) };
        let mut mover = Vec::from_iter((0..held).map(&mut roll));
        let middle = Vec::from_iter((0..spare).map(&mut roll).map(|die| die.pips));
        let opponent = mover.split_off(rng.random_range(0..held));
        let played = middle.first().copied().filter(|_| rng.random());
        let position = Position { mover, opponent, middle, played };
        let text = position.to_string();
        if text.parse::<Position>().is_ok() && rules.objection(&position).is_none() {
            return table(rules, &text);
        }
    }
}

fn plain() -> impl Oracle<Table> {
    Solver::keyed_by(|table: &Table| table.position().clone().sorted())
}

#[test]
fn both_tables_agree_with_the_plain_solver_in_every_variant() {
    let (rng, budget) = (&mut seeded(1), &mut Budget::unlimited());
    for rules in variants() {
        let (mut plain, mut tuned, moves) = (plain(), solver(rules), Moves::new(rules));
        for dice in [(2, 3), (3, 1), (3, 2), (4, 0), (4, 1), (5, 0)].repeat(2) {
            let table = random_table(rules, dice, rng);
            let case = format!("{} {rules:?}", table.position());
            let outcome = plain.outcome(&table, budget).unwrap();
            assert_eq!(tuned.outcome(&table, budget), Ok(outcome), "{case}");

            let position = (Dice::of(table.position()), table.position().played);
            let won = verdict::mover_wins(&moves, &mut Sparse::default(), position, budget);
            assert_eq!(won, Ok(outcome == Outcome::Win(table.mover())), "{case}");

            for seat in Seat::ALL {
                for plies in [4, 0, 1, 2, 3, 5, 6, 9, 7, 8, 12] {
                    let soon = plain.wins_within(&table, seat, plies, budget);
                    assert_eq!(tuned.wins_within(&table, seat, plies, budget), soon, "{case}");
                }
                let ever = tuned.wins_within(&table, seat, u32::MAX, budget);
                assert_eq!(ever, Ok(outcome == Outcome::Win(seat)), "{case}");
            }
        }
    }
}

#[test]
fn a_near_end_is_found_among_any_number_of_dice_in_every_variant() {
    let (rng, budget) = (&mut seeded(2), &mut Budget::unlimited());
    for rules in variants() {
        let (mut plain, mut tuned) = (plain(), solver(rules));
        for dice in [(3, 9), (3, 10), (2, 38)] {
            let table = random_table(rules, dice, rng);
            for (seat, plies) in (0..6).flat_map(|plies| Seat::ALL.map(|seat| (seat, plies))) {
                let soon = plain.wins_within(&table, seat, plies, budget);
                assert_eq!(tuned.wins_within(&table, seat, plies, budget), soon, "{rules:?}");
            }
        }
        for sixes in [8, 9, 36] {
            let table = table(rules, &format!("1.4/25/{}", "6".repeat(sixes)));
            assert_eq!(tuned.outcome(&table, budget), plain.outcome(&table, budget), "{rules:?}");
        }
    }
}

#[test]
fn what_others_have_solved_never_changes_whether_a_budget_is_enough() {
    let rules = Solution::default().rules;
    let (warm, table) = (Sharing::new(rules), table(rules, "135/246"));
    warm.oracle().outcome(&table, &mut Budget::unlimited()).unwrap();
    let answers = |mut oracle: Box<dyn Oracle<Table>>, positions| {
        let budget = &mut Budget::of(positions);
        let outcome = oracle.outcome(&table, budget);
        let soon = oracle.wins_within(&table, Seat::First, 14, budget);
        (outcome, soon, (0..).take_while(|_| budget.spend(0).is_ok()).count())
    };
    for positions in [0, 1, 10, 100, 1_000, 100_000].into_iter().chain(645..660) {
        let cold = answers(Sharing::new(rules).oracle(), positions);
        assert_eq!(answers(warm.oracle(), positions), cold, "{positions}");
    }
    assert_eq!(answers(warm.oracle(), 10).0, Err(Unsolved::TooLarge));
    assert!(answers(warm.oracle(), 100_000).1.is_ok());
}

#[test]
fn a_deadline_stops_a_search_in_either_table() {
    let rules = Solution::default().rules;
    let mut oracle = solver(rules);
    // This pays for the family, so that the deadline falls during the search itself.
    oracle.outcome(&table(rules, "/1/11122223333"), &mut Budget::unlimited()).unwrap();
    for position in ["112233/112233", "1122334/1122334"] {
        let budget = &mut Budget::unlimited().within(Duration::from_micros(200));
        assert_eq!(oracle.outcome(&table(rules, position), budget), Err(Unsolved::TooLarge));
    }
}

#[test]
fn oracles_that_search_one_table_at_once_agree_with_one_that_is_alone() {
    let rules = Solution::default().rules;
    let tables = ["1123/1223", "6653/1554", "1245/6632", "1166/2534"].map(|at| table(rules, at));
    let solve = |mut oracle: Box<dyn Oracle<Table>>| {
        tables.each_ref().map(|table| oracle.outcome(table, &mut Budget::unlimited()).unwrap())
    };
    let (alone, referee) = (solve(rules.oracle()), Sharing::new(rules));
    std::thread::scope(|scope| {
        for _ in 0..4 {
            scope.spawn(|| assert_eq!(solve(referee.oracle()), alone));
        }
    });
}
