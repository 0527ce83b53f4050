//! One game between players who need not be trusted, or even be in this program.

use super::lineup::Lineup;
use super::{Game, GameError};
use crate::{
    Action, Board, BySeat, History, IllegalMove, MoveError, Outcome, Player, Seat, State, Turn,
    seeded,
};
use rand::RngExt;

/// A game that is still going after this many moves is a draw.
const LONGEST_GAME: usize = 10_000;

/// The seeds that a remote player is given are short, since a person may have to type one.
const SEEDS: u64 = 10_000;

/// Is given a position and a seed, and replies with the moves of a whole turn, with commas between
/// them. An error says why there is no reply.
pub type Remote<'a> = dyn FnMut(&str, u64) -> Result<String, String> + 'a;

/// Whoever has a seat in a refereed game.
#[non_exhaustive]
pub enum Contestant<'a> {
    /// A computer player of the game, by name.
    Named(&'a str),
    /// A player that is somewhere else. It is told nothing but the positions in which it must move.
    Remote(&'a mut Remote<'a>),
}

/// A game that has been refereed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Played {
    /// The seat that was to move when it began, and the position.
    pub start: (Seat, String),
    /// Every legal move, chance's included.
    pub moves: Vec<String>,
    /// Who won.
    pub outcome: Outcome,
    /// Why it ended early, if it did.
    pub forfeit: Option<Forfeit>,
}

impl Played {
    /// What it was worth to a seat: 1 for a win, a half for a draw, and 0 for a loss.
    pub fn score(&self, seat: Seat) -> f64 {
        self.outcome.winner().map_or(0.5, |winner| f64::from(winner == seat))
    }
}

/// The games of a match, without end: the seat of one of its players, and the seed. Each seed comes
/// twice, so that each player has had the other's luck.
pub fn paired_games(seed: u64) -> impl Iterator<Item = (Seat, u64)> {
    seeded(seed).random_iter().flat_map(|seed| Seat::ALL.map(|seat| (seat, seed)))
}

/// A game that was lost by not making a legal move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Forfeit {
    /// The loser.
    pub seat: Seat,
    /// The position at the start of its turn.
    pub position: String,
    /// The seed that it was given for that turn.
    pub seed: u64,
    /// What went wrong.
    pub reason: String,
    /// The move that the rules refused, if that is what went wrong.
    pub refused: Option<IllegalMove<String>>,
}

/// The moves that a player makes before anybody else acts: what a [`Remote`] replies. If it tries an
/// illegal move, that is the last.
pub fn take_turn<S: State>(state: S, player: &mut dyn Player<History<S>>) -> Vec<S::Move> {
    let (seat, mut moves) = (state.turn().seat(), Vec::new());
    let mut board = History::new(state);
    while seat.is_some() && board.turn().seat() == seat {
        let Action::Move(mv) = player.act(&board) else { break };
        moves.push(mv.clone());
        if board.push(mv).is_err() {
            break;
        }
    }
    moves
}

/// Why a seat made no whole turn.
enum Failure {
    Illegal(IllegalMove<String>),
    Other(String),
}

impl Failure {
    fn illegal(IllegalMove { mv, reason }: IllegalMove<impl ToString>) -> Failure {
        Failure::Illegal(IllegalMove { mv: mv.to_string(), reason })
    }
}

enum Seated<'a, S: State> {
    Local(Box<dyn Player<History<S>>>),
    Remote(&'a mut Remote<'a>),
}

/// The opening, the dice and each seat have a stream of their own. So two games with one seed have the
/// same rolls, whoever plays, and no seed that a player sees says anything about them.
pub(super) fn referee<G: Game>(
    lineup: &Lineup<G>,
    BySeat { first, second }: BySeat<Contestant>,
    seed: u64,
) -> Result<Played, GameError> {
    let (game, mut rng) = (lineup.game, seeded(seed));
    let (mut dice, mut seeds) = (seeded(rng.random()), BySeat::from_fn(|_| seeded(rng.random())));
    let mut board = History::new(game.opening(&mut rng).state);
    let mut players =
        BySeat::new(sit(first, lineup, rng.random())?, sit(second, lineup, rng.random())?);

    let (outcome, forfeit) = loop {
        let seat = match board.turn() {
            Turn::Over(outcome) => break (outcome, None),
            _ if board.played().len() >= LONGEST_GAME => break (Outcome::Draw, None),
            Turn::Seat(seat) => seat,
            Turn::Chance(odds) => {
                board.push(odds.draw(&mut dice).clone()).expect("chance offered this move");
                continue;
            }
        };
        let (before, seed) = (board.state().clone(), seeds[seat].random_range(0..SEEDS));
        let made = match &mut players[seat] {
            Seated::Local(player) => match player.act(&board) {
                Action::Move(mv) => board.push(mv).map_err(Failure::illegal),
                _ => Err(Failure::Other("it made no move".to_string())),
            },
            Seated::Remote(ask) => ask(&game.write(&before), seed)
                .map_err(Failure::Other)
                .and_then(|it| make(&mut board, seat, &it)),
        };
        if let Err(failure) = made {
            let (reason, refused) = match failure {
                Failure::Illegal(illegal) => (illegal.to_string(), Some(illegal)),
                Failure::Other(reason) => (reason, None),
            };
            let forfeit = Forfeit { seat, position: game.write(&before), seed, reason, refused };
            break (Outcome::Win(seat.other()), Some(forfeit));
        }
    };
    let start = (game.mover(board.start()), game.write(board.start()));
    Ok(Played {
        start,
        moves: board.played().iter().map(ToString::to_string).collect(),
        outcome,
        forfeit,
    })
}

fn sit<'a, G: Game>(
    contestant: Contestant<'a>,
    lineup: &Lineup<G>,
    seed: u64,
) -> Result<Seated<'a, G::State>, GameError> {
    Ok(match contestant {
        Contestant::Named(name) => Seated::Local(lineup.named(name, seed)?),
        Contestant::Remote(ask) => Seated::Remote(ask),
    })
}

/// Makes the moves of a reply. Any that come after the end of the seat's turn are ignored.
fn make<B: Board>(board: &mut B, seat: Seat, reply: &str) -> Result<(), Failure> {
    for mv in reply.split(',').filter(|mv| !mv.trim().is_empty()) {
        board.push_text(mv).map_err(|error| match error {
            MoveError::Illegal(illegal) => Failure::illegal(illegal),
            unreadable => Failure::Other(unreadable.to_string()),
        })?;
        if board.turn().seat() != Some(seat) {
            return Ok(());
        }
    }
    Err(Failure::Other("it resigned, or did something else that is not a move".to_string()))
}
