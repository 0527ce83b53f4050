//! A right answer that works differently from the reference: by recursion, and on arrays.

use ludus_core::search::Evaluator;
use ludus_core::{Action, Player, Seat, State};
use ludus_games::acey_deucey::{Board, Die, Move, Place, Point, Position, Roll, Score, Stage, Strategy};
use std::collections::{HashSet, VecDeque};

#[derive(Default)]
pub struct Solution;

impl Strategy for Solution {
    fn pips(&self, position: &Position, seat: Seat) -> u32 {
        let mut total = 25 * u32::from(position.count(seat, Place::Waiting));
        total += 25 * u32::from(position.count(seat, Place::Bar));
        for point in Point::all() {
            let steps = if seat == Seat::First { 24 - point.number() } else { point.number() + 1 };
            total += u32::from(steps) * u32::from(position.count(seat, point.into()));
        }
        total
    }

    fn shots(&self, position: &Position, blot: Point) -> u32 {
        let mut count = 0;
        for roll in all_36() {
            let mut reached = vec![position.after(&Move::Roll(roll))];
            for _ in 0..roll.dice().len() {
                reached = reached.iter().filter(|it| it.stage() != Stage::NameDouble).flat_map(successors).collect();
                if reached.iter().any(|it| it.holder(blot) == Some(position.mover())) {
                    count += 1;
                    break;
                }
            }
        }
        count
    }

    fn turn_ends(&self, position: &Position) -> Vec<Position> {
        let mut found = Vec::new();
        finish(position, &mut found);
        HashSet::<Position>::from_iter(found).into_iter().collect()
    }

    fn expected(&self, position: &Position, score: Score) -> i32 {
        let mut sum = 0;
        for roll in all_36() {
            let mut best = i32::MIN;
            for end in self.turn_ends(&position.after(&Move::Roll(roll))) {
                best = best.max(score(&end, position.mover()));
            }
            sum += best;
        }
        sum
    }

    fn evaluator(&self) -> Box<dyn Evaluator<Board>> {
        Box::new(|board: &Board, seat: Seat| match board.state().winner() {
            Some(winner) => f64::from(winner == seat),
            None => 0.9 - f64::from(Solution.pips(board.state(), seat)) / 400.0,
        })
    }

    fn player(&self, _: u64) -> Box<dyn Player<Board>> {
        Box::new(Mine(VecDeque::new()))
    }
}

fn all_36() -> Vec<Roll> {
    Die::ALL.iter().flat_map(|&red| Die::ALL.map(|blue| Roll::new(red, blue))).collect()
}

fn successors(position: &Position) -> Vec<Position> {
    position.moves().iter().map(|mv| position.after(mv)).collect()
}

fn finish(position: &Position, found: &mut Vec<Position>) {
    if position.stage().awaits_roll() {
        found.push(*position);
    }
    for next in successors(position) {
        finish(&next, found);
    }
}

/// Holds the rest of its turn.
struct Mine(VecDeque<Move>);

impl Player<Board> for Mine {
    fn act(&mut self, board: &Board) -> Action<Move> {
        if self.0.is_empty() {
            self.0 = best_turn(*board.state()).into();
        }
        Action::Move(self.0.pop_front().unwrap())
    }
}

fn best_turn(start: Position) -> Vec<Move> {
    let (mut open, mut done) = (vec![(0, start, vec![])], Vec::new());
    while !open.is_empty() {
        let mut tried: Vec<(i32, Position, Vec<Move>)> = Vec::new();
        for (_, position, moves) in open.drain(..) {
            for mv in position.moves() {
                let next = position.after(&mv);
                if !tried.iter().any(|it| it.1 == next) {
                    tried.push((-value(&next, start.mover()), next, [&moves[..], &[mv]].concat()));
                }
            }
        }
        tried.sort_by_key(|it| it.0);
        for line in tried {
            if line.1.stage().awaits_roll() {
                done.push(line);
            } else if open.iter().filter(|it| it.1.stage() == line.1.stage()).count() < 4 {
                open.push(line);
            }
        }
    }
    done.into_iter().min_by_key(|it| it.0).unwrap().2
}

/// A side's pieces by the steps that they have left.
type Row = [i32; 26];

fn row(position: &Position, seat: Seat) -> Row {
    let mut row = [0; 26];
    Place::all().for_each(|at| row[at.to_go(seat) as usize] += i32::from(position.count(seat, at)));
    row
}

fn value(position: &Position, me: Seat) -> i32 {
    let (mine, theirs) = (row(position, me), row(position, me.other()));
    if mine[0] == 15 {
        return 100_000;
    }
    let mut value = 90 * mine[0] + 65 * i32::from(position.count(me, Place::Waiting));
    for (steps, (my, their)) in (0..).zip(mine.iter().zip(theirs)) {
        value += 10 * steps * their - steps * steps * my + if (1..7).contains(&steps) { 35 * my } else { 0 };
    }
    let their_last = theirs.iter().rposition(|&it| it > 0).unwrap();
    let in_contact = |steps: usize| steps + their_last > 25;
    if !(1..25).any(|steps| mine[steps] > 0 && in_contact(steps)) {
        return value;
    }
    for (steps, &my) in mine.iter().enumerate().take(25).skip(1) {
        value -= 110 * (my - 3).max(0) + if steps < 4 { 90 * my } else { 0 };
        if my > 1 {
            value += 60 * i32::from(in_contact(steps)) + 30 * i32::from((7..13).contains(&steps));
        }
    }
    let closed = |row: &Row| (row[1..7].iter().filter(|&&it| it > 1).count() as i32).pow(2);
    let on_bar = i32::from(position.count(me.other(), Place::Bar));
    value += 135 * on_bar + closed(&mine) * (33 + 7 * on_bar.min(1));

    let sources = Vec::from_iter((1..26).filter(|&it| theirs[it] > 0));
    let mut danger = 0;
    for roll in Roll::all() {
        danger += roll.ways() as i32
            * match worst_hit(&mine, &sources, on_bar as usize, roll) {
                None => -240,
                Some(0) => 0,
                Some(covered) => 12 * covered as i32 + 15 * (4 + closed(&theirs)),
            };
    }
    value - danger / 40
}

/// The most steps that a roll of theirs can take from a blot of mine, or `None` if they can't move.
fn worst_hit(mine: &Row, sources: &[usize], on_bar: usize, roll: Roll) -> Option<usize> {
    let [low, high] = roll.faces().map(|die| die.pips() as usize);
    let orders: &[&[usize]] = if low == high { &[&[low; 4]] } else { &[&[low, high], &[high, low]] };
    let mut worst = None;
    let mut run = |mut at: usize, dice: &[usize]| {
        for &die in dice {
            if at <= die || mine[25 + die - at] > 1 {
                break;
            }
            at -= die;
            worst = worst.max(Some(if mine[25 - at] == 1 { at } else { 0 }));
        }
    };
    for dice in orders {
        let left = &dice[on_bar.min(dice.len())..];
        if on_bar > 0 {
            run(25, &dice[..=left.len()]);
        }
        if on_bar == 0 || mine[dice[0]] < 2 {
            sources.iter().for_each(|&from| run(from, left));
        }
    }
    worst
}
