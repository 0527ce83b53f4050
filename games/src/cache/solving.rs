//! `cargo run -- solve`: the framework's search, with a student's table as its memory.

use super::Cache;
use crate::tic_tac_toe::Grid;
use ludus_core::search::{Budget, Solver, Table, Verdict};
use ludus_core::{NoPiece, Outcome, Seat, State, Turn};
use ludus_protocol::{Action, Extra};
use std::fmt;

const CAPACITIES: [usize; 7] = [1, 2, 4, 16, 128, 1024, 4096];

/// A table stores a verdict as its place here.
const VERDICTS: [Verdict; 3] = [Verdict::Loss, Verdict::Draw, Verdict::Win];

/// The commands that this assignment adds to the student's command line.
pub fn extras<C: Cache<String> + 'static>() -> [Extra; 1] {
    let work = |words: &[&str]| {
        let read = |word: &&str| {
            let capacity = word.parse().ok().filter(|it| (1..=1_000_000).contains(it));
            capacity.ok_or(format!("`{word}` is no capacity; give a number from 1 to 1000000"))
        };
        let typed = words.iter().map(read).collect::<Result<Vec<usize>, _>>()?;
        let capacities = if typed.is_empty() { &CAPACITIES[..] } else { &typed };
        show::<C, _>("21 flags", &Flags { count: 21, mover: Seat::First }, capacities)?;
        show::<C, _>("\nTic-tac-toe", &Grid::default(), capacities)
    };
    [Extra {
        name: "solve",
        about: "Solve 21 flags and tic-tac-toe with your table, at several capacities",
        action: Action::Run { example: "3 50 500", work: Box::new(work) },
    }]
}

fn show<C: Cache<String>, S: State>(
    title: &str,
    start: &S,
    capacities: &[usize],
) -> Result<(), String> {
    let failed = |why| format!("the search stopped: {why}");
    let solver = Solver::keyed_by(S::to_string);
    let (right, _) = solver.solve_once(start, &mut Budget::unlimited()).map_err(failed)?;
    println!("{title}\n  capacity     hits   misses  evictions  the first player");
    for &capacity in capacities {
        let table = Watched { cache: C::new(capacity), hits: 0, misses: 0, evictions: 0 };
        let solver = Solver::with_table(S::to_string, table);
        let (outcome, Watched { hits, misses, evictions, .. }) =
            solver.solve_once(start, &mut Budget::unlimited()).map_err(failed)?;
        let verdict = match Verdict::of(outcome, Seat::First) {
            Verdict::Loss => "loses",
            Verdict::Draw => "draws",
            Verdict::Win => "wins",
        };
        let doubt = if outcome == right { "" } else { ": WRONG, so `get` gave a wrong value" };
        println!("{capacity:>10} {hits:>8} {misses:>8} {evictions:>10}  {verdict}{doubt}");
    }
    Ok(())
}

/// A student's table, and what has happened to it.
struct Watched<C> {
    cache: C,
    hits: u64,
    misses: u64,
    evictions: u64,
}

impl<C: Cache<String>> Table<String> for Watched<C> {
    fn recall(&mut self, key: &String) -> Option<Verdict> {
        let verdict = self.cache.get(key).and_then(|place| VERDICTS.get(place as usize).copied());
        *if verdict.is_some() { &mut self.hits } else { &mut self.misses } += 1;
        verdict
    }

    fn remember(&mut self, key: String, verdict: Verdict) {
        self.evictions += u64::from(self.cache.put(key, verdict as u32).is_some());
    }

    fn make_room(&mut self, _more: usize) -> Option<usize> {
        Some(0)
    }
}

/// Take 1, 2 or 3. Whoever takes the last flag wins.
#[derive(Clone)]
struct Flags {
    count: u32,
    mover: Seat,
}

impl State for Flags {
    type Move = u32;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<u32> {
        match self.count {
            0 => Turn::Over(Outcome::Win(self.mover.other())),
            _ => Turn::Seat(self.mover),
        }
    }

    fn moves(&self) -> Vec<u32> {
        (1..=self.count.min(3)).collect()
    }

    fn after(&self, take: &u32) -> Flags {
        Flags { count: self.count - take, mover: self.mover.other() }
    }
}

/// A verdict is for the mover, so the count alone will do as a key.
impl fmt::Display for Flags {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{} flags", self.count)
    }
}
