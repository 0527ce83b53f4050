//! The parts of the brief, rule by rule.

use crate::positions::{self, SMALL, full_middles, small_then_large};
use crate::{Rules, Solution};
use ludus_core::Seeded;
use ludus_games::flip::{Flip, Move, Position, Referee, fact};
use ludus_grader::{CheckSpec, Part};

pub(crate) fn parts(rules: Rules) -> Vec<Part> {
    vec![flip(rules), play(rules), take_back(rules), moves(rules), lost(rules), won(rules)]
}

fn flip(rules: Rules) -> Part {
    let hidden = move |mut rng| making(rules, "flip", small_then_large(&mut rng));
    let rules = vec![
        CheckSpec::new("flip_turns_the_die_over", 5, "flip: the die shows its opposite face")
            .hint("Opposite faces add up to 7. Only one die turns over, even if others show the same.")
            .comparing(&[fact::NUMBERS_HELD])
            .examples(["flip 1/2 1", "flip 16/25 1", "flip 34/5 4"]),
        CheckSpec::new("flip_locks_the_die", 4, "flip: the die is locked")
            .hint("The flipped die is locked. Every other die stays as it was, locked or not.")
            .comparing(&[fact::UNLOCKED])
            .examples(["flip 2/3 2", "flip 25/13 5"]),
        CheckSpec::new("flip_passes_the_turn", 3, "flip: the turn passes")
            .hint("A position is written for its mover, so when the turn passes, `mover` and `opponent` change places. The middle is not touched.")
            .comparing(&[fact::DICE_HELD, fact::MIDDLE, fact::PLAYED])
            .examples(["flip 12/3 1", "flip 4/56/2 4"]),
        CheckSpec::new("flip_changes_nothing_else", 2, "flip: the right die turns, and nothing else changes")
            .hint("The die that turns is an unlocked one of the mover's. A locked die with the same number stays as it is.")
            .examples(["flip 14/4 4", "flip 2.5/3.6/1 2"]),
    ];
    Part { title: "Flip a die", rules: rules.into_iter().map(|rule| rule.hidden(hidden)).collect() }
}

fn play(rules: Rules) -> Part {
    let hidden = move |mut rng| making(rules, "play", small_then_large(&mut rng));
    let last_die =
        if rules.last_die_loses { " If that was their last die, none is due." } else { "" };
    let rules = vec![
        CheckSpec::new("play_moves_the_die", 5, "play: the die goes to the middle")
            .hint("One die leaves the opponent's hand and joins the middle, even if others show the same.")
            .comparing(&[fact::NUMBERS_HELD, fact::MIDDLE])
            .examples(["play 1/23 2", "play 16/25 5", "play 3/46/1 6"]),
        CheckSpec::new("play_passes_the_turn", 4, "play: the turn passes, with a take-back due")
            .hint(format!("`mover` and `opponent` change places, and `played` is the number on the die, because its owner must now take back.{last_die}"))
            .comparing(&[fact::DICE_HELD, fact::PLAYED])
            .examples(["play 12/34 3", "play 5/6 6"]),
        CheckSpec::new("play_unlocks", 5, "play: the right dice are unlocked")
            .hint(rules.unlock_rule())
            .comparing(&[fact::UNLOCKED])
            .examples(["play .1/23 2", "play 4.56/12 1"]),
        CheckSpec::new("play_changes_nothing_else", 4, "play: the named die goes, and nothing else changes")
            .hint("A locked die may be played too. If the opponent has a locked and an unlocked die with one number, only the one that was named goes.")
            .examples(["play 1/2.5 .5", "play 36/14/2 4"]),
    ];
    Part { title: "Play a die", rules: rules.into_iter().map(|rule| rule.hidden(hidden)).collect() }
}

fn take_back(rules: Rules) -> Part {
    let due = move |mut rng: Seeded| {
        let positions =
            [SMALL.clone(), full_middles(&mut rng), positions::seeded(&mut rng, 4..=12, 300)];
        let mut positions = positions.concat();
        positions
            .retain(|position| position.played.is_some() && !Solution { rules }.has_lost(position));
        positions.sort_by_key(Position::dice);
        positions
    };
    let listing =
        move |keep: fn(&Position) -> bool| move |rng| asking(rules, "take-backs", due(rng), keep);
    let taking = move |rng| making(rules, "take", due(rng));
    let several: &[&str] = match rules.cap {
        Some(1) => &[fact::SMALL_TAKES, fact::LARGE_TAKES],
        _ => &[fact::LARGE_TAKES],
    };
    let examples = |positions: [&str; 2]| positions.map(|position| fullest_take(rules, position));
    let rules = vec![
        CheckSpec::new("take_backs_keep_the_limit", 6, "take-backs: the played die sets the limit")
            .hint(rules.take_back_rule())
            .comparing(&[fact::SMALL_TAKES])
            .examples(["take-backs 1/2/3/3", "take-backs 1/2/14/4", "take-backs 1/2/356/5"])
            .hidden(listing(|_| true)),
        CheckSpec::new("take_backs_offer_every_choice", 5, "take-backs: every choice of dice is offered")
            .hint(rules.take_back_rule())
            .comparing(several)
            .examples(["take-backs 6/5/124/4", "take-backs 3/4/136/6", "take-backs 2/1/345/5"])
            .hidden(move |rng| {
                let mut positions = due(rng);
                positions.retain(|position| !is_borderline(rules, position));
                asking(rules, "take-backs", positions, |position| position.middle.len() > 2)
            }),
        CheckSpec::new("take_backs_have_no_repeats", 3, "take-backs: equal dice give one choice")
            .hint("Choices with the same numbers are one choice. It doesn't matter which dice they use, or in what order.")
            .examples(["take-backs 1/2/335/5", "take-backs 4/5/446/6"])
            .hidden(listing(|position| has_twins(&position.middle))),
        CheckSpec::new("take_moves_the_dice", 5, "take: the dice go from the middle to the mover")
            .hint("Each die that is named leaves the middle and joins the mover's hand. Others with the same number stay.")
            .comparing(&[fact::NUMBERS_HELD, fact::MIDDLE])
            .examples(examples(["1/2/35/5", "6/5/126/6"]))
            .hidden(taking),
        CheckSpec::new("take_keeps_the_turn", 3, "take: the same player moves again")
            .hint("A take-back doesn't end the turn, so `mover` stays the mover. No take-back is due afterwards.")
            .comparing(&[fact::DICE_HELD, fact::PLAYED])
            .examples(examples(["12/3/1/1", "4/5/26/6"]))
            .hidden(taking),
        CheckSpec::new("take_sets_the_locks", 2, "take: the locks are right, and nothing else changes")
            .hint(format!("{} Every other die stays as it was.", rules.taken_rule()))
            .examples(examples(["2/3/14/4", "5/16/36/6"]))
            .hidden(taking),
    ];
    Part { title: "Take back", rules: rules.into_iter().map(|rule| rule.seconds(2.0)).collect() }
}

fn moves(rules: Rules) -> Part {
    let hidden = move |keep: fn(&Position) -> bool| {
        move |mut rng| asking(rules, "moves", small_then_large(&mut rng), keep)
    };
    let ordinary = |position: &Position| position.played.is_none() && !position.mover.is_empty();
    let rules = vec![
        CheckSpec::new("moves_list_the_flips", 4, "moves: each unlocked die of the mover's can be flipped")
            .hint("The mover may flip any of their own dice that is not locked.")
            .comparing(&[fact::FLIPS])
            .examples(["moves 16/25", "moves 2.3/4"])
            .hidden(hidden(ordinary))
            .using(["has_lost"]),
        CheckSpec::new("moves_list_the_plays", 4, "moves: each die of the opponent's can be played")
            .hint("The mover may play any die of the opponent's, locked or not. A locked 5 and an unlocked 5 are different moves.")
            .comparing(&[fact::PLAYS])
            .examples(["moves 1/2", "moves 3/45/6"])
            .hidden(hidden(ordinary))
            .using(["has_lost"]),
        CheckSpec::new("moves_have_no_repeats", 3, "moves: equal dice give one move")
            .hint("List each move once, even if several equal dice could make it.")
            .examples(["moves 11/2", "moves 344/12"])
            .hidden(hidden(|p| p.played.is_none() && !p.mover.is_empty() && (has_twins(&p.mover) || has_twins(&p.opponent))))
            .using(["has_lost"]),
        CheckSpec::new("moves_wait_for_the_take_back", 3, "moves: a take-back comes first, and a loser has none")
            .hint("A mover who has lost has no moves. Otherwise, while a take-back is due, the take-backs are the only moves.")
            .examples(["moves 1/2/35/5", "moves /25/6"])
            .hidden(hidden(|position| position.played.is_some() || position.mover.is_empty()))
            .using(["take_backs", "has_lost"])
            .dependent(),
    ];
    Part { title: "All the moves", rules }
}

fn lost(rules: Rules) -> Part {
    let hidden = move |keep: fn(&Position) -> bool| {
        move |mut rng| asking(rules, "lost", small_then_large(&mut rng), keep)
    };
    let due = if rules.last_die_loses {
        "A mover with no dice has lost, whatever `played` says."
    } else {
        "A mover with no dice has not lost while a take-back is due, even if there is nothing to take."
    };
    let rules = vec![
        CheckSpec::new("lost_without_dice", 6, "lost: a mover with no dice has lost")
            .hint("Only the mover's own dice matter. A locked die is still a die.")
            .examples(["lost /25/6", "lost 1/2"])
            .hidden(hidden(|position| position.played.is_none())),
        CheckSpec::new(
            "lost_and_the_take_back",
            4,
            "lost: the answer is right when `played` is set",
        )
        .hint(due)
        .examples(["lost /3/14/4", "lost /3/14", "lost 2/3/4/4"])
        .hidden(hidden(|position| position.played.is_some() || position.mover.is_empty()))
        .only_with("lost_without_dice"),
    ];
    Part {
        title: "Who has lost",
        rules: rules.into_iter().map(|rule| rule.testing("has_lost")).collect(),
    }
}

fn won(rules: Rules) -> Part {
    let small =
        move |keep: fn(&Position) -> bool| move |_| asking(rules, "won", SMALL.clone(), keep);
    let rules = vec![
        CheckSpec::new("won_by_some_move", 3, "won: one winning move is enough")
            .hint("The mover wins if some flip or play leaves the next mover a position that is not won. A mover who has lost has not won.")
            .examples(["won 1/2", "won /2/1", "won 3/12"])
            .hidden(small(|position| position.played.is_none())),
        CheckSpec::new("won_after_a_take_back", 3, "won: a take-back keeps the turn")
            .hint("After a take-back the same player moves again, so the mover wins if some take-back leads to a position that is won.")
            .examples(["won 1/2/3/3", "won /2/3/3"])
            .hidden(small(|position| position.played.is_some())),
        CheckSpec::new("won_with_four_dice", 4, "won: positions of four dice")
            .hint("The search uses every other part, so fix those first. If it is too slow, stop at the first winning move.")
            .examples(["won 11/22", "won 12/34"])
            .hidden(move |mut rng| asking(rules, "won", positions::seeded(&mut rng, 4..=4, 150), |_| true)),
    ];
    Part {
        title: "Who will win",
        rules: rules
            .into_iter()
            .map(|rule| rule.testing("is_won").seconds(5.0).dependent())
            .collect(),
    }
}

/// One question for each of the positions that is wanted, and possible under these rules.
pub fn asking(
    rules: Rules,
    name: &str,
    positions: Vec<Position>,
    keep: fn(&Position) -> bool,
) -> Vec<String> {
    let wanted =
        positions.iter().filter(|position| keep(position) && rules.objection(position).is_none());
    wanted.map(|position| format!("{name} {position}")).collect()
}

/// One question for each legal move that begins with `verb`, in each position.
pub fn making(rules: Rules, verb: &str, positions: Vec<Position>) -> Vec<String> {
    let possible = positions.iter().filter(|position| rules.objection(position).is_none());
    let questions = possible.flat_map(|position| {
        Solution { rules }.moves(position).into_iter().map(move |mv| question(position, &mv))
    });
    questions.filter(|question| question.starts_with(verb)).collect()
}

/// The question that takes back as many dice as these rules allow.
pub fn fullest_take(rules: Rules, position: &str) -> String {
    let position = position.parse().expect("a position");
    question(&position, Solution { rules }.moves(&position).iter().max().expect("a take-back"))
}

/// A move is `take 1 2`, and its question is `take POSITION 1 2`.
fn question(position: &Position, mv: &Move) -> String {
    mv.to_string().replacen(' ', &format!(" {position} "), 1)
}

/// Whether several dice in the middle total exactly the limit. A slip there has been charged already.
fn is_borderline(rules: Rules, position: &Position) -> bool {
    let generous = Position { played: position.played.map(|pips| pips + 1), ..position.clone() };
    let several = |position| {
        let choices = Solution { rules }.take_backs(position);
        choices.into_iter().filter(|dice| dice.len() > 1).collect::<Vec<_>>()
    };
    several(position) != several(&generous)
}

fn has_twins<T: PartialEq>(dice: &[T]) -> bool {
    (1..dice.len()).any(|index| dice[..index].contains(&dice[index]))
}
