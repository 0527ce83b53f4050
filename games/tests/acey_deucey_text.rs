//! Acey-deucey as people type it and see it.

use ludus_games::acey_deucey::{Move, Position};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const POSITIONS: &str = "[12](/(([wB]|[12]?[0-9]): ?[0-9],){0,3}){2}(/[1-7]{0,2}(\\+again)?)?\
    |1/w:15/w:15/([12]{0,5}\\+?(name|again)?|\\PC{0,4})|\\PC{0,20}";
const MOVES: &str =
    "(enter|BAR|roll|double|[0-9]{1,2})( to |-|/| | off with )[0-9 é]{0,3}|\\PC{0,12}";

proptest! {
    #![proptest_config(ProptestConfig { cases: 2_000, rng_seed: RngSeed::Fixed(0), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn a_position_reads_back(text in proptest::string::string_regex(POSITIONS).unwrap()) {
        if let Ok(position) = text.parse::<Position>() {
            prop_assert_eq!(position.notation().parse(), Ok(position));
        }
    }

    #[test]
    fn a_move_reads_back(text in proptest::string::string_regex(MOVES).unwrap()) {
        if let Ok(mv) = text.parse::<Move>() {
            prop_assert_eq!(mv.to_string().parse(), Ok(mv));
        }
    }
}

#[test]
fn moves_may_be_typed_loosely() {
    for (typed, meant) in [
        ("5/9", "5 to 9"),
        (" Enter  3", "enter on 3"),
        ("b-4", "bar to 4"),
        ("20 OFF 6", "20 off with 6"),
        ("name 6", "double 6"),
        ("roll 43", "roll 3 4"),
    ] {
        assert_eq!(typed.parse::<Move>().unwrap().to_string(), meant);
    }
    assert!("5".parse::<Move>().is_err());
    assert!("20 off".parse::<Move>().unwrap_err().0.contains("names its die"));
}

#[test]
fn an_impossible_position_is_refused_by_name() {
    for (text, cause) in [
        ("1/w:15", "MOVER/ONE/TWO"),
        ("3/w:15/w:15", "the mover is 1 or 2"),
        ("1/w:15/w:15,3:1", "Player 2 has more than 15 pieces"),
        ("1/w:999/w:15", "`999` is not a count"),
        ("1/w/w:15", "`w` is not PLACE:COUNT"),
        ("1/3:1/3:1", "both sides have pieces on 3"),
        ("1/3:1,3:2/w:15", "Player 1's pieces on 3 are listed twice"),
        ("1/24:1/w:15", "`24` is not a point"),
        ("1/w:15/w:15/37", "`7` is not a die"),
        ("1/w:15/w:15/334", "no roll leaves `334`"),
        ("1/w:15/w:15/33333", "no roll leaves `33333`"),
        ("1/w:15/w:15/11+name", "what is left of a 1 and 2"),
        ("1/w:15/w:15/12+again", "what is left of a double"),
        ("1/w:15/w:15/1+more", "`+more` is neither"),
        ("1//", "both sides have borne off"),
        ("2//w:15/34", "the game is over"),
        ("1/b:1,18:2,19:2,20:2,21:2,22:2,23:2/b:1,0:2,1:2,2:2,3:2,4:2,5:2", "shut out"),
    ] {
        let error = text.parse::<Position>().unwrap_err();
        assert!(error.0.contains(cause), "{text}: {error}");
    }
}

#[test]
fn the_manual_shows_the_board_as_it_is_drawn() {
    let position: Position = "2/w:3,0:1,5:2,11:7,19:2/w:8,b:1,3:1,14:2,20:3/34".parse().unwrap();
    let manual = include_str!("../../docs/acey-deucey.md");
    assert!(manual.contains(&position.to_string()), "\n{position}");
}

#[test]
fn the_drawing_leads_a_person_through_the_turn() {
    for (text, guidance) in [
        ("2/w:15/w:15", "Player 2 (O) to roll."),
        ("1/w:15/w:15/555", "[5] [5] [5]. A double gives four moves: 3 left."),
        ("1/w:15/w:15/12", "stage 1 of 3: Player 1 (X) to play [1] [2], then name a double."),
        ("1/w:15/w:15/name", "Type `double 1` to `double 6`."),
        ("1/w:15/w:15/6666+again", "4 left. Then comes another roll."),
        ("1/w:15/w:15/again", "stage 3 of 3: Player 1 (X) to roll again."),
        ("1/b:1/2:2/3", "The piece on the bar is blocked: type `pass`."),
        ("1/w:1/2:2/3", "No die can be played: type `pass`."),
        ("2//w:15", "Player 1 (X) has borne off every piece, and wins."),
    ] {
        let drawing = text.parse::<Position>().unwrap().to_string();
        assert!(drawing.ends_with(guidance), "\n{drawing}");
    }
}
