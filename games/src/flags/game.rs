use std::fmt;
use std::str::FromStr;

/// The rules of one game of flags.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Game {
    /// How many flags may be taken at a time, in rising order. None is 0.
    pub takes: Vec<u32>,
    /// A player who is left with this many flags, or fewer, loses.
    pub floor: u32,
    /// Whether a take may leave fewer flags than the floor.
    pub overshoot: bool,
}

/// The three games that have names. In each, a player takes 1, 2 or 3 flags.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum Named {
    /// Whoever is left with the last flag loses.
    LastFlag,
    /// Whoever is left with no flag loses.
    NoFlag,
    /// Whoever is left with five flags or fewer loses.
    FiveFlags,
}

impl Named {
    /// All three.
    pub const ALL: [Named; 3] = [Named::LastFlag, Named::NoFlag, Named::FiveFlags];

    /// Its rules.
    pub fn game(self) -> Game {
        let (floor, overshoot) = match self {
            Named::LastFlag => (1, false),
            Named::NoFlag => (0, false),
            Named::FiveFlags => (5, true),
        };
        Game { takes: vec![1, 2, 3], floor, overshoot }
    }

    /// Its name, as it is typed.
    pub fn name(self) -> &'static str {
        match self {
            Named::LastFlag => "last-flag",
            Named::NoFlag => "no-flag",
            Named::FiveFlags => "five-flags",
        }
    }
}

impl fmt::Display for Named {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(self.name())
    }
}

impl FromStr for Named {
    type Err = String;

    fn from_str(text: &str) -> Result<Named, String> {
        let found = Named::ALL.into_iter().find(|named| named.name().eq_ignore_ascii_case(text));
        found.ok_or_else(|| format!("`{text}` is not last-flag, no-flag or five-flags"))
    }
}
