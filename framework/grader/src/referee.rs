//! Refereeing one game, in which each student's player is a confined process.

use crate::PlayerSpec;
use crate::assignment::Edition;
use crate::builder::Builder;
use crate::connection::Connection;
use crate::program::Program;
use anyhow::{Context, Result};
use ludus_core::text::{Contestant, Factory, Played};
use ludus_core::{BySeat, Seat};
use ludus_protocol::{Reply, turn_question};
use serde::{Deserialize, Serialize};
use std::iter;
use std::time::Duration;

/// How long a player is waited for in one game, besides ten times its CPU limit. Each has its own
/// allowance, so that a player who sleeps can't use up the opponent's.
const WAITING: Duration = Duration::from_secs(3);

/// Whoever plays one seat.
#[derive(Clone, Copy)]
pub enum Side<'a> {
    Staff(&'a str),
    Student(&'a Program),
}

/// Why a game was forfeited.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Fault {
    IllegalMove,
    NotStarted,
    Crash,
    OutOfTime,
    Stall,
}

/// A game, and what only the grader can see of it.
pub struct Refereed {
    pub played: Played,
    pub fault: Option<Fault>,
    /// The CPU time of the students' players.
    pub(crate) cpu: Duration,
}

/// A student's player, for the length of one game.
struct Seated {
    connection: Connection,
    fault: Option<Fault>,
    has_died: bool,
}

impl Seated {
    fn ask(&mut self, position: &str, seed: u64) -> Result<String, String> {
        self.connection.ask(iter::once(&*turn_question(position, seed)));
        let (fault, why) = match self.connection.hear().and_then(Reply::read) {
            Some(Reply::Answer(moves)) => return Ok(moves),
            Some(Reply::NotStarted(what)) => (Fault::NotStarted, what),
            Some(Reply::Broke(why) | Reply::Refused(why)) => (Fault::Crash, why),
            None => {
                self.has_died = true;
                (Fault::Crash, String::new())
            }
        };
        self.fault = Some(fault);
        Err(why)
    }
}

/// Referees the game that players play under one edition's rules.
pub struct Referee<'a> {
    builder: &'a Builder,
    pub game: Box<dyn Factory>,
    cpu_per_game: Duration,
}

impl<'a> Referee<'a> {
    pub fn new(
        edition: &Edition,
        builder: &'a Builder,
        player: &PlayerSpec,
    ) -> Result<Referee<'a>> {
        let game = (player.game)(&edition.settings).context("can't make the game")?;
        Ok(Referee { builder, game, cpu_per_game: player.cpu_per_game })
    }

    /// Plays one game. Its processes are new, so no player has seen these dice before.
    pub fn play(&self, sides: BySeat<Side>, seed: u64) -> Result<Refereed> {
        let cpu_limit = self.cpu_per_game;
        let sit = |side| -> Result<Option<Seated>> {
            let Side::Student(program) = side else { return Ok(None) };
            let mut connection = Connection::start(self.builder, program, cpu_limit)?;
            connection.wait_at_most(WAITING + 10 * cpu_limit);
            Ok(Some(Seated { connection, fault: None, has_died: false }))
        };
        let mut seated = [sit(sides.first)?, sit(sides.second)?];
        let [mut first, mut second] = seated.each_mut().map(|seated| {
            |position: &str, seed| {
                seated.as_mut().expect("only a student is asked").ask(position, seed)
            }
        });
        let contestant = |side, ask| match side {
            Side::Staff(name) => Contestant::Named(name),
            Side::Student(_) => Contestant::Remote(ask),
        };
        let contestants =
            BySeat::new(contestant(sides.first, &mut first), contestant(sides.second, &mut second));
        let mut played = self.game.referee(contestants, seed)?;

        let (mut fault, mut cpu) =
            (played.forfeit.as_ref().map(|_| Fault::IllegalMove), Duration::ZERO);
        for (seat, seated) in Seat::ALL.into_iter().zip(seated) {
            let Some(seated) = seated else { continue };
            let exit = seated.connection.finish()?;
            cpu += exit.cpu;
            let Some(forfeit) = played.forfeit.as_mut().filter(|it| it.seat == seat) else {
                continue;
            };
            fault = seated.fault.or(fault);
            if seated.has_died && exit.out_of_cpu {
                fault = Some(Fault::OutOfTime);
                let limit = cpu_limit.as_millis();
                forfeit.reason =
                    format!("the game's {limit} ms of CPU time ran out during this turn");
            } else if seated.has_died && exit.stalled {
                fault = Some(Fault::Stall);
                forfeit.reason =
                    "it waited instead of computing; look for a `sleep`, a `recv` or a lock".into();
            } else if seated.has_died {
                forfeit.reason = exit.printed.explain_exit(exit.status);
            }
        }
        Ok(Refereed { played, fault, cpu })
    }
}
