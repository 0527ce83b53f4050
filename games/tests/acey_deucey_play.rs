//! What holds throughout whole games of acey-deucey.

use ludus_core::players::{Lookahead, Random};
use ludus_core::text::Game;
use ludus_core::{Board, Driver, History, Seat, State, Turn, check_rules, seeded};
use ludus_games::acey_deucey::{AceyDeucey, Die, Move, PIECES, Place, Point, Position, Roll};
use rand::seq::IndexedRandom;

/// A seeded game of random moves, which must end within 5,000 rolls.
fn random_game(start: Position, seed: u64) -> History<Position> {
    let (mut board, mut rng, mut rolls) = (History::new(start), seeded(seed), 0);
    loop {
        let mv = match board.turn() {
            Turn::Over(_) => return board,
            Turn::Seat(_) => *board.moves().choose(&mut rng).unwrap(),
            Turn::Chance(odds) => {
                rolls += 1;
                *odds.draw(&mut rng)
            }
        };
        assert!(rolls <= 5_000, "game {seed} from {} does not end", start.notation());
        board.push(mv).unwrap();
    }
}

fn for_each_position(games: u64, check: impl Fn(&Position)) {
    for seed in 0..games {
        random_game(Position::START, seed).steps().for_each(|(_, _, after)| check(after));
    }
}

#[test]
fn the_rules_make_a_game() {
    assert_eq!(check_rules(&Position::START, 5, 0), Ok(()));
}

#[test]
fn each_side_always_has_15_pieces_and_every_position_reads_back() {
    for_each_position(40, |position| {
        for seat in Seat::ALL {
            assert_eq!(Place::all().map(|place| position.count(seat, place)).sum::<u8>(), PIECES);
        }
        assert_eq!(position.notation().parse(), Ok(*position));
    });
}

#[test]
fn every_drawing_fits_in_80_columns() {
    for_each_position(5, |position| {
        assert!(position.to_string().lines().all(|line| line.len() < 80), "{position}");
    });
}

#[test]
fn every_turn_that_is_played_is_valid_once_it_is_whole() {
    for seed in 0..40 {
        let (mut start, mut turn) = (Position::START, Vec::new());
        for (_, &mv, &after) in random_game(start, seed).steps() {
            turn.push(mv);
            assert_eq!(start.play_turn(&turn).ok(), after.stage().awaits_roll().then_some(after));
            if after.stage().awaits_roll() {
                (start, turn) = (after, Vec::new());
            }
        }
    }
}

#[test]
fn the_moves_that_are_valid_are_those_that_are_offered() {
    let mut every_move = vec![Move::Pass, Move::Roll(Roll::ACEY_DEUCEY)];
    every_move.extend(Die::ALL.map(Move::Double));
    for point in Point::all() {
        every_move.extend([Move::Enter(point), Move::Reenter(point)]);
        every_move.extend(Point::all().map(|to| Move::Advance(point, to)));
        every_move.extend(Die::ALL.map(|die| Move::BearOff(point, die)));
    }
    for_each_position(4, |position| {
        let offered = match position.turn() {
            Turn::Chance(_) => vec![Move::Roll(Roll::ACEY_DEUCEY)],
            _ => position.moves(),
        };
        let listed = position.moves();
        for mv in &every_move {
            assert_eq!(position.is_legal(mv), listed.contains(mv), "{mv} in\n{position}");
            assert_eq!(position.check(*mv).is_ok(), offered.contains(mv), "{mv} in\n{position}");
        }
    });
}

/// The parser refuses a double shut-out, so a position that reads back is not one.
#[test]
fn play_on_the_brink_never_shuts_out_both_sides() {
    for brink in [
        "1/b:2,18:2,19:2,20:2,21:2,22:2,23:2/w:1,0:2,1:2,2:2,3:2,4:2,5:1,6:1",
        "2/b:1,18:2,19:2,20:2,21:2,22:2,23:2/w:1,0:2,1:2,2:2,3:2,4:2,5:2",
        "1/w:3,18:2,19:2,20:2,21:2,22:2,23:2/w:3,0:2,1:2,2:2,3:2,4:2,5:2",
    ] {
        for seed in 0..20 {
            for (_, _, after) in random_game(brink.parse().unwrap(), seed).steps() {
                assert_eq!(after.notation().parse(), Ok(*after));
            }
        }
    }
}

#[test]
fn the_evaluation_is_bounded_and_antisymmetric() {
    for_each_position(10, |position| {
        let [first, second] = Seat::ALL.map(|seat| AceyDeucey.evaluate(position, seat));
        assert!(first.abs() <= 1.0 && first == -second, "{first} and {second} in\n{position}");
    });
}

#[test]
fn the_evaluation_credits_dice_in_hand_and_safety() {
    let worth = |text: &str| AceyDeucey.evaluate(&text.parse().unwrap(), Seat::First);
    assert_eq!(worth("1/0:1/w:15/36"), worth("1/6:1/w:15/3"));
    assert!(worth("1/0:1/w:15/12") > worth("1/0:1/w:15/56"));
    assert!(worth("2/10:2/13:2") > worth("2/9:1,11:1/13:2"));
}

#[test]
fn looking_two_moves_ahead_beats_random_play() {
    let evaluator = |board: &History<Position>, seat| AceyDeucey.evaluate(board.state(), seat);
    let wins = |&seed: &u64| {
        let (sharp, random) = (Lookahead::new(2, evaluator, seed), Random::new(seed + 1_000));
        let (board, dice) = (History::new(Position::START), seed + 2_000);
        let (seat, mut driver) = match seed % 2 {
            0 => (Seat::First, Driver::new(board, sharp, random, dice)),
            _ => (Seat::Second, Driver::new(board, random, sharp, dice)),
        };
        driver.run(&mut |_: &History<Position>, _| {}).unwrap();
        driver.board().winner() == Some(seat)
    };
    let won = (0..100).filter(wins).count();
    assert!(won >= 95, "won {won} of 100");
}
