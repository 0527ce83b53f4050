//! The hidden questions, smallest first.

use crate::{Solution, Wide};
use ludus_core::{Board, History, Seeded};
use ludus_games::critique::{Adaptor, Critique, Erosion, MOST_IN_A_HEAP, MOST_TURNS};
use rand::RngExt;
use rand::seq::IndexedRandom;
use std::ops::RangeInclusive;
use std::sync::Arc;

/// Too few moves to run a full clock down, or to bring two dice back from the middle.
const SHORT: usize = 3;
const HANDS: [&str; 7] = ["1", "2", "3", "12", "22", "25", "46"];
const LONG_SCRIPTS: usize = 100;

/// Every heap and every first move, followed by `then`.
pub fn nim(then: &str) -> Vec<String> {
    let from = |heap| lines(&format!("nim {heap}"), &mut History::new(Solution.nim(heap)), 1);
    ending_in(then, (1..=MOST_IN_A_HEAP).flat_map(from))
}

/// Every short line of play from small deals whose clocks don't run out, followed by `then`.
pub fn unhurried(question: &str, then: &str) -> Vec<String> {
    short_games(question, "", MOST_TURNS..=MOST_TURNS, then)
}

/// The same, with clocks that do.
pub fn hurried(question: &str, then: &str) -> Vec<String> {
    short_games(question, "", 0..=2, then)
}

/// The same, with a die in the middle already, which a lower one may land on.
pub fn crowded(question: &str, then: &str) -> Vec<String> {
    short_games(question, "/4", MOST_TURNS..=MOST_TURNS, then)
}

/// Long scripts that move, take moves back and search.
pub fn wandering(question: &str, mut rng: Seeded) -> Vec<String> {
    let wander = |deal: String| {
        let (mut board, mut script) = (board(&deal), format!("{question} {deal}"));
        for _ in 0..12 {
            match board.moves().choose(&mut rng).filter(|_| rng.random_ratio(2, 3)) {
                Some(mv) => {
                    board.push(mv.clone()).expect("a legal move");
                    script += &format!(" + {mv}");
                }
                None => {
                    board.pop();
                    script += " + pop";
                }
            }
        }
        script + " + minimax + position + turn"
    };
    let openings = deals("", 1..=4).into_iter().map(|deal| format!("{question} {deal} + minimax"));
    openings.chain(deals("", 4..=4).into_iter().map(wander)).collect()
}

/// Every way to type up to three of these words into a short race, then seeded longer ones.
pub fn talks(words: &[&str], mut rng: Seeded) -> Vec<String> {
    let mut latest: Vec<String> = (1..=6).map(|length| format!("talk {length}")).collect();
    let mut talks = Vec::new();
    for _ in 0..SHORT {
        let longer = |talk| words.iter().map(move |word| format!("{talk} + {word}"));
        latest = latest.iter().flat_map(longer).collect();
        talks.extend(latest.clone());
    }
    for _ in 0..LONG_SCRIPTS {
        let start = format!("talk {}", rng.random_range(7..=MOST_IN_A_HEAP));
        let typed = (0..12).filter_map(|_| words.choose(&mut rng));
        talks.push(typed.fold(start, |talk, word| format!("{talk} + {word}")));
    }
    talks
}

fn short_games(
    question: &str,
    middle: &str,
    turns: RangeInclusive<u32>,
    then: &str,
) -> Vec<String> {
    let from = |deal: &String| lines(&format!("{question} {deal}"), &mut board(deal), SHORT);
    ending_in(then, deals(middle, turns).iter().flat_map(from))
}

fn deals(middle: &str, turns: RangeInclusive<u32>) -> Vec<String> {
    let positions = HANDS.map(|ours| HANDS.map(|theirs| format!("{ours}/{theirs}{middle}")));
    let timed = |position| turns.clone().map(move |turns| format!("{position} {turns}"));
    positions.as_flattened().iter().flat_map(timed).collect()
}

fn board(deal: &str) -> Wide {
    Wide::new(Arc::new(Erosion), deal.parse().expect("a deal"))
}

/// A script, and every way of adding up to `depth` legal moves to it.
fn lines(script: &str, board: &mut impl Board, depth: usize) -> Vec<String> {
    let mut found = vec![script.to_string()];
    for mv in board.moves().into_iter().filter(|_| depth > 0) {
        let longer = format!("{script} + {mv}");
        board.push(mv).expect("a legal move");
        found.extend(lines(&longer, board, depth - 1));
        board.pop();
    }
    found
}

fn ending_in(then: &str, scripts: impl Iterator<Item = String>) -> Vec<String> {
    let mut scripts: Vec<String> = scripts.map(|script| format!("{script} + {then}")).collect();
    scripts.sort_by_key(String::len);
    scripts
}
