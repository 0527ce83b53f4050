//! The rules of Hexapawn in every variant, and the workings of the Candy Computer.

use ludus_core::Seeded;
use ludus_games::hexapawn::{Cup, Hexapawn, Move, Position, Side, Square};
use rand::seq::IndexedRandom;
use std::collections::BTreeSet;

/// What varies from term to term. A student writes one variant, and needs none of this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Whether a player who has pawns but no move wins.
    pub stuck_wins: bool,
    /// Whether a player who can capture must.
    pub must_capture: bool,
    /// Whether pawns step diagonally and capture straight ahead.
    pub diagonal_steps: bool,
}

const THIS_TERM: Rules = Rules { stuck_wins: false, must_capture: false, diagonal_steps: false };

/// Hexapawn, by some rules.
pub struct Solution {
    /// The variant.
    pub rules: Rules,
}

impl Default for Solution {
    fn default() -> Solution {
        Solution { rules: THIS_TERM }
    }
}

impl Hexapawn for Solution {
    fn moves(&self, position: &Position) -> Vec<Move> {
        if has_crossed(position, position.mover.other()) {
            return Vec::new();
        }
        let mut moves = Vec::new();
        for from in position.pawns(position.mover) {
            for to in squares_ahead(position, from) {
                let captures = (to.col == from.col) == self.rules.diagonal_steps;
                let needed = if captures { Some(position.mover.other()) } else { None };
                if position[to] == needed {
                    moves.push(Move { from, to, captures });
                }
            }
        }
        if self.rules.must_capture && moves.iter().any(|mv| mv.captures) {
            moves.retain(|mv| mv.captures);
        }
        moves
    }

    fn after(&self, position: &Position, mv: Move) -> Position {
        let mut next = position.clone();
        next[mv.from] = None;
        next[mv.to] = Some(position.mover);
        next.mover = position.mover.other();
        next
    }

    fn winner(&self, position: &Position) -> Option<Side> {
        let (mover, opponent) = (position.mover, position.mover.other());
        if has_crossed(position, opponent) || position.pawns(mover).count() == 0 {
            Some(opponent)
        } else if self.moves(position).is_empty() {
            Some(if self.rules.stuck_wins { mover } else { opponent })
        } else {
            None
        }
    }

    fn is_won(&self, position: &Position) -> bool {
        match self.winner(position) {
            Some(winner) => winner == position.mover,
            None => self.moves(position).iter().any(|&mv| !self.is_won(&self.after(position, mv))),
        }
    }

    fn mirror(&self, position: &Position) -> Position {
        let mut image = position.clone();
        for row in &mut image.board {
            row.reverse();
        }
        image
    }

    fn mirror_move(&self, mv: Move, cols: usize) -> Move {
        let reflect = |square: Square| Square { col: cols - 1 - square.col, ..square };
        Move { from: reflect(mv.from), to: reflect(mv.to), ..mv }
    }

    fn faced(&self, start: &Position) -> Vec<Position> {
        let mut seen = BTreeSet::new();
        let mut waiting = vec![start.clone()];
        while let Some(position) = waiting.pop() {
            if self.winner(&position).is_none() && seen.insert(position.clone()) {
                waiting.extend(self.moves(&position).iter().map(|&mv| self.after(&position, mv)));
            }
        }
        seen.into_iter().filter(|position| position.mover == Side::Black).collect()
    }

    fn fill(&self, cups: &[Cup], position: &Position, moves: &[Move]) -> Vec<Cup> {
        let mut cups = cups.to_vec();
        // To top up a cup that is there already would undo what the machine has learned.
        if !cups.iter().any(|cup| cup.position == *position) {
            cups.push(Cup { position: position.clone(), candies: moves.to_vec() });
        }
        cups
    }

    fn draw(&self, candies: &[Move], rng: &mut Seeded) -> Option<Move> {
        candies.choose(rng).copied()
    }

    fn learn(&self, cups: &[Cup], drawn: &[(Position, Move)], won: bool) -> Vec<Cup> {
        let mut cups = cups.to_vec();
        if !won && let Some((position, blunder)) = drawn.last() {
            for cup in cups.iter_mut().filter(|cup| cup.position == *position) {
                cup.candies.retain(|candy| candy != blunder);
            }
        }
        cups
    }
}

/// Whether a side has a pawn on the far row.
fn has_crossed(position: &Position, side: Side) -> bool {
    position.pawns(side).any(|pawn| pawn.row == position.home_row(side.other()))
}

/// The squares just ahead of one of the mover's pawns: three, or fewer at an edge.
fn squares_ahead(position: &Position, pawn: Square) -> impl Iterator<Item = Square> {
    let row = match position.mover {
        Side::White => pawn.row + 1,
        Side::Black => pawn.row - 1,
    };
    let cols = pawn.col.saturating_sub(1)..=pawn.col + 1;
    cols.map(move |col| Square { col, row }).filter(|&square| position.contains(square))
}
