//! A position as the framework sees it.

use super::{Die, Move, Piece, Place, Position, Roll, Stage};
use ludus_core::{Odds, Outcome, Seat, State, Turn};
use std::iter::repeat_n;
use std::sync::LazyLock;

static ROLLS: LazyLock<Odds<Move>> =
    LazyLock::new(|| Odds::new(Roll::all().map(|roll| (Move::Roll(roll), roll.ways()))));

impl State for Position {
    type Move = Move;
    type Piece = Piece;

    fn turn(&self) -> Turn<Move> {
        if let Some(winner) = self.winner() {
            Turn::Over(Outcome::Win(winner))
        } else if self.stage.awaits_roll() {
            Turn::Chance(ROLLS.clone())
        } else {
            Turn::Seat(self.mover)
        }
    }

    fn moves(&self) -> Vec<Move> {
        match self.stage {
            // This covers a finished game too, which is always left at `Stage::Roll`.
            Stage::Roll | Stage::RollAgain => Vec::new(),
            Stage::NameDouble => Die::ALL.into_iter().rev().map(Move::Double).collect(),
            Stage::Play(_) | Stage::AceyDeucey(_) | Stage::PlayDouble(_) => {
                let plays: Vec<Move> = self.plays().collect();
                if plays.is_empty() { vec![Move::Pass] } else { plays }
            }
        }
    }

    fn is_legal(&self, mv: &Move) -> bool {
        !self.stage.awaits_roll() && self.check(*mv).is_ok()
    }

    fn after(&self, mv: &Move) -> Position {
        let mut next = *self;
        if let Some((from, to)) = mv.path() {
            next.carry(from, to);
        }
        next.stage = match *mv {
            _ if next.winner().is_some() => Stage::Roll,
            Move::Roll(roll) => Stage::of(roll),
            Move::Double(die) => Stage::PlayDouble(Roll::new(die, die).dice()),
            Move::Pass => self.stage.next(),
            _ => self.stage.after(mv.die(self.mover).expect("a legal move plays a die")),
        };
        if next.stage == Stage::Roll {
            next.mover = self.mover.other();
        }
        next
    }

    fn pieces(&self) -> Vec<Piece> {
        let stack = |seat, place| repeat_n(Piece { seat, place }, self.count(seat, place).into());
        let side = |seat| Place::all().flat_map(move |place| stack(seat, place));
        Seat::ALL.into_iter().flat_map(side).collect()
    }

    fn why_not(&self, mv: &Move) -> String {
        match self.check(*mv) {
            Ok(()) => "nothing is wrong with it".to_string(),
            Err(refusal) => refusal.to_string(),
        }
    }
}
