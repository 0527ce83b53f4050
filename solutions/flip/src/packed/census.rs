//! Solving every opening, a family at a time.

use super::dense::Dense;
use super::dice::Dice;
use super::family::Family;
use super::moves::Moves;
use super::pile::pile;
use super::verdict::mover_wins;
use ludus_core::search::{Budget, Unsolved};
use ludus_core::text::Progress;
use std::collections::BTreeMap;
use std::sync::Mutex;
use std::thread;

/// Each thread holds one table, of up to 92 MB.
const MOST_THREADS: usize = 8;
/// Fewer openings than this are solved about as soon as a thread is started.
const OPENINGS_FOR_A_THREAD: usize = 1_000;

/// Whether the mover wins with each hand against each hand, in rows by the mover's.
///
/// Families have no position in common. So threads share nothing but the list of work, and a table
/// is freed as soon as its openings are solved.
pub(super) fn openings_won(
    moves: &Moves,
    hands: &[Vec<u8>],
    progress: Progress,
) -> Result<Vec<bool>, Unsolved> {
    let hands = Vec::from_iter(hands.iter().map(|hand| pile(hand)));
    let opening = |at: usize| Dice::opening(hands[at / hands.len()], hands[at % hands.len()]);
    let openings = hands.len().pow(2);

    let mut families = BTreeMap::<Family, Vec<usize>>::new();
    for at in 0..openings {
        families.entry(Family::of(&opening(at)).ok_or(Unsolved::TooLarge)?).or_default().push(at);
    }
    // The largest go first, so that the threads finish together.
    let mut families = Vec::from_iter(families);
    families.sort_by_key(|(family, _)| family.size());
    let families = Mutex::new(families);
    let next_family = || families.lock().expect("no thread panics").pop();

    let results = Mutex::new((vec![false; openings], 0));
    let work = || {
        while let Some((family, members)) = next_family() {
            let (table, budget) = (Dense::new(family)?, &mut Budget::unlimited());
            let solve = |at: &usize| mover_wins(moves, table.visit(), (opening(*at), None), budget);
            let verdicts = members.iter().map(solve).collect::<Result<Vec<_>, _>>()?;
            // Reporting under the lock keeps the reports in rising order.
            let (won, done) = &mut *results.lock().expect("no thread panics");
            members.iter().zip(verdicts).for_each(|(at, verdict)| won[*at] = verdict);
            *done += members.len() as u64;
            progress(*done, openings as u64);
        }
        Ok(())
    };
    let cores = thread::available_parallelism().map_or(1, usize::from);
    on_threads(cores.min(MOST_THREADS).min(openings / OPENINGS_FOR_A_THREAD), work)?;
    Ok(results.into_inner().expect("no thread panics").0)
}

/// Does the work on this thread, and on as many others as can be started, up to `threads` in all.
fn on_threads(
    threads: usize,
    work: impl Fn() -> Result<(), Unsolved> + Sync,
) -> Result<(), Unsolved> {
    thread::scope(|scope| {
        let start = |_| thread::Builder::new().spawn_scoped(scope, &work).ok();
        let others = Vec::from_iter((1..threads).filter_map(start));
        work()?;
        others.into_iter().try_for_each(|other| other.join().expect("no thread panics"))
    })
}
