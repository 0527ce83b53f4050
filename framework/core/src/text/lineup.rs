//! Computer players, by name.

use super::{Game, GameError};
use crate::players::{
    AlphaBeta, Deepening, Expectiminimax, Lookahead, Minimax, MonteCarlo, Perfect, Random, Scripted,
};
use crate::{History, Player, Seat, State, moves};
use std::time::Duration;

/// The name of the player that waits for a person.
pub const HUMAN: &str = "human";

/// Every player's name, with a line about it.
pub const PLAYERS: &[(&str, &str)] = &[
    (HUMAN, "you"),
    ("random", "makes any legal move"),
    ("lookahead", "looks 4 moves ahead and guesses who leads; lookahead:2 looks 2"),
    ("minimax", "tries every game; moves at random while there are too many"),
    ("alpha-beta", "minimax that skips what can't matter, so it sees the end sooner"),
    (
        "deepening",
        "alpha-beta, one move deeper each time; for 100,000 positions, or deepening:200ms",
    ),
    ("perfect", "solves the game; looks ahead and guesses where it can't"),
    ("expectiminimax", "looks 3 moves ahead and weighs every roll; expectiminimax:4 looks 4"),
    ("mcts", "plays 1,000 random games for each move; or mcts:5000, or mcts:200ms"),
    ("script:MOVE,MOVE", "makes these moves, then quits"),
];

const LOOKAHEAD_DEPTH: u32 = 4;
const EXPECTIMINIMAX_DEPTH: u32 = 3;
const GREATEST_DEPTH: u32 = 100;
const USUAL_POSITIONS: u64 = 100_000;
const USUAL_PLAYOUTS: u64 = 1_000;
/// The most positions or playouts for a move. Every playout adds to a tree that is kept in memory.
const MOST_EFFORT: u64 = 10_000_000;

type Board<G> = History<<G as Game>::State>;

/// A computer player that only one game has.
pub(super) struct OwnPlayer<S: State> {
    pub(super) name: &'static str,
    pub(super) about: Option<&'static str>,
    pub(super) make: Box<Make<S>>,
}

type Make<S> = dyn Fn(u64) -> Box<dyn Player<History<S>>> + Send + Sync;

/// Makes one game's computer players.
pub(super) struct Lineup<'a, G: Game> {
    pub(super) game: &'a G,
    pub(super) own: &'a [OwnPlayer<G::State>],
    /// The longest that a player may think about a move.
    pub(super) time_limit: Duration,
}

impl<G: Game> Lineup<'_, G> {
    /// The computer player with this name.
    pub(super) fn named(
        &self,
        name: &str,
        seed: u64,
    ) -> Result<Box<dyn Player<Board<G>>>, GameError> {
        if let Some(own) = self.own.iter().find(|own| own.name == name) {
            return Ok((own.make)(seed));
        }
        let malformed = |reason| GameError::Player(format!("in the player `{name}`, {reason}"));
        let depth = |text, usual| depth(text, usual).map_err(malformed);
        Ok(match name.split_once(':').unwrap_or((name, "")) {
            ("random", "") => Box::new(Random::new(seed)),
            ("minimax", "") => Box::new(Minimax::new(seed).within(self.time_limit)),
            ("alpha-beta", "") => Box::new(AlphaBeta::new(seed).within(self.time_limit)),
            ("perfect", "") => Box::new(self.perfect(seed)),
            ("lookahead", text) => {
                let player = Lookahead::new(depth(text, LOOKAHEAD_DEPTH)?, self.evaluator(), seed);
                Box::new(player.within(self.time_limit))
            }
            ("expectiminimax", text) => {
                self.expectiminimax(depth(text, EXPECTIMINIMAX_DEPTH)?, seed)
            }
            ("deepening", text) => {
                let (positions, time) =
                    effort(text, USUAL_POSITIONS, "positions").map_err(malformed)?;
                self.deepening(positions, time, seed)
            }
            ("mcts", text) => {
                let (playouts, time) =
                    effort(text, USUAL_PLAYOUTS, "playouts").map_err(malformed)?;
                Box::new(MonteCarlo::new(playouts, seed).within(time.min(self.time_limit)))
            }
            ("script", script) => {
                let moves: Result<Vec<_>, _> = script.split(',').map(moves::parse).collect();
                Box::new(Scripted::new(moves.map_err(|error| malformed(error.0))?))
            }
            _ => {
                let own = self.own.iter().filter(|own| own.about.is_some()).map(|own| own.name);
                let names =
                    Vec::from_iter(PLAYERS.iter().map(|(name, _)| *name).chain(own)).join(", ");
                let reason = format!("there is no player `{name}`; choose from {names}");
                return Err(GameError::Player(reason));
            }
        })
    }

    /// Half of the time goes on solving, which leaves the other half for a guess.
    pub(super) fn perfect(&self, seed: u64) -> Perfect<G::State> {
        let mut guesser = self.guesser(seed);
        Perfect::new(self.game.oracle(), seed)
            .within(self.time_limit / 2)
            .or_else(move |board: &Board<G>| guesser.act(board))
    }

    /// The player to ask when a position turns out to be too hard to solve.
    pub(super) fn guesser(&self, seed: u64) -> Box<dyn Player<Board<G>>> {
        let hurried = Lineup { time_limit: self.time_limit / 2, ..*self };
        if self.game.has_chance() {
            hurried.expectiminimax(EXPECTIMINIMAX_DEPTH, seed)
        } else {
            hurried.deepening(USUAL_POSITIONS, Duration::MAX, seed)
        }
    }

    fn deepening(&self, positions: u64, time: Duration, seed: u64) -> Box<dyn Player<Board<G>>> {
        Box::new(
            Deepening::new(positions, self.evaluator(), seed).within(time.min(self.time_limit)),
        )
    }

    fn expectiminimax(&self, depth: u32, seed: u64) -> Box<dyn Player<Board<G>>> {
        Box::new(Expectiminimax::new(depth, self.evaluator(), seed).within(self.time_limit))
    }

    fn evaluator(&self) -> impl Fn(&Board<G>, Seat) -> f64 + use<G> {
        let game = self.game.clone();
        move |board, seat| game.evaluate(board.state(), seat)
    }
}

fn depth(text: &str, usual: u32) -> Result<u32, String> {
    match text.parse() {
        _ if text.is_empty() => Ok(usual),
        Ok(depth @ 1..=GREATEST_DEPTH) => Ok(depth),
        _ => Err(format!("the depth must be a whole number from 1 to {GREATEST_DEPTH}")),
    }
}

/// Reads a number of `things`, or a time: `5000`, `200ms`, `2s`.
fn effort(text: &str, usual: u64, things: &str) -> Result<(u64, Duration), String> {
    let (number, unit) = text.split_at(text.trim_end_matches(['m', 's']).len());
    match (number.parse(), unit) {
        _ if text.is_empty() => Ok((usual, Duration::MAX)),
        (Ok(count @ 1..=MOST_EFFORT), "") => Ok((count, Duration::MAX)),
        (Ok(millis @ 1..), "ms") => Ok((MOST_EFFORT, Duration::from_millis(millis))),
        (Ok(seconds @ 1..), "s") => Ok((MOST_EFFORT, Duration::from_secs(seconds))),
        _ => Err(format!("give 1 to {MOST_EFFORT} {things}, or a time such as 200ms or 2s")),
    }
}
