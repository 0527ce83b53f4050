use crate::flip::{Die, Flip, Move, Position, Table};
use ludus_core::Seat;
use ludus_core::search::{Budget, Oracle, Solver};
use std::collections::BTreeSet;
use std::sync::Arc;

/// Made-up rules with the shape of Flip's and none of their substance.
///
/// - A flip wears one of the mover's dice down by a pip. A 1 can't be flipped.
/// - Only the opponent's highest die may be played.
/// - A take-back is the whole middle, or nothing.
/// - A mover with no die above 1, and no take-back due, has lost.
///
/// Locks mean nothing. Without a clock, a die can be played and taken back for ever.
#[derive(Clone, Copy, Debug)]
pub struct Erosion;

impl Flip for Erosion {
    fn flip(&self, position: &Position, pips: u8) -> Position {
        let mut next = passed(position);
        if let Some(worn) = next.opponent.iter_mut().find(|die| die.pips == pips) {
            worn.pips -= 1;
        }
        next
    }

    fn play(&self, position: &Position, die: Die) -> Position {
        let mut next = passed(position);
        if let Some(place) = next.mover.iter().position(|held| *held == die) {
            next.middle.push(next.mover.remove(place).pips);
            next.played = Some(die.pips);
        }
        next
    }

    fn take_backs(&self, position: &Position) -> Vec<Vec<u8>> {
        vec![Vec::new(), position.middle.clone()]
    }

    fn take(&self, position: &Position, dice: &[u8]) -> Position {
        let mut next = Position { played: None, ..position.clone() };
        if !dice.is_empty() {
            next.mover.extend(next.middle.drain(..).map(Die::free));
        }
        next
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        match position.played {
            Some(_) => Vec::from_iter(self.take_backs(position).into_iter().map(Move::Take)),
            None if self.has_lost(position) => Vec::new(),
            None => {
                let highest = position.opponent.iter().max().copied();
                wearable(position)
                    .into_iter()
                    .map(Move::Flip)
                    .chain(highest.map(Move::Play))
                    .collect()
            }
        }
    }

    fn has_lost(&self, position: &Position) -> bool {
        position.played.is_none() && wearable(position).is_empty()
    }

    /// Games can go round in circles, so this looks only so far ahead.
    fn is_won(&self, position: &Position) -> bool {
        let table = Table::new(Arc::new(Erosion), position.clone(), Seat::First);
        let mut solver = Solver::keyed_by(|table: &Table| table.position().clone());
        solver.wins_within(&table, Seat::First, HORIZON, &mut Budget::unlimited()) == Ok(true)
    }
}

/// How many moves [`Erosion::is_won`] allows for a win.
const HORIZON: u32 = 100;

/// The same dice, as the other player sees them.
fn passed(position: &Position) -> Position {
    let mut next = position.clone();
    std::mem::swap(&mut next.mover, &mut next.opponent);
    next
}

/// The different numbers that the mover may flip.
fn wearable(position: &Position) -> BTreeSet<u8> {
    position.mover.iter().map(|die| die.pips).filter(|pips| *pips > 1).collect()
}
