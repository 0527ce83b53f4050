//! Games between players who are not trusted.

mod tree;

use ludus_core::search::{Oracle, Solver};
use ludus_core::text::{
    About, Contestant, Factory, Game, Opening, ParsePositionError, Played, take_turn,
};
use ludus_core::{Action, BySeat, History, Outcome, Seat, Seeded};
use tree::{DRAWN, FIRST_WINS, SECOND_WINS, Tree, first, second};

impl Game for Tree {
    type State = Tree;

    fn about(&self) -> About {
        About::new("A tree", BySeat::new("First", "Second"), "")
    }

    fn opening(&self, _: &mut Seeded) -> Opening<Tree> {
        self.clone().into()
    }

    fn read(&self, _: &str) -> Result<Tree, ParsePositionError> {
        Err(ParsePositionError("a tree is only written".into()))
    }

    fn write(&self, tree: &Tree) -> String {
        tree.to_string()
    }

    fn oracle(&self) -> Box<dyn Oracle<Tree>> {
        Box::new(Solver::new())
    }
}

fn two_moves_and_a_reply() -> Tree {
    first([first([DRAWN, second([SECOND_WINS, FIRST_WINS])])])
}

fn played(reply: Result<&str, &str>) -> Played {
    let mut remote = |_: &str, _| reply.map(String::from).map_err(String::from);
    let players = BySeat::new(Contestant::Remote(&mut remote), Contestant::Named("perfect"));
    two_moves_and_a_reply().referee(players, 0).unwrap()
}

#[test]
fn a_reply_is_a_whole_turn_and_never_moves_for_the_opponent() {
    let game = played(Ok("0, 1, 1"));
    assert_eq!((game.outcome, game.forfeit), (Outcome::Win(Seat::Second), None));
    assert_eq!(game.moves, ["0", "1", "0"]);
    assert_eq!(played(Ok("0, 0")).outcome, Outcome::Draw);
}

#[test]
fn anything_but_a_legal_turn_forfeits_and_the_position_is_kept() {
    let faults = [
        (Ok("0, 7"), "`7` is not allowed"),
        (Ok("x"), "digit"),
        (Ok("0"), "resigned"),
        (Err("slow"), "slow"),
    ];
    for (reply, words) in faults {
        let game = played(reply);
        let forfeit = game.forfeit.unwrap();
        assert_eq!((game.outcome, forfeit.seat), (Outcome::Win(Seat::Second), Seat::First));
        assert_eq!(forfeit.position, two_moves_and_a_reply().to_string());
        assert!(forfeit.reason.contains(words), "{}", forfeit.reason);
    }
}

#[test]
fn the_dice_depend_on_the_seed_and_not_on_the_players() {
    let game = (0..6).fold(DRAWN, |rest, _| Tree::Toss(vec![first([rest]); 2]));
    let moves = |player: Contestant, seed| {
        game.referee(BySeat::new(player, Contestant::Named("random")), seed).unwrap().moves
    };
    let by_name = moves(Contestant::Named("mcts"), 1);
    assert_eq!(by_name, moves(Contestant::Remote(&mut |_, _| Ok("0".into())), 1));
    assert_ne!(by_name, moves(Contestant::Named("mcts"), 2));
}

#[test]
fn a_turn_ends_with_the_seats_last_move_or_its_first_illegal_one() {
    let turn = |mv| {
        take_turn(first([first([second([DRAWN])])]), &mut move |_: &History<Tree>| Action::Move(mv))
    };
    assert_eq!((turn(0), turn(5)), (vec![0, 0], vec![5]));
}
