//! An answer with no rule in it. `verify` shows that it earns almost nothing.

use ludus_core::{Board, IllegalMove, NoPiece, Player, Seat, State, Turn};
use ludus_games::critique::{Adaptor, Critique, Deal};
use ludus_games::flip::{Flip, Held, Move, Position};
use std::io::{self, BufRead, Write};
use std::{fmt, sync::Arc};

#[derive(Default)]
pub struct Solution;

impl Critique for Solution {
    type Nim = Still<u32>;
    type Wide = Still<Position>;
    type Narrow = Still<Position>;

    fn nim(&self, heap: u32) -> Still<u32> {
        Still(heap)
    }
    fn talk<B: Board>(
        &self,
        _: B,
        _: impl Player<B> + 'static,
        _: &mut dyn BufRead,
        _: &mut dyn Write,
    ) -> io::Result<()> {
        Ok(())
    }
}

/// A game that stays as it began.
#[derive(Clone)]
pub struct Still<T>(T);

impl<T: fmt::Display> fmt::Display for Still<T> {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.0.fmt(f)
    }
}

impl State for Still<u32> {
    type Move = u32;
    type Piece = NoPiece;

    fn turn(&self) -> Turn<u32> {
        Turn::Seat(Seat::First)
    }
    fn moves(&self) -> Vec<u32> {
        (1..self.0).collect()
    }
    fn after(&self, _: &u32) -> Self {
        self.clone()
    }
}

impl Adaptor for Still<Position> {
    fn new(_: Arc<dyn Flip>, deal: Deal) -> Self {
        Still(deal.position)
    }
    fn position(&self) -> Position {
        self.0.clone()
    }
}

impl State for Still<Position> {
    type Move = Move;
    type Piece = Held;

    fn turn(&self) -> Turn<Move> {
        Turn::Seat(Seat::First)
    }
    fn moves(&self) -> Vec<Move> {
        vec![]
    }
    fn after(&self, _: &Move) -> Self {
        self.clone()
    }
}

impl Board for Still<Position> {
    type Move = Move;
    type Piece = Held;

    fn turn(&self) -> Turn<Move> {
        Turn::Seat(Seat::First)
    }
    fn moves(&self) -> Vec<Move> {
        vec![]
    }
    fn push(&mut self, _: Move) -> Result<(), IllegalMove<Move>> {
        Ok(())
    }
    fn pop(&mut self) -> Option<Move> {
        None
    }
    fn played(&self) -> &[Move] {
        &[]
    }
    fn pieces(&self) -> Vec<Held> {
        vec![]
    }
    fn draw(&self) -> String {
        String::new()
    }
}
