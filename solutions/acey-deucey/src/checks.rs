//! The parts of the brief, rule by rule.

use crate::player::PLAYER;
use crate::positions::{Spread, random, shortest_first};
use crate::{Solution, judging};
use ludus_core::{Seeded, State, seeded};
use ludus_games::acey_deucey::{Move, Place, Point, Position, Roll, Strategy, fact};
use ludus_grader::{CheckSpec, Part, Rung};
use rand::RngExt;

pub(crate) fn parts() -> Vec<Part> {
    vec![features(), turn_ends(), expected(), player()]
}

fn features() -> Part {
    let pips = |spread: Spread| {
        move |rng| {
            let positions = random(spread.clone(), spread.clone(), rng);
            shortest_first(
                400,
                positions
                    .flat_map(|it| [1, 2].map(|seat| format!("pips {seat} {}", it.notation()))),
            )
        }
    };
    let on_the_board = Spread { to_go: 1..=24, height: 4, ..Spread::MANY };
    let entering = Spread { to_go: 21..=26, ..Spread::FEW };
    let running = Spread { to_go: 1..=25, ..Spread::FEW };
    let rules = vec![
        CheckSpec::new("pips_on_the_board", 4, "pips: pieces on the board")
            .hint("Each piece counts the steps that it needs to be off. The two seats run opposite ways.")
            .examples(["pips 1 1/20:2/3:1", "pips 2 1/20:2/3:1,10:3"])
            .hidden(pips(on_the_board)),
        CheckSpec::new("pips_before_entering", 4, "pips: pieces that wait, or are on the bar")
            .hint("A piece that is waiting or on the bar has 25 steps to go.")
            .examples(["pips 1 1/w:15/w:15", "pips 2 1/20:2/w:1,b:2"])
            .hidden(pips(entering.clone())),
        CheckSpec::new("shots_in_the_open", 6, "shots: nothing is in the way")
            .hint("Count a roll once if it can hit in any way: with one die, with both, or with up to four of a double. A double is 1 roll of the 36, and any other pair is 2.")
            .examples(["shots 9 1/3:1/9:1", "shots 12 1/4:1/12:1", "shots 5 2/5:1/8:1,10:1"])
            .hidden(shots(running.clone(), Spread { height: 1, ..running.clone() })),
        CheckSpec::new("shots_past_blocks", 4, "shots: a piece can't land on a blocked point")
            .hint("A piece lands after each die. If one order of the dice is blocked, the other may be open.")
            .examples(["shots 12 1/4:1/6:2,12:1", "shots 11 1/4:1/7:2,8:2,11:1"])
            .hidden(shots(running, Spread::MANY)),
        CheckSpec::new("shots_from_the_bar", 4, "shots: the bar comes first")
            .hint("Each piece on the bar uses up a die, before any other piece may move.")
            .examples(["shots 12 1/b:1,9:1/12:1", "shots 7 1/b:2/7:1"])
            .hidden(shots(entering, Spread::MANY)),
    ];
    Part { title: "Count exactly", rules }
}

/// Asks about each of the opponent's blots.
fn shots(mover: Spread, opponent: Spread) -> impl Fn(Seeded) -> Vec<String> {
    let about = |position: Position| {
        let is_blot = move |point: &Point| {
            position.count(position.mover().other(), Place::Point(*point)) == 1
        };
        Point::all()
            .filter(is_blot)
            .map(move |blot| format!("shots {blot} {}", position.notation()))
    };
    move |rng| shortest_first(200, random(mover.clone(), opponent.clone(), rng).flat_map(about))
}

fn turn_ends() -> Part {
    let plain = |roll: Roll| !roll.is_double() && roll != Roll::ACEY_DEUCEY;
    let not_acey_deucey = |roll: Roll| roll != Roll::ACEY_DEUCEY;
    let rules = [
        CheckSpec::new("ends_of_two_dice", 5, "ends: two different dice")
            .hint("Either die may be played first, and one piece may use both.")
            .examples(["ends 1/3:1,8:1/2:2/35", "ends 2/6:1/10:1/14"])
            .hidden(ends(200, Spread::FEW, plain, |it| !can_pass(it) && !can_win(it))),
        CheckSpec::new("ends_of_a_double", 4, "ends: a double is four moves")
            .hint("The turn goes on until the position has no moves left.")
            .examples(["ends 1/3:1,8:1/2:2/2222"])
            .hidden(ends(60, Spread::FEW, Roll::is_double, |it| !can_pass(it) && !can_win(it))),
        CheckSpec::new("ends_when_blocked", 3, "ends: dice that can't be played are passed")
            .hint("`Move::Pass` is a move like any other. A turn always ends somewhere, even if no piece moves.")
            .examples(["ends 1/3:1/6:2,8:2/35", "ends 1/3:1/8:2,11:2/35"])
            .hidden(ends(100, Spread::FEW, not_acey_deucey, can_pass)),
        CheckSpec::new("ends_of_acey_deucey", 4, "ends: a 1 and 2 goes on with a named double")
            .hint("After the 1 and 2, any double may be named and played. The turn ends before the extra roll, and the mover is still the same.")
            .examples(["ends 1/3:1/2:2/12"])
            .hidden(ends(10, Spread { places: 2, ..Spread::FEW }, |roll| roll == Roll::ACEY_DEUCEY, |_| true)),
        CheckSpec::new("ends_with_the_game", 2, "ends: a win ends the turn at once")
            .hint("When the last piece is off, the turn is over, even if dice are left.")
            .examples(["ends 1/21:1/2:2/15"])
            .hidden(ends(100, Spread::HOME, not_acey_deucey, can_win)),
    ];
    let once = CheckSpec::new("ends_are_listed_once", 2, "ends: each position is listed once")
        .hint("Different orders of the same moves lead to one position.")
        .examples(["ends 1/3:1/2:2/35"])
        .hidden(ends(100, Spread::FEW, not_acey_deucey, |_| true));
    let rules = rules.into_iter().map(|rule| rule.comparing(&[fact::POSITIONS])).chain([once]);
    Part {
        title: "Every whole turn",
        rules: rules.map(|rule| rule.testing("turn_ends").seconds(2.0)).collect(),
    }
}

/// Each position with one of the wanted rolls. The rolls take turns.
fn rolled(
    positions: impl Iterator<Item = Position>,
    wanted: fn(Roll) -> bool,
) -> impl Iterator<Item = Position> {
    let rolls = Vec::from_iter(Roll::all().filter(|&roll| wanted(roll)));
    positions
        .zip(rolls.into_iter().cycle())
        .map(|(position, roll)| position.after(&Move::Roll(roll)))
}

fn ends(
    count: usize,
    mover: Spread,
    rolls: fn(Roll) -> bool,
    keep: fn(&Position) -> bool,
) -> impl Fn(Seeded) -> Vec<String> {
    move |rng| {
        about("ends", count, rolled(random(mover.clone(), Spread::MANY, rng), rolls).filter(keep))
    }
}

fn about(name: &str, count: usize, positions: impl Iterator<Item = Position>) -> Vec<String> {
    shortest_first(count, positions.map(|position| format!("{name} {}", position.notation())))
}

fn can_pass(position: &Position) -> bool {
    position.moves().iter().any(|mv| *mv == Move::Pass || can_pass(&position.after(mv)))
}

fn can_win(position: &Position) -> bool {
    !judging::winning_turns(position).is_empty()
}

fn expected() -> Part {
    let mover = Spread { places: 2, ..Spread::FEW };
    let rules = [
        CheckSpec::new("expected_in_a_race", 7, "expected: no piece can be hit")
            .hint("For each roll, find the mover's best score at the end of a whole turn. Add these up: a double once, and any other pair twice.")
            .examples(["expected 1/20:1/2:2", "expected 2/20:2/3:1,8:1"])
            .hidden(|rng| about("expected", 20, random(Spread { places: 2, ..Spread::PAST }, Spread::PAST, rng))),
        CheckSpec::new("expected_with_contact", 8, "expected: with hits and blocks")
            .hint("Score each ending for the seat that rolled. The best score may be below 0.")
            .examples(["expected 1/3:1/9:1", "expected 2/w:2,19:2,20:2/b:1"])
            .hidden(move |rng| about("expected", 12, random(mover.clone(), Spread::MANY, rng))),
    ];
    Part {
        title: "The value of a roll",
        rules: rules.map(|rule| rule.using(["turn_ends"]).dependent().seconds(5.0)).into(),
    }
}

fn player() -> Part {
    let rung = |number, points, pairs, pass_mark| {
        let opponent = format!("rung-{number}");
        CheckSpec::new(&format!("ladder_rung_{number}"), points, &format!("ladder: your player against {opponent}"))
            .hint("Run `cargo run -- match rung-3`, or a lower rung, and replay a game that you lost. Look for the first turn that you would have played differently.")
            .playing(PLAYER, Rung::new(&opponent, pairs, pass_mark))
            .testing("player")
    };
    let rules = vec![
        CheckSpec::new("evaluator_sees_a_clear_lead", 3, "ahead: a win or a clear lead is worth more")
            .hint("`evaluate` answers for the seat that it is given, which may not be the mover. Higher is better, and every value is from -1 to 1.")
            .examples(["ahead 1/20:2/9:6", "ahead 1/12:5/2:1", "ahead 2//3:1"])
            .hidden(clear_leads)
            .testing("evaluator")
            .using(["pips"])
            .dependent(),
        CheckSpec::new("player_takes_a_win", 2, "turn: a win with two dice is not missed")
            .hint("The player is asked for one move at a time, until its turn ends. If the dice can win the game, it must win.")
            .examples(["turn 1/19:1,23:1/2:2/15", "turn 2/20:2/1:1,3:1/24"])
            .hidden(wins_that_can_be_missed)
            .testing("player")
            .dependent(),
        rung(1, 4, 30, 55),
        rung(2, 6, 80, 55),
        rung(3, 8, 150, 56),
        rung(4, 10, 200, 43),
    ];
    Part { title: "Your own player", rules }
}

fn clear_leads(mut rng: Seeded) -> Vec<String> {
    let tall = Spread { height: 5, ..Spread::PAST };
    let (races, late) =
        (random(tall.clone(), tall, seeded(rng.random())), random(Spread::HOME, Spread::HOME, rng));
    let finished = rolled(late, Roll::is_double).flat_map(|position| Solution.turn_ends(&position));
    let is_clear = |position: &Position| judging::clear_leader(position).is_some();
    [
        about("ahead", 40, finished.filter(|it| it.winner().is_some())),
        about("ahead", 200, races.filter(is_clear)),
    ]
    .concat()
}

fn wins_that_can_be_missed(rng: Seeded) -> Vec<String> {
    let positions = rolled(random(Spread::HOME, Spread::HOME, rng), |roll| {
        !roll.is_double() && roll != Roll::ACEY_DEUCEY
    });
    let can_miss =
        |position: &Position| Solution.turn_ends(position).iter().any(|end| end.winner().is_none());
    about("turn", 60, positions.filter(can_win).filter(can_miss))
}
