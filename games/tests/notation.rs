//! Notations read back as they were written, and no text can make a reader panic.

use ludus_core::text::Game;
use ludus_core::{Board, History, Seat, check_rules};
use ludus_games::flip::{Move, Position};
use ludus_games::tic_tac_toe::{Grid, TicTacToe};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_flip_position_reads_back(text in "([1-6]{0,3}\\.?[1-6 ]{0,2}/?){1,4}|\\PC{0,9}") {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.to_string().parse().map(Position::sorted), Ok(position.sorted()));
        }
    }

    #[test]
    fn a_flip_move_reads_back(text in "(flip|PLAY|take) ?[0-7. ]{0,4}|\\PC{0,9}") {
        if let Ok(mv) = text.parse::<Move>() {
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
        }
    }

    #[test]
    fn a_tic_tac_toe_position_reads_back(text in "[XO.]{3}/[xo.]{3}/[XO.é]{3}|\\PC{0,12}") {
        if let Ok(grid) = TicTacToe.read(&text) {
            prop_assert_eq!(TicTacToe.write(&grid), text.to_uppercase());
        }
    }
}

#[test]
fn tic_tac_toe_is_sound_and_knows_its_pieces() {
    assert_eq!(check_rules(&Grid::default(), 200, 0), Ok(()));
    let board = History::new(TicTacToe.read("X../.O./..X").unwrap());
    let marks: Vec<String> = board.pieces_of(Seat::First).iter().map(ToString::to_string).collect();
    assert_eq!(marks, ["X on a3", "X on c1"]);
}
