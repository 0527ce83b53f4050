//! The framework as its clients meet it: Nim, Flip behind both traits, and a new front end.
//!
//! Implement [`Critique`]. Its adaptors are given their rules, so they are marked on the made-up
//! [`Erosion`] and played on anybody's Flip.
//!
//! ```
//! use ludus_games::critique::{Deal, Erosion};
//! use ludus_games::flip::Flip;
//!
//! let deal: Deal = "3/25 6".parse()?;
//! assert_eq!(deal.turns, 6);
//! assert_eq!(Erosion.flip(&deal.position, 3).to_string(), "25/2");
//! # Ok::<(), String>(())
//! ```

mod deal;
mod erosion;
mod play;
mod questions;
mod race;
mod said;
mod script;
mod step;

pub use deal::Deal;
pub use erosion::Erosion;
pub use play::{extras, play};
pub use questions::questions;
pub use said::fact;
pub use script::{MOST_DICE, MOST_IN_A_HEAP, MOST_STEPS, MOST_TURNS};

use crate::flip::{Flip, Held, Move, Position};
use ludus_core::{Board, Player, State};
use std::io::{self, BufRead, Write};
use std::sync::Arc;

/// Three games and a front end. The brief and the skeleton say what each must do.
///
/// The games are associated types because searching needs `Clone`, which no `dyn Board` can offer.
pub trait Critique: Send + Sync + 'static {
    /// Nim. A move is the number of counters that it takes.
    type Nim: State<Move = u32>;
    /// Flip against the clock, behind the wide trait.
    type Wide: Adaptor + Board<Move = Move, Piece = Held> + Clone;
    /// The same game, behind the narrow trait.
    type Narrow: Adaptor + State<Move = Move, Piece = Held>;

    /// A game of Nim in which the first seat is to take from `heap`.
    fn nim(&self, heap: u32) -> Self::Nim;

    /// Runs a game between a person in the first seat, who is heard on `input` and answered on
    /// `output`, and `opponent` in the second.
    fn talk<B: Board>(
        &self,
        board: B,
        opponent: impl Player<B> + 'static,
        input: &mut dyn BufRead,
        output: &mut dyn Write,
    ) -> io::Result<()>;

    /// The rules that [`play`] gives to the adaptors. Marking never asks for them.
    fn rules(&self) -> Arc<dyn Flip> {
        Arc::new(Erosion)
    }
}

/// Fits anybody's rules for Flip to the framework, and adds a clock.
pub trait Adaptor {
    /// A game by `rules`, in which the first seat is the mover of the deal's position.
    fn new(rules: Arc<dyn Flip>, deal: Deal) -> Self;

    /// The dice, as the mover sees them.
    fn position(&self) -> Position;
}
