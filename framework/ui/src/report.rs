//! What `solve` and `census` print, for staff and students alike.

use crate::{columns, grouped};
use ludus_core::search::Verdict;
use ludus_core::text::{Count, Solution};

/// A solved position, in words.
pub fn solution_report(position: &str, solution: &Solution) -> String {
    let Solution { verdict, plies, mv } = solution;
    let summary = format!("{position} is a {verdict} for the mover");
    let Some(mv) = mv else {
        return format!("{summary}: the game is over.");
    };
    let advice = match (verdict, plies) {
        (Verdict::Win, None) => "A winning move",
        (Verdict::Win, Some(_)) => "The quickest way",
        (Verdict::Draw, _) => "A move that keeps the draw",
        (Verdict::Loss, None) => "Every move loses; one of them",
        (Verdict::Loss, Some(_)) => "The slowest way",
    };
    format!("{summary}{}.\n{advice}: {mv}", distance(*plies))
}

/// The figures of a census, with what they mean.
pub fn census_report(counts: &[Count]) -> String {
    columns(counts.iter().map(|count| [grouped(count.value), count.meaning.clone()]), &[0])
}

/// How far off the end is, as words to go after a verdict.
pub(crate) fn distance(plies: Option<u32>) -> String {
    match plies {
        None => String::new(),
        Some(1) => " in 1 move".to_string(),
        Some(plies) => format!(" in {} moves, counting both players'", grouped(plies.into())),
    }
}
