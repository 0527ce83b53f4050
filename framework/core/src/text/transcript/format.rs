//! A [`Transcript`] as text.

use super::{DamagedTranscript, Line, Round, Transcript, damage};
use crate::text::Entry;
use crate::{BySeat, Ending, Outcome, Seat};
use std::fmt;
use std::iter::Peekable;
use std::str::FromStr;

const SIGNATURE: &str = "ludus-transcript";
const VERSION: &str = "1";

const ACTORS: [(&str, Option<Seat>); 3] =
    [("first", Some(Seat::First)), ("second", Some(Seat::Second)), ("chance", None)];

const RESULTS: [(&str, Option<Ending>); 6] = [
    ("first wins", Some(Ending::Finished(Outcome::Win(Seat::First)))),
    ("second wins", Some(Ending::Finished(Outcome::Win(Seat::Second)))),
    ("draw", Some(Ending::Finished(Outcome::Draw))),
    ("first resigns", Some(Ending::Resigned(Seat::First))),
    ("second resigns", Some(Ending::Resigned(Seat::Second))),
    ("unfinished", None),
];

pub(super) fn actor(by: Option<Seat>) -> &'static str {
    word_for(&ACTORS, by)
}

pub(super) fn result(ending: Option<Ending>) -> &'static str {
    word_for(&RESULTS, ending)
}

fn word_for<T: PartialEq>(words: &[(&'static str, T)], meaning: T) -> &'static str {
    words.iter().find(|(_, known)| *known == meaning).expect("a word for everything").0
}

fn meaning_of<T: Copy>(words: &[(&str, T)], text: &str) -> Result<T, String> {
    let text = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let known = words.iter().find(|(word, _)| word.eq_ignore_ascii_case(&text));
    known.map(|(_, meaning)| *meaning).ok_or_else(|| {
        let words: Vec<&str> = words.iter().map(|(word, _)| *word).collect();
        format!("`{text}` should be one of: {}", words.join(", "))
    })
}

impl fmt::Display for Transcript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        writeln!(f, "{SIGNATURE}: {VERSION}\ngame: {}", self.game)?;
        self.rules.iter().try_for_each(|rule| writeln!(f, "rule: {rule}"))?;
        writeln!(f, "first: {}\nsecond: {}", self.players.first, self.players.second)?;
        self.from.iter().try_for_each(|position| writeln!(f, "from: {position}"))?;
        self.rounds.iter().try_for_each(|round| write!(f, "\n{round}"))
    }
}

impl fmt::Display for Round {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let Line(_, (mover, position)) = &self.start;
        writeln!(f, "start: {} {position}", actor(Some(*mover)))?;
        let digits = self.moves.len().to_string().len();
        let widest = self.moves.iter().map(|Line(_, entry)| entry.mv.len()).max().unwrap_or(0);
        for (Line(_, Entry { by, mv, position }), number) in self.moves.iter().zip(1..) {
            writeln!(f, "{number:>digits$}. {:6}  {mv:widest$}  => {position}", actor(*by))?;
        }
        writeln!(f, "result: {}", result(self.ending.1))
    }
}

impl FromStr for Transcript {
    type Err = DamagedTranscript;

    fn from_str(text: &str) -> Result<Transcript, DamagedTranscript> {
        let lines = text.trim_start_matches('\u{feff}').lines().map(str::trim).zip(1..);
        let lines = lines.filter(|(text, _)| !text.is_empty() && !text.starts_with('#'));
        let lines = lines.map(|(text, number)| Line(number, text)).peekable();
        Reader { lines, last: 1, heading: Vec::new() }.transcript()
    }
}

struct Reader<I: Iterator> {
    lines: Peekable<I>,
    /// The number of the line that was read last.
    last: usize,
    heading: Vec<Line<String>>,
}

impl<'a, I: Iterator<Item = Line<&'a str>>> Reader<I> {
    fn transcript(mut self) -> Result<Transcript, DamagedTranscript> {
        let version = self.optional(SIGNATURE).ok_or_else(|| {
            damage(1, format!("this is no transcript: one begins `{SIGNATURE}: {VERSION}`"))
        })?;
        if version != VERSION {
            let reason =
                format!("its format is `{version}`, and this Ludus reads format {VERSION}");
            return Err(damage(self.last, reason));
        }
        let game = self.required("game")?;
        let rules = std::iter::from_fn(|| self.optional("rule")).collect();
        let players = BySeat::new(self.required("first")?, self.required("second")?);
        let from = self.optional("from");
        let heading = std::mem::take(&mut self.heading);
        let mut rounds = vec![self.round()?];
        while self.lines.peek().is_some() {
            rounds.push(self.round()?);
        }
        Ok(Transcript { game, rules, players, from, rounds, heading })
    }

    fn round(&mut self) -> Result<Round, DamagedTranscript> {
        let start = self.required("start")?;
        let (mover, position) = first_word(&start);
        let mover = meaning_of(&ACTORS[..2], mover).map_err(|why| damage(self.last, why))?;
        let start = Line(self.last, (mover.unwrap_or(Seat::First), position.to_string()));

        let mut moves = Vec::new();
        let is_a_move = |Line(_, text): &Line<&str>| text.starts_with(|c: char| c.is_ascii_digit());
        while let Some(Line(number, text)) = self.lines.next_if(is_a_move) {
            self.last = number;
            let entry = entry(text, moves.len() + 1).map_err(|why| damage(number, why))?;
            moves.push(Line(number, entry));
        }

        let ending = meaning_of(&RESULTS, &self.required("result")?);
        let ending = Line(self.last, ending.map_err(|why| damage(self.last, why))?);
        Ok(Round { start, moves, ending })
    }

    /// Takes the next line if it is `KEY: VALUE` with this key.
    fn optional(&mut self, key: &str) -> Option<String> {
        let Line(number, text) = self.lines.peek()?;
        let (found, value) = text.split_once(':')?;
        if !found.trim().eq_ignore_ascii_case(key) {
            return None;
        }
        let value = value.trim().to_string();
        self.last = *number;
        self.heading.push(Line(*number, format!("{key}: {value}")));
        self.lines.next();
        Some(value)
    }

    fn required(&mut self, key: &str) -> Result<String, DamagedTranscript> {
        self.optional(key).ok_or_else(|| match self.lines.peek() {
            Some(Line(number, text)) => damage(*number, format!("`{key}:` is due, not `{text}`")),
            None => damage(self.last, format!("the file stops here, before `{key}:`")),
        })
    }
}

/// Reads `3. first  take 1  => 20`. The position may be left off.
fn entry(text: &str, due: usize) -> Result<Entry, String> {
    let (number, rest) = first_word(text);
    if number.trim_end_matches('.').parse() != Ok(due) {
        return Err(format!("move {due} is due, not `{number}`; is a line missing or repeated?"));
    }
    let (by, rest) = first_word(rest);
    let (mv, position) = rest.split_once("=>").unwrap_or((rest, ""));
    let (mv, position) = (mv.trim().to_string(), position.trim().to_string());
    Ok(Entry { by: meaning_of(&ACTORS, by)?, mv, position })
}

fn first_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.split_once(char::is_whitespace).unwrap_or((text, ""));
    (word, rest.trim_start())
}
