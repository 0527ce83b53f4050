use super::Die;
use std::fmt;

/// The dice that are still to play: two different ones, or up to four alike.
///
/// ```
/// # use ludus_games::acey_deucey::{Die, Roll};
/// let dice = Roll::ACEY_DEUCEY.dice();
/// assert_eq!(dice.iter().collect::<Vec<_>>(), [Die::ACE, Die::DEUCE]);
/// assert_eq!((dice.len(), dice.pips()), (2, 3));
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Dice {
    /// How many there are of each face, so that their order can't tell two positions apart.
    counts: [u8; 6],
}

impl Dice {
    pub(super) fn of(faces: &[Die]) -> Dice {
        let mut dice = Dice::default();
        for &die in faces {
            dice.counts[slot(die)] += 1;
        }
        dice
    }

    /// Each die, lowest first.
    pub fn iter(self) -> impl Iterator<Item = Die> {
        self.faces().flat_map(move |die| std::iter::repeat_n(die, self.counts[slot(die)].into()))
    }

    /// How many there are.
    pub fn len(self) -> usize {
        self.iter().count()
    }

    /// Whether there are none.
    pub fn is_empty(self) -> bool {
        self == Dice::default()
    }

    /// Whether this die is among them.
    pub fn contains(self, die: Die) -> bool {
        self.counts[slot(die)] > 0
    }

    /// Their total.
    pub fn pips(self) -> u8 {
        self.iter().map(Die::pips).sum()
    }

    /// Each different die, lowest first.
    pub(super) fn faces(self) -> impl DoubleEndedIterator<Item = Die> {
        Die::ALL.into_iter().filter(move |&die| self.contains(die))
    }

    /// The dice as people are shown them: `[3] [4]`.
    pub(super) fn boxed(self) -> String {
        self.iter().map(|die| format!("[{die}]")).collect::<Vec<_>>().join(" ")
    }

    /// What is left when one of them has been played.
    pub(super) fn without(mut self, die: Die) -> Dice {
        self.counts[slot(die)] -= 1;
        self
    }
}

fn slot(die: Die) -> usize {
    usize::from(die.pips() - 1)
}

impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        self.iter().try_for_each(|die| write!(f, "{die}"))
    }
}
