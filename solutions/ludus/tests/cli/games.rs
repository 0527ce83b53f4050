//! `list`, `moves`, `solve`, `census` and `ask`.

use crate::catalog::games;
use crate::support::{ludus, run};
use ludus_core::text::{HUMAN, Setup};
use ludus_core::{Action, Seeded, seeded};
use rand::RngExt;
use serde_json::json;
use std::process::Command;

#[test]
fn tic_tac_toe_has_its_known_size_and_is_a_draw() {
    let census = json!({"positions": 5_478, "games": 255_168, "nodes": 549_946});
    assert_eq!(ludus("census tic-tac-toe --json").json(), census);
    assert_eq!(ludus("solve tic-tac-toe --json").json()["value"], "draw");
    let quickest = json!({"value": "win", "move": "c3", "plies": 1});
    assert_eq!(ludus("solve tic-tac-toe xx./oo./... --distance --json").json(), quickest);
}

#[test]
fn moves_lead_to_positions() {
    let expected = json!([
        {"move": "play .5", "position": "/12/5/5"},
        {"move": "flip 1", "position": ".5/.26"},
    ]);
    assert_eq!(ludus("moves flip 1.2 / .5 --json").json(), expected);
    assert_eq!(ludus("moves flip 1/5 --json --rule last-die=loses").json()[0]["position"], "/1/5");
    assert_eq!(ludus("moves flip /5 --json").json(), json!([]));
    assert_eq!(ludus("solve flip /5 --json").json(), json!({"value": "loss", "move": null}));
    assert_eq!(
        ludus("ask flip take-backs 1.6/5/124/4").out,
        "take none, take 1, take 2, take 1 2\n"
    );
}

#[test]
fn an_impossible_position_is_refused_by_its_fault() {
    let faults = [
        ("flip 16/", "the opponent has no dice"),
        ("flip 17/2", "not `7`"),
        ("flip 1/2/3/4", "the played 4 is not in the middle"),
        ("flip 1/.2/4/4", "can't have a locked one"),
        ("flip .1/2/4/4 --rule unlock=both", "unlocks the mover's dice too"),
        ("flip 1/2/.3", "never locked"),
        ("tic-tac-toe XX./.../...", "as many Xs as Os"),
    ];
    for (position, fault) in faults {
        ludus(&format!("solve {position}")).exits(1).says(fault);
    }
}

#[test]
fn naming_something_that_does_not_exist_is_wrong_usage() {
    ludus("solve chess").exits(2).says("there is no game `chess`; choose from");
    ludus("census flip --rule dice=7").exits(2).says("from 1 to 6, not `7`");
    ludus("handout flip --out x --rule jokers=2").exits(2).says("there is no rule `jokers`");
    ludus("play flip --second oracle").exits(2).says("there is no player `oracle`");
}

#[test]
fn every_command_has_help_with_an_example() {
    let help = ludus("--help").exits(0).out;
    let grouped = help.split("Options:").next().unwrap().lines();
    let commands: Vec<&str> =
        grouped.filter_map(|line| line.strip_prefix("  ")?.split(' ').next()).collect();
    let all = ludus::catalog().command();
    assert_eq!(commands.len(), all.get_subcommands().filter(|it| !it.is_hide_set()).count());
    // A command that no group names would be listed after this one.
    assert_eq!(commands.last(), Some(&"completions"));
    assert!(help.contains("For instructors:\n  init ") && help.contains("For graders:\n  grade "));
    for command in commands {
        ludus(&format!("{command} --help"))
            .exits(0)
            .says("Example")
            .says(&format!("ludus {command}"));
    }
    ludus("list").exits(0).says("alpha-beta").says("last-die=may-take");
}

#[test]
fn work_that_is_too_large_for_memory_stops_with_a_message() {
    let limited = "ulimit -d 20000; exec \"$0\" census hexapawn --rule rows=6 --rule cols=6";
    run(Command::new("sh").args(["-c", limited, env!("CARGO_BIN_EXE_ludus")]), b"")
        .exits(1)
        .says("too many positions for the memory");
}

/// Some text with one character changed or dropped, or with a piece of nonsense put in.
fn mistyped(text: &str, rng: &mut Seeded) -> String {
    const SLIPS: [&str; 12] = ["", "/", ".", "-", "x", "0", "9", "é", " ", ":", "P", "99999999999"];
    let mut letters: Vec<String> = text.chars().map(String::from).collect();
    let at = rng.random_range(0..letters.len());
    letters
        .splice(at..at + rng.random_range(0..2), [SLIPS[rng.random_range(0..SLIPS.len())].into()]);
    letters.concat()
}

#[test]
fn a_mistyped_position_or_move_is_refused_or_understood_in_every_game() {
    let mut rng = seeded(0);
    for game in games().iter().filter_map(|game| game.make(&[]).ok()) {
        let (mut session, mut refusals) = (game.session(&Setup::new(HUMAN, HUMAN, 0)).unwrap(), 0);
        for _ in 0..1000 {
            let view = session.view();
            let position = mistyped(&view.position, &mut rng);
            if game.draw(&position).is_ok() && position.len() < view.position.len() + 2 {
                for next in game.successors(&position).unwrap() {
                    assert!(game.draw(&next.position).is_ok(), "{position} to {}", next.position);
                }
            }
            if view.ending.is_some() {
                session.next_round();
            } else if view.awaited.is_none() {
                session.step().unwrap();
            } else {
                let mv = &view.moves[rng.random_range(0..view.moves.len())];
                if session.act(Action::Move(&mistyped(mv, &mut rng))).is_err() {
                    assert_eq!(session.view(), view);
                    refusals += 1;
                    session.act(Action::Move(mv)).unwrap();
                }
            }
        }
        assert!(refusals > 100);
    }
}
