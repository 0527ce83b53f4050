//! How acey-deucey's players are marked. `.ci/slow ladder` runs the slow tests.

use crate::support::{Desk, always_passing, assert_says, ludus, player_that_first, with_player};

/// The library's search, with the library's evaluator.
fn library_player(depth: u32) -> String {
    with_player(&format!(
        "ludus_core::players::Expectiminimax::new({depth}, |board: &Board, seat| ludus_core::text::Game::\
         evaluate(&ludus_games::acey_deucey::AceyDeucey, board.state(), seat), _seed)"
    ))
}

/// The ids of the checks that a student failed.
fn failed(desk: &Desk, student: &str) -> Vec<String> {
    desk.record(student).evaluation.failures().map(|(check, _)| check.id.clone()).collect()
}

#[test]
fn a_forfeit_shows_its_position_and_costs_only_the_players_points() {
    let desk = Desk::new();
    desk.write("class/cheat/lib.rs", always_passing());
    desk.write("class/sleeper/lib.rs", player_that_first("if _seed > 0 { std::thread::park() }"));
    desk.ludus("grade acey-deucey class --out results").exits(0);
    assert_eq!(desk.record("cheat").evaluation.score(), Some(60.0));
    assert_says(&desk.feedback("cheat"), "by making no legal move");
    assert_says(&desk.feedback("cheat"), "repeat cargo run -- ask turn");
    assert_eq!(desk.grades("student status")[1], "sleeper|needs-attention");
}

#[test]
#[ignore = "slow: run .ci/slow ladder"]
fn one_call_to_the_librarys_search_does_not_find_the_expected_score() {
    let desk = Desk::new();
    for depth in [3, 5] {
        let call = format!(
            "let guess = |board: &Board, seat| f64::from(score(board.state(), seat));
            let (board, budget) = (&mut Board::new(*position), &mut ludus_core::search::Budget::unlimited());
            let found = ludus_core::search::expectiminimax(board, me, {depth}, &guess, budget).unwrap();
            return (36.0 * found).round() as i32; let best = |roll|"
        );
        desk.write(
            &format!("class/{depth}/lib.rs"),
            with_player("todo!() as Planner").replace("let best = |roll|", &call),
        );
    }
    desk.ludus("grade acey-deucey class --out results").exits(0);
    for depth in ["3", "5"] {
        assert_eq!(failed(&desk, depth)[..2], ["expected_in_a_race", "expected_with_contact"]);
    }
}

/// The share of 2,000 games that one player wins against another, and its standard error.
fn measure(player: &str, opponent: &str) -> (f64, f64) {
    let result =
        ludus(&format!("match acey-deucey {player} {opponent} --games 2000 --seed 1 --json"))
            .json();
    let [low, high] = [0, 1].map(|end| result["intervals"]["wins"][end].as_f64().unwrap());
    let (share, error) = (result["wins"].as_f64().unwrap() / 2000.0, (high - low) / 2.0 / 1.96);
    println!(
        "{player} wins {:.1}% against {opponent}, with a standard error of {:.1}",
        100.0 * share,
        100.0 * error
    );
    (share, error)
}

#[test]
#[ignore = "slow: run .ci/slow ladder"]
fn each_rung_beats_the_one_below() {
    let rungs = ["random", "rung-1", "rung-2", "rung-3", "rung-4"];
    let shares = Vec::from_iter(rungs.windows(2).map(|two| measure(two[1], two[0]).0));
    assert!(shares.iter().all(|share| *share >= 0.6));
}

#[test]
#[ignore = "slow: run .ci/slow ladder"]
fn the_reference_clears_the_top_rung_by_three_standard_errors() {
    let edition = crate::catalog::edition("acey-deucey", &[]).unwrap();
    let top = edition.checks().filter_map(|(_, spec)| spec.rung()).last().unwrap();
    let (share, error) = measure("reference", &top.opponent);
    let marking_error = error * (2000.0 / f64::from(top.games)).sqrt();
    let room = (share - f64::from(top.pass_mark) / 100.0) / marking_error;
    println!("That is {room:.1} standard errors of the marked match above its pass mark.");
    assert!(room >= 3.0);
}

#[test]
#[ignore = "slow: run .ci/slow ladder"]
fn the_librarys_player_clears_only_the_lower_two() {
    let desk = Desk::new();
    (1..=3).for_each(|depth| desk.write(&format!("class/{depth}/lib.rs"), library_player(depth)));
    desk.ludus("grade acey-deucey class --out results").exits(0);
    for depth in ["1", "2", "3"] {
        let rungs =
            Vec::from_iter(failed(&desk, depth).into_iter().filter(|id| id.starts_with("ladder")));
        println!("expectiminimax:{depth} fails {rungs:?}");
        assert!(rungs.ends_with(&["ladder_rung_3", "ladder_rung_4"].map(String::from)));
        // At depth 1 it is rung 2 itself, and at depth 3 it runs out of time.
        assert!(depth != "2" || rungs.len() == 2);
    }
}
