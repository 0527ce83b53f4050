//! What the questions are answered with.

use super::Position;
use ludus_protocol::{Answer, Arguments, Fact};

/// The facts that a check can compare.
pub mod fact {
    /// The different positions in which a turn can end.
    pub const POSITIONS: &str = "the positions";
    /// Those that are listed more than once.
    pub const REPEATS: &str = "the repeats";
}

/// Positions in any order. They have commas in them, so semicolons go between. Repeats are kept, so that
/// a check can object to them.
pub(super) struct Ends(Vec<String>);

impl Ends {
    pub(super) fn of(positions: Vec<Position>) -> Ends {
        let mut written = Vec::from_iter(positions.iter().map(Position::notation));
        written.sort();
        Ends(written)
    }
}

impl Answer for Ends {
    fn read(text: &str) -> Result<Ends, String> {
        let listed = text.split(';').map(str::trim).filter(|it| !["", "nothing"].contains(it));
        listed.map(<Position as Arguments>::read).collect::<Result<_, _>>().map(Ends::of)
    }

    fn write(&self) -> String {
        if self.0.is_empty() { "nothing".to_string() } else { self.0.join("; ") }
    }

    fn facts(&self) -> Vec<Fact> {
        let each = |copies: &[String]| {
            let repeat = copies.get(1).map(|position| (fact::REPEATS, position.clone()));
            [(fact::POSITIONS, copies[0].clone())].into_iter().chain(repeat)
        };
        self.0.chunk_by(String::eq).flat_map(each).collect()
    }

    fn items(&self) -> Option<Vec<String>> {
        Some(self.0.clone())
    }
}

/// The seat that an evaluator likes a position better for, or what is wrong with its guesses.
pub(super) struct Leader(&'static str);

const LEADERS: [&str; 4] = ["1", "2", "neither", "a value outside -1 to 1"];

impl Leader {
    pub(super) fn of([first, second]: [f64; 2]) -> Leader {
        let [one, two, neither, outside] = LEADERS.map(Leader);
        match [first, second].iter().all(|guess| (-1.0..=1.0).contains(guess)) {
            false => outside,
            true if first > second => one,
            true if first < second => two,
            true => neither,
        }
    }
}

impl Answer for Leader {
    fn read(text: &str) -> Result<Leader, String> {
        let found = LEADERS.into_iter().find(|it| *it == text.trim());
        found.map(Leader).ok_or_else(|| format!("the answer is `1` or `2`, not `{}`", text.trim()))
    }

    fn write(&self) -> String {
        self.0.to_string()
    }
}
