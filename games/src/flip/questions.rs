//! Each method of [`Flip`] as a question, and what its answer says.

use super::arguments::{Due, Flipping, Playing, Small, Taking};
use super::die::{Faces, write_pips};
use super::{Flip, Move, Position, drawing};
use ludus_protocol::{Answer, Fact, List, Questions};
use std::sync::Arc;

/// The questions that can be asked of a solution.
pub fn questions(solution: Arc<dyn Flip>) -> Questions {
    Questions::about(solution)
        .with("flip POSITION DIE", "flip 16/25 1", |rules, Flipping(position, pips)| {
            rules.flip(&position, pips)
        })
        .with("play POSITION DIE", "play 16/25 5", |rules, Playing(position, die)| {
            rules.play(&position, die)
        })
        .with("take-backs POSITION", "take-backs 6/5/124/4", |rules, Due(position)| {
            tidied(rules.take_backs(&position).into_iter().map(Move::Take))
        })
        .with("take POSITION DICE", "take 6/5/14/4 1", |rules, Taking(position, dice)| {
            rules.take(&position, &dice)
        })
        .with("moves POSITION", "moves 16/25", |rules, position| tidied(rules.moves(&position)))
        .with("lost POSITION", "lost /25/6", |rules, position| rules.has_lost(&position))
        .with("won POSITION", "won 1/2", |rules, Small(position)| rules.is_won(&position))
        .finish()
}

/// The labels of the [`Fact`]s in Flip's answers.
#[allow(missing_docs, reason = "each is its own description")]
pub mod fact {
    pub const NUMBERS_HELD: &str = "the numbers on the dice in hand";
    pub const DICE_HELD: &str = "how many dice each player holds";
    pub const UNLOCKED: &str = "how many dice in hand are unlocked";
    pub const MIDDLE: &str = "the middle";
    pub const PLAYED: &str = "the played die";
    pub const FLIPS: &str = "the flips";
    pub const PLAYS: &str = "the plays";
    pub const SMALL_TAKES: &str = "the take-backs of one die or none";
    pub const LARGE_TAKES: &str = "the take-backs of several dice";
}

fn tidied(moves: impl IntoIterator<Item = Move>) -> List<Move> {
    moves.into_iter().map(Move::tidied).collect()
}

impl Answer for Position {
    fn read(text: &str) -> Result<Position, String> {
        if !text.contains('/') {
            return Err(format!("`{}` is not a position, such as `16/25`", text.trim()));
        }
        Position::read(text, Faces::Any)
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn draw(&self) -> String {
        drawing::small(self)
    }

    fn facts(&self) -> Vec<Fact> {
        let numbers =
            |pips: Vec<u8>| if pips.is_empty() { "none".into() } else { write_pips(pips, " ") };
        let (mover, opponent) = (&self.mover, &self.opponent);
        let held = [&mover[..], opponent].concat();
        vec![
            (fact::NUMBERS_HELD, numbers(held.iter().map(|die| die.pips).collect())),
            (fact::DICE_HELD, format!("mover {} and opponent {}", mover.len(), opponent.len())),
            (fact::UNLOCKED, held.iter().filter(|die| !die.locked).count().to_string()),
            (fact::MIDDLE, numbers(self.middle.clone())),
            (fact::PLAYED, numbers(self.played.into_iter().collect())),
        ]
    }
}

impl Answer for Move {
    fn read(text: &str) -> Result<Move, String> {
        Move::read(text, Faces::Any)
    }

    fn write(&self) -> String {
        self.to_string()
    }

    fn facts(&self) -> Vec<Fact> {
        let kind = match self {
            Move::Flip(_) => fact::FLIPS,
            Move::Play(_) => fact::PLAYS,
            Move::Take(dice) if dice.len() <= 1 => fact::SMALL_TAKES,
            Move::Take(_) => fact::LARGE_TAKES,
        };
        vec![(kind, self.to_string())]
    }
}
