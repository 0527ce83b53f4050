//! Joins your solution to the command line and the tests. There is nothing to change here.

mod project;

use assignment::Solution;
use ludus_student::{Handout, Playable};
use std::sync::Arc;

/// What the commands and the tests need to know.
#[rustfmt::skip]
pub const HANDOUT: Handout = Handout {
    project: project::PROJECT,
    questions: || ludus_games::acey_deucey::questions(std::sync::Arc::<assignment::Solution>::default()),
    game: Some(Playable {
        keys: ludus_games::acey_deucey::OPEN_RULES,
        rules: &[],
        needs: ludus_games::acey_deucey::NEEDED_TO_PLAY,
        make: |settings| ludus_games::acey_deucey::game(Arc::<Solution>::default(), settings),
    }),
    checks: &[
        ("pips_on_the_board", "pips", &[]),
        ("pips_before_entering", "pips", &[]),
        ("shots_in_the_open", "shots", &[]),
        ("shots_past_blocks", "shots", &[]),
        ("shots_from_the_bar", "shots", &[]),
        ("ends_of_two_dice", "turn_ends", &[]),
        ("ends_of_a_double", "turn_ends", &[]),
        ("ends_when_blocked", "turn_ends", &[]),
        ("ends_of_acey_deucey", "turn_ends", &[]),
        ("ends_with_the_game", "turn_ends", &[]),
        ("ends_are_listed_once", "turn_ends", &[]),
        ("expected_in_a_race", "expected", &["turn_ends"]),
        ("expected_with_contact", "expected", &["turn_ends"]),
        ("evaluator_sees_a_clear_lead", "evaluator", &["pips"]),
        ("player_takes_a_win", "player", &["expected", "pips", "shots", "turn_ends"]),
    ],
    ladder: || Some(ludus_student::Ladder {
        cpu_per_game: std::time::Duration::from_millis(100),
        rungs: vec![
            ludus_student::Rung::new("rung-1", 30, 55),
            ludus_student::Rung::new("rung-2", 80, 55),
            ludus_student::Rung::new("rung-3", 150, 56),
            ludus_student::Rung::new("rung-4", 200, 43),
        ],
    }),
    counts_cost: false,
    max_cases: 200,
};
