use super::{Dice, Die, Roll};
use std::fmt;

/// How far the mover has got with a turn.
///
/// An ordinary turn is `Roll`, then `Play`. An acey-deucey goes from `Roll` through `AceyDeucey`,
/// `NameDouble` and `PlayDouble` to `RollAgain`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Stage {
    /// The turn is yet to start.
    Roll,
    /// These dice of an ordinary roll are still to play.
    Play(Dice),
    /// These dice of a 1 and 2 are still to play.
    AceyDeucey(Dice),
    /// The 1 and 2 are done with, and a double is to be named.
    NameDouble,
    /// These dice of the named double are still to play.
    PlayDouble(Dice),
    /// The named double is done with, and the extra roll is due.
    RollAgain,
}

impl Stage {
    /// The stage that a roll opens.
    ///
    /// ```
    /// # use ludus_games::acey_deucey::{Die, Roll, Stage};
    /// assert!(matches!(Stage::of(Roll::ACEY_DEUCEY), Stage::AceyDeucey(_)));
    /// assert!(matches!(Stage::of(Roll::new(Die::ACE, Die::ACE)), Stage::Play(_)));
    /// ```
    pub fn of(roll: Roll) -> Stage {
        match roll {
            Roll::ACEY_DEUCEY => Stage::AceyDeucey(roll.dice()),
            _ => Stage::Play(roll.dice()),
        }
    }

    /// The dice still to play: none while a roll or a name is due.
    pub fn dice(self) -> Dice {
        match self {
            Stage::Play(dice) | Stage::AceyDeucey(dice) | Stage::PlayDouble(dice) => dice,
            Stage::Roll | Stage::NameDouble | Stage::RollAgain => Dice::default(),
        }
    }

    /// Whether the dice are to be rolled next.
    pub fn awaits_roll(self) -> bool {
        matches!(self, Stage::Roll | Stage::RollAgain)
    }

    /// The stage that follows the playing of one die.
    pub(super) fn after(self, die: Die) -> Stage {
        let left = self.dice().without(die);
        match self {
            Stage::Play(_) if !left.is_empty() => Stage::Play(left),
            Stage::AceyDeucey(_) if !left.is_empty() => Stage::AceyDeucey(left),
            Stage::PlayDouble(_) if !left.is_empty() => Stage::PlayDouble(left),
            _ => self.next(),
        }
    }

    /// The stage that follows when the dice are used up, or passed.
    pub(super) fn next(self) -> Stage {
        match self {
            Stage::AceyDeucey(_) => Stage::NameDouble,
            Stage::PlayDouble(_) => Stage::RollAgain,
            _ => Stage::Roll,
        }
    }

    /// Reads the last field of a position, which is in lower case.
    pub(super) fn read(field: &str) -> Result<Stage, String> {
        let field: String = field.split_whitespace().collect();
        let (digits, then) = match field.as_str() {
            "" => return Ok(Stage::Roll),
            "name" => return Ok(Stage::NameDouble),
            "again" => return Ok(Stage::RollAgain),
            _ => field.split_once('+').map_or((&*field, None), |(dice, then)| (dice, Some(then))),
        };
        let faces = Die::read_all(digits)?;
        let alike = matches!(faces.len(), 1..=4) && faces.iter().all(|&die| die == faces[0]);
        if !alike && faces.len() != 2 {
            return Err(format!(
                "no roll leaves `{field}`: it takes two dice, or up to four alike"
            ));
        }
        let dice = Dice::of(&faces);
        let fresh = dice == Roll::ACEY_DEUCEY.dice();
        match then {
            None | Some("name") if fresh => Ok(Stage::AceyDeucey(dice)),
            None => Ok(Stage::Play(dice)),
            Some("name") if matches!(faces[..], [Die::ACE | Die::DEUCE]) => {
                Ok(Stage::AceyDeucey(dice))
            }
            Some("name") => Err("only what is left of a 1 and 2 can come before `+name`".into()),
            Some("again") if alike => Ok(Stage::PlayDouble(dice)),
            Some("again") => Err("only what is left of a double can come before `+again`".into()),
            Some(other) => Err(format!("`+{other}` is neither `+name` nor `+again`")),
        }
    }
}

/// A stage prints as the last field of a position: the dice to play, and what follows them.
impl fmt::Display for Stage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Stage::Roll => Ok(()),
            Stage::Play(dice) => write!(f, "{dice}"),
            // A 1 and a 2 together can only be an acey-deucey, so they need no suffix.
            Stage::AceyDeucey(dice) if dice.len() == 2 => write!(f, "{dice}"),
            Stage::AceyDeucey(dice) => write!(f, "{dice}+name"),
            Stage::NameDouble => f.write_str("name"),
            Stage::PlayDouble(dice) => write!(f, "{dice}+again"),
            Stage::RollAgain => f.write_str("again"),
        }
    }
}
