//! Boards as text: a small one for feedback, and a large one for playing on.

use super::position::symbol;
use super::square::letter;
use super::{Position, Side};

/// A line for each row, then the letters of the columns and the mover.
pub(super) fn small(position: &Position) -> String {
    let mut text = String::new();
    for (index, row) in position.board.iter().enumerate().rev() {
        let squares: String = row.iter().flat_map(|&square| [' ', symbol(square)]).collect();
        text += &format!("{}{squares}\n", index + 1);
    }
    format!("{text}  {}    {} to move", letters(position, " "), position.mover)
}

/// A grid, with each side's name beside its home row.
pub(super) fn large(position: &Position) -> String {
    let rule =
        |left, join, right| format!("  {left}{}{right}\n", vec!["───"; position.cols()].join(join));
    let row = |(index, row): (usize, &Vec<Option<Side>>)| {
        let cell =
            |&square: &Option<Side>| format!(" {} │", square.map_or(' ', |_| symbol(square)));
        let owner = Side::ALL.into_iter().find(|&side| position.home_row(side) == index);
        let label = owner.map(|side| format!("  {side}: {}", symbol(owner))).unwrap_or_default();
        format!("{} │{}{label}\n", index + 1, row.iter().map(cell).collect::<String>())
    };
    let rows: Vec<String> = position.board.iter().enumerate().rev().map(row).collect();
    let (top, between, foot) = (rule('┌', "┬", '┐'), rule('├', "┼", '┤'), rule('└', "┴", '┘'));
    format!("{top}{}{foot}    {}", rows.join(&between), letters(position, "   "))
}

fn letters(position: &Position, gap: &str) -> String {
    (0..position.cols()).map(|col| letter(col).to_string()).collect::<Vec<_>>().join(gap)
}

impl Position {
    /// The board with its rows and columns labelled, for people to look at.
    pub fn drawing(&self) -> String {
        large(self)
    }
}
