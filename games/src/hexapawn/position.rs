use super::{Side, Square};
use ludus_core::text::ParsePositionError;
use std::fmt;
use std::ops::{Index, IndexMut, RangeInclusive};
use std::str::FromStr;

pub(super) const ROWS_ALLOWED: RangeInclusive<usize> = 3..=8;
pub(super) const MOST_SQUARES: usize = 64;

/// The pawns, and whose turn it is: `W/ppp/.../PPP`.
///
/// `position[square]` reads or changes a square, and panics if that is off the board.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Position {
    /// The side that is to move.
    pub mover: Side,
    /// What stands on each square, as `board[row][col]`. Row 0 is White's home row.
    pub board: Vec<Vec<Option<Side>>>,
}

impl Position {
    /// How a game starts on a board of this size.
    ///
    /// # Panics
    ///
    /// If there are no rows.
    pub fn opening(rows: usize, cols: usize) -> Position {
        let mut board = vec![vec![None; cols]; rows];
        board[0].fill(Some(Side::White));
        board[rows - 1].fill(Some(Side::Black));
        Position { mover: Side::White, board }
    }

    /// How many rows the board has.
    pub fn rows(&self) -> usize {
        self.board.len()
    }

    /// How many columns the board has.
    pub fn cols(&self) -> usize {
        self.board.first().map_or(0, Vec::len)
    }

    /// Whether a square is on the board.
    pub fn contains(&self, square: Square) -> bool {
        square.row < self.rows() && square.col < self.cols()
    }

    /// The row that a side starts from, which is the row that its opponent is making for.
    pub fn home_row(&self, side: Side) -> usize {
        match side {
            Side::White => 0,
            Side::Black => self.rows() - 1,
        }
    }

    /// The squares on which a side has pawns.
    pub fn pawns(&self, side: Side) -> impl Iterator<Item = Square> {
        let row = |row| (0..self.cols()).map(move |col| Square { col, row });
        (0..self.rows()).flat_map(row).filter(move |&square| self[square] == Some(side))
    }

    /// Reads any board, possible or not.
    pub(super) fn read(text: &str) -> Result<Position, String> {
        // A word processor makes one character of three dots.
        let text = text.split_whitespace().collect::<String>().replace('…', "...");
        let Some((mover, rows)) = text.split_once('/') else {
            return Err(format!("`{text}` has no rows, as `W/ppp/.../PPP` has"));
        };
        let mover = match mover {
            "W" | "w" => Side::White,
            "B" | "b" => Side::Black,
            _ => return Err(format!("a position begins with its mover, W or B, not `{mover}`")),
        };
        let square = |symbol| match symbol {
            'P' => Ok(Some(Side::White)),
            'p' => Ok(Some(Side::Black)),
            '.' => Ok(None),
            _ => Err(format!("a square is `P` (White), `p` (Black) or `.`, not `{symbol}`")),
        };
        let board = rows.rsplit('/').map(|row| row.chars().map(square).collect());
        Ok(Position { mover, board: board.collect::<Result<_, _>>()? })
    }

    fn check_shape(&self) -> Result<(), String> {
        let (rows, cols) = (self.rows(), self.cols());
        if let Some(row) = self.board.iter().position(Vec::is_empty) {
            Err(format!("row {} has no squares", row + 1))
        } else if let Some(row) = self.board.iter().position(|row| row.len() != cols) {
            Err(format!("rows 1 and {} differ in length", row + 1))
        } else if !ROWS_ALLOWED.contains(&rows) {
            Err(format!("a board has 3 to 8 rows, not {rows}"))
        } else if rows * cols > MOST_SQUARES {
            Err(format!("a board has at most {MOST_SQUARES} squares, not {}", rows * cols))
        } else {
            Ok(())
        }
    }

    fn check_pawns(&self) -> Result<(), String> {
        let (mover, waiter) = (self.mover, self.mover.other());
        let crowded = |side: &Side| self.pawns(*side).count() > self.cols();
        let across = |side: Side| {
            self.pawns(side).filter(|pawn| pawn.row == self.home_row(side.other())).count()
        };
        if let Some(side) = Side::ALL.into_iter().find(crowded) {
            Err(format!("{side} has more pawns than the board has columns"))
        } else if self.pawns(waiter).next().is_none() {
            Err(format!("{waiter} has no pawns, so can't have made the last move"))
        } else if across(mover) > 0 {
            Err(format!("{mover} is on the far row already, so it can't be {mover}'s turn"))
        } else if across(waiter) > 1 {
            Err(format!("{waiter} has several pawns on the far row, but the first ends the game"))
        } else {
            Ok(())
        }
    }
}

impl Index<Square> for Position {
    type Output = Option<Side>;

    fn index(&self, square: Square) -> &Option<Side> {
        &self.board[square.row][square.col]
    }
}

impl IndexMut<Square> for Position {
    fn index_mut(&mut self, square: Square) -> &mut Option<Side> {
        &mut self.board[square.row][square.col]
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(if self.mover == Side::White { "W" } else { "B" })?;
        for row in self.board.iter().rev() {
            write!(f, "/{}", row.iter().copied().map(symbol).collect::<String>())?;
        }
        Ok(())
    }
}

impl FromStr for Position {
    type Err = ParsePositionError;

    fn from_str(text: &str) -> Result<Position, ParsePositionError> {
        let position = Position::read(text).map_err(ParsePositionError)?;
        position.check_shape().and_then(|()| position.check_pawns()).map_err(ParsePositionError)?;
        Ok(position)
    }
}

pub(super) fn symbol(square: Option<Side>) -> char {
    match square {
        Some(Side::White) => 'P',
        Some(Side::Black) => 'p',
        None => '.',
    }
}
