//! The reference, written as a student's `src/lib.rs`. `NOTES.md` says how its player was found.

use ludus_core::search::Evaluator;
use ludus_core::{Action, Player, Seat, State};
use ludus_games::acey_deucey::{Board, Move, Place, Point, Position, Roll, Score, Strategy};
use std::cmp::Reverse;
use std::collections::HashSet;

/// A complete solution.
#[derive(Default)]
pub struct Solution;

impl Strategy for Solution {
    fn pips(&self, position: &Position, seat: Seat) -> u32 {
        let pieces = |place| u32::from(position.count(seat, place));
        Place::all().map(|place| pieces(place) * u32::from(place.to_go(seat))).sum()
    }

    fn shots(&self, position: &Position, blot: Point) -> u32 {
        let hits = |roll: &Roll| can_hit(&position.after(&Move::Roll(*roll)), blot);
        Roll::all().filter(hits).map(Roll::ways).sum()
    }

    fn turn_ends(&self, position: &Position) -> Vec<Position> {
        let (mut ends, mut to_try, mut seen) = (Vec::new(), vec![*position], HashSet::new());
        while let Some(so_far) = to_try.pop() {
            let moves = so_far.moves();
            if moves.is_empty() {
                ends.push(so_far);
            }
            // Many orders lead to one position, which is followed only once.
            to_try
                .extend(moves.iter().map(|mv| so_far.after(mv)).filter(|next| seen.insert(*next)));
        }
        ends
    }

    fn expected(&self, position: &Position, score: Score) -> i32 {
        let me = position.mover();
        let best = |roll| {
            let ends = self.turn_ends(&position.after(&Move::Roll(roll)));
            ends.iter().map(|end| score(end, me)).max().unwrap_or_default()
        };
        Roll::all().map(|roll| roll.ways() as i32 * best(roll)).sum()
    }

    fn evaluator(&self) -> Box<dyn Evaluator<Board>> {
        Box::new(Judge)
    }

    fn player(&self, _seed: u64) -> Box<dyn Player<Board>> {
        Box::new(Planner::new(4))
    }
}

/// Whether the dice that are left can take a piece to the blot. Naming a double moves no piece, so the
/// search stops there.
fn can_hit(position: &Position, blot: Point) -> bool {
    position.moves().iter().any(|mv| match mv.path() {
        Some((_, to)) => to == Place::Point(blot) || can_hit(&position.after(mv), blot),
        None => false,
    })
}

/// Compares the two sides.
pub struct Judge;

impl Evaluator<Board> for Judge {
    fn evaluate(&self, board: &Board, seat: Seat) -> f64 {
        let lead = f64::from(worth(board.state(), seat) - worth(board.state(), seat.other()));
        lead / (lead.abs() + 2000.0)
    }
}

/// Plans a whole turn, one die at a time, and follows only the most promising lines: a beam search.
pub struct Planner {
    width: usize,
    /// The moves still to make, last first, each with the position that it is for.
    plan: Vec<(Position, Move)>,
}

impl Planner {
    /// For each set of dice that is left to play, it follows `width` lines.
    pub fn new(width: usize) -> Planner {
        Planner { width, plan: Vec::new() }
    }

    fn make_plan(&mut self, start: Position) {
        // Each line is its last position, with the move and the line that led there.
        let mut lines = vec![(start, Move::Pass, 0)];
        let (mut newest, mut best) = (0..1, (i32::MIN, 0));
        while !newest.is_empty() {
            let mut longer: Vec<(i32, (Position, Move, usize))> = Vec::new();
            for line in newest.clone() {
                for mv in lines[line].0.moves() {
                    let next = lines[line].0.after(&mv);
                    if longer.iter().all(|(_, (other, ..))| *other != next) {
                        longer.push((worth(&next, start.mover()), (next, mv, line)));
                    }
                }
            }
            longer.sort_by_key(|(worth, _)| Reverse(*worth));
            for (worth, line) in longer {
                let rivals = lines[newest.end..].iter().filter(|it| it.0.stage() == line.0.stage());
                if rivals.count() < self.width {
                    if line.0.stage().awaits_roll() && worth > best.0 {
                        best = (worth, lines.len());
                    }
                    lines.push(line);
                }
            }
            newest = newest.end..lines.len();
        }
        self.plan.clear();
        let mut line = best.1;
        while line != 0 {
            let (_, mv, before) = lines[line];
            self.plan.push((lines[before].0, mv));
            line = before;
        }
    }
}

impl Player<Board> for Planner {
    fn act(&mut self, board: &Board) -> Action<Move> {
        if self.plan.last().is_none_or(|(position, _)| position != board.state()) {
            self.make_plan(*board.state());
        }
        self.plan.pop().map_or(Action::Resign, |(_, mv)| Action::Move(mv))
    }
}

/// Where pieces enter from, as a distance to go.
const OUTSIDE: usize = 25;

/// One side's pieces, by how far each has to go. A set of such distances is a bit for each.
#[derive(Default)]
struct Side {
    counts: [i32; OUTSIDE + 1],
    bar: i32,
    pips: i32,
    occupied: u32,
    /// The points on which it has two pieces or more.
    made: u32,
}

impl Side {
    fn of(position: &Position, seat: Seat) -> Side {
        let mut side = Side { bar: position.count(seat, Place::Bar).into(), ..Side::default() };
        for place in Place::all() {
            let count = i32::from(position.count(seat, place));
            if count > 0 {
                let to_go = place.to_go(seat);
                side.counts[usize::from(to_go)] += count;
                side.pips += count * i32::from(to_go);
                side.occupied |= 1 << to_go;
                side.made |= u32::from(count >= 2 && matches!(place, Place::Point(_))) << to_go;
            }
        }
        side
    }

    /// Each point at home matters more than the last, as it takes a die from a piece that must enter.
    fn home_strength(&self) -> i32 {
        ((self.made & 0b111_1110).count_ones() as i32).pow(2)
    }

    /// Every point that some piece can land on with a roll. It can't land on those that are `closed`.
    fn reach(&self, (a, b): (u32, u32), closed: u32) -> u32 {
        let step = |from: u32, die: u32| (from >> die) & !closed & !1;
        let mut reached = 0;
        for (first, second) in [(a, b), (b, a)] {
            let (dice, count) = ([first, second, first, second], if a == b { 4 } else { 2 });
            let (mut landed, mut played) = (0, 0);
            while played < count {
                let from = if self.bar > played { 1 << OUTSIDE } else { self.occupied | landed };
                match step(from, dice[played as usize]) {
                    0 => break,
                    points => landed |= points,
                }
                played += 1;
            }
            reached |= landed;
        }
        reached
    }
}

/// A set of points, as the other side counts them.
fn mirrored(points: u32) -> u32 {
    points.reverse_bits() >> (31 - OUTSIDE) & !1 & !(1 << OUTSIDE)
}

/// How good a position is for a seat that has just moved. Ten is about one pip.
fn worth(position: &Position, seat: Seat) -> i32 {
    let (me, them) = (Side::of(position, seat), Side::of(position, seat.other()));
    if me.pips == 0 {
        return 1_000_000;
    }
    let mut worth = 10 * them.pips + 90 * me.counts[0];
    // By the square of the distance, so that the pieces at the back move first.
    for to_go in 1..=OUTSIDE {
        worth -= me.counts[to_go] * (to_go * to_go) as i32;
    }
    worth += 65 * (me.counts[OUTSIDE] - me.bar) + 35 * me.counts[1..=6].iter().sum::<i32>();

    let ahead_of_them = (1 << (them.occupied | 1).ilog2()) - 1;
    let (walls, blots) = (mirrored(me.made), mirrored(me.occupied & !me.made));
    if (walls | blots) & ahead_of_them == 0 {
        return worth;
    }
    // A piece that is deep in the home, or the fourth on a point, can't help to make another point.
    let stacked: i32 = me.counts[1..OUTSIDE].iter().map(|count| (count - 3).max(0)).sum();
    worth -= 110 * stacked + 90 * me.counts[1..=3].iter().sum::<i32>();
    worth += 60 * (walls & ahead_of_them).count_ones() as i32
        + 30 * (me.made >> 7 & 0b11_1111).count_ones() as i32;
    worth += me.home_strength() * if them.bar > 0 { 40 } else { 33 } + 135 * them.bar;

    let (mut shots, mut pips_at_risk, mut stuck) = (0, 0, 0);
    for a in 1..7 {
        for b in a..7 {
            let (reach, ways) = (them.reach((a, b), walls), if a == b { 1 } else { 2 });
            if reach == 0 {
                stuck += ways;
            } else if reach & blots != 0 {
                shots += ways;
                pips_at_risk += ways * (reach & blots).ilog2() as i32;
            }
        }
    }
    worth + 6 * stuck - pips_at_risk * 3 / 10 - shots * (4 + them.home_strength()) * 3 / 8
}
