use crate::{Encoding, PlayError, write_whole};
use ludus_core::Event;
use ludus_core::text::{DamagedTranscript, Factory, GameError, Session, Setup, Transcript};
use std::fmt::Display;
use std::fs::File;
use std::io::{self, Read};
use std::path::{Path, PathBuf};

/// A saved game of a million moves is smaller than this.
const LARGEST_FILE: u64 = 64 << 20;

/// A game's [`Transcript`], and the file that it is kept in, if any.
pub struct Log {
    transcript: Transcript,
    /// The file that it was read from.
    source: PathBuf,
    /// The file that it is written to.
    file: Option<PathBuf>,
}

impl Log {
    /// The log of a new game, which has this name and these rules. It is not saved anywhere yet.
    pub fn new(game: &str, rules: &[String], setup: &Setup) -> Log {
        Log { transcript: Transcript::new(game, rules, setup), source: PathBuf::new(), file: None }
    }

    /// Reads a saved game. Further play is saved in the same file.
    pub fn open(path: &Path) -> Result<Log, PlayError> {
        let mut bytes = Vec::new();
        let read =
            File::open(path).and_then(|file| file.take(LARGEST_FILE).read_to_end(&mut bytes));
        let unreadable = |error| PlayError::Unreadable(path.into(), error);
        if read.map_err(unreadable)? as u64 == LARGEST_FILE {
            let reason = format!("a transcript is under {} MB", LARGEST_FILE >> 20);
            return Err(unreadable(io::Error::other(reason)));
        }
        let transcript = Encoding::default().decode(&bytes).text.parse();
        let transcript = transcript.map_err(|damage| PlayError::Damaged(path.into(), damage))?;
        Ok(Log { transcript, source: path.into(), file: Some(path.into()) })
    }

    /// What has been logged.
    pub fn transcript(&self) -> &Transcript {
        &self.transcript
    }

    /// The setup that carries on with the same players.
    pub fn setup(&self, seed: u64) -> Setup {
        let Transcript { players, from, .. } = &self.transcript;
        let mut setup = Setup::new(&players.first, &players.second, seed);
        setup.from = from.clone();
        setup
    }

    /// Saves to this file from now on. No other game, and nothing else, is ever written over.
    pub fn keep_in(&mut self, path: &Path) -> Result<(), PlayError> {
        if path.symlink_metadata().is_ok() && self.file.as_deref() != Some(path) {
            let error = io::Error::other("it exists already; choose another name");
            return Err(PlayError::Unwritable(path.into(), error));
        }
        self.file = Some(path.into());
        Ok(())
    }

    /// Has `make` make the game under the logged rules. A refusal is laid at the line of the rule
    /// that brings it on.
    pub fn game<E: Display>(
        &self,
        make: impl Fn(&[String]) -> Result<Box<dyn Factory>, E>,
    ) -> Result<Box<dyn Factory>, PlayError> {
        let rules = &self.transcript.rules;
        make(rules).map_err(|error| {
            let sound = (0..rules.len()).rfind(|&count| make(&rules[..count]).is_ok());
            self.blame(&sound.map_or("game".into(), |at| format!("rule: {}", rules[at])), error)
        })
    }

    /// The error for a line of the saved game's heading; see [`Transcript::blame`].
    pub fn blame(&self, words: &str, reason: impl Display) -> PlayError {
        self.damaged(self.transcript.blame(words, reason))
    }

    /// Seats the players, and brings them to where the log stops.
    pub(crate) fn session(
        &mut self,
        game: &dyn Factory,
        setup: &Setup,
        watch: impl FnMut(&dyn Session, Option<Event<String>>),
    ) -> Result<Box<dyn Session>, PlayError> {
        let mut session = game.session(setup).map_err(|error| self.fault_in_setup(error))?;
        self.transcript.replay(session.as_mut(), watch).map_err(|error| self.damaged(error))?;
        self.transcript.players = setup.players.clone();
        Ok(session)
    }

    pub(crate) fn file(&self) -> Option<&Path> {
        self.file.as_deref()
    }

    pub(crate) fn record(&mut self, session: &dyn Session) {
        self.transcript.record(session);
    }

    /// Writes the file, if there is one, whole or not at all. After a failure there is none.
    pub(crate) fn save(&mut self, session: &dyn Session) -> Result<(), PlayError> {
        let Some(path) = self.file.take() else { return Ok(()) };
        self.record(session);
        let written = write_whole(&path, self.transcript.to_string().as_bytes());
        written.map_err(|error| PlayError::Unwritable(path.clone(), error))?;
        self.file = Some(path);
        Ok(())
    }

    /// A setup that came from the file is the file's fault.
    fn fault_in_setup(&self, error: GameError) -> PlayError {
        let players = &self.transcript.players;
        let named = |name: &str| error.to_string().contains(&format!("`{name}`"));
        match &error {
            _ if self.source.as_os_str().is_empty() => error.into(),
            GameError::Position(_) => self.blame("from", error),
            GameError::Player(_) if named(&players.first) => self.blame("first", error),
            GameError::Player(_) if named(&players.second) => self.blame("second", error),
            _ => error.into(),
        }
    }

    fn damaged(&self, damage: DamagedTranscript) -> PlayError {
        PlayError::Damaged(self.source.clone(), damage)
    }
}
