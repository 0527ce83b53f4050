//! What the questions about flags may be asked about.

use super::heap::read_count;
use super::{Game, Named, Strategy, Takes};
use ludus_protocol::Arguments;

/// The largest heap that marking asks about, except with prime takes.
pub const MOST_FLAGS: u32 = 200;
/// The largest heap that it asks about with prime takes.
pub(super) const MOST_FLAGS_FOR_PRIMES: u32 = 11_000_000;

fn count(text: &str) -> Result<u32, String> {
    read_count(text).ok_or_else(|| format!("`{}` is not a number of flags", text.trim()))
}

fn beyond(most: u32, count: u32) -> Option<String> {
    (count > most).then(|| format!("the largest count for this question is {most}"))
}

/// A count in any game: `21 takes 1-3 floor 1`, or `9 takes 2 7 floor 5 overshoot`.
pub struct Asking {
    /// How many flags there are.
    pub count: u32,
    takes: Takes,
    floor: u32,
    overshoot: bool,
}

impl Asking {
    /// The game. Its takes go on beyond the count, so some may be too large.
    pub fn game(&self) -> Game {
        Game {
            takes: self.takes.up_to(self.count.max(MOST_FLAGS)),
            floor: self.floor,
            overshoot: self.overshoot,
        }
    }
}

impl Arguments for Asking {
    fn read(text: &str) -> Result<Asking, String> {
        let text = text.trim().to_lowercase();
        let (flags, rest) = text.split_once("takes").ok_or("the word `takes` is missing")?;
        let (takes, rest) = rest.split_once("floor").ok_or("the word `floor` is missing")?;
        let floor = rest.strip_suffix("overshoot");
        Ok(Asking {
            count: count(flags)?,
            takes: takes.parse()?,
            floor: count(floor.unwrap_or(rest))?,
            overshoot: floor.is_some(),
        })
    }

    fn write(&self) -> String {
        // PowerShell would take a comma for its own.
        let takes = self.takes.to_string().replace(',', " ");
        let overshoot = if self.overshoot { " overshoot" } else { "" };
        format!("{} takes {takes} floor {}{overshoot}", self.count, self.floor)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        let overshoot = if self.overshoot { "allowed" } else { "not allowed" };
        let game = format!(
            "take {}; the floor is {}; overshoot is {overshoot}",
            self.takes.in_words(),
            self.floor
        );
        vec![("game", game), ("flags", self.count.to_string())]
    }

    fn excess(&self) -> Option<String> {
        beyond(MOST_FLAGS, self.count.max(self.floor))
    }
}

/// A count in a named game that is not over: `last-flag 21`.
pub(super) struct InNamed(pub(super) Named, pub(super) u32);

impl Arguments for InNamed {
    fn read(text: &str) -> Result<InNamed, String> {
        let (name, flags) = text.split_once(char::is_whitespace).ok_or("the count is missing")?;
        let (named, flags) = (name.parse::<Named>()?, count(flags)?);
        if flags <= named.game().floor {
            return Err(format!("with {flags} left, {named} is over"));
        }
        Ok(InNamed(named, flags))
    }

    fn write(&self) -> String {
        format!("{} {}", self.0, self.1)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        vec![("game", self.0.to_string()), ("flags", self.1.to_string())]
    }

    fn excess(&self) -> Option<String> {
        beyond(MOST_FLAGS, self.1)
    }
}

/// A simple-minded strategy with a name, to try a loop with.
type Dummy = (&'static str, fn(u32) -> u32);

const DUMMIES: [Dummy; 3] =
    [("one", |_| 1), ("two", |count| count.min(2)), ("half", |count| count.div_ceil(2))];

/// A game between two dummies: `10 floor 1 one half`.
pub(super) struct Duel {
    pub(super) start: u32,
    pub(super) floor: u32,
    players: [Dummy; 2],
}

impl Duel {
    pub(super) fn strategy(&self, player: usize) -> Strategy {
        Box::new(self.players[player].1)
    }
}

impl Arguments for Duel {
    fn read(text: &str) -> Result<Duel, String> {
        let text = text.to_lowercase();
        let [start, "floor", floor, first, second] =
            text.split_whitespace().collect::<Vec<_>>()[..]
        else {
            return Err("it takes a count, `floor` and its number, and two strategies".to_string());
        };
        let dummy = |name| {
            let found = DUMMIES.into_iter().find(|dummy| dummy.0 == name);
            found.ok_or_else(|| format!("`{name}` is not the strategy one, two or half"))
        };
        Ok(Duel {
            start: count(start)?,
            floor: count(floor)?,
            players: [dummy(first)?, dummy(second)?],
        })
    }

    fn write(&self) -> String {
        format!("{} floor {} {} {}", self.start, self.floor, self.players[0].0, self.players[1].0)
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        let [(first, _), (second, _)] = self.players;
        let flags = format!("{}, with a floor of {}", self.start, self.floor);
        vec![("flags", flags), ("players", format!("`{first}` goes first, against `{second}`"))]
    }

    fn excess(&self) -> Option<String> {
        beyond(MOST_FLAGS, self.start)
    }
}

/// A count to put to a strategy, which is first made for the largest heap.
pub(super) struct ForStrategy(pub(super) Asking);

impl ForStrategy {
    pub(super) fn start(&self) -> u32 {
        self.0.count.max(MOST_FLAGS)
    }
}

impl Arguments for ForStrategy {
    fn read(text: &str) -> Result<ForStrategy, String> {
        Asking::read(text).map(ForStrategy)
    }

    fn write(&self) -> String {
        self.0.write()
    }

    fn rows(&self) -> Vec<(&'static str, String)> {
        let (start, count) = (self.start(), self.0.count);
        let calls = format!("strategy_for(game, {start}), and then its strategy with {count}");
        [self.0.rows(), vec![("calls", calls)]].concat()
    }

    fn excess(&self) -> Option<String> {
        self.0.excess()
    }
}
