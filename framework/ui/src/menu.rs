//! Offering the legal moves by number.

use crate::layout::WIDTH;
use crate::{BAD, columns, grouped};

/// Of a longer list of moves, only the first ones are shown.
const MOST_MOVES_SHOWN: usize = 40;

/// The moves with their numbers, as many to a line as will fit.
pub(crate) fn menu(moves: &[String]) -> String {
    let shown = moves.iter().zip(1..).take(MOST_MOVES_SHOWN);
    let numbered = are_numbered(moves);
    let item = |(mv, number): (&String, u32)| {
        if numbered { format!("{number:>2}) {mv}") } else { mv.clone() }
    };
    let items: Vec<String> = shown.map(item).collect();
    let widest = items.iter().map(|item| item.chars().count()).max().unwrap_or(0);
    let menu = columns(items.chunks((WIDTH / (widest + 2)).max(1)), &[]);
    match moves.len() - items.len() {
        0 if moves.is_empty() => {
            "The rules offer no move here, yet say that the game goes on.".into()
        }
        0 if moves.len() == 1 => format!("{menu}   (the only move: just press Enter)"),
        0 => menu,
        more => format!("{menu}\n... and {} more, which you can type out", grouped(more as u64)),
    }
}

/// Moves that are numbers themselves get no second number to be mistaken for.
fn are_numbered(moves: &[String]) -> bool {
    moves.iter().all(|mv| mv.parse::<usize>().is_err())
}

/// The move that a line stands for: the one with that number, or else the line itself.
pub(crate) fn chosen_move<'a>(line: &'a str, moves: &'a [String]) -> Result<&'a str, String> {
    let Some(number) = line.parse::<usize>().ok().filter(|_| are_numbered(moves)) else {
        return Ok(line);
    };
    let mv = number.checked_sub(1).and_then(|index| moves.get(index)).map(String::as_str);
    mv.ok_or_else(|| format!("{BAD}The moves are numbered from 1 to {}.{BAD:#}", moves.len()))
}
