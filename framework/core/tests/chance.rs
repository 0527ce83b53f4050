//! Expectiminimax and Monte Carlo search, on a dice game that is small enough to work out by hand.

use ludus_core::players::{Expectiminimax, MonteCarlo};
use ludus_core::search::{self, Budget};
use ludus_core::{Action, History, NoPiece, Odds, Outcome, Player, Seat, State, Turn};
use std::fmt;
use std::time::Duration;

const ROLL: u32 = 0;
const CONCEDE_A_DRAW: u32 = 1;

/// The mover settles for a draw, or rolls two dice and wins on reaching its target. A double that
/// falls short lets it choose again, once; any other miss hands the choice to the opponent, whose
/// own miss loses.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Dare {
    Choosing { seat: Seat, targets: [u32; 2], may_retry: bool },
    Rolling { seat: Seat, targets: [u32; 2], may_retry: bool },
    Over(Outcome),
}

fn dare(first: u32, second: u32) -> History<Dare> {
    History::new(Dare::Choosing { seat: Seat::First, targets: [first, second], may_retry: true })
}

impl State for Dare {
    /// A roll is written as its two digits.
    type Move = u32;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<u32> {
        let pairs = (1..=6).flat_map(|low| (low..=6).map(move |high| (low, high)));
        let rolls = pairs.map(|(low, high)| (10 * low + high, if low == high { 1 } else { 2 }));
        match *self {
            Dare::Choosing { seat, .. } => Turn::Seat(seat),
            Dare::Rolling { .. } => Turn::Chance(Odds::new(rolls)),
            Dare::Over(outcome) => Turn::Over(outcome),
        }
    }

    fn moves(&self) -> Vec<u32> {
        self.turn().seat().map_or(Vec::new(), |_| vec![ROLL, CONCEDE_A_DRAW])
    }

    fn after(&self, &mv: &u32) -> Dare {
        let (low, high) = (mv / 10, mv % 10);
        match *self {
            Dare::Choosing { seat, targets, may_retry } if mv == ROLL => {
                Dare::Rolling { seat, targets, may_retry }
            }
            Dare::Rolling { seat, targets, may_retry } => match seat {
                _ if low + high >= targets[seat as usize] => Dare::Over(Outcome::Win(seat)),
                Seat::First if low == high && may_retry => {
                    Dare::Choosing { seat, targets, may_retry: false }
                }
                Seat::First => Dare::Choosing { seat: Seat::Second, targets, may_retry: false },
                Seat::Second => Dare::Over(Outcome::Win(Seat::First)),
            },
            _ => Dare::Over(Outcome::Draw),
        }
    }
}

impl fmt::Display for Dare {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a dare")
    }
}

fn no_idea(_: &History<Dare>, _: Seat) -> f64 {
    0.0
}

fn worth(mut board: History<Dare>, seat: Seat, depth: u32) -> f64 {
    search::expectiminimax(&mut board, seat, depth, &no_idea, &mut Budget::unlimited()).unwrap()
}

#[track_caller]
fn assert_near(found: f64, expected: f64) {
    assert!((found - expected).abs() < 1e-12, "{found} is not {expected}");
}

#[test]
fn a_double_weighs_one_in_36_and_any_other_pair_two() {
    // Only 6 6 makes 12, and 5 6 makes 11 as well. Over 21 equal rolls these would be 1/21 and 2/21.
    assert_near(worth(dare(12, 12), Seat::First, 2), 1.0 / 36.0);
    assert_near(worth(dare(11, 12), Seat::First, 2), 3.0 / 36.0);
}

#[test]
fn expectiminimax_finds_the_value_worked_out_by_hand() {
    // Second makes 7 in 21 ways of 36, so it rolls, which is worth (15 - 21) / 36 to First.
    let handed_over = -1.0 / 6.0;
    // First makes 9 in 10 ways. On its retry, all 26 misses hand the choice over.
    let retry = (10.0 + 26.0 * handed_over) / 36.0;
    // Before that, four of the misses are doubles: 1 1, 2 2, 3 3 and 4 4.
    let whole = (10.0 + 4.0 * retry + 22.0 * handed_over) / 36.0;
    assert_near(worth(dare(9, 7), Seat::First, 6), whole);
    assert_near(worth(dare(9, 7), Seat::Second, 6), -whole);
    // Against a target of 2, which can't be missed, the draw is better than a roll for 9.
    assert_near(worth(dare(9, 2), Seat::First, 6), 0.0);
}

#[test]
fn both_players_roll_only_when_the_odds_are_good() {
    for seed in 0..10 {
        let players: [Box<dyn Player<_>>; 2] = [
            Box::new(Expectiminimax::new(6, no_idea, seed)),
            Box::new(MonteCarlo::new(3000, seed)),
        ];
        for mut player in players {
            assert_eq!(player.act(&dare(5, 2)), Action::Move(ROLL));
            assert_eq!(player.act(&dare(10, 2)), Action::Move(CONCEDE_A_DRAW));
        }
    }
}

#[test]
fn a_player_with_no_time_still_moves() {
    let mut hurried = MonteCarlo::new(u64::MAX, 1).within(Duration::ZERO);
    assert!(matches!(hurried.act(&dare(5, 2)), Action::Move(ROLL | CONCEDE_A_DRAW)));
}
