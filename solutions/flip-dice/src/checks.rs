//! The hidden checks. Both bags face the same ones, as they keep the same promises.

use ludus_core::Seeded;
use ludus_games::flip_dice::{Kind, MOST_DICE, MOST_STEPS, Start};
use ludus_grader::{CheckSpec, Part};
use rand::RngExt;
use std::ops::RangeInclusive;

/// Every bag of up to this many dice is tried, in every order.
const SMALL: u32 = 3;

/// How many larger bags, or longer scripts, a check draws.
const DRAWN: usize = 60;

pub(crate) fn parts() -> Vec<Part> {
    vec![
        Part { title: "The bag as a table", rules: rules(Kind::Table) },
        Part { title: "The bag as a list", rules: rules(Kind::List) },
    ]
}

fn rules(kind: Kind) -> Vec<CheckSpec> {
    let bag = if kind == Kind::Table { "TableBag" } else { "ListBag" };
    let method = |name: &str| format!("{bag}::{name}");
    let rule = |id: &str, points, title: &str| {
        CheckSpec::new(&format!("{kind}_{id}"), points, &format!("{kind}: {title}"))
            .testing(method(id))
    };
    let run = |script: &str| format!("run {kind} {script}");
    vec![
        rule("add", 4, "add puts one die in")
            .hint("After `add`, the bag holds all that it did, and the new die as well.")
            .examples(["125 add 3 show", "empty add 6 show"].map(run))
            .hidden(move |rng| on_each_bag(kind, rng, 1..=6, |die| format!("add {die} show"))),
        rule("remove", 6, "remove takes one die out, if it can")
            .hint("Take out one such die and return true. With none, change nothing; return false.")
            .examples(["125 remove 2 show", "125 remove 4 show"].map(run))
            .hidden(move |rng| on_each_bag(kind, rng, 1..=6, |die| format!("remove {die} show"))),
        rule("total", 4, "total adds up the dice")
            .hint("Every die counts, equal ones too. An empty bag's total is 0.")
            .examples(["125 total", "empty total"].map(run))
            .hidden(move |rng| bags(kind, rng).map(|start| format!("run {start} total"))),
        rule("flip", 6, "flip turns one die over, if it can")
            .hint("Opposite faces add up to 7. Turn one such die only, and say if there was one.")
            .examples(["125 flip 1 show", "34 flip 3 show"].map(run))
            .hidden(move |rng| on_each_bag(kind, rng, 1..=6, |die| format!("flip {die} show")))
            .using(["add", "remove"].map(method)),
        rule("roll", 6, "roll throws every die fairly")
            .hint("Keep the number of dice, and draw from 1 to 6 separately for each of them.")
            .examples(["125", "empty"].map(|dice| format!("roll {kind} {dice}")))
            .hidden(move |_| {
                ["1", "6", "11", "25", "444", "11111", "123456", "6655443321"]
                    .map(|dice| format!("roll {kind} {dice}"))
            })
            .using([method("add")])
            .seconds(3.0),
        rule("sub_bags", 9, "every sub-bag below a limit, once")
            .hint("List each different choice of dice whose total is less than the limit, once.")
            .examples(["125 below 4", "225 below 6", "666 below 20"].map(run))
            .hidden(move |rng| on_each_bag(kind, rng, 0..=13, |limit| format!("below {limit}")))
            .testing(method("sub_bags_below"))
            .seconds(3.0),
        rule("together", 3, "the methods work one after another")
            .hint("Each method must leave the bag ready for the next. Fix any check above first.")
            .examples(
                ["125 flip 1 remove 2 total", "empty add 2 add 4 flip 4 remove 2 add 6 show"]
                    .map(run),
            )
            .hidden(move |mut rng| (0..DRAWN).map(move |index| script(kind, index, &mut rng)))
            .testing(bag)
            .using(["add", "remove", "total", "flip"].map(method))
            .dependent(),
    ]
}

/// One script for each bag and each number.
fn on_each_bag(
    kind: Kind,
    rng: Seeded,
    numbers: RangeInclusive<u32>,
    steps: fn(u32) -> String,
) -> impl Iterator<Item = String> {
    bags(kind, rng).flat_map(move |start| {
        numbers.clone().map(move |number| format!("run {start} {}", steps(number)))
    })
}

/// Every small bag, smallest first, and then larger ones. Each has room for one more die.
fn bags(kind: Kind, mut rng: Seeded) -> impl Iterator<Item = Start> {
    let of_size = |size| {
        let digits = move |code: u32| (0..size).map(move |place| code / 6u32.pow(place) % 6 + 1);
        (0..6u32.pow(size)).map(move |code| digits(code).collect())
    };
    let sizes = (SMALL as usize + 1..MOST_DICE).cycle().take(DRAWN);
    let mut larger: Vec<Vec<u32>> = sizes.map(|size| thrown(size, &mut rng)).collect();
    larger.sort_by_key(Vec::len);
    (0..=SMALL).flat_map(of_size).chain(larger).map(move |dice| Start { kind, dice })
}

/// A random script, which is longer the later it comes. It has no `below`: that changes nothing, and is
/// tried on bags in every order already, so a slip in it would only be charged twice.
fn script(kind: Kind, index: usize, rng: &mut Seeded) -> String {
    let start = Start { kind, dice: thrown(rng.random_range(0..=4), rng) };
    let mut room = MOST_DICE - start.dice.len();
    let mut steps = Vec::new();
    for die in thrown(2 + index * (MOST_STEPS - 2) / DRAWN, rng) {
        steps.push(match rng.random_range(0..5) {
            0 | 1 if room > 0 => {
                room -= 1;
                format!("add {die}")
            }
            2 => format!("remove {die}"),
            3 => format!("flip {die}"),
            _ => "total".to_string(),
        });
    }
    format!("run {start} {} show", steps.join(" "))
}

fn thrown(how_many: usize, rng: &mut Seeded) -> Vec<u32> {
    (0..how_many).map(|_| rng.random_range(1..=6)).collect()
}
