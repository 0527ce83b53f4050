//! The rules of acey-deucey, one by one.

use ludus_core::{Board, History, Outcome, Seat, State, Turn};
use ludus_games::acey_deucey::{Die, Move, Place, Point, Position, Refusal, Roll, TurnRefusal};

fn at(position: &str) -> Position {
    position.parse().unwrap()
}

/// Reads moves with commas between them.
fn line(moves: &str) -> Vec<Move> {
    moves.split_terminator(',').map(|mv| mv.parse().unwrap()).collect()
}

fn spoken(moves: &[Move]) -> String {
    moves.iter().map(Move::to_string).collect::<Vec<_>>().join(", ")
}

fn moves(position: &str) -> String {
    spoken(&at(position).moves())
}

fn after(position: &str, moves: &str) -> String {
    line(moves).into_iter().try_fold(at(position), |at, mv| at.play(mv)).unwrap().notation()
}

fn refusal(position: &str, mv: &str) -> Refusal {
    at(position).check(mv.parse().unwrap()).unwrap_err()
}

fn point(number: u8) -> Point {
    Point::new(number).unwrap()
}

#[test]
fn a_double_comes_one_way_in_36_and_any_other_pair_two() {
    let Turn::Chance(odds) = Position::START.turn() else { panic!("a roll is due") };
    let falls: Vec<Move> =
        Die::ALL.iter().flat_map(|&a| Die::ALL.map(|b| Move::Roll(Roll::new(a, b)))).collect();
    assert_eq!((odds.iter().count(), odds.total()), (21, 36));
    for (roll, ways) in odds.iter() {
        assert_eq!(falls.iter().filter(|fall| *fall == roll).count(), ways as usize, "{roll}");
    }
}

#[test]
fn the_sides_enter_from_opposite_ends() {
    assert_eq!(moves("1/w:15/w:15/16"), "enter on 5, enter on 0");
    assert_eq!(moves("2/w:15/w:15/16"), "enter on 18, enter on 23");
}

#[test]
fn pieces_on_the_board_may_move_while_others_wait() {
    assert_eq!(moves("1/w:14,5:1/w:15/4"), "enter on 3, 5 to 9");
    assert_eq!(moves("2/w:15/w:14,15:1/4"), "enter on 20, 15 to 11");
}

#[test]
fn two_pieces_block_a_point_and_one_is_hit() {
    assert_eq!(refusal("1/5:1/9:2/4", "5 to 9"), Refusal::Blocked(point(9)));
    assert_eq!(after("1/5:1/9:1/4", "5 to 9"), "2/9:1/b:1");
}

#[test]
fn every_piece_on_the_bar_re_enters_before_anything_else_moves() {
    assert_eq!(moves("1/w:1,b:2,9:1/w:15/34"), "bar to 3, bar to 2");
    assert_eq!(refusal("1/w:1,b:1,3:1/w:15/3", "enter on 2"), Refusal::BarFirst);
}

#[test]
fn bearing_off_needs_every_remaining_piece_at_home() {
    assert_eq!(refusal("1/17:1,23:1/w:15/6", "23 off with 6"), Refusal::NotAllHome);
    assert_eq!(refusal("1/w:1,23:1/w:15/6", "23 off with 6"), Refusal::NotAllHome);
    assert_eq!(refusal("2/w:15/0:1,6:1/6", "0 off with 6"), Refusal::NotAllHome);
    assert_eq!(moves("2/w:15/0:1,5:1/6"), "0 off with 6, 5 off with 6");
}

#[test]
fn any_die_that_is_large_enough_bears_off_even_with_pieces_further_back() {
    assert_eq!(moves("1/18:1,22:1/w:15/4"), "18 to 22, 22 off with 4");
    assert_eq!(refusal("1/18:1,22:1/w:15/4", "18 off with 4"), Refusal::TooShort(6));
}

#[test]
fn the_last_piece_off_wins_at_once() {
    let won = after("1/23:1/w:15/12", "23 off with 1");
    assert_eq!(won, "2//w:15");
    assert_eq!(at(&won).turn(), Turn::Over(Outcome::Win(Seat::First)));
    assert_eq!(refusal(&won, "roll 3 4"), Refusal::GameOver);
}

#[test]
fn a_double_gives_four_moves() {
    assert_eq!(after("1/0:1/w:15", "roll 3 3, 0-3, 3-6, 6-9"), "1/9:1/w:15/3");
    assert_eq!(after("1/9:1/w:15/3", "9-12"), "2/12:1/w:15");
}

#[test]
fn an_acey_deucey_goes_through_its_stages_and_may_lead_to_another() {
    let mut position = "1/0:1/w:15".to_string();
    for (moves, expected) in [
        ("roll 2 1", "1/0:1/w:15/12"),
        ("0-2", "1/2:1/w:15/1+name"),
        ("2-3", "1/3:1/w:15/name"),
        ("double 4", "1/3:1/w:15/4444+again"),
        ("3-7, 7-11, 11-15, 15-19", "1/19:1/w:15/again"),
        ("roll 1 2, 19-20, 20-22", "1/22:1/w:15/name"),
    ] {
        position = after(&position, moves);
        assert_eq!(position, expected);
    }
}

#[test]
fn a_blocked_acey_deucey_still_earns_any_double_and_another_roll() {
    let blocked = "1/b:1/0:2,1:2,5:2";
    assert_eq!(after(blocked, "roll 1 2, pass, double 6, pass"), format!("{blocked}/again"));
}

#[test]
fn dice_may_be_played_in_an_order_that_wastes_one() {
    let position = "1/0:1,10:1/6:2,17:2/16";
    assert_eq!(after(position, "0-1, 1-7"), "2/7:1,10:1/6:2,17:2");
    assert_eq!(after(position, "10-11, pass"), "2/0:1,11:1/6:2,17:2");
}

#[test]
fn a_die_that_can_be_played_must_be() {
    assert_eq!(refusal("1/5:1/8:2/34", "pass"), Refusal::CanPlay(line("5 to 9")[0]));
}

#[test]
fn a_turn_runs_from_one_roll_to_the_next() {
    let check = |turn| at("1/0:1/w:15").check_turn(&line(turn)).map_err(|why| why.to_string());
    assert_eq!(check("roll 3 4, 0-3, 3-7"), Ok(()));
    for (turn, why) in [
        ("", "the turn has no moves, not even a roll"),
        ("roll 1 2, 0-1, 1-3", "the turn is not over: `double 6` could follow"),
        ("roll 3 4, 0-3, 3-7, roll 5 6", "move 4, `roll 5 6`, comes after the end of the turn"),
        ("roll 3 4, 1-4", "move 2, `1 to 4`, is not allowed: you have no piece on 1"),
    ] {
        assert_eq!(check(turn), Err(why.to_string()));
    }
}

#[test]
fn a_journey_stops_at_the_edge_and_waits_for_the_bar() {
    let journeys = |position, from| -> Vec<String> {
        let double_two = Roll::new(Die::DEUCE, Die::DEUCE);
        at(position).journeys(from, double_two).iter().map(|moves| spoken(moves)).collect()
    };
    assert_eq!(journeys("1/20:1/w:15", point(20).into()), ["20 to 22", "20 to 22, 22 off with 2"]);
    assert_eq!(journeys("1/b:2/w:15", Place::Bar), ["bar to 1"]);
    assert_eq!(at("1/22:1,23:1/w:15").reachable(Die::DEUCE), [Place::Off]);
}

#[test]
fn a_board_names_its_pieces_and_explains_a_refusal() {
    let mut board = History::new(at("1/w:1,b:1,5:1/w:15/34"));
    let pieces: Vec<_> = board.pieces_of(Seat::First).iter().map(ToString::to_string).collect();
    assert_eq!(pieces[..4], ["X waiting", "X on the bar", "X on 5", "X borne off"]);
    assert_eq!(
        board.push_text("5-9").unwrap_err().to_string(),
        "`5 to 9` is not allowed: a piece on the bar must re-enter first"
    );
}

/// Where this library parts from `acey-deucey-game-engine`.
mod unlike_the_npm_engine {
    use super::*;

    #[test]
    fn a_blocked_piece_on_the_bar_can_pass() {
        let position = "1/b:1,9:1/2:2,3:2/34";
        assert_eq!(moves(position), "pass");
        assert_eq!(at(position).check_turn(&[Move::Pass]), Ok(()));
    }

    #[test]
    fn a_board_piece_cannot_move_as_if_from_the_bar() {
        assert_eq!(refusal("1/0:1/w:15/34", "bar to 3"), Refusal::NoPiece(Place::Bar));
        assert_eq!(after("1/b:1,0:1/w:15/34", "bar to 3"), "1/0:1,3:1/w:15/3");
    }

    #[test]
    fn a_lone_bear_off_does_not_skip_the_other_die() {
        let verdict = at("1/22:2/w:15/34").check_turn(&line("22 off with 4"));
        assert_eq!(verdict, Err(TurnRefusal::Unfinished(line("22 off with 3")[0])));
    }

    #[test]
    fn a_bear_off_is_as_valid_in_either_order() {
        let position = at("1/18:1,20:1,22:1/w:15/36");
        for turn in ["22 off with 6, 18 to 21", "18 to 21, 22 off with 6"] {
            assert_eq!(position.play_turn(&line(turn)), Ok(at("2/20:1,21:1/w:15")));
        }
        assert_eq!(after("1/18:1,20:1,22:1/w:15/36", "22 off with 6"), "1/18:1,20:1/w:15/3");
    }

    #[test]
    fn one_and_one_does_not_pass_for_one_and_two() {
        let verdict = at("1/0:2/w:15/12").check_turn(&line("0 to 1, 0 to 1"));
        let why = Refusal::NoDie(Die::ACE);
        assert_eq!(verdict, Err(TurnRefusal::Invalid { index: 1, mv: line("0 to 1")[0], why }));
        assert_eq!(after("1/0:1/w:15", "roll 1 1, 0-1, 1-2, 2-3, 3-4"), "2/4:1/w:15");
    }

    #[test]
    fn a_pass_leaves_its_input_alone() {
        let position = at("1/b:1/2:2,3:2/34");
        assert_eq!(position.play_turn(&[Move::Pass]), Ok(at("2/b:1/2:2,3:2")));
        assert_eq!(position.notation(), "1/b:1/2:2,3:2/34");
    }

    #[test]
    fn zero_negative_and_off_board_moves_are_refused() {
        assert_eq!(refusal("1/5:1/w:15/34", "5 to 5"), Refusal::NotForward);
        assert_eq!(refusal("1/5:1/w:15/34", "5 to 2"), Refusal::NotForward);
        assert_eq!(refusal("1/5:1/w:15/34", "5 to 12"), Refusal::TooFar(7));
        for text in ["22 to 25", "2 to -1", "-1 to 3", "enter -1", "23 off with 0"] {
            assert!(text.parse::<Move>().is_err(), "{text}");
        }
    }
}
