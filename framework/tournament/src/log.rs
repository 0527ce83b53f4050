//! All that a tournament has found out, so that nothing is played twice.
//!
//! Each run appends to a file of its own, with a line of JSON for each fact. A line that a kill cut short
//! can't be read, so that work is simply done again.

use crate::entrant::Absence;
use anyhow::{Context, Result, ensure};
use ludus_core::Seat;
use ludus_grader::internal::{Fault, Refereed, make_private_folder, names_in};
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

const FOLDER: &str = "played";
const FORMAT: u32 = 1;

pub(crate) struct Log {
    folder: PathBuf,
    /// This run's file, once it has something to say.
    file: Mutex<Option<File>>,
}

#[derive(Serialize, Deserialize)]
struct Line {
    format: u32,
    /// A digest of all that the fact depends on.
    key: String,
    /// A pair's games. In the first, its first entrant has the first seat.
    games: Option<[LoggedGame; 2]>,
    /// In a line with no games, why some work can't play.
    absence: Option<Absence>,
}

#[derive(Serialize, Deserialize)]
pub(crate) struct LoggedGame {
    /// What the first seat scored: 0, a half or 1.
    pub(crate) score: f64,
    pub(crate) start: String,
    pub(crate) second_starts: bool,
    /// With commas between them.
    pub(crate) moves: String,
    pub(crate) forfeit: Option<LoggedForfeit>,
}

/// The loser's last turn.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct LoggedForfeit {
    pub(crate) fault: Fault,
    pub(crate) position: String,
    pub(crate) seed: u64,
    pub(crate) reason: String,
    /// Why the rules refused its move, if it made one. Unlike the reason, this has none of a student's words.
    pub(crate) refusal: Option<String>,
}

impl From<Refereed> for LoggedGame {
    fn from(Refereed { played, fault, .. }: Refereed) -> LoggedGame {
        LoggedGame {
            score: played.score(Seat::First),
            second_starts: played.start.0 == Seat::Second,
            start: played.start.1,
            moves: played.moves.join(","),
            forfeit: fault.zip(played.forfeit).map(|(fault, it)| LoggedForfeit {
                fault,
                position: it.position,
                seed: it.seed,
                reason: ludus_student::clipped(&it.reason),
                refusal: it.refused.map(|illegal| illegal.to_string()),
            }),
        }
    }
}

impl Log {
    /// Opens the log of a tournament's folder. A new folder is for this user's eyes only.
    pub(crate) fn open(tournament: &Path) -> Result<Log> {
        let (folder, shown) = (tournament.join(FOLDER), tournament.display());
        ensure!(
            fs::read_dir(tournament).map_or(0, Iterator::count) == 0 || folder.is_dir(),
            "{shown} is not empty, and holds no tournament; choose another folder with --out"
        );
        make_private_folder(&folder)?;
        Ok(Log { folder, file: Mutex::default() })
    }

    pub(crate) fn add_pair(&self, key: &str, games: [LoggedGame; 2]) -> Result<()> {
        self.add(&Line { format: FORMAT, key: key.into(), games: Some(games), absence: None })
    }

    pub(crate) fn add_admission(&self, key: &str, absence: &Option<Absence>) -> Result<()> {
        self.add(&Line { format: FORMAT, key: key.into(), games: None, absence: absence.clone() })
    }

    /// For all the work that has been tried, why it can't play, if it can't.
    pub(crate) fn admissions(&self) -> Result<HashMap<String, Option<Absence>>> {
        self.read(|line| line.games.is_none().then_some((line.key, line.absence)))
    }

    /// Every pair that has been played. Moves are most of the log, so they are kept only where asked for.
    pub(crate) fn results(
        &self,
        keeps_moves: impl Fn(&str) -> bool,
    ) -> Result<HashMap<String, [LoggedGame; 2]>> {
        self.read(|Line { key, games, .. }| {
            let games = games?.map(|it| {
                if keeps_moves(&key) { it } else { LoggedGame { moves: String::new(), ..it } }
            });
            Some((key, games))
        })
    }

    fn read<T>(&self, pick: impl Fn(Line) -> Option<(String, T)>) -> Result<HashMap<String, T>> {
        let mut facts = HashMap::new();
        for name in names_in(&self.folder) {
            let path = self.folder.join(name);
            let unreadable = || format!("can't read {}", path.display());
            for line in BufReader::new(File::open(&path).with_context(unreadable)?).split(b'\n') {
                let line = serde_json::from_slice::<Line>(&line.with_context(unreadable)?).ok();
                facts.extend(line.filter(|it| it.format == FORMAT).and_then(&pick));
            }
        }
        Ok(facts)
    }

    fn add(&self, line: &Line) -> Result<()> {
        let (text, mut file) = (
            serde_json::to_string(line)? + "\n",
            self.file.lock().unwrap_or_else(PoisonError::into_inner),
        );
        let mut write = || -> Result<()> {
            let file = match &mut *file {
                Some(file) => file,
                none => none.insert(
                    tempfile::Builder::new()
                        .prefix("run-")
                        .suffix(".jsonl")
                        .tempfile_in(&self.folder)?
                        .keep()?
                        .0,
                ),
            };
            Ok(file.write_all(text.as_bytes())?)
        };
        write().with_context(|| {
            format!("can't write in {}; the games so far are kept", self.folder.display())
        })
    }
}
