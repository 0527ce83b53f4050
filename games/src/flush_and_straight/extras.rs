//! `cargo run -- deal` and `census`, on a student's own code.

use super::{Flags, FlushAndStraight, Hand, census, deal, write_hand};
use ludus_core::seeded;
use ludus_protocol::{Action, Answer, Extra, Table, catch};
use std::iter;
use std::sync::Arc;

/// The commands that this assignment adds to the student's command line.
pub fn extras(solution: Arc<dyn FlushAndStraight>) -> [Extra; 2] {
    let dealer = Arc::clone(&solution);
    let figures = move || {
        let counts = census(&*solution, &|_, _| {});
        counts.into_iter().map(|count| (count.value, count.meaning)).collect()
    };
    [
        Extra {
            name: "deal",
            about: "Deal random hands, and see what your code says of each",
            action: Action::Sample(Box::new(move |seed, count| table(&*dealer, seed, count))),
        },
        Extra {
            name: "census",
            about: "Count the flushes and straights that your code finds among all hands",
            action: Action::Count(Box::new(figures)),
        },
    ]
}

fn table(solution: &dyn FlushAndStraight, seed: u64, count: usize) -> Table {
    let mut rng = seeded(seed);
    let headings = ["hand", "flush", "straight", "highest", "name"].map(String::from).to_vec();
    let rows = (0..count).map(|_| row(solution, &deal(&mut rng)));
    iter::once(headings).chain(rows).collect()
}

fn row(solution: &dyn FlushAndStraight, hand: &Hand) -> Vec<String> {
    vec![
        write_hand(hand),
        cell(|| solution.is_flush(hand)),
        cell(|| solution.is_straight(hand)),
        cell(|| solution.highest(hand)),
        cell(|| solution.name(Flags::of(solution, hand))),
    ]
}

/// A method that fails spoils only its own cell, so that `deal` is of use from the first part on.
fn cell<A: Answer>(method: impl FnOnce() -> A) -> String {
    match catch(method) {
        Ok(answer) => answer.write(),
        Err(panic) if panic.unwritten().is_some() => "todo".to_string(),
        Err(panic) => format!("panic at {}", panic.place),
    }
}
