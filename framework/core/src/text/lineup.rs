//! Computer players, by name.

use super::{Game, GameError};
use crate::players::{AlphaBeta, Lookahead, Minimax, Perfect, Random, Scripted};
use crate::{History, Player, Seat, moves};

/// The name of the player that waits for a person.
pub const HUMAN: &str = "human";
/// The name of the best computer player.
pub const STRONGEST: &str = "perfect";

/// Every player's name, with a line about it.
pub const PLAYERS: &[(&str, &str)] = &[
    (HUMAN, "you"),
    ("random", "makes any legal move"),
    ("lookahead", "looks 4 moves ahead and guesses who leads; lookahead:2 looks 2"),
    ("minimax", "tries every game; moves at random while there are too many"),
    ("alpha-beta", "minimax that skips what can't matter, so it sees the end sooner"),
    (STRONGEST, "solves the game; plays as lookahead does if the game is too large"),
    ("script:MOVE,MOVE", "makes these moves, then quits"),
];

const USUAL_DEPTH: u32 = 4;

type Board<G> = History<<G as Game>::State>;

/// Makes the computer player with this name.
pub(super) fn computer<G: Game>(
    game: &G,
    name: &str,
    seed: u64,
) -> Result<Box<dyn Player<Board<G>>>, GameError> {
    let malformed = |reason: String| GameError::Player(format!("in the player `{name}`, {reason}"));
    Ok(match name.split_once(':').unwrap_or((name, "")) {
        ("random", "") => Box::new(Random::new(seed)),
        ("minimax", "") => Box::new(Minimax::new(seed)),
        ("alpha-beta", "") => Box::new(AlphaBeta::new(seed)),
        (STRONGEST, "") => Box::new(strongest(game, seed)),
        ("lookahead", "") => Box::new(lookahead(game, USUAL_DEPTH, seed)),
        ("lookahead", depth) => match depth.parse() {
            Ok(depth @ 1..) => Box::new(lookahead(game, depth, seed)),
            _ => return Err(malformed("the depth must be a whole number, 1 or more".into())),
        },
        ("script", script) => {
            let moves: Result<Vec<_>, _> = script.split(',').map(moves::parse).collect();
            Box::new(Scripted::new(moves.map_err(|error| malformed(error.0))?))
        }
        _ => {
            let names: Vec<_> = PLAYERS.iter().map(|(name, _)| *name).collect();
            let reason = format!("there is no player `{name}`; choose from {}", names.join(", "));
            return Err(GameError::Player(reason));
        }
    })
}

pub(super) fn strongest<G: Game>(game: &G, seed: u64) -> Perfect<G::State> {
    Perfect::new(game.oracle(), seed).or_else(guesser(game, seed))
}

/// The player to ask when a position can't be solved.
pub(super) fn guesser<G: Game>(game: &G, seed: u64) -> impl Player<Board<G>> + use<G> {
    lookahead(game, USUAL_DEPTH, seed)
}

fn lookahead<G: Game>(game: &G, depth: u32, seed: u64) -> impl Player<Board<G>> + use<G> {
    let game = game.clone();
    let evaluator = move |board: &Board<G>, seat: Seat| game.evaluate(board.state(), seat);
    Lookahead::new(depth, evaluator, seed)
}
