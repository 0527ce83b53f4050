//! Saved games.

mod format;

use super::{Entry, Session, Setup};
use crate::{BySeat, Ending, Event, Seat};
use std::error::Error;
use std::fmt;

/// The record of some rounds of one game, which displays as a text file and parses from one.
///
/// Every move is kept, chance's too, so a transcript owes nothing to a seed.
///
/// ```
/// use ludus_core::text::Transcript;
///
/// let text = "\
/// ludus-transcript: 1
/// game: flags
/// rule: start=5
/// first: human
/// second: perfect
///
/// start: first 5
/// 1. first   take 1  => 4
/// 2. second  take 3  => 1
/// result: second wins
/// ";
/// let transcript: Transcript = text.parse()?;
/// assert_eq!(transcript.game, "flags");
/// assert_eq!(transcript.to_string(), text);
/// assert_eq!(text.replace("2. second", "3. second").parse::<Transcript>().unwrap_err().line, 9);
/// # Ok::<(), ludus_core::text::DamagedTranscript>(())
/// ```
#[derive(Clone, Debug)]
pub struct Transcript {
    /// The game's name.
    pub game: String,
    /// Its rules, as `KEY=VALUE`.
    pub rules: Vec<String>,
    /// Each seat's player.
    pub players: BySeat<String>,
    /// The position that every round starts from, if not the game's own opening.
    pub from: Option<String>,
    rounds: Vec<Round>,
    /// Where each fact of the heading stood, in a transcript that was read.
    heading: Vec<Line<String>>,
}

#[derive(Clone, Debug)]
struct Round {
    /// The seat that the position is written for, and the position.
    start: Line<(Seat, String)>,
    moves: Vec<Line<Entry>>,
    /// A round that somebody left is unfinished, so that it can be resumed.
    ending: Line<Option<Ending>>,
}

/// A fact, and the number of the line that it was read from: 0 if it wasn't read.
#[derive(Clone, Debug)]
struct Line<T>(usize, T);

impl Transcript {
    /// A transcript with no round in it yet.
    pub fn new(game: &str, rules: &[String], setup: &Setup) -> Self {
        Transcript {
            game: game.to_string(),
            rules: rules.to_vec(),
            players: setup.players.clone(),
            from: setup.from.clone(),
            rounds: Vec::new(),
            heading: Vec::new(),
        }
    }

    /// Brings the transcript up to date with a session's present round.
    pub fn record(&mut self, session: &dyn Session) {
        let view = session.view();
        self.rounds.truncate(view.round - 1);
        self.rounds.push(Round {
            start: Line(0, session.start()),
            moves: session.record().into_iter().map(|entry| Line(0, entry)).collect(),
            ending: Line(0, view.ending.filter(|ending| ending.outcome().is_some())),
        });
    }

    /// Makes it all happen again in a new session, checking each line against the rules. The session
    /// is left where the transcript stops.
    ///
    /// `watch` is called as each round starts, with no event, and after each event.
    pub fn replay(
        &self,
        session: &mut dyn Session,
        mut watch: impl FnMut(&dyn Session, Option<Event<String>>),
    ) -> Result<(), DamagedTranscript> {
        for (index, round) in self.rounds.iter().enumerate() {
            if index > 0 {
                session.next_round();
            }
            let Line(line, (mover, position)) = &round.start;
            session.set_up(position, *mover).map_err(|error| damage(*line, error))?;
            watch(session, None);
            for Line(line, entry) in &round.moves {
                let event = replay_move(session, entry).map_err(|why| damage(*line, why))?;
                watch(session, Some(event));
            }
            let Line(line, ending) = round.ending;
            if let Some(ending) = replay_ending(session, ending).map_err(|why| damage(line, why))? {
                watch(session, Some(Event::Ended(ending)));
            }
        }
        Ok(())
    }

    /// Lays a fault at the first line of the heading that starts with these words: `game`, say, when
    /// there is no such game.
    pub fn blame(&self, words: &str, reason: impl fmt::Display) -> DamagedTranscript {
        let line = self.heading.iter().find(|Line(_, text)| text.starts_with(words));
        damage(line.map_or(1, |Line(number, _)| *number), reason)
    }
}

fn replay_move(session: &mut dyn Session, written: &Entry) -> Result<Event<String>, String> {
    let made = session.replay(&written.mv).map_err(|error| error.to_string())?;
    if made.by != written.by {
        return Err(format!("this move is for `{}` to make", format::actor(made.by)));
    }
    let squeezed = |position: &str| position.split_whitespace().collect::<String>();
    if !written.position.is_empty() && squeezed(&written.position) != squeezed(&made.position) {
        let Entry { mv, position, .. } = made;
        return Err(format!("`{mv}` leads to {position}, not to {}", written.position));
    }
    Ok(match made.by {
        Some(seat) => Event::Moved(seat, made.mv),
        None => Event::Chanced(made.mv),
    })
}

fn replay_ending(
    session: &mut dyn Session,
    written: Option<Ending>,
) -> Result<Option<Ending>, String> {
    let made = session.conclude(matches!(written, Some(Ending::Resigned(_))));
    if written.is_some() && made != written {
        return Err(format!("the moves make the result `{}`", format::result(made)));
    }
    Ok(made)
}

fn damage(line: usize, reason: impl fmt::Display) -> DamagedTranscript {
    DamagedTranscript { line, reason: reason.to_string() }
}

/// A transcript that can't be read, or that breaks the rules of its game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct DamagedTranscript {
    /// The line at fault, counting from 1.
    pub line: usize,
    /// What is wrong with it.
    pub reason: String,
}

impl fmt::Display for DamagedTranscript {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "line {}: {}", self.line, self.reason)
    }
}

impl Error for DamagedTranscript {}
