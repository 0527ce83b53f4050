// Ludus assignment: flip taken=free unlock=own last-die=may-take take=any cap=none fee=0
// Keep the line above: it tells the grader which rules you were given.

//! The rules of Flip. `README.md` is the brief.
//!
//! Replace each `todo!()`, from the top, and run `cargo run -- check` as you go. Add any
//! functions and modules that you want, but keep `Solution` and the signatures as they are.

use ludus_games::flip::{Die, Flip, Move, Position};

/// Your rules.
#[derive(Default)]
pub struct Solution;

#[allow(unused_variables)] // Delete this line once no `todo!()` is left.
impl Flip for Solution {
    /// The position after the mover flips one of their unlocked dice, which shows `pips`.
    ///
    /// That die shows its opposite face and is locked. The turn passes, so the two hands change
    /// places.
    fn flip(&self, position: &Position, pips: u8) -> Position {
        todo!("part 1 (flip)")
    }

    /// The position after the mover plays `die`, which is one of the opponent's.
    ///
    /// That die goes to the middle, and the dice of the player who played it are unlocked.
    /// The turn passes, and a take-back is due.
    fn play(&self, position: &Position, die: Die) -> Position {
        todo!("part 2 (play)")
    }

    /// Each different choice of dice that the mover may take back. A take-back is due.
    ///
    /// Any number of dice may be taken, as long as their total is below the played die. Taking none
    /// is always a choice.
    fn take_backs(&self, position: &Position) -> Vec<Vec<u8>> {
        todo!("part 3 (take_backs)")
    }

    /// The position after the mover takes back `dice`, which is one of the choices.
    ///
    /// The dice arrive unlocked. The turn does not pass, and no take-back is due afterwards.
    fn take(&self, position: &Position, dice: &[u8]) -> Position {
        todo!("part 3 (take)")
    }

    /// Each different move that is open to the mover.
    ///
    /// A mover who has lost has none. While a take-back is due, there are only take-backs.
    fn moves(&self, position: &Position) -> Vec<Move> {
        todo!("part 4 (moves)")
    }

    /// Whether the mover has lost, by having no dice and no take-back due.
    fn has_lost(&self, position: &Position) -> bool {
        todo!("part 5 (has_lost)")
    }

    /// Whether the mover can force a win, even if the opponent plays.
    fn is_won(&self, position: &Position) -> bool {
        todo!("part 6 (is_won)")
    }
}
