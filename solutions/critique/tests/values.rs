//! The reference, against what is known without it.

use ludus_core::search::{Budget, Value, minimax};
use ludus_core::{History, Seat, check_rules};
use ludus_critique::{Narrow, Solution, Wide};
use ludus_games::critique::{Adaptor, Critique, Deal, Erosion, play};
use ludus_games::flip::Flip;
use std::sync::Arc;

fn value(mut board: impl ludus_core::Board) -> Value {
    minimax(&mut board, Seat::First, &mut Budget::unlimited()).unwrap()
}

fn played(words: &[&str], typed: &str) -> Result<String, String> {
    let mut written = Vec::new();
    play(&Solution, words, &mut typed.as_bytes(), &mut written)
        .map_err(|error| error.to_string())?;
    Ok(String::from_utf8(written).unwrap())
}

#[test]
fn nim_is_lost_one_below_each_power_of_two() {
    let is_lost = |heap: &u32| value(History::new(Solution.nim(*heap))) < Value::Draw;
    assert_eq!(Vec::from_iter((1..=16).filter(is_lost)), [1, 3, 7, 15]);
}

#[test]
fn both_adaptors_make_the_same_sound_game() {
    for deal in ["3/2 4", "2/3 6", "25/46/1 5", "2/6/34/4 3"] {
        let deal: Deal = deal.parse().unwrap();
        let narrow = Narrow::new(Arc::new(Erosion), deal.clone());
        assert_eq!(check_rules(&narrow, 50, 0), Ok(()));
        assert_eq!(value(Wide::new(Arc::new(Erosion), deal)), value(History::new(narrow)));
    }
}

#[test]
fn erosion_is_won_against_a_hand_of_ones_and_lost_with_one() {
    assert!(Erosion.is_won(&"3/1".parse().unwrap()));
    assert!(!Erosion.is_won(&"1/3".parse().unwrap()));
}

#[test]
fn the_bare_loop_survives_a_bad_move_and_names_the_winner() {
    let written = played(&["nim", "4"], "3\n1\n1\n").unwrap();
    assert!(written.contains("`3` is not allowed"), "{written}");
    assert!(written.ends_with("1\nYou win.\n"), "{written}");
}

#[test]
fn play_can_use_the_solutions_front_end() {
    let written = played(&["nim", "3", "--front-end"], "1\n");
    assert_eq!(written.as_deref(), Ok("choose 1\nyou 1\nthey 1\nresult loss\n"));
}

#[test]
fn play_explains_what_it_needs() {
    assert!(played(&[], "").unwrap_err().contains("play nim 10"));
    assert!(played(&["wide", "16/25"], "").unwrap_err().contains("a number of turns"));
}
