use super::{GameError, ParsePositionError, Scene};
use crate::search::Oracle;
use crate::{BySeat, Seat, Seeded, State, Turn};

/// All that surrounds a [`State`]: its name, its notation, how it starts and how it is scored.
pub trait Game: Clone + Send + Sync + 'static {
    /// The rules proper.
    type State: State + Send + 'static;

    /// What to tell people about the game.
    fn about(&self) -> About;

    /// Sets the table for a new game.
    fn opening(&self, rng: &mut Seeded) -> Opening<Self::State>;

    /// Reads a position from its one-line notation.
    fn read(&self, position: &str) -> Result<Self::State, ParsePositionError>;

    /// Writes a position in its one-line notation.
    fn write(&self, state: &Self::State) -> String;

    /// Who can solve the game. For most games that is [`Solver`](crate::search::Solver).
    fn oracle(&self) -> Box<dyn Oracle<Self::State>>;

    /// A position as a picture, for the person in the `viewer`'s seat. Without one, a browser shows
    /// the state's `Display` and a button for each move.
    fn scene(&self, _state: &Self::State, _viewer: Seat) -> Option<Scene> {
        None
    }

    /// The move that somebody meant by clicking on these figures of the scene, although it is not legal.
    /// They are then told what they would be if they had typed it.
    fn meant(&self, _state: &Self::State, _clicks: &[String]) -> Option<String> {
        None
    }

    /// Whether chance acts during the game, so that it can't be solved. An opening roll doesn't count.
    fn has_chance(&self) -> bool {
        false
    }

    /// Counts things over the whole game, reporting its progress as it goes.
    fn census(&self, _progress: Progress) -> Result<Vec<Count>, GameError> {
        Err(GameError::NoCensus)
    }

    /// How good an unfinished game looks to `seat`, from -1 to 1. By default, nobody is ahead.
    fn evaluate(&self, _state: &Self::State, _seat: Seat) -> f64 {
        0.0
    }

    /// What the winner of a game adds to the score of a match.
    fn points(&self, _state: &Self::State, _winner: Seat) -> u32 {
        1
    }

    /// The seat that a position is solved for. In a finished game it is the seat that would have
    /// moved next, which in most games is the loser.
    fn mover(&self, state: &Self::State) -> Seat {
        match state.turn() {
            Turn::Seat(seat) => seat,
            Turn::Over(outcome) => outcome.winner().map_or(Seat::First, Seat::other),
            Turn::Chance(_) => Seat::First,
        }
    }

    /// The same position with the seats exchanged. A game needs this only if either seat may start
    /// and its notation doesn't say which, so that a saved game can be set up again.
    fn with_seats_swapped(&self, _state: &Self::State) -> Option<Self::State> {
        None
    }
}

/// Hears how far some long work has got: so many steps done, out of so many.
pub type Progress<'a> = &'a (dyn Fn(u64, u64) + Sync);

/// What people are told about a game.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub struct About {
    /// Its name, as in a heading.
    pub title: &'static str,
    /// What its seats are called.
    pub seats: BySeat<&'static str>,
    /// How it is played.
    pub rules: String,
    /// How to type a move, and how to read the drawing.
    pub typing: &'static str,
    /// How to read a move and a position as they are written in a record of the game.
    pub notation: &'static str,
    /// The score that wins a match, if the game is played in matches.
    pub match_to: Option<u32>,
}

impl About {
    /// A game that is played in single rounds, and whose moves need no explaining.
    pub fn new(
        title: &'static str,
        seats: BySeat<&'static str>,
        rules: impl Into<String>,
    ) -> About {
        About { title, seats, rules: rules.into(), typing: "", notation: "", match_to: None }
    }

    /// Adds a note on how to type a move.
    #[must_use]
    pub fn typed_as(self, typing: &'static str) -> About {
        About { typing, ..self }
    }

    /// Adds a note on how moves and positions are written.
    #[must_use]
    pub fn written_as(self, notation: &'static str) -> About {
        About { notation, ..self }
    }

    /// Has the game played in matches, which this score wins.
    #[must_use]
    pub fn in_matches_to(self, score: u32) -> About {
        About { match_to: Some(score), ..self }
    }
}

/// How a game starts.
#[derive(Clone, Debug)]
pub struct Opening<S> {
    /// The state before the first move.
    pub state: S,
    /// How that came about, if it needs saying: who won the roll, for instance.
    pub story: Option<String>,
}

impl<S> From<S> for Opening<S> {
    fn from(state: S) -> Self {
        Opening { state, story: None }
    }
}

/// One figure of a census.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Count {
    /// A name for programs.
    pub name: &'static str,
    /// The figure.
    pub value: u64,
    /// What was counted, for people.
    pub meaning: String,
}

impl Count {
    /// A figure, with its name and meaning.
    pub fn new(name: &'static str, value: u64, meaning: impl Into<String>) -> Self {
        Count { name, value, meaning: meaning.into() }
    }
}
