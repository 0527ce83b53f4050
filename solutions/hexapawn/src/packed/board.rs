//! The rules on bitboards: each side's pawns are the bits of one number.

use crate::Rules;
use std::iter;

/// A position as its mover sees it: `ours` go up the board, whatever their colour. Bit
/// `row * cols + col` is a square.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Pawns {
    pub ours: u64,
    pub theirs: u64,
}

/// What stays the same throughout a game: the rules, and the size of the board.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) struct Board {
    pub rules: Rules,
    pub rows: u32,
    pub cols: u32,
    pub home_row: u64,
    pub far_row: u64,
    all: u64,
    left_column: u64,
    right_column: u64,
}

impl Board {
    /// A board of 3 to 8 rows and at most 64 squares.
    pub fn new(rules: Rules, rows: u32, cols: u32) -> Board {
        let (all, home_row) = (u64::MAX >> (64 - rows * cols), (1 << cols) - 1);
        // One bit in each row, just as 999,999 / 999 is 1,001.
        let left_column = all / home_row;
        let (far_row, right_column) = (home_row << ((rows - 1) * cols), left_column << (cols - 1));
        Board { rules, rows, cols, home_row, far_row, all, left_column, right_column }
    }

    pub fn up(&self, squares: u64) -> u64 {
        (squares << self.cols) & self.all
    }

    pub fn down(&self, squares: u64) -> u64 {
        squares >> self.cols
    }

    /// The squares just to the left and right of some squares.
    pub fn beside(&self, squares: u64) -> u64 {
        (squares & !self.left_column) >> 1 | (squares & !self.right_column) << 1
    }

    /// Some squares, and all that lie below them in their columns.
    pub fn and_below(&self, mut squares: u64) -> u64 {
        squares |= squares >> self.cols;
        squares |= squares >> (2 * self.cols);
        squares | squares.unbounded_shr(4 * self.cols)
    }

    /// The position from the other side of the table, as if the mover had passed.
    pub fn turned(&self, pawns: Pawns) -> Pawns {
        let turn = |squares: u64| squares.reverse_bits() >> (64 - self.rows * self.cols);
        Pawns { ours: turn(pawns.theirs), theirs: turn(pawns.ours) }
    }

    /// A number of at most 112 bits, which an unfinished position shares with its mirror image and
    /// no other. No rule tells left from right, so the two are worth the same.
    pub fn key(&self, pawns: Pawns) -> u128 {
        let mut image = pawns;
        for col in 0..self.cols / 2 {
            let (column, gap) = (self.left_column << col, self.cols - 1 - 2 * col);
            for side in [&mut image.ours, &mut image.theirs] {
                let unlike = (*side ^ *side >> gap) & column;
                *side ^= unlike | unlike << gap;
            }
        }
        // Neither side has reached its last row, and the other rows have at most 56 squares.
        let pack =
            |pawns: Pawns| u128::from(self.down(pawns.theirs)) << 56 | u128::from(pawns.ours);
        pack(pawns).min(pack(image))
    }

    /// The squares that we may step to and those that we may capture on, by moving one of `movers`.
    fn reach(&self, pawns: Pawns, movers: u64) -> (u64, u64) {
        let (straight, diagonal) = (self.up(movers), self.beside(self.up(movers)));
        let (steps, captures) =
            if self.rules.diagonal_steps { (diagonal, straight) } else { (straight, diagonal) };
        (steps & !(pawns.ours | pawns.theirs), captures & pawns.theirs)
    }

    /// The squares that we may move to.
    pub fn targets(&self, pawns: Pawns) -> u64 {
        let (steps, captures) = self.reach(pawns, pawns.ours);
        if self.rules.must_capture && captures != 0 { captures } else { steps | captures }
    }

    /// The position after each of our moves, still seen from our side.
    pub fn successors(&self, pawns: Pawns) -> impl Iterator<Item = Pawns> {
        let allowed = self.targets(pawns);
        each(pawns.ours).flat_map(move |from| {
            let (steps, captures) = self.reach(pawns, from);
            each((steps | captures) & allowed)
                .map(move |to| Pawns { ours: pawns.ours ^ from ^ to, theirs: pawns.theirs & !to })
        })
    }

    /// How many rows the foremost of some pawns of ours has yet to go. There must be one.
    pub fn rows_to_go(&self, pawns: u64) -> i32 {
        (self.rows - 1 - pawns.ilog2() / self.cols) as i32
    }
}

/// Each bit of a number, on its own.
fn each(mut bits: u64) -> impl Iterator<Item = u64> {
    iter::from_fn(move || {
        let bit = 1 << bits.checked_ilog2()?;
        bits ^= bit;
        Some(bit)
    })
}
