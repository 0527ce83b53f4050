//! The question that asks a student's player for its moves.

use crate::{Answer, Arguments};
use std::fmt::Display;
use std::str::FromStr;

/// The name of the question. Its arguments are [`WithSeed`], and its answer is [`Moves`].
pub const TURN: &str = "turn";

/// A position, and the seed for a player that uses chance: `POSITION seed 7`. A seed of 0 is left out.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct WithSeed<P>(pub P, pub u64);

const SEED: &str = " seed ";

/// The whole question about a position.
pub fn turn_question(position: &str, seed: u64) -> String {
    format!("{TURN} {}", with_seed(position, seed))
}

fn with_seed(position: &str, seed: u64) -> String {
    if seed == 0 { position.to_string() } else { format!("{position}{SEED}{seed}") }
}

impl<P: Arguments> Arguments for WithSeed<P> {
    fn read(text: &str) -> Result<Self, String> {
        let (position, seed) = text.rsplit_once(SEED).unwrap_or((text, "0"));
        Ok(WithSeed(P::read(position)?, <u32 as Arguments>::read(seed)?.into()))
    }

    fn write(&self) -> String {
        with_seed(&self.0.write(), self.1)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        self.0.rows()
    }

    fn excess(&self) -> Option<String> {
        self.0.excess()
    }
}

/// The moves of one turn, in order, with commas between them.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Moves<M>(pub Vec<M>);

impl<M: Display + FromStr<Err: Display>> Answer for Moves<M> {
    fn read(text: &str) -> Result<Self, String> {
        let moves =
            text.split(',').map(|mv| mv.trim().parse().map_err(|it: M::Err| it.to_string()));
        moves.collect::<Result<_, _>>().map(Moves)
    }

    fn write(&self) -> String {
        Vec::from_iter(self.0.iter().map(M::to_string)).join(", ")
    }
}
