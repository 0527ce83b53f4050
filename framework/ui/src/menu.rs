//! Offering the legal moves by number.

use crate::layout::WIDTH;
use crate::{BAD, columns, grouped};

/// Of a longer list of moves, only the first ones are shown.
const MOST_MOVES_SHOWN: usize = 40;

/// The moves with their numbers, as many to a line as will fit.
pub(crate) fn menu(moves: &[String]) -> String {
    let item = |(mv, number): (&String, usize)| {
        if *mv == number.to_string() { mv.clone() } else { format!("{number:>2}) {mv}") }
    };
    let numbers = own_numbers(moves).map_or_else(|| (1..=moves.len()).collect(), |(_, own)| own);
    let shown = moves.iter().zip(numbers).take(MOST_MOVES_SHOWN);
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

/// Moves that differ only in a number of their own, like `take 2` and `take 7`, go by that, so that
/// there is no second number to mistake it for. This gives the word that they share, and the numbers.
fn own_numbers(moves: &[String]) -> Option<(&str, Vec<usize>)> {
    let word = moves.first()?.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_one_word = word.is_empty() || (word.ends_with(' ') && word.split(' ').count() == 2);
    let numbers = moves.iter().map(|mv| mv.strip_prefix(word)?.parse().ok());
    is_one_word.then_some((word, numbers.collect::<Option<_>>()?))
}

/// The move that a line stands for: the one with that number, or else the line itself.
pub(crate) fn chosen_move(line: &str, moves: &[String]) -> Result<String, String> {
    let Ok(typed) = line.parse::<usize>() else { return Ok(line.to_string()) };
    if let Some((word, _)) = own_numbers(moves) {
        // If that is illegal, the game will say why.
        return Ok(format!("{word}{typed}"));
    }
    let mv = typed.checked_sub(1).and_then(|index| moves.get(index));
    mv.cloned().ok_or_else(|| format!("{BAD}No move has the number {typed}.{BAD:#}"))
}
