use rand::{Rng, RngExt};

/// The moves that chance can make, each with the number of ways in which it comes about.
///
/// Whole numbers keep the odds exact. With two dice a double comes about in 1 way out of 36, and
/// any other pair in 2.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Odds<M> {
    ways: Vec<(M, u32)>,
}

impl<M> Odds<M> {
    /// Collects moves, each with its number of ways.
    ///
    /// # Panics
    ///
    /// If there is no move, or a move has no way to come about.
    pub fn new(ways: impl IntoIterator<Item = (M, u32)>) -> Self {
        let ways: Vec<_> = ways.into_iter().collect();
        assert!(!ways.is_empty(), "chance needs a move to make");
        assert!(ways.iter().all(|(_, ways)| *ways > 0), "a move of chance must be possible");
        Odds { ways }
    }

    /// Each move with its number of ways.
    pub fn iter(&self) -> impl Iterator<Item = (&M, u32)> {
        self.ways.iter().map(|(mv, ways)| (mv, *ways))
    }

    /// The number of ways in all: the denominator of every move's probability.
    pub fn total(&self) -> u32 {
        self.iter().map(|(_, ways)| ways).sum()
    }

    /// Lets chance make its move.
    pub fn draw(&self, rng: &mut impl Rng) -> &M {
        let ticket = rng.random_range(0..self.total());
        let mut tickets = 0;
        let winner = self.iter().find(|(_, ways)| {
            tickets += ways;
            ticket < tickets
        });
        winner.expect("the ticket is below the total").0
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn draws_follow_the_odds() {
        let odds = Odds::new([("rare", 1), ("common", 3)]);
        let mut rng = crate::seeded(0);
        let rare = (0..4000).filter(|_| *odds.draw(&mut rng) == "rare").count();
        assert!((900..1100).contains(&rare), "{rare} of 4000");
    }
}
