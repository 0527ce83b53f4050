//! `match`, and the players for games of chance.

use crate::support::ludus;
use serde_json::json;

#[test]
fn the_computer_beats_random_play_at_acey_deucey() {
    let result = ludus("match acey-deucey expectiminimax random --games 100 --json").json();
    assert!(result["wins"].as_u64().unwrap() >= 95, "{result}");
}

#[test]
fn a_seed_gives_the_same_result_at_any_number_of_jobs() {
    let played = |options: &str| {
        ludus(&format!("match tic-tac-toe mcts:5 random --games 301 --json {options}")).json()
    };
    let alone = played("--seed 4 --jobs 1");
    assert_eq!(alone, played("--seed 4 --jobs 7"));
    assert_ne!(alone, played("--seed 5 --jobs 1"));
}

#[test]
fn the_players_swap_seats() {
    let result = ludus("match hexapawn perfect perfect --games 9 --json").json();
    assert_eq!(result["as_first"], json!({"wins": 0, "draws": 0, "losses": 5}));
    assert_eq!(result["as_second"], json!({"wins": 4, "draws": 0, "losses": 0}));
    ludus("match tic-tac-toe perfect perfect --games 20").says("draws 20 100.0% 67.9% to 100.0%");
}

#[test]
fn a_match_needs_two_known_computer_players() {
    ludus("match flags human random").exits(2).says("`ludus play` seats you");
    ludus("match flags mcts:0 random").exits(2).says("a time such as 200ms");
    ludus("match flags mcts:1ms random --games 2").exits(0).says("wins");
}

#[test]
fn solve_refuses_a_game_of_chance_and_moves_does_not() {
    ludus("solve acey-deucey").exits(1).says("`expectiminimax` and `mcts`");
    assert_eq!(ludus("moves acey-deucey --json").json().as_array().unwrap().len(), 21);
    let blocked = ludus("moves acey-deucey 1/w:14,b:1/w:11,2:2,3:2/34 --json").json();
    assert_eq!(blocked, json!([{"move": "pass", "position": "2/w:14,b:1/w:11,2:2,3:2"}]));
}

#[test]
fn every_searching_player_takes_a_win_in_one() {
    for player in "lookahead minimax alpha-beta deepening perfect expectiminimax mcts".split(' ') {
        ludus(&format!(
            "play tic-tac-toe --from X.X/O../..O --first {player} --second random --seed 1"
        ))
        .says(&format!("({player}): b3"));
    }
}
