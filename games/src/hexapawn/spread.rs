//! Judging a method that draws at random, without asking it to match anybody else's draws.

use super::answers::Drawn;
use ludus_protocol::Answer;
use std::collections::BTreeMap;

pub(super) const DRAWS: u32 = 10_000;

/// How many percentage points two shares may differ by. A fair share of [`DRAWS`] has a standard
/// deviation of half a point at most, so luck alone never fails anybody.
const TOLERANCE: u32 = 4;

/// How often each candy came out, as a percentage: `b3-b2 50%, b3xa2 50%`.
pub(super) struct Spread(BTreeMap<Drawn, u32>);

impl Spread {
    pub(super) fn of(mut draw: impl FnMut() -> Drawn) -> Spread {
        let mut counts: BTreeMap<Drawn, u32> = BTreeMap::new();
        for _ in 0..DRAWS {
            *counts.entry(draw()).or_insert(0) += 1;
        }
        let percent = |(drawn, count): (Drawn, u32)| (drawn, (100 * count + DRAWS / 2) / DRAWS);
        Spread(counts.into_iter().map(percent).collect())
    }
}

impl Answer for Spread {
    fn read(text: &str) -> Result<Spread, String> {
        let share = |item: &str| {
            let unreadable = || format!("`{}` is not a share, such as `b3-b2 50%`", item.trim());
            let (drawn, percent) = item.trim().split_once(' ').ok_or_else(unreadable)?;
            let percent = percent.trim_matches([' ', '%']).parse().map_err(|_| unreadable())?;
            Ok((Drawn::read(drawn)?, percent))
        };
        text.split(',').map(share).collect::<Result<_, _>>().map(Spread)
    }

    fn write(&self) -> String {
        let shares = self.0.iter().map(|(drawn, percent)| format!("{} {percent}%", drawn.write()));
        shares.collect::<Vec<_>>().join(", ")
    }

    fn accepts(&self, given: &Spread) -> bool {
        let mut pairs = self.0.values().zip(given.0.values());
        self.0.keys().eq(given.0.keys()) && pairs.all(|(a, b)| a.abs_diff(*b) <= TOLERANCE)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn shares_may_be_a_little_off_but_no_candy_may_be_added_or_left_out() {
        let even = Spread::read("a3-a2 50%, b3-b2 50%").unwrap();
        let accepts = |text| even.accepts(&Spread::read(text).unwrap());
        assert!(accepts("b3-b2 48%, a3-a2 52%"));
        assert!(!accepts("a3-a2 60%, b3-b2 40%"));
        assert!(!accepts("a3-a2 50%"));
        assert!(!accepts("resign 0%, a3-a2 50%, b3-b2 50%"));
    }
}
