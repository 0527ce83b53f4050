// Ludus assignment: critique
// Keep the line above: it tells the grader which assignment this is.

//! Nim, Flip behind both of the framework's traits, and a front end. `README.md` is the brief.
//!
//! Replace each `todo!()`, part by part, and run `cargo run -- check` as you go. Give the structs
//! whatever fields they need, and add whatever functions and modules you like, but keep `Solution`
//! and the signatures as they are.

#![allow(unused_variables)] // Delete this line once no `todo!()` is left.

use ludus_core::{Board, IllegalMove, NoPiece, Player, State, Turn};
use ludus_games::critique::{Adaptor, Critique, Deal};
use ludus_games::flip::{Flip, Held, Move, Position};
use std::fmt;
use std::io::{self, BufRead, Write};
use std::sync::Arc;

/// Your three games, and your front end.
#[derive(Default)]
pub struct Solution;

impl Critique for Solution {
    type Nim = Nim;
    type Wide = Wide;
    type Narrow = Narrow;

    /// A game of Nim in which the first seat is to take from `heap`, which is at least 1.
    fn nim(&self, heap: u32) -> Nim {
        todo!("part 1 (nim)")
    }

    /// Runs a game to its end, with a person in the first seat and `opponent` in the second.
    ///
    /// Read only from `input`, and write only to `output`. The brief lists the lines.
    fn talk<B: Board>(
        &self,
        board: B,
        opponent: impl Player<B> + 'static,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()> {
        todo!("part 4 (talk)")
    }
}

/// Part 1: one moment of a game of Nim.
#[derive(Clone)]
pub struct Nim {}

impl State for Nim {
    type Move = u32;
    type Piece = NoPiece;

    /// The seats alternate, and whoever is to move from a heap of 1 has lost.
    fn turn(&self) -> Turn<u32> {
        todo!("part 1 (turn)")
    }

    /// From 1 up to half of the heap, rounded down.
    fn moves(&self) -> Vec<u32> {
        todo!("part 1 (moves)")
    }

    fn after(&self, taken: &u32) -> Nim {
        todo!("part 1 (after)")
    }
}

impl fmt::Display for Nim {
    /// The number of counters that are left, and nothing else.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        todo!("part 1 (fmt)")
    }
}

/// Part 2: Flip against the clock, behind the wide trait. Write it by hand: without `History`,
/// `Table` or your own `Narrow`.
#[derive(Clone)]
pub struct Wide {}

impl Adaptor for Wide {
    fn new(rules: Arc<dyn Flip>, deal: Deal) -> Wide {
        todo!("part 2 (new)")
    }

    fn position(&self) -> Position {
        todo!("part 2 (position)")
    }
}

impl Board for Wide {
    type Move = Move;
    type Piece = Held;

    /// A mover who has lost has lost. Otherwise, the game is drawn once no turns are left.
    fn turn(&self) -> Turn<Move> {
        todo!("part 2 (turn)")
    }

    /// What the rules offer, with each take-back's dice in rising order; none once the game is over.
    fn moves(&self) -> Vec<Move> {
        todo!("part 2 (moves)")
    }

    /// Makes a move that is among `moves`. Any other is handed back, and changes nothing.
    fn push(&mut self, mv: Move) -> Result<(), IllegalMove<Move>> {
        todo!("part 2 (push)")
    }

    /// Undoes all that the last move did, and returns it.
    fn pop(&mut self) -> Option<Move> {
        todo!("part 2 (pop)")
    }

    /// The moves made so far, oldest first.
    fn played(&self) -> &[Move] {
        todo!("part 2 (played)")
    }

    /// Every die, with the seat that holds it. Those in the middle are unlocked, and nobody's.
    fn pieces(&self) -> Vec<Held> {
        todo!("part 2 (pieces)")
    }

    /// Whatever you would like to see as you play. It isn't marked.
    fn draw(&self) -> String {
        todo!("part 2 (draw)")
    }
}

/// Part 3: the same game, behind the narrow trait.
#[derive(Clone)]
pub struct Narrow {}

impl Adaptor for Narrow {
    fn new(rules: Arc<dyn Flip>, deal: Deal) -> Narrow {
        todo!("part 3 (new)")
    }

    fn position(&self) -> Position {
        todo!("part 3 (position)")
    }
}

impl State for Narrow {
    type Move = Move;
    type Piece = Held;

    fn turn(&self) -> Turn<Move> {
        todo!("part 3 (turn)")
    }

    fn moves(&self) -> Vec<Move> {
        todo!("part 3 (moves)")
    }

    fn after(&self, mv: &Move) -> Narrow {
        todo!("part 3 (after)")
    }

    fn pieces(&self) -> Vec<Held> {
        todo!("part 3 (pieces)")
    }
}

impl fmt::Display for Narrow {
    /// Whatever you would like to see as you play. It isn't marked.
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        todo!("part 3 (fmt)")
    }
}
