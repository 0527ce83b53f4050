//! The parts of the brief that are about the Candy Computer, rule by rule.

use crate::Rules;
use crate::checks::about;
use crate::positions;
use ludus_core::Seeded;
use ludus_games::hexapawn::{Cup, Position, Side};
use ludus_grader::{CheckSpec, Part};
use rand::RngExt;
use rand::seq::{IndexedRandom, SliceRandom};

pub(crate) fn parts(rules: Rules) -> Vec<Part> {
    // Two cups for the examples. Each has at least two candies, in every variant.
    let [a, b] = ["B/pp./.../.PP", "B/p.p/.../P.P"]
        .map(|position| full_cup(rules, position.parse().expect("a position")));
    vec![fill(rules, &a, &b), draw(rules, &a, &b), learn(rules, &a, &b)]
}

fn fill(rules: Rules, a: &Cup, b: &Cup) -> Part {
    let starts = move |mut rng| {
        let larger = positions::late(rules, &[(3, 4), (4, 3)], &mut rng);
        about("faced", [positions::small(rules), larger].concat())
    };
    let filling = move |is_new: bool| {
        move |mut rng: Seeded| {
            let shelves = shelves(rules, &mut rng);
            let ask = |mut cups: Vec<Cup>| {
                let chosen = rng.random_range(0..cups.len());
                let new = full_cup(rules, cups[chosen].position.clone());
                if is_new {
                    cups.remove(chosen);
                }
                format!("fill {}", listed([new].iter().chain(&cups).map(Cup::to_string)))
            };
            shelves.into_iter().map(ask).collect::<Vec<_>>()
        }
    };
    let nibbled = |cup: &Cup| Cup { candies: cup.candies[..1].to_vec(), ..cup.clone() };
    let rules = vec![
        CheckSpec::new("faced_lists_each_position", 5, "faced: every position that needs a cup, once")
            .hint("Follow every move of both sides. Keep each position in which Black is to move and the game is not over, the start too, but only once.")
            .examples(["faced W/pp/../PP", "faced B/p../.../..P"])
            .hidden(starts)
            .seconds(5.0)
            .using(["moves", "after", "winner"])
            .dependent(),
        CheckSpec::new("fill_adds_a_cup", 3, "fill: a new position gets a full cup")
            .hint("The new cup has one candy for each move. The other cups stay as they were.")
            .examples([format!("fill {a}"), format!("fill {b}, {a}")])
            .hidden(filling(true)),
        CheckSpec::new("fill_keeps_what_was_learned", 3, "fill: a cup is never filled twice")
            .hint("If the position has a cup already, nothing changes, even if that cup is empty.")
            .examples([a, b].map(|cup| format!("fill {cup}, {}", nibbled(cup))))
            .hidden(filling(false))
            .only_with("fill_adds_a_cup"),
    ];
    Part { title: "Fill the cups", rules }
}

fn draw(rules: Rules, a: &Cup, b: &Cup) -> Part {
    let ask = |name: &str, cup: &Cup| cup.to_string().replace(&cup.position.to_string(), name);
    let cups = move |rng: &mut Seeded| shelves(rules, rng).into_iter().flatten();
    let rules = vec![
        CheckSpec::new("draw_takes_a_candy", 3, "draw: the candy is one of the cup's")
            .hint("Return one of the candies that you were given. With an empty cup, resign by returning `None`.")
            .examples([ask("draw", a), "draw empty".to_string()])
            .hidden(move |mut rng| Vec::from_iter(cups(&mut rng).map(|cup| ask("draw", &cup))))
            .only_with("draw_is_fair"),
        CheckSpec::new("draw_is_fair", 3, "spread: every candy is as likely as any other")
            .hint("Draw with the generator that you are given, and give every candy the same chance, the first and the last too.")
            .examples([ask("spread", a), ask("spread", b)])
            .hidden(move |mut rng| {
                let choices = cups(&mut rng).filter(|cup| cup.candies.len() > 1);
                Vec::from_iter(choices.step_by(4).take(30).map(|cup| ask("spread", &cup)))
            })
            .testing("draw")
            .seconds(3.0),
    ];
    Part { title: "Draw a candy", rules }
}

fn learn(rules: Rules, a: &Cup, b: &Cup) -> Part {
    let games = move |result: &'static str, mut rng: Seeded| {
        let shelves = shelves(rules, &mut rng);
        let ask = |cups: &Vec<Cup>| {
            let mark = |cup: &Cup| match cup.candies.len() {
                candies if candies > 0 && rng.random_bool(0.6) => {
                    marked(cup, rng.random_range(0..candies))
                }
                _ => cup.to_string(),
            };
            format!("learn {result} {}", listed(cups.iter().map(mark)))
        };
        shelves.iter().map(ask).collect::<Vec<_>>()
    };
    let (first, second) = (marked(a, 0), marked(b, 1));
    let rules = vec![
        CheckSpec::new("learn_from_a_loss", 5, "learn: a loss costs the last candy that was drawn")
            .hint("Only the last candy drawn is eaten, and only from its own cup, which stays even if it is now empty. If none was drawn, nothing changes.")
            .examples([format!("learn lost {first}"), format!("learn lost {first}, {second}")])
            .hidden(move |rng| games("lost", rng)),
        CheckSpec::new("learn_from_a_win", 3, "learn: a win changes nothing")
            .hint("After a win every candy goes back into its cup, and none is added.")
            .examples([format!("learn won {first}"), format!("learn won {second}")])
            .hidden(move |rng| games("won", rng))
            .only_with("learn_from_a_loss"),
    ];
    Part { title: "Learn from a game", rules }
}

/// Any candy may be drawn, and the fair spread is the even one, whatever the reference's luck.
pub(crate) fn right_answers(question: &str) -> Option<Vec<String>> {
    let (name, candies) = question.split_once(' ')?;
    let draws: Vec<&str> =
        if candies == "empty" { vec!["resign"] } else { candies.split(' ').collect() };
    let share = |draw| format!("{draw} {:.0}%", 100.0 / draws.len() as f64);
    match name {
        "draw" => Some(draws.iter().map(ToString::to_string).collect()),
        "spread" => Some(vec![listed(draws.iter().map(share))]),
        _ => None,
    }
}

/// Sets of cups with some of their candies eaten, from single cups up to a whole machine's.
fn shelves(rules: Rules, rng: &mut Seeded) -> Vec<Vec<Cup>> {
    let mut positions = positions::small(rules);
    positions.extend(positions::late(rules, &[(4, 4), (5, 5)], rng));
    positions.sort();
    positions.dedup();
    let mut cups = Vec::from_iter(positions.into_iter().map(|position| full_cup(rules, position)));
    cups.retain(|cup| cup.position.mover == Side::Black && (1..=10).contains(&cup.candies.len()));

    let sizes = [1, 2, 3, 5].into_iter().flat_map(|size| [size; 30]).chain([20, 40]);
    let shelf = |size| {
        let mut shelf: Vec<Cup> = cups.sample(rng, size).cloned().collect();
        shelf.shuffle(rng);
        for cup in &mut shelf {
            cup.candies.retain(|_| rng.random_bool(0.75));
        }
        shelf
    };
    sizes.map(shelf).collect()
}

fn full_cup(rules: Rules, position: Position) -> Cup {
    Cup { candies: positions::moves(rules, &position), position }
}

/// A cup as `learn` is asked about it, with one of its candies drawn.
fn marked(cup: &Cup, index: usize) -> String {
    let candy = cup.candies[index].to_string();
    cup.to_string().replace(&candy, &format!("+{candy}"))
}

fn listed(items: impl Iterator<Item = String>) -> String {
    items.collect::<Vec<_>>().join(", ")
}
