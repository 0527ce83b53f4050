//! A machine as text that people can read, and edit to match the cups on a real table.

use super::{CandyComputer, Layout};
use ludus_games::hexapawn::Cup;
use std::error::Error;
use std::fmt;

const FORMAT: &str = "candy-computer";
const VERSION: &str = "1";
const RESULTS_IN_A_LINE: usize = 60;

impl CandyComputer {
    /// The machine, in the form that [`load`](Self::load) reads.
    pub fn save(&self) -> String {
        let mut text = format!("{FORMAT} {VERSION}\ncups {}\n\n", self.cups.len());
        text += "# Its games, oldest first: W for a win and L for a loss.\n";
        for results in self.results.chunks(RESULTS_IN_A_LINE) {
            let letters = results.iter().map(|&won| if won { 'W' } else { 'L' });
            text += &format!("games {}\n", letters.collect::<String>());
        }
        text += "\n# Each cup's position, and the candies that are left in it.\n";
        text.extend(self.cups.iter().map(|cup| format!("cup {cup}\n")));
        text + "end\n"
    }

    /// Reads a saved machine. The seed decides its draws from here on.
    pub fn load(text: &str, seed: u64) -> Result<CandyComputer, Damage> {
        let mut lines = lines(text);
        let mut next = || {
            let line = text.lines().count().max(1);
            lines.next().ok_or(Damage { line, reason: "the file stops before its `end`".into() })
        };
        check_format(&next()?)?;
        let mut machine = CandyComputer::new(read_layout(&next()?)?, seed);
        let mut unlisted = machine.cups.clone();
        let end = loop {
            let line = next()?;
            match line.keyword.as_str() {
                "games" => machine.results.extend(read_results(&line)?),
                "cup" => machine.put(read_cup(&line, &mut unlisted)?),
                "end" => break line,
                other => {
                    let other = other.escape_debug();
                    return line.refuse(format!("`{other}` is not `games`, `cup` or `end`"));
                }
            }
        };
        match (unlisted.first(), lines.next()) {
            (Some(cup), _) => end.refuse(format!("the cup for {} is missing", cup.position)),
            (None, Some(line)) => line.refuse("nothing may follow the `end`"),
            (None, None) => Ok(machine),
        }
    }

    fn put(&mut self, cup: Cup) {
        if let Some(place) = self.cups.iter_mut().find(|full| full.position == cup.position) {
            *place = cup;
        }
    }
}

/// A line that is neither blank nor a comment.
struct Line<'a> {
    number: usize,
    keyword: String,
    rest: &'a str,
}

impl Line<'_> {
    fn refuse<T>(&self, reason: impl fmt::Display) -> Result<T, Damage> {
        Err(Damage { line: self.number, reason: reason.to_string() })
    }
}

fn lines(text: &str) -> impl Iterator<Item = Line<'_>> {
    text.trim_start_matches('\u{feff}').lines().zip(1..).filter_map(|(line, number)| {
        let line = line.split('#').next()?.trim();
        let (keyword, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        (!line.is_empty()).then(|| Line {
            number,
            keyword: keyword.to_lowercase(),
            rest: rest.trim(),
        })
    })
}

fn check_format(line: &Line) -> Result<(), Damage> {
    match (line.keyword.as_str(), line.rest) {
        (FORMAT, VERSION) => Ok(()),
        (FORMAT, other) => {
            line.refuse(format!("this release reads format {VERSION}, not format `{other}`"))
        }
        _ => line.refuse(format!("a saved machine begins `{FORMAT} {VERSION}`")),
    }
}

fn read_layout(line: &Line) -> Result<Layout, Damage> {
    if line.keyword != "cups" {
        return line.refuse("the number of cups belongs here, as in `cups 30`");
    }
    line.rest.parse().or_else(|reason| line.refuse(reason))
}

fn read_results(line: &Line) -> Result<Vec<bool>, Damage> {
    let result = |letter| match letter {
        'W' | 'w' => Ok(true),
        'L' | 'l' => Ok(false),
        _ => line.refuse(format!("a game is W or L, not `{letter}`")),
    };
    line.rest.split_whitespace().flat_map(str::chars).map(result).collect()
}

/// Reads a cup, and crosses it off the full cups that have yet to be listed.
fn read_cup(line: &Line, unlisted: &mut Vec<Cup>) -> Result<Cup, Damage> {
    let cup: Cup = line.rest.parse().or_else(|reason| line.refuse(reason))?;
    let Some(index) = unlisted.iter().position(|full| full.position == cup.position) else {
        return line
            .refuse(format!("{} is listed twice, or has no cup in this machine", cup.position));
    };
    let full = unlisted.remove(index);
    match cup.candies.iter().find(|candy| !full.candies.contains(candy)) {
        Some(candy) => line.refuse(format!("`{candy}` is not a legal move in {}", cup.position)),
        None => Ok(cup),
    }
}

/// What is wrong with a saved machine, and where.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Damage {
    /// The number of the line, counting from 1.
    pub line: usize,
    /// What is wrong with it.
    pub reason: String,
}

impl fmt::Display for Damage {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

impl Error for Damage {}
