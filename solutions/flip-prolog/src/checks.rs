//! The parts of the brief, rule by rule.
//!
//! Prolog is slower than Rust and starts afresh for each check, so there are fewer checks than in
//! `flip`, and fewer questions in each.

use crate::questions::{LARGEST_HEAP, hands};
use ludus_core::Seeded;
use ludus_flip::positions::{SMALL, full_middles, seeded};
use ludus_flip::{Rules, Solution, asking, fullest_take, making};
use ludus_games::flip::{Flip, MOST_DICE, Position, fact};
use ludus_grader::{CheckSpec, Part};
use ludus_protocol::Arguments;

/// The CPU time for a check that needs no search.
const SECONDS: f64 = 3.0;

/// The predicates that a search uses.
const RULES: [&str; 6] = ["flip", "play", "take_back", "take", "lost", "move"];

pub(crate) fn parts(rules: Rules) -> Vec<Part> {
    vec![nim(), flip(rules), play(rules), take_back(rules), moves(rules), won(rules), openings()]
}

fn rule(id: &str, points: u32, title: &str) -> CheckSpec {
    CheckSpec::new(id, points, title).seconds(SECONDS)
}

fn nim() -> Part {
    let heaps = |name| move |_| (1..=LARGEST_HEAP).map(move |heap| format!("{name} {heap}"));
    let rules = vec![
        rule("nim_moves", 5, "nim-moves: take from one counter up to half")
            .hint("Take at least one counter and at most half, rounded down. The answer is the heap that is left.")
            .examples(["nim-moves 1", "nim-moves 2", "nim-moves 8"])
            .hidden(heaps("nim-moves"))
            .testing("nim_move"),
        rule("nim_won", 3, "nim-won: some move leaves a heap that is not won")
            .hint("A heap is won if some move leaves a heap that is not. A heap of 1 has no moves.")
            .examples(["nim-won 1", "nim-won 2", "nim-won 3"])
            .hidden(heaps("nim-won"))
            .using(["nim_move"])
            .dependent(),
    ];
    Part { title: "Warm up with Nim", rules }
}

fn flip(rules: Rules) -> Part {
    let hidden = move |rng| making(rules, "flip", positions(rng));
    let rules = vec![
        rule("flip_turns_the_die_over", 6, "flip: the die shows its opposite face")
            .hint("Opposite faces add up to 7. Only one die turns over, even if others show the same.")
            .comparing(&[fact::NUMBERS_HELD])
            .examples(["flip 1/2 1", "flip 16/25 1", "flip 34/5 4"])
            .hidden(hidden),
        rule("flip_locks_and_passes", 6, "flip: the die is locked, and the turn passes")
            .hint("The flipped die is locked, and every other stays as it was. The two hands change places.")
            .comparing(&[fact::UNLOCKED, fact::DICE_HELD, fact::MIDDLE, fact::PLAYED])
            .examples(["flip 12/3 1", "flip 4/56/2 4"])
            .hidden(hidden),
    ];
    Part { title: "Flip a die", rules }
}

fn play(rules: Rules) -> Part {
    let hidden = move |rng| making(rules, "play", positions(rng));
    let last_die =
        if rules.last_die_loses { " If that was their last die, it is `none`." } else { "" };
    let rules = vec![
        rule("play_moves_the_die", 8, "play: the die goes to the middle, and the turn passes")
            .hint(format!("One die goes from the opponent's hand to the middle. The hands change places, and Played is the number on the die.{last_die}"))
            .comparing(&[fact::NUMBERS_HELD, fact::DICE_HELD, fact::MIDDLE, fact::PLAYED])
            .examples(["play 16/25 5", "play 3/46/1 6", "play 5/6 6"])
            .hidden(hidden),
        rule("play_unlocks", 7, "play: the right dice are unlocked")
            .hint(rules.unlock_rule())
            .comparing(&[fact::UNLOCKED])
            .examples(["play .1/23 2", "play 4.56/12 1", "play 1/2.5 .5"])
            .hidden(hidden),
    ];
    Part { title: "Play a die", rules }
}

fn take_back(rules: Rules) -> Part {
    let due = move |mut rng: Seeded| {
        let middles = full_middles(&mut rng).into_iter().step_by(7);
        let mut due: Vec<Position> = positions(rng).into_iter().chain(middles).collect();
        due.retain(|position| position.played.is_some() && !Solution { rules }.has_lost(position));
        due.sort_by_key(Position::dice);
        due
    };
    let listing =
        move |keep: fn(&Position) -> bool| move |rng| asking(rules, "take-backs", due(rng), keep);
    let rules = vec![
        rule("take_backs_keep_the_limit", 7, "take-backs: the played die sets the limit")
            .hint(rules.take_back_rule())
            .comparing(&[fact::SMALL_TAKES])
            .examples(["take-backs 1/2/3/3", "take-backs 1/2/14/4"])
            .hidden(listing(|_| true))
            .testing("take_back"),
        rule("take_backs_offer_every_choice", 6, "take-backs: every choice of dice is offered")
            .hint(rules.take_back_rule())
            .examples(["take-backs 6/5/124/4", "take-backs 3/4/136/6"])
            .hidden(listing(|position| position.middle.len() > 2))
            .testing("take_back"),
        rule("take_moves_the_dice", 8, "take: the dice go to the mover, who moves again")
            .hint(format!("Each die that is named goes from the middle to the mover's hand. {} The hands stay in their places, and Played becomes `none`.", rules.taken_rule()))
            .examples(["1/2/35/5", "6/5/126/6"].map(|position| fullest_take(rules, position)))
            .hidden(move |rng| making(rules, "take", due(rng))),
    ];
    Part { title: "Take back", rules }
}

fn moves(rules: Rules) -> Part {
    let hidden = move |name, keep: fn(&Position) -> bool| {
        move |rng| asking(rules, name, positions(rng), keep)
    };
    let losing =
        if rules.last_die_loses { "whatever Played says" } else { "unless a take-back is due" };
    let rules = vec![
        rule("lost_without_dice", 6, "lost: a mover with no dice has lost")
            .hint(format!("A mover with no dice has lost, {losing}. A locked die is still a die."))
            .examples(["lost /25/6", "lost 1/2", "lost /3/14/4"])
            .hidden(hidden("lost", |_| true)),
        rule("moves_flip_or_play", 7, "moves: flip an unlocked die, or play any of the opponent's")
            .hint("The mover may flip any unlocked die of their own, or play any die of the opponent's, locked or not.")
            .examples(["moves 16/25", "moves 2.3/4"])
            .hidden(hidden("moves", |position| position.played.is_none() && !position.mover.is_empty()))
            .testing("move")
            .using(["lost"]),
        rule("moves_wait_for_the_take_back", 4, "moves: a take-back comes first, and a loser has none")
            .hint("A mover who has lost has no moves. Otherwise, while a take-back is due, the take-backs are the only moves.")
            .examples(["moves 1/2/35/5", "moves /25/6"])
            .hidden(hidden("moves", |position| position.played.is_some() || position.mover.is_empty()))
            .testing("move")
            .using(["take_back", "lost"])
            .dependent(),
    ];
    Part { title: "All the moves", rules }
}

fn won(rules: Rules) -> Part {
    let hidden = move |mut rng| {
        let positions = smallest().chain(seeded(&mut rng, 3..=3, 100)).collect();
        asking(rules, "won", positions, |_| true)
    };
    let won = rule("won_by_some_move", 8, "won: one winning move is enough")
        .hint("A flip or a play wins if it leaves a position that is not won. A take-back keeps the turn, so it wins if it leaves one that is.")
        .examples(["won 1/2", "won /2/1", "won 3/12", "won /2/3/3"])
        .hidden(hidden);
    Part { title: "Who will win", rules: vec![won.using(RULES).seconds(4.0).dependent()] }
}

fn openings() -> Part {
    let rules = vec![
        rule("hands_are_all_there", 4, "hands: every hand of a size is found")
            .hint("A hand is a list of numbers from 1 to 6, which may repeat.")
            .examples(["hands 1", "hands 2"])
            .hidden(|_| (1..=3).map(|size| format!("hands {size}")))
            .testing("hand"),
        rule("beats_lists_the_won_openings", 5, "beats: the won openings are found")
            .hint("An opening has unlocked hands of one size and an empty middle. The search uses every other part, so fix those first. If it is too slow, table it.")
            .examples(["beats 1", "beats 11"])
            .hidden(|_| hands(1).chain(hands(2).step_by(5)).map(|hand| format!("beats {}", hand.write())))
            .seconds(16.0)
            .using(RULES.into_iter().chain(["won", "hand"]))
            .only_with("won_by_some_move")
            .dependent(),
    ];
    Part { title: "The openings", rules }
}

/// Every position with up to two dice.
fn smallest() -> impl Iterator<Item = Position> {
    SMALL.iter().take_while(|position| position.dice() <= 2).cloned()
}

/// The smallest positions, then seeded ones: first with few dice, which make clearer feedback.
fn positions(mut rng: Seeded) -> Vec<Position> {
    let larger = [seeded(&mut rng, 3..=4, 120), seeded(&mut rng, 5..=MOST_DICE, 60)];
    smallest().chain(larger.concat()).collect()
}
