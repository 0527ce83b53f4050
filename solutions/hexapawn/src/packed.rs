//! Hexapawn again, for speed: each side's pawns are the bits of one number.
//!
//! The search is the framework's own. What makes it quick is a position that is copied without
//! allocating, a key that mirror images share, and trying the likeliest move first.

use crate::Rules;
use ludus_core::search::{Oracle, Solver, Via};
use ludus_core::{NoPiece, Outcome, Seat, State, Turn};
use ludus_games::hexapawn::{Move, Side, Square, Table};
use std::{fmt, iter};

/// A position as its mover sees it: `ours` always go up the board. Bit `row * cols + col` is a square.
#[derive(Clone, Copy)]
struct Packed {
    ours: u64,
    theirs: u64,
    mover: Seat,
    shape: Shape,
    rules: Rules,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Shape {
    rows: u8,
    cols: u8,
}

impl Shape {
    fn squares(self) -> u32 {
        u32::from(self.rows * self.cols)
    }

    fn all(self) -> u64 {
        u64::MAX >> (64 - self.squares())
    }

    fn home_row(self) -> u64 {
        (1 << self.cols) - 1
    }

    /// One bit in each row, just as 999,999 / 999 is 1,001.
    fn left_column(self) -> u64 {
        self.all() / self.home_row()
    }

    fn bit(self, square: Square) -> u64 {
        1 << (square.row * usize::from(self.cols) + square.col)
    }

    /// The squares of some bits, from the far end of the board down.
    fn each(self, mut bits: u64) -> impl Iterator<Item = Square> {
        iter::from_fn(move || {
            let (index, cols) = (bits.checked_ilog2()? as usize, usize::from(self.cols));
            bits ^= 1 << index;
            Some(Square { col: index % cols, row: index / cols })
        })
    }

    /// The squares straight ahead of some pawns, or else those diagonally ahead.
    fn ahead(self, pawns: u64, diagonally: bool) -> u64 {
        let (straight, edge) = ((pawns << self.cols) & self.all(), self.left_column());
        let sideways = ((straight & !edge) >> 1) | ((straight << 1) & !edge & self.all());
        if diagonally { sideways } else { straight }
    }

    /// The board from the other side of the table.
    fn turned(self, pawns: u64) -> u64 {
        pawns.reverse_bits() >> (64 - self.squares())
    }

    fn mirrored(self, pawns: u64) -> u64 {
        let column = self.left_column();
        (0..self.cols).map(|col| ((pawns >> col) & column) << (self.cols - 1 - col)).sum()
    }
}

impl Packed {
    fn of(table: &Table, rules: Rules) -> Packed {
        let (position, mover) = (table.position(), table.position().mover);
        let shape = Shape { rows: position.rows() as u8, cols: position.cols() as u8 };
        let [ours, theirs] = [mover, mover.other()].map(|side| {
            let pawns = position.pawns(side).map(|pawn| shape.bit(pawn)).sum();
            if mover == Side::White { pawns } else { shape.turned(pawns) }
        });
        Packed { ours, theirs, mover: mover.seat(), shape, rules }
    }

    fn key(&self) -> ([u64; 2], Shape) {
        let pawns = [self.ours, self.theirs];
        (pawns.min(pawns.map(|side| self.shape.mirrored(side))), self.shape)
    }

    fn captures(&self, pawns: u64) -> u64 {
        self.shape.ahead(pawns, !self.rules.diagonal_steps) & self.theirs
    }

    /// The squares that some of our pawns may move to.
    fn targets(&self, pawns: u64) -> u64 {
        if self.rules.must_capture && self.captures(self.ours) != 0 {
            return self.captures(pawns);
        }
        let steps = self.shape.ahead(pawns, self.rules.diagonal_steps) & !(self.ours | self.theirs);
        steps | self.captures(pawns)
    }

    /// How unpromising a move is. Best is to win at once, and worst to let the opponent. In between,
    /// a move that leaves few replies is often good, and is quickly refuted if it is not.
    fn doubt(&self, mv: &Move) -> u32 {
        let next = self.after(mv);
        let replies = next.targets(next.ours);
        if next.theirs & self.shape.home_row() != 0 {
            0
        } else if self.shape.turned(replies) & self.shape.home_row() != 0 {
            u32::MAX
        } else {
            replies.count_ones() + next.captures(next.ours).count_ones() + next.ours.count_ones()
        }
    }
}

impl State for Packed {
    type Move = Move;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<Move> {
        let winner = if self.ours == 0 || self.theirs & self.shape.home_row() != 0 {
            self.mover.other()
        } else if self.targets(self.ours) != 0 {
            return Turn::Seat(self.mover);
        } else if self.rules.stuck_wins {
            self.mover
        } else {
            self.mover.other()
        };
        Turn::Over(Outcome::Win(winner))
    }

    fn moves(&self) -> Vec<Move> {
        let (shape, mut moves) = (self.shape, Vec::new());
        if self.turn().seat().is_some() {
            for from in shape.each(self.ours) {
                let go = |to| Move { from, to, captures: self.theirs & shape.bit(to) != 0 };
                moves.extend(shape.each(self.targets(shape.bit(from))).map(go));
            }
        }
        moves.sort_by_cached_key(|mv| self.doubt(mv));
        moves
    }

    fn after(&self, mv: &Move) -> Packed {
        let (from, to) = (self.shape.bit(mv.from), self.shape.bit(mv.to));
        Packed {
            ours: self.shape.turned(self.theirs & !to),
            theirs: self.shape.turned(self.ours ^ from ^ to),
            mover: self.mover.other(),
            ..*self
        }
    }
}

impl fmt::Display for Packed {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{:b} against {:b}", self.ours, self.theirs)
    }
}

/// Solves a [`Table`] by packing it first.
pub(crate) fn solver(rules: Rules) -> impl Oracle<Table> {
    Via(Solver::keyed_by(Packed::key), move |table: &Table| Packed::of(table, rules))
}
