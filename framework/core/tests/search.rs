//! Every rung of the ladder against plain minimax, and minimax against values worked out by eye.

mod tree;

use ludus_core::players::{
    AlphaBeta, Deepening, Expectiminimax, Lookahead, Minimax, MonteCarlo, Perfect,
};
use ludus_core::search::{self, Budget, Estimate, Oracle, Solver, Unsolved, Value};
use ludus_core::{Action, Board, History, Player, Seat, Seeded, State, seeded};
use rand::RngExt;
use std::collections::BTreeSet;
use std::time::Duration;
use tree::{DRAWN, FIRST_WINS, SECOND_WINS, Tree, first, second};

fn value(tree: &Tree, seat: Seat) -> Value {
    search::minimax(&mut History::new(tree.clone()), seat, &mut Budget::unlimited()).unwrap()
}

fn no_idea(_: &History<Tree>, _: Seat) -> f64 {
    0.0
}

/// Seats are drawn at random, so one often moves twice in a row.
fn random_tree(rng: &mut Seeded, depth: u32) -> Tree {
    if depth == 0 || rng.random_ratio(1, 6) {
        return [FIRST_WINS, SECOND_WINS, DRAWN][rng.random_range(0..3)].clone();
    }
    let branches = (0..rng.random_range(1..=3)).map(|_| random_tree(rng, depth - 1)).collect();
    Tree::Choice(Seat::ALL[rng.random_range(0..2)], branches)
}

fn random_trees() -> impl Iterator<Item = Tree> {
    (0..500).map(|seed| random_tree(&mut seeded(seed), 6))
}

#[test]
fn minimax_lets_a_seat_move_twice() {
    let reply = [FIRST_WINS, SECOND_WINS];
    assert_eq!(value(&first([first(reply.clone())]), Seat::First), Value::Win(2));
    assert_eq!(value(&first([second(reply)]), Seat::First), Value::Loss(2));
}

#[test]
fn minimax_wins_fast_loses_slowly_and_prefers_a_draw_to_a_loss() {
    assert_eq!(value(&first([second([FIRST_WINS]), FIRST_WINS]), Seat::First), Value::Win(1));
    assert_eq!(value(&first([SECOND_WINS, second([SECOND_WINS])]), Seat::First), Value::Loss(2));
    assert_eq!(value(&first([SECOND_WINS, DRAWN]), Seat::First), Value::Draw);
}

#[test]
fn alpha_beta_and_a_deep_lookahead_agree_with_minimax() {
    for (tree, seat) in random_trees().zip(Seat::ALL.into_iter().cycle()) {
        let (expected, budget) = (value(&tree, seat), &mut Budget::unlimited());
        let board = &mut History::new(tree);
        assert_eq!(search::alpha_beta(board, seat, budget), Ok(expected));
        assert_eq!(search::lookahead(board, seat, 6, &no_idea, budget), Ok(expected.into()));
        assert!(board.played().is_empty());
    }
}

#[test]
fn alpha_beta_skips_what_minimax_visits() {
    let refuted = second([SECOND_WINS, DRAWN, DRAWN, DRAWN]);
    let board = &mut History::new(first([DRAWN, refuted]));
    assert_eq!(search::alpha_beta(board, Seat::First, &mut Budget::of(4)), Ok(Value::Draw));
    assert_eq!(search::minimax(board, Seat::First, &mut Budget::of(4)), Err(Unsolved::TooLarge));
}

#[test]
fn lookahead_asks_the_evaluator_at_its_horizon() {
    let board = &mut History::new(first([second([DRAWN]), second([DRAWN, DRAWN, DRAWN])]));
    let mobility = |board: &History<Tree>, _| board.moves().len() as f64 / 4.0;
    let estimate = search::lookahead(board, Seat::First, 1, &mobility, &mut Budget::unlimited());
    assert_eq!(estimate, Ok(Estimate::Guess(0.75)));
}

/// A guess that differs from position to position, and is often tied.
fn whim(board: &History<Tree>, _: Seat) -> f64 {
    board.played().iter().fold(3, |mixed, mv| (mixed * 5 + mv) % 11) as f64 / 6.0 - 0.9
}

#[test]
fn alpha_beta_to_any_depth_agrees_with_lookahead() {
    for (tree, seat) in random_trees().zip(Seat::ALL.into_iter().cycle()) {
        let (board, budget) = (&mut History::new(tree), &mut Budget::unlimited());
        for depth in 0..=6 {
            let expected = search::lookahead(board, seat, depth, &whim, budget);
            assert_eq!(search::alpha_beta_to_depth(board, seat, depth, &whim, budget), expected);
        }
    }
    let board = &mut History::new(first([DRAWN, second([SECOND_WINS, DRAWN, DRAWN, DRAWN])]));
    assert!(search::alpha_beta_to_depth(board, Seat::First, 2, &whim, &mut Budget::of(4)).is_ok());
    assert!(search::lookahead(board, Seat::First, 2, &whim, &mut Budget::of(4)).is_err());
}

#[test]
fn deepening_keeps_the_move_of_the_last_depth_that_it_finished() {
    let tempting = second([first([SECOND_WINS]), DRAWN]);
    let board = &mut History::new(first([DRAWN, tempting]));
    let hopeful = |_: &History<Tree>, _| 0.5;
    let mut choice = |positions| {
        search::iterative_deepening(board, vec![0, 1], &hopeful, &mut Budget::of(positions))
    };
    assert_eq!([0, 2, 3].map(&mut choice), [Some(0), Some(1), Some(1)]);
    assert_eq!(choice(u64::MAX), Some(0));
}

#[test]
fn monte_carlo_hurries_a_win_and_puts_off_a_loss() {
    let later = |end| second([first([end])]);
    for tree in [first([later(FIRST_WINS), FIRST_WINS]), first([SECOND_WINS, later(SECOND_WINS)])] {
        assert_eq!(MonteCarlo::new(100, 0).act(&History::new(tree)), Action::Move(1));
    }
}

#[test]
fn a_player_with_no_time_to_search_still_takes_a_win_in_one() {
    let board = History::new(first([DRAWN, second([FIRST_WINS]), FIRST_WINS, SECOND_WINS]));
    for seed in 0..10 {
        assert_eq!(Minimax::new(seed).within(Duration::ZERO).act(&board), Action::Move(2));
        assert_eq!(AlphaBeta::new(seed).within(Duration::ZERO).act(&board), Action::Move(2));
    }
}

#[test]
fn the_solver_agrees_with_minimax_while_it_keeps_its_table() {
    let mut solver = Solver::new();
    for tree in random_trees() {
        let budget = &mut Budget::unlimited();
        let best = search::best_move(&mut solver, &tree, &tree.moves(), budget).unwrap();
        let found = Value::of(best.outcome, Seat::First, best.plies.unwrap_or(0));
        assert_eq!(found, value(&tree, Seat::First));

        let sound = search::sound_move(&mut solver, &tree, &tree.moves(), budget).unwrap();
        assert_eq!(sound.mv.is_some(), !tree.moves().is_empty());
        if let Some(mv) = sound.mv {
            assert_eq!(solver.outcome(&tree.after(&mv), budget), Ok(best.outcome));
        }
    }
}

#[test]
fn every_searching_player_makes_a_best_move() {
    for tree in random_trees() {
        let Some(seat) = tree.turn().seat() else { continue };
        let best = tree.moves().iter().map(|mv| value(&tree.after(mv), seat)).max();
        let players: [Box<dyn Player<History<Tree>>>; 6] = [
            Box::new(Minimax::new(1)),
            Box::new(AlphaBeta::new(2)),
            Box::new(Lookahead::new(6, no_idea, 3)),
            Box::new(Perfect::new(Solver::new(), 4)),
            Box::new(Deepening::new(100_000, no_idea, 5)),
            Box::new(Expectiminimax::new(6, no_idea, 6)),
        ];
        for mut player in players {
            let Action::Move(mv) = player.act(&History::new(tree.clone())) else { panic!() };
            assert_eq!(Some(value(&tree.after(&mv), seat)), best);
        }
    }
}

#[test]
fn the_perfect_player_breaks_ties_by_its_seed() {
    let tree = first([FIRST_WINS, DRAWN, FIRST_WINS]);
    let choice = |seed| Perfect::new(Solver::new(), seed).advise(&tree).unwrap().mv.unwrap();
    assert_eq!((0..20).map(choice).collect::<BTreeSet<_>>(), BTreeSet::from([0, 2]));
    assert!((0..20).all(|seed| choice(seed) == choice(seed)));
}

#[test]
fn exact_searches_say_why_they_give_up() {
    let endless = (0..1100).fold(DRAWN, |rest, _| first([rest]));
    let cases = [
        (first([Tree::Toss(vec![FIRST_WINS, SECOND_WINS])]), Unsolved::Chance),
        (first([second([])]), Unsolved::Unsound),
        (endless, Unsolved::TooDeep),
    ];
    for (tree, reason) in cases {
        let (board, budget) = (&mut History::new(tree.clone()), &mut Budget::unlimited());
        assert_eq!(search::minimax(board, Seat::First, budget), Err(reason));
        assert_eq!(search::alpha_beta(board, Seat::First, budget), Err(reason));
        assert_eq!(Solver::new().outcome(&tree, budget), Err(reason));
    }
}

#[test]
fn without_chance_expectiminimax_and_monte_carlo_agree_with_minimax() {
    let worth = |tree: &Tree, seat| match value(tree, seat) {
        Value::Win(_) => 1.0,
        Value::Draw => 0.0,
        Value::Loss(_) => -1.0,
    };
    for (tree, seed) in random_trees().zip(0..200) {
        let Some(seat) = tree.turn().seat() else { continue };
        let (board, budget) = (&mut History::new(tree.clone()), &mut Budget::unlimited());
        assert_eq!(
            search::expectiminimax(board, seat, 6, &no_idea, budget),
            Ok(worth(&tree, seat))
        );
        let mv = search::monte_carlo(&tree, &mut seeded(seed), &mut Budget::of(5000)).unwrap();
        assert_eq!(worth(&tree.after(&mv), seat), worth(&tree, seat), "tree {seed}");
    }
}
