//! `play` and `replay`.

use super::options::{CourseChoice, Rules};
use crate::Catalog;
use crate::misuse::Misuse;
use anyhow::Result;
use clap::Args;
use ludus_core::Seat;
use ludus_core::text::{Factory, GameError, HUMAN, Setup};
use ludus_ui::{Console, Log, PlayError, fresh_seed};
use std::path::PathBuf;

/// Play a game in the terminal
#[derive(Args)]
#[command(after_help = "Examples:
  ludus play flip
  ludus play tic-tac-toe --first random --second human
  ludus play acey-deucey --save evening.txt
  ludus play --resume evening.txt")]
pub(super) struct Play {
    /// The game; `ludus list` shows them all
    #[arg(required_unless_present = "resume")]
    game: Option<String>,
    #[command(flatten)]
    rules: Rules,
    /// Who has the first seat; `ludus list` shows the players [default: human]
    #[arg(long, value_name = "PLAYER")]
    first: Option<String>,
    /// Who has the second seat [default: the game's strongest player]
    #[arg(long, value_name = "PLAYER")]
    second: Option<String>,
    /// Start every round from this position
    #[arg(long, value_name = "POSITION")]
    from: Option<String>,
    /// Repeat the same rolls, and the same choices by the computer
    #[arg(long)]
    seed: Option<u64>,
    /// Keep a transcript of every move in this new file
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Carry on with a saved game, by its own rules, and go on saving it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["from", "rules", "variant"])]
    resume: Option<PathBuf>,
}

/// All that a game in the terminal starts from.
type Start = (Box<dyn Factory>, Setup, Log);

impl Play {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let (mut console, seed) = (Console::standard(), self.seed.unwrap_or_else(fresh_seed));
        let start = match &self.resume {
            Some(file) => Some(self.resumed(catalog, Log::open(file)?, seed)?),
            None => self.fresh(catalog, seed, &mut console)?,
        };
        let Some((game, setup, mut log)) = start else { return Ok(()) };
        if let Some(file) = &self.save {
            log.keep_in(file)?;
        }
        match ludus_ui::play(game.as_ref(), &setup, log, &mut console) {
            Err(PlayError::Setup(GameError::Player(reason))) => Err(Misuse::of(reason)),
            result => Ok(result?),
        }
    }

    /// A new game, unless a person who is offered a choice of games leaves instead.
    fn fresh(&self, catalog: &Catalog, seed: u64, console: &mut Console) -> Result<Option<Start>> {
        let name = self.game.as_deref().unwrap_or_default();
        let (course, mut rules) = self.rules.of(catalog, name)?;
        let game = catalog.game(&course, name)?;
        let mut setup = self.seated(Setup::new(HUMAN, game.make(&rules)?.strongest(), seed));
        setup.from = self.from.clone();
        let has_a_person = Seat::ALL.iter().any(|seat| setup.players[*seat] == HUMAN);
        if let Some(welcome) = game.welcome
            && has_a_person
            && rules.is_empty()
            && setup.from.is_none()
        {
            let Some(chosen) = welcome(console, &mut setup)? else { return Ok(None) };
            rules = chosen;
        }
        let log = Log::new(game.name, &rules, &setup);
        Ok(Some((game.make(&rules)?, setup, log)))
    }

    fn resumed(&self, catalog: &Catalog, log: Log, seed: u64) -> Result<Start> {
        let saved = &log.transcript().game;
        if let Some(asked) = self.game.as_ref().filter(|asked| !asked.eq_ignore_ascii_case(saved)) {
            return Err(Misuse::of(format!("that is a game of {saved}, not of {asked}")));
        }
        Ok((game_of(&log, catalog, &self.rules.course)?, self.seated(log.setup(seed)), log))
    }

    /// The setup, with any players who were named in their seats.
    fn seated(&self, mut setup: Setup) -> Setup {
        setup.players.first = self.first.clone().unwrap_or(setup.players.first);
        setup.players.second = self.second.clone().unwrap_or(setup.players.second);
        setup
    }
}

/// Show a saved game, move by move
#[derive(Args)]
#[command(after_help = "Example:\n  ludus replay evening.txt --step")]
pub(super) struct Replay {
    /// The transcript, from `ludus play --save`
    file: PathBuf,
    /// Wait for Enter before each move
    #[arg(long)]
    step: bool,
    #[command(flatten)]
    course: CourseChoice,
}

impl Replay {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let log = Log::open(&self.file)?;
        let game = game_of(&log, catalog, &self.course)?;
        Ok(ludus_ui::replay(game.as_ref(), log, self.step, &mut Console::standard())?)
    }
}

/// The game that a transcript names, under its rules.
fn game_of(log: &Log, catalog: &Catalog, course: &CourseChoice) -> Result<Box<dyn Factory>> {
    // A transcript has its own rules, so it needs the course only if the game is the course's own.
    let (course, name) = (course.open(catalog).unwrap_or_default(), &log.transcript().game);
    catalog.need(&course, std::slice::from_ref(name))?;
    let game = catalog.game(&course, name).map_err(|error| log.blame("game", error))?;
    Ok(log.game(|rules| game.make(rules))?)
}
