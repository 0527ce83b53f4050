//! The board adaptor, the driver and the rule checker.

mod tree;

use ludus_core::players::{Human, Random, Scripted};
use ludus_core::{
    Action, Board, Driver, Ending, Event, History, MoveError, NoPiece, Outcome, Player, Seat,
    State, Turn, check_rules,
};
use std::sync::mpsc::{self, Sender};
use std::{fmt, thread};
use tree::{DRAWN, FIRST_WINS, SECOND_WINS, Tree, first, second};

type Game = History<Tree>;

fn events(mut driver: Driver<Game>) -> Vec<Event<usize>> {
    let mut events = Vec::new();
    driver.run(&mut |_: &Game, event| events.push(event)).unwrap();
    events
}

fn acting(actions: impl IntoIterator<Item = Action<usize>>) -> Human<usize> {
    let (human, sender) = Human::new();
    actions.into_iter().for_each(|action| sender.send(action).unwrap());
    human
}

#[test]
fn a_board_pushes_pops_and_refuses() {
    let mut board = History::new(first([second([FIRST_WINS])]));
    assert_eq!(board.push(3).unwrap_err().mv, 3);
    assert!(matches!(board.push_text("three"), Err(MoveError::Unreadable(_))));
    board.push(0).unwrap();
    board.push_text(" 0 ").unwrap();
    assert_eq!((board.peek(), board.winner()), (Some(&0), Some(Seat::First)));
    assert_eq!(board.push(0).unwrap_err().reason, "the game is over");
    board.reset();
    assert_eq!((board.turn(), board.pop()), (Turn::Seat(Seat::First), None));
}

#[test]
fn the_driver_asks_one_seat_twice_and_puts_chance_on_the_stack() {
    let board = History::new(first([first([DRAWN, Tree::Toss(vec![second([SECOND_WINS])])])]));
    let driver = Driver::new(board, Scripted::new([0, 1]), Random::new(0), 0);
    let expected = [
        Event::Moved(Seat::First, 0),
        Event::Moved(Seat::First, 1),
        Event::Chanced(0),
        Event::Moved(Seat::Second, 0),
        Event::Ended(Ending::Finished(Outcome::Win(Seat::Second))),
    ];
    assert_eq!(events(driver), expected);
}

#[test]
fn undo_goes_back_to_the_seats_own_last_turn_or_nowhere() {
    let board = History::new(second([first([second([second([first([DRAWN])])])])]));
    let person = acting([Action::Undo, Action::Move(0), Action::Undo]);
    let mut seen = events(Driver::new(board, person, Random::new(0), 0));
    seen.retain(|event| !matches!(event, Event::Moved(..)));
    let quit = Event::Ended(Ending::Quit(Seat::First));
    assert_eq!(seen, [Event::Undid(Seat::First, 0), Event::Undid(Seat::First, 3), quit]);
}

#[test]
fn after_an_illegal_move_the_same_player_is_asked_again() {
    let board = History::new(first([FIRST_WINS]));
    let mut driver = Driver::new(board, Scripted::new([7, 0]), Random::new(0), 0);
    let mut deaf = |_: &Game, _| {};
    assert_eq!(driver.run(&mut deaf).unwrap_err().mv, 7);
    assert_eq!(driver.run(&mut deaf), Ok(Ending::Finished(Outcome::Win(Seat::First))));
}

#[test]
fn both_players_hear_of_a_resignation() {
    struct Listener(Sender<(Seat, Outcome)>);
    impl Player<Game> for Listener {
        fn act(&mut self, _: &Game) -> Action<usize> {
            Action::Resign
        }
        fn hear(&mut self, _: &Game, seat: Seat, outcome: Outcome) {
            self.0.send((seat, outcome)).unwrap();
        }
    }
    let (sender, heard) = mpsc::channel();
    events(Driver::new(
        History::new(first([DRAWN])),
        Listener(sender.clone()),
        Listener(sender),
        0,
    ));
    let outcome = Outcome::Win(Seat::Second);
    assert_eq!(Vec::from_iter(heard), [(Seat::First, outcome), (Seat::Second, outcome)]);
}

#[test]
fn a_human_waits_on_another_thread_for_its_move() {
    let (human, sender) = Human::new();
    let driver = Driver::new(History::new(first([DRAWN, FIRST_WINS])), human, Random::new(0), 0);
    let game = thread::spawn(|| events(driver));
    sender.send(Action::Move(1)).unwrap();
    assert_eq!(game.join().unwrap()[0], Event::Moved(Seat::First, 1));
}

/// A game that never leaves its one position.
#[derive(Clone)]
struct Rut(Turn<String>, &'static [&'static str]);

impl State for Rut {
    type Move = String;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<String> {
        self.0.clone()
    }
    fn moves(&self) -> Vec<String> {
        self.1.iter().map(ToString::to_string).collect()
    }
    fn is_legal(&self, mv: &String) -> bool {
        mv != "forbidden"
    }

    fn after(&self, _: &String) -> Rut {
        self.clone()
    }
}

impl fmt::Display for Rut {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("a rut")
    }
}

#[test]
fn the_checker_names_each_kind_of_unsound_rule() {
    let to_move = || Turn::Seat(Seat::First);
    let cases = [
        (Rut(to_move(), &[]), "it has no move"),
        (Rut(Turn::Over(Outcome::Draw), &["a"]), "no seat is to move"),
        (Rut(to_move(), &["a", "a"]), "listed twice"),
        (Rut(to_move(), &["forbidden"]), "`is_legal` refuses it"),
        (Rut(to_move(), &[" a"]), "does not read back"),
        (Rut(to_move(), &["a"]), "still going"),
    ];
    for (game, problem) in cases {
        let found = check_rules(&game, 1, 0).unwrap_err().to_string();
        assert!(found.contains(problem) && found.ends_with("a rut"), "{found}");
    }
    assert_eq!(check_rules(&first([Tree::Toss(vec![DRAWN, FIRST_WINS])]), 10, 0), Ok(()));
}
