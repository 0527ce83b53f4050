//! `list`, `moves`, `solve`, `census` and `ask`.

use crate::support::ludus;
use serde_json::json;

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
    let listed = help
        .lines()
        .skip_while(|line| *line != "Commands:")
        .skip(1)
        .map_while(|line| line.split_whitespace().next());
    let commands: Vec<&str> = listed.filter(|name| *name != "help").collect();
    assert!(commands.len() > 10);
    for command in commands {
        ludus(&format!("{command} --help"))
            .exits(0)
            .says("Example")
            .says(&format!("ludus {command}"));
    }
    ludus("list").exits(0).says("alpha-beta").says("last-die=may-take");
}
