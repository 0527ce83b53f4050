//! Saving, resuming and replaying games.

use crate::catalog::games;
use crate::support::{Desk, run};

const SAVED: &str = "\
ludus-transcript: 1
game: flags
rule: start=9
first: human
second: perfect

start: first 9
1. first   take 1  => 8
2. second  take 3  => 5
result: unfinished
";

/// Each snapshot is also a stored game of format 1, which every release must replay.
#[test]
fn every_game_has_a_golden_transcript_that_replays() {
    for game in games().iter().filter(|game| game.has_moves()) {
        let (desk, name) = (Desk::new(), game.name);
        let players = "--first random --second lookahead:2";
        desk.ludus(&format!("play {name} {players} --seed 3 --save game.txt")).exits(0);
        insta::assert_snapshot!(name, desk.read("game.txt"));
        desk.ludus("replay game.txt").exits(0).says("Round 1").says("Score:");
    }
}

#[test]
fn a_game_is_resumed_where_it_stopped_and_saved_as_it_goes() {
    let desk = Desk::new();
    let typed = b"take 1\nsave game.txt\nquit\n";
    run(&mut desk.command("play flags --rule start=9"), typed).exits(0).says("Saved in game.txt");
    assert_eq!(desk.read("game.txt"), SAVED);

    run(&mut desk.command("play --resume game.txt"), b"undo\ntake 2\ntake 3\ny\nresign\nn\n")
        .exits(0)
        .says("Took back 2 moves.");
    desk.ludus("replay game.txt").exits(0).says("Round 2").says("Player 2 has 2");
    desk.ludus("play flags --rule start=5 --save game.txt").exits(1).says("it exists already");
}

#[test]
fn flip_is_resumed_whichever_seat_won_the_roll() {
    let mut starters = Vec::new();
    for seed in 0..6 {
        let desk = Desk::new();
        let play = format!("play flip --second human --seed {seed} --save game.txt");
        run(&mut desk.command(&play), b"1\n").exits(0);
        let saved = desk.read("game.txt");
        desk.ludus("play --resume game.txt").exits(0);
        assert_eq!(desk.read("game.txt"), saved);
        starters.push(saved.contains("start: first"));
    }
    assert!(starters.contains(&true) && starters.contains(&false));
}

#[test]
fn a_damaged_transcript_is_refused_with_its_line_and_left_alone() {
    let damages = [
        ("transcript: 1", "transcript: 2", "line 1: its format is `2`"),
        ("flags", "chess", "line 2: there is no game `chess`"),
        ("start=9", "start=nine", "line 3:"),
        ("perfect", "oracle", "line 5: there is no player `oracle`"),
        ("first 9", "first many", "line 7:"),
        ("take 1 ", "take 4 ", "line 8:"),
        ("1. first   take 1  => 8\n", "", "line 8: move 1 is due"),
        ("2. second", "2. first", "line 9: this move is for `second`"),
        ("=> 5", "=> 4", "line 9: `take 3` leads to 5, not to 4"),
        ("unfinished", "first wins", "line 10: the moves make the result `unfinished`"),
        ("result: unfinished\n", "", "line 9: the file stops here"),
    ];
    let desk = Desk::new();
    for (sound, damaged, complaint) in damages {
        let text = SAVED.replace(sound, damaged);
        desk.write("game.txt", &text);
        desk.ludus("replay game.txt").exits(1).says(complaint);
        desk.ludus("play --resume game.txt").exits(1).says(complaint);
        assert_eq!(desk.read("game.txt"), text);
    }
}
