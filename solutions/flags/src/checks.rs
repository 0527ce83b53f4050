//! The parts of the brief, rule by rule.

use crate::Solution;
use ludus_core::Seeded;
use ludus_games::flags::{Asking, Flags, Game, MOST_FLAGS, Named};
use ludus_grader::{CheckSpec, Part};
use ludus_protocol::Arguments;
use rand::RngExt;
use std::collections::BTreeSet;

const ANY_TAKE: &str = "From a count that loses anyway, any legal take is right.";

/// What the strategies for any game are built on.
const SEARCH: [&str; 2] = ["legal_takes", "losing_counts"];

pub(crate) fn parts(this_term: &Game, in_words: &str) -> Vec<Part> {
    vec![legal(), losing(), named(), terms_game(this_term, in_words), any_game(), primes()]
}

fn legal() -> Part {
    let hidden = |keep: fn(&Game, u32) -> bool| move |rng| asking("legal", rng, keep);
    let rules = vec![
        CheckSpec::new("legal_from_a_large_heap", 5, "legal: a large heap allows each of the game's takes")
            .hint("`game.takes` lists the takes. They are not always 1, 2 and 3, and there may be gaps between them.")
            .examples(["legal 21 takes 1-3 floor 1", "legal 30 takes 2 7 floor 0"])
            .hidden(hidden(is_large))
            .only_with("legal_keeps_the_floor"),
        CheckSpec::new("legal_keeps_the_floor", 5, "legal: without overshoot, the floor must be left")
            .hint("Without overshoot a take may leave exactly `floor` flags, but no fewer.")
            .examples(["legal 3 takes 1-3 floor 1", "legal 6 takes 2 7 floor 0"])
            .hidden(hidden(|game, count| !game.overshoot && count > game.floor && !is_large(game, count))),
        CheckSpec::new("legal_with_overshoot", 5, "legal: with overshoot, only the heap is the limit")
            .hint("With overshoot a take may leave fewer than `floor` flags, even none, but nobody can take more than there are.")
            .examples(["legal 6 takes 1-3 floor 5 overshoot", "legal 6 takes 2 7 floor 5 overshoot"])
            .hidden(hidden(|game, count| game.overshoot && count > game.floor && !is_large(game, count))),
        CheckSpec::new("legal_after_the_end", 5, "legal: a finished game has no takes")
            .hint("With `floor` flags or fewer the game is over, so nothing may be taken. With more, it goes on.")
            .examples(["legal 1 takes 1-3 floor 1", "legal 9 takes 1 floor 2"])
            .hidden(hidden(|game, count| count <= game.floor || (game.takes == [1] && is_large(game, count)))),
    ];
    Part { title: "The legal takes", rules: testing("legal_takes", rules) }
}

fn losing() -> Part {
    let hidden = |keep: fn(&Game, u32) -> bool| move |rng| asking("losing", rng, keep);
    let rules = vec![
        CheckSpec::new("losing_by_induction", 6, "losing: a count loses unless a take leaves a loser")
            .hint("Work upwards. A count loses if no legal take leaves a losing count, and so it loses if there is no legal take at all. List those from `floor` to `up_to`, both included.")
            .examples(["losing 21 takes 1-3 floor 1", "losing 15 takes 2 7 floor 0"])
            .hidden(hidden(|game, _| !game.overshoot)),
        CheckSpec::new("losing_with_overshoot", 4, "losing: counts below the floor lose too")
            .hint("A count below the floor isn't listed, but it does lose, so a take that overshoots to it wins.")
            .examples(["losing 21 takes 1-3 floor 5 overshoot", "losing 12 takes 3-4 floor 2 overshoot"])
            .hidden(hidden(|game, _| game.overshoot)),
    ];
    Part { title: "The losing counts", rules: dependent(testing("losing_counts", rules)) }
}

fn named() -> Part {
    let strategy = |name: Named| {
        let id = format!("named_{}", name.name().replace('-', "_"));
        let floor = name.game().floor;
        CheckSpec::new(&id, 6, &format!("named: the strategy wins {name}"))
            .hint(format!("Leave the opponent one of this game's losing counts: the first is {floor}. {ANY_TAKE}"))
            .examples([floor + 5, floor + 6].map(|count| format!("named {name} {count}")))
            .hidden(move |_| (floor + 1..=MOST_FLAGS).map(move |count| format!("named {name} {count}")))
            .testing("named_strategy")
    };
    let duels = |keep: fn(&str, &str) -> bool| {
        move |_| {
            let mut questions = Vec::new();
            for (start, floor) in
                (0..=40).chain([MOST_FLAGS]).flat_map(|start| [0, 1, 5].map(|floor| (start, floor)))
            {
                let pairs = ["one", "two", "half"]
                    .into_iter()
                    .flat_map(|a| ["one", "two", "half"].map(|b| (a, b)));
                let pairs = pairs.filter(|(first, second)| keep(first, second));
                questions.extend(pairs.map(|(first, second)| {
                    format!("play-out {start} floor {floor} {first} {second}")
                }));
            }
            questions
        }
    };
    let mut rules = Vec::from(Named::ALL.map(strategy));
    rules.extend([
        CheckSpec::new("play_out_stops_at_the_floor", 5, "play-out: the loop stops at the floor")
            .hint("Ask a strategy for a take only while more than `floor` flags are left, and give it the count that is left.")
            .examples(["play-out 4 floor 1 one one", "play-out 12 floor 0 half half"])
            .hidden(duels(|first, second| first == second)),
        CheckSpec::new("play_out_takes_turns", 5, "play-out: the two strategies take turns")
            .hint("`first` makes the first take and `second` the next, and so on in turn.")
            .examples(["play-out 10 floor 1 one half", "play-out 7 floor 1 two one"])
            .hidden(duels(|first, second| first != second)),
    ]);
    Part { title: "Three strategies, one loop", rules }
}

fn terms_game(game: &Game, in_words: &str) -> Part {
    let open =
        (0..=MOST_FLAGS).filter(|count| !Solution::default().legal_takes(game, *count).is_empty());
    let questions: Vec<String> = open.map(|count| format!("this-term {count}")).collect();
    // The examples are the first counts with each different set of right answers.
    let mut seen = BTreeSet::new();
    let telling =
        questions.iter().skip(4).filter(|question| seen.insert(good_takes(game, question)));
    let examples: Vec<String> = telling.take(4).cloned().collect();
    let rule = CheckSpec::new("this_terms_game", 8, "this-term: the take wins whenever one can")
        .hint(format!("{in_words} Leave the opponent a losing count. {ANY_TAKE}"))
        .examples(examples)
        .hidden(move |_| questions.clone())
        .testing("this_terms_take")
        .using(["legal_takes", "losing_counts", "strategy_for"]);
    Part { title: "This term's game", rules: dependent(vec![rule]) }
}

fn any_game() -> Part {
    let rules = vec![
        CheckSpec::new("go_first_unless_the_start_loses", 4, "go-first: only if the start is not a losing count")
            .hint("Go first exactly when the first player can force a win. A start at or below the floor loses.")
            .examples(["go-first 21 takes 1-3 floor 0", "go-first 21 takes 1-3 floor 1"])
            .hidden(|rng| asking("go-first", rng, |_, _| true))
            .using(SEARCH),
        CheckSpec::new("take_wins_when_it_can", 5, "take: the strategy wins whenever it can")
            .hint("Choose a legal take that leaves the opponent a losing count. A count below the floor is one.")
            .examples(["take 8 takes 2 7 floor 0", "take 7 takes 1-3 floor 0", "take 7 takes 2 7 floor 0"])
            .hidden(|rng| asking("take", rng, |game, count| Solution::default().go_first(game, count)))
            .testing("strategy_for")
            .using(SEARCH),
        CheckSpec::new("take_is_legal_when_it_cannot", 3, "take: from a losing count it still takes legally")
            .hint(format!("{ANY_TAKE} But 1 isn't legal in every game."))
            .examples(["take 8 takes 1-3 floor 0", "take 10 takes 4-5 floor 0"])
            .hidden(|rng| {
                asking("take", rng, |game, count| {
                    let reference = Solution::default();
                    !reference.go_first(game, count) && !reference.legal_takes(game, count).is_empty()
                })
            })
            .testing("strategy_for")
            .using(SEARCH)
            .only_with("take_wins_when_it_can"),
    ];
    Part { title: "Any game", rules: dependent(rules) }
}

fn primes() -> Part {
    let rules = vec![
        CheckSpec::new("prime_losers_in_small_heaps", 4, "prime-losers: up to 2,000 flags")
            .hint("Count the losing counts from 2 to `up_to`, both included. A take is any prime, including 2, and must leave at least 2.")
            .examples(["prime-losers 10", "prime-losers 30"])
            .hidden(|_| (0..=120).chain([500, 1_000, 2_000]).map(|count| format!("prime-losers {count}")))
            .seconds(3.0),
        CheckSpec::new("prime_losers_in_large_heaps", 8, "prime-losers: about ten million flags")
            .hint("Comparing each count with every earlier loser is far too slow. Print the even losing counts, then the odd ones, and think what taking an odd prime does.")
            .examples(["prime-losers 100000", "prime-losers 2999999"])
            .hidden(|mut rng| [9_000_000, 10_000_000].map(|least| format!("prime-losers {}", least + rng.random_range(0..1_000_000))))
            .seconds(15.0),
    ];
    Part { title: "A stretch: prime takes", rules }
}

fn testing(method: &str, rules: Vec<CheckSpec>) -> Vec<CheckSpec> {
    rules.into_iter().map(|rule| rule.testing(method)).collect()
}

fn dependent(rules: Vec<CheckSpec>) -> Vec<CheckSpec> {
    rules.into_iter().map(|rule| rule.dependent().seconds(3.0)).collect()
}

/// Whether the heap is so large that every take stays well clear of the floor.
fn is_large(game: &Game, count: u32) -> bool {
    game.takes.iter().all(|take| count > game.floor + take)
}

/// Every count to 12 in every game whose takes are at most 4 and whose floor is at most 3, smallest
/// first, and then seeded larger ones.
fn asking(name: &str, mut rng: Seeded, keep: fn(&Game, u32) -> bool) -> Vec<String> {
    let list = |takes: &mut dyn Iterator<Item = u32>| {
        takes.map(|take| format!("{take} ")).collect::<String>()
    };
    let mut cases = Vec::new();
    for (count, floor) in (0..=12).flat_map(|count| (0..=3).map(move |floor| (count, floor))) {
        for subset in 1..16 {
            cases.push((
                count,
                list(&mut (1..=4).filter(|take| subset >> (take - 1) & 1 == 1)),
                floor,
            ));
        }
    }
    for count in (13..=MOST_FLAGS).step_by(2).chain([MOST_FLAGS]) {
        let how_many = rng.random_range(1..=5);
        let takes = list(&mut (0..how_many).map(|_| rng.random_range(1..=20)));
        cases.push((count, takes, rng.random_range(0..=12)));
    }
    cases.extend(["primes", "squares"].map(|takes| (150, takes.to_string(), 2)));

    let spell = |(count, takes, floor)| {
        ["", "overshoot"].map(|last| format!("{count} takes {takes} floor {floor} {last}"))
    };
    let read =
        cases.into_iter().flat_map(spell).map(|text| Asking::read(&text).expect("a question"));
    read.filter(|asked| keep(&asked.game(), asked.count))
        .map(|asked| format!("{name} {}", asked.write()))
        .collect()
}

/// Every right answer to a question that asks for a take: the winning takes, or if there is none,
/// all the legal ones.
pub(crate) fn good_takes(this_term: &Game, question: &str) -> Option<Vec<u32>> {
    let (game, count) = match question.split_once(' ')? {
        ("this-term", count) => (this_term.clone(), count.parse().ok()?),
        ("named", rest) => {
            let (name, count) = rest.split_once(' ')?;
            (name.parse::<Named>().ok()?.game(), count.parse().ok()?)
        }
        ("take", rest) => Asking::read(rest).map(|asked| (asked.game(), asked.count)).ok()?,
        _ => return None,
    };
    let reference = Solution::default();
    let legal = reference.legal_takes(&game, count);
    let winning: Vec<u32> =
        legal.iter().copied().filter(|take| !reference.go_first(&game, count - take)).collect();
    Some(if winning.is_empty() { legal } else { winning })
}
