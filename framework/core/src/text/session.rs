use super::{ParsePositionError, Scene};
use crate::search::Verdict;
use crate::{Action, BySeat, Ending, Event, MoveError, Seat};
use std::time::Duration;

/// Who is to play, and from where.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Setup {
    /// Each seat's player, by one of the names in [`PLAYERS`](super::PLAYERS).
    pub players: BySeat<String>,
    /// The position that every round starts from, in place of the game's own opening.
    pub from: Option<String>,
    /// Decides every roll, and every choice of a computer player.
    pub seed: u64,
    /// The longest that the computer may think about a move or a hint.
    pub patience: Duration,
}

impl Setup {
    /// These two players, from the game's own opening, with no clock.
    pub fn new(first: &str, second: &str, seed: u64) -> Self {
        let players = BySeat::new(first.to_string(), second.to_string());
        Setup { players, from: None, seed, patience: Duration::MAX }
    }
}

/// Two players at one game, for as many rounds as they like. It never blocks on a person: a front
/// end calls [`act`](Session::act) when one is [awaited](View::awaited), and otherwise
/// [`step`](Session::step).
pub trait Session: Send {
    /// All that a front end might show.
    fn view(&self) -> View;

    /// The position as a picture for one seat, if the game has pictures.
    fn scene(&self, viewer: Seat) -> Option<Scene>;

    /// The seat that was to move when the round began, and the position.
    fn start(&self) -> (Seat, String);

    /// The round so far.
    fn record(&self) -> Vec<Entry>;

    /// Lets a computer player or chance act, or ends a finished round. Nothing happens while a
    /// person is awaited, or after the end.
    fn step(&mut self) -> Result<Option<Event<String>>, MoveError<String>>;

    /// Does what the awaited person asked. Nothing happens if nobody is awaited.
    fn act(&mut self, action: Action<&str>) -> Result<Option<Event<String>>, MoveError<String>>;

    /// Resigns for a seat, whoever is to move. Nothing happens after the end.
    fn resign(&mut self, _seat: Seat) -> Option<Event<String>> {
        None
    }

    /// Goes back to before a seat's latest move, whoever is to move. Nothing happens after the end.
    fn undo(&mut self, _seat: Seat) -> Option<Event<String>> {
        None
    }

    /// See [`Game::meant`](super::Game::meant).
    fn meant(&self, _clicks: &[String]) -> Option<String> {
        None
    }

    /// What the strongest player would do now, if a seat is to move.
    fn hint(&mut self) -> Option<Hint>;

    /// Starts another round. The score carries over, unless it has just decided a match.
    fn next_round(&mut self);

    /// Begins the present round afresh, as [`start`](Session::start) once described it. This and the
    /// next two are how a [`Transcript`](super::Transcript) is replayed.
    fn set_up(&mut self, position: &str, mover: Seat) -> Result<(), ParsePositionError>;

    /// Makes a move on behalf of whoever is to act: a person, the computer or chance.
    fn replay(&mut self, mv: &str) -> Result<Entry, MoveError<String>>;

    /// Ends the round if it is over, or else if the seat that is to move `resigns`.
    fn conclude(&mut self, resigns: bool) -> Option<Ending>;
}

/// A session at one moment.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct View {
    /// Which round this is, counting from 1.
    pub round: usize,
    /// How the round's opening came about, if that needs saying.
    pub story: Option<String>,
    /// The position, drawn.
    pub drawing: String,
    /// The position, in its notation.
    pub position: String,
    /// The legal moves.
    pub moves: Vec<String>,
    /// The seat that is to move, if a person sits in it.
    pub awaited: Option<Seat>,
    /// Why the round stopped, once it has.
    pub ending: Option<Ending>,
    /// The points scored so far.
    pub score: BySeat<u32>,
    /// The seat that has won the match, once one has.
    pub match_winner: Option<Seat>,
}

/// One move in the record of a round.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Entry {
    /// The seat that made it, or `None` for chance.
    pub by: Option<Seat>,
    /// The move.
    pub mv: String,
    /// The position after it.
    pub position: String,
}

/// A suggestion to the seat that is to move.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct Hint {
    /// The move to make.
    pub mv: String,
    /// What best play leads to, unless the move is only a guess.
    pub verdict: Option<Verdict>,
    /// How many more moves that takes, if the end is near enough to measure.
    pub plies: Option<u32>,
}
