//! The search for how soon.

use super::dense::Dense;
use super::dice::Dice;
use super::moves::Moves;
use super::pile::size;
use super::sparse::Sparse;
use super::verdict::mover_wins;
use ludus_core::search::{Budget, Unsolved};

/// No game of 40 dice is this long: it has under 240 plays, with at most 41 moves between two.
const NEVER: u16 = u16::MAX;

/// The winner misses any deadline below the first number, and meets any from the second up.
type Doubt = (u16, u16);

/// The deadlines that are still in doubt when the loser is to move, and when the winner is.
pub(super) type Doubts = [Sparse<Doubt>; 2];

/// Asks whether one player, the winner, can force a win by a deadline.
pub(super) struct Race<'a> {
    pub(super) moves: &'a Moves,
    pub(super) doubts: &'a mut Doubts,
    /// With this, lines in which the winner can't win at all are left unmeasured.
    pub(super) verdicts: Option<&'a Dense>,
    pub(super) budget: &'a mut Budget,
}

/// What is asked about a position.
#[derive(Clone, Copy)]
struct Goal {
    winner_moves: bool,
    plies: u16,
    depth: u32,
}

impl Goal {
    fn after_take(self) -> Goal {
        Goal { plies: self.plies - 1, depth: self.depth + 1, ..self }
    }

    fn after_turn(self) -> Goal {
        Goal { winner_moves: !self.winner_moves, ..self.after_take() }
    }
}

impl Race<'_> {
    pub(super) fn is_won_within(
        &mut self,
        (dice, played): (Dice, Option<u8>),
        winner_moves: bool,
        plies: u32,
    ) -> Result<bool, Unsolved> {
        let goal = Goal { winner_moves, plies: plies.min(u32::from(NEVER - 1)) as u16, depth: 0 };
        match played {
            Some(played) => self.meets_by_taking(dice, played, goal),
            None => self.meets(dice, goal),
        }
    }

    fn meets(&mut self, dice: Dice, goal: Goal) -> Result<bool, Unsolved> {
        let Goal { winner_moves, plies, depth } = goal;
        if dice.mover_is_out() {
            return Ok(!winner_moves);
        }
        if u32::from(plies) < fewest_plies(&dice, winner_moves) {
            return Ok(false);
        }
        let (side, code) = (usize::from(winner_moves), dice.code());
        let (least, most) = self.doubts[side].get(code).unwrap_or((0, NEVER));
        if !(least..most).contains(&plies) {
            return Ok(plies >= most);
        }
        self.budget.spend(depth)?;
        if most == NEVER && self.is_hopeless(dice, winner_moves)? {
            self.doubts[side].insert(code, (NEVER, NEVER))?;
            return Ok(false);
        }
        let met = self.meets_by_moving(dice, goal)?;
        self.doubts[side].insert(code, if met { (least, plies) } else { (plies + 1, most) })?;
        Ok(met)
    }

    fn is_hopeless(&mut self, dice: Dice, winner_moves: bool) -> Result<bool, Unsolved> {
        match self.verdicts {
            None => Ok(false),
            // A spent budget must fail whether or not somebody else has found the answer.
            Some(_) if self.budget.is_spent() => Err(Unsolved::TooLarge),
            Some(table) => {
                Ok(mover_wins(self.moves, table.visit(), (dice, None), self.budget)?
                    != winner_moves)
            }
        }
    }

    /// The winner needs one move that is quick enough; the loser needs one that isn't.
    fn meets_by_moving(&mut self, dice: Dice, goal: Goal) -> Result<bool, Unsolved> {
        for (next, played) in self.moves.plays(dice) {
            if self.meets_by_taking(next, played, goal.after_turn())? == goal.winner_moves {
                return Ok(goal.winner_moves);
            }
        }
        for next in self.moves.flips(dice) {
            if self.meets(next, goal.after_turn())? == goal.winner_moves {
                return Ok(goal.winner_moves);
            }
        }
        Ok(!goal.winner_moves)
    }

    fn meets_by_taking(&mut self, dice: Dice, played: u8, goal: Goal) -> Result<bool, Unsolved> {
        if self.moves.is_too_late(&dice) {
            return Ok(!goal.winner_moves);
        }
        if goal.plies == 0 {
            return Ok(false);
        }
        for next in self.moves.takes(dice, played) {
            if self.meets(next, goal.after_take())? == goal.winner_moves {
                return Ok(goal.winner_moves);
            }
        }
        Ok(!goal.winner_moves)
    }
}

/// No win is quicker than this. Each of the loser's dice must be played, and between two of those
/// plays the loser takes back and then moves.
fn fewest_plies(dice: &Dice, winner_moves: bool) -> u32 {
    let loser = if winner_moves { dice.opponent } else { dice.mover };
    (3 * size(loser.all()) + u32::from(!winner_moves)).saturating_sub(2).max(1)
}
