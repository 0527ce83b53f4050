//! The rules of Flip, in every variant.

use ludus_games::flip::{Die, Flip, Move, Position};

/// What varies from term to term. A student writes one variant, and needs none of this.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Rules {
    /// Whether dice that are taken back arrive locked.
    pub taken_locked: bool,
    /// Whether a play unlocks the opponent's dice too.
    pub unlock_both: bool,
    /// Whether a player loses as soon as their last die is played, with no take-back.
    pub last_die_loses: bool,
    /// Whether a take-back must have the largest total that is allowed.
    pub take_most: bool,
    /// The most dice in one take-back, if that is limited.
    pub cap: Option<usize>,
    /// How much is taken off the played die before it limits the take-back.
    pub fee: u8,
}

const THIS_TERM: Rules = Rules {
    taken_locked: false,
    unlock_both: false,
    last_die_loses: false,
    take_most: false,
    cap: None,
    fee: 0,
};

/// Flip, by some rules.
pub struct Solution {
    /// The variant.
    pub rules: Rules,
}

impl Default for Solution {
    fn default() -> Solution {
        Solution { rules: THIS_TERM }
    }
}

impl Flip for Solution {
    fn flip(&self, position: &Position, pips: u8) -> Position {
        let mut next = position.clone();
        remove_one(&mut next.mover, &Die::free(pips));
        next.mover.push(Die::locked(7 - pips));
        pass_the_turn(next)
    }

    fn play(&self, position: &Position, die: Die) -> Position {
        let mut next = position.clone();
        remove_one(&mut next.opponent, &die);
        next.middle.push(die.pips);
        unlock(&mut next.mover);
        if self.rules.unlock_both {
            unlock(&mut next.opponent);
        }
        let ends_the_game = self.rules.last_die_loses && next.opponent.is_empty();
        next.played = if ends_the_game { None } else { Some(die.pips) };
        pass_the_turn(next)
    }

    fn take_backs(&self, position: &Position) -> Vec<Vec<u8>> {
        let limit = position.played.unwrap_or(0).saturating_sub(self.rules.fee);
        // Each die in turn joins every choice so far that has room for it.
        let mut choices = vec![Vec::new()];
        for &pips in &position.middle {
            for mut choice in choices.clone() {
                choice.push(pips);
                choice.sort_unstable();
                let few_enough = self.rules.cap.is_none_or(|cap| choice.len() <= cap);
                if total(&choice) < limit && few_enough && !choices.contains(&choice) {
                    choices.push(choice);
                }
            }
        }
        if self.rules.take_most {
            let largest = choices.iter().map(|choice| total(choice)).max();
            choices.retain(|choice| Some(total(choice)) == largest);
        }
        choices
    }

    fn take(&self, position: &Position, dice: &[u8]) -> Position {
        let mut next = position.clone();
        for &pips in dice {
            remove_one(&mut next.middle, &pips);
            next.mover.push(Die { pips, locked: self.rules.taken_locked });
        }
        Position { played: None, ..next }
    }

    fn moves(&self, position: &Position) -> Vec<Move> {
        if self.has_lost(position) {
            return Vec::new();
        }
        if position.played.is_some() {
            return self.take_backs(position).into_iter().map(Move::Take).collect();
        }
        let unlocked = position.mover.iter().filter(|die| !die.locked);
        let mut moves: Vec<Move> = unlocked.map(|die| Move::Flip(die.pips)).collect();
        moves.extend(position.opponent.iter().copied().map(Move::Play));
        moves.sort();
        moves.dedup();
        moves
    }

    fn has_lost(&self, position: &Position) -> bool {
        let may_take_back = position.played.is_some() && !self.rules.last_die_loses;
        position.mover.is_empty() && !may_take_back
    }

    fn is_won(&self, position: &Position) -> bool {
        // A mover who has lost has no moves, so `any` ends the recursion too.
        self.moves(position).into_iter().any(|candidate| match candidate {
            Move::Flip(pips) => !self.is_won(&self.flip(position, pips)),
            Move::Play(die) => !self.is_won(&self.play(position, die)),
            // The turn doesn't pass, so what is won for the next mover is won for us.
            Move::Take(dice) => self.is_won(&self.take(position, &dice)),
        })
    }
}

/// The same dice, as the other player sees them.
fn pass_the_turn(position: Position) -> Position {
    Position { mover: position.opponent, opponent: position.mover, ..position }
}

fn remove_one<T: PartialEq>(items: &mut Vec<T>, item: &T) {
    if let Some(index) = items.iter().position(|other| other == item) {
        items.swap_remove(index);
    }
}

fn unlock(hand: &mut [Die]) {
    for die in hand {
        die.locked = false;
    }
}

fn total(dice: &[u8]) -> u8 {
    dice.iter().sum()
}
