//! Judging `roll` by what comes of many rolls, without asking it to match anybody else's.

use super::{Bags, Start, seeded};
use ludus_protocol::{Answer, Arguments};
use std::collections::BTreeSet;

const ROLLS: usize = 6_000;

/// How far a share may stray from one in six. That is over six standard deviations of a fair share
/// of [`ROLLS`], so luck alone never fails anybody.
const TOLERANCE: f64 = 0.03;

/// A bag that is to be rolled many times.
pub(super) struct Rolling(pub(super) Start);

impl Arguments for Rolling {
    fn read(text: &str) -> Result<Rolling, String> {
        Start::read(text).map(Rolling)
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        [self.0.rows(), vec![("rolls", ROLLS.to_string())]].concat()
    }

    fn excess(&self) -> Option<String> {
        self.0.excess()
    }
}

/// What was seen when a bag was rolled many times: `dice 3, faces 1 2 3 4 5 6, fair`.
pub(super) struct Rolls {
    /// Each number of dice that the bag held afterwards.
    sizes: BTreeSet<u32>,
    faces: BTreeSet<u32>,
    spread: Spread,
}

#[derive(Clone, Copy)]
enum Spread {
    Fair,
    /// Some face comes up too often or too seldom.
    Uneven,
    /// Two dice of one roll match too often or too seldom.
    Linked,
}

impl Rolls {
    pub(super) fn of(start: &Start, bags: &dyn Bags) -> Rolls {
        let mut rng = seeded(0);
        // A new bag each time shows up a die that is left as it was.
        let roll = |_| {
            let mut bag = start.make(bags);
            bag.roll(&mut rng);
            bag.dice()
        };
        let rolls: Vec<Vec<u32>> = (0..ROLLS).map(roll).collect();
        Rolls {
            sizes: rolls.iter().map(|dice| dice.len() as u32).collect(),
            faces: rolls.iter().flatten().copied().collect(),
            spread: Spread::of(&rolls),
        }
    }
}

impl Answer for Rolls {
    fn read(text: &str) -> Result<Rolls, String> {
        let read = |text: &str| {
            let [sizes, faces, spread] = text.split(',').map(str::trim).collect::<Vec<_>>()[..]
            else {
                return None;
            };
            Some(Rolls {
                sizes: read_numbers(sizes.strip_prefix("dice")?)?,
                faces: read_numbers(faces.strip_prefix("faces")?)?,
                spread: Spread::ALL.into_iter().find(|known| known.word() == spread)?,
            })
        };
        let form = "rolls are written like `dice 3, faces 1 2 3 4 5 6, fair`";
        read(&text.to_lowercase()).ok_or_else(|| form.to_string())
    }

    fn write(&self) -> String {
        let (sizes, faces) = (write_numbers(&self.sizes), write_numbers(&self.faces));
        format!("dice {sizes}, faces {faces}, {}", self.spread.word())
    }
}

impl Spread {
    const ALL: [Spread; 3] = [Spread::Fair, Spread::Uneven, Spread::Linked];

    fn of(rolls: &[Vec<u32>]) -> Spread {
        let is_even = |face| one_in_six(rolls.iter().flatten().map(|die| *die == face));
        if !(1..=6).all(is_even) {
            Spread::Uneven
        } else if !one_in_six(rolls.iter().flat_map(|dice| pairs(dice)).map(|(a, b)| a == b)) {
            Spread::Linked
        } else {
            Spread::Fair
        }
    }

    fn word(self) -> &'static str {
        match self {
            Spread::Fair => "fair",
            Spread::Uneven => "uneven",
            Spread::Linked => "linked",
        }
    }
}

/// Whether about a sixth of the trials succeed. With no trials, there is nothing to object to.
fn one_in_six(trials: impl Iterator<Item = bool>) -> bool {
    let (hits, all) =
        trials.fold((0.0, 0.0), |(hits, all), hit| (hits + f64::from(hit), all + 1.0));
    f64::abs(hits - all / 6.0) <= all * TOLERANCE
}

fn pairs(dice: &[u32]) -> impl Iterator<Item = (u32, u32)> {
    (0..dice.len()).flat_map(move |later| dice[..later].iter().map(move |die| (*die, dice[later])))
}

fn read_numbers(text: &str) -> Option<BTreeSet<u32>> {
    text.split_whitespace().filter(|word| *word != "none").map(|word| word.parse().ok()).collect()
}

fn write_numbers(numbers: &BTreeSet<u32>) -> String {
    let words: Vec<String> = numbers.iter().map(u32::to_string).collect();
    if words.is_empty() { "none".to_string() } else { words.join(" ") }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_throw_of_two_dice_is_fair_but_doubles_are_linked_and_no_sixes_is_uneven() {
        let spread = |keep: fn(&Vec<u32>) -> bool| {
            let throws = (1..=6).flat_map(|a| (1..=6).map(move |b| vec![a, b]));
            Spread::of(&Vec::from_iter(throws.filter(keep))).word()
        };
        assert_eq!(spread(|_| true), "fair");
        assert_eq!(spread(|dice| dice[0] == dice[1]), "linked");
        assert_eq!(spread(|dice| !dice.contains(&6)), "uneven");
    }
}
