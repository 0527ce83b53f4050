//! A tournament between students' players. It changes no mark.
//!
//! 1. [`Tournament::enter`] takes each student's work from some results, and sees that it can play.
//! 2. [`Tournament::play`] plays the pairs of games that the schedule has and the log lacks.
//! 3. [`Tournament::standings`] rates the players from the log, and [`Tournament::publish`] writes that out.
#![allow(missing_docs, reason = "only Ludus uses this crate")]

mod admission;
mod entrant;
mod log;
mod nickname;
mod page;
mod rating;
mod schedule;
mod settings;
mod standings;
mod writing;

pub use standings::Standings;

use anyhow::{Context, Result, ensure};
use entrant::{Absence, Entrant};
use log::{Log, LoggedGame};
use ludus_core::{BySeat, Seat};
use ludus_course::Shard;
use ludus_grader::PlayerSpec;
use ludus_grader::internal::{Autograder, Referee, Side, digest};
use rayon::prelude::*;
use settings::Settings;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

/// Hears how many more steps of some work are done, and how many there are in all.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// One tournament, and the folder that it is kept in. Its work is spread over rayon's current pool.
pub struct Tournament<'a> {
    autograder: &'a Autograder,
    player: PlayerSpec,
    referee: Referee<'a>,
    folder: PathBuf,
    log: Log,
    /// What the schedule and the dice follow from: the seed that staff gave, or else the folder's secret.
    seed: String,
    shows_names: bool,
    /// A digest of all that bears on a game, except its players.
    fingerprint: String,
    /// Those who can play, with the staff's players last.
    entrants: Vec<Entrant>,
    absentees: Vec<(Entrant, Absence)>,
    pairs: Vec<Pair>,
}

/// Two games with the same dice. Each of two entrants, given by their places, goes first in one.
struct Pair {
    entrants: [usize; 2],
    seed: u64,
    /// Its name in the log.
    key: String,
}

impl<'a> Tournament<'a> {
    /// Opens a tournament's folder, or makes it. A choice of whether the page `shows_names` is remembered.
    pub fn open(
        autograder: &'a Autograder,
        folder: &Path,
        seed: Option<u64>,
        shows_names: Option<bool>,
    ) -> Result<Tournament<'a>> {
        let player = autograder
            .edition()
            .entry
            .player
            .context("students write no player in this assignment")?;
        let log = Log::open(folder)?;
        let settings = Settings::update(folder, |settings| {
            settings.shows_names = shows_names.unwrap_or(settings.shows_names);
        })?;
        Ok(Tournament {
            autograder,
            player,
            referee: Referee::new(autograder.edition(), autograder.builder(), &player)?,
            folder: folder.into(),
            log,
            seed: seed.map_or(settings.secret, |seed| seed.to_string()),
            shows_names: settings.shows_names,
            fingerprint: autograder.fingerprint(),
            entrants: Vec::new(),
            absentees: Vec::new(),
            pairs: Vec::new(),
        })
    }

    /// Whether its page has students' names, and not their nicknames.
    pub fn shows_names(&self) -> bool {
        self.shows_names
    }

    /// Draws up a schedule in which nobody plays more than so many games. That is at least 4.
    pub fn schedule(&mut self, games_each: usize) -> Result<()> {
        ensure!(
            self.entrants.iter().any(|it| it.work.is_some()),
            "no student has a player that can play{}",
            self.first_absence()
        );
        let ids: Vec<&str> = self.entrants.iter().map(|entrant| &*entrant.id).collect();
        let pair = |(mut entrants, round): ([usize; 2], usize)| {
            let ([a, b], round) = (entrants.map(|at| &self.entrants[at]), round.to_string());
            // The code counts, so that new work never gets the dice that a page has shown.
            let meeting = digest([&self.seed, &a.id, &a.digest, &b.id, &b.digest, &round]);
            let seed = self.player.seed(&[&meeting]);
            // If the earlier id always sat first, the page would put the nicknames in the order of the ids.
            if seed % 2 == 1 {
                entrants.reverse();
            }
            Pair { entrants, seed, key: digest([&self.fingerprint, &meeting]) }
        };
        self.pairs =
            schedule::pairs(&ids, games_each / 2, &self.seed).into_iter().map(pair).collect();
        Ok(())
    }

    fn first_absence(&self) -> String {
        let first = self.absentees.first();
        first
            .map(|(who, why)| format!("; for {}, {}. {}", who.id, why.reason, why.detail))
            .unwrap_or_default()
    }

    /// Plays what is not in the log yet, or one shard of that. It returns how many games that was.
    pub fn play(&self, shard: Option<Shard>, progress: Progress) -> Result<usize> {
        let done: HashSet<String> = self.log.results(|_| false)?.into_keys().collect();
        let is_ours =
            |pair: &&Pair| !done.contains(&pair.key) && shard.is_none_or(|it| it.holds(&pair.key));
        let ours: Vec<_> = self.pairs.iter().filter(is_ours).collect();
        ours.par_iter().with_max_len(1).try_for_each(|pair| {
            let games = [self.play_one(pair, Seat::First)?, self.play_one(pair, Seat::Second)?];
            progress(2, 2 * ours.len() as u64);
            self.log.add_pair(&pair.key, games)
        })?;
        Ok(2 * ours.len())
    }

    /// Plays the game of a pair in which its first entrant has `seat`.
    fn play_one(&self, pair: &Pair, seat: Seat) -> Result<LoggedGame> {
        let [one, other] = pair.entrants.map(|at| self.entrants[at].side(self.autograder));
        let sides: BySeat<Side> = BySeat::with(seat, one?, other?);
        Ok(self.referee.play(sides, pair.seed)?.into())
    }
}
