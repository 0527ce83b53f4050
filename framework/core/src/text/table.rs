use super::lineup::{Lineup, OwnPlayer};
use super::{
    Entry, Game, GameError, HUMAN, Hint, Opening, ParsePositionError, Scene, Session, Setup, View,
};
use crate::players::{Human, Perfect};
use crate::search::Verdict;
use crate::{
    Action, Board, BySeat, Driver, Ending, Event, History, IllegalMove, MoveError, Player, Seat,
    Seeded, State, moves, seeded,
};
use rand::RngExt;
use std::sync::mpsc::Sender;

type MoveOf<G> = <<G as Game>::State as State>::Move;

/// The one implementation of [`Session`]: a typed [`Driver`], with text going in and out.
pub(super) struct Table<G: Game> {
    game: G,
    driver: Driver<History<G::State>>,
    /// The way to reach each [`Human`].
    people: BySeat<Option<Sender<Action<MoveOf<G>>>>>,
    adviser: Perfect<G::State>,
    guesser: Box<dyn Player<History<G::State>>>,
    from: Option<G::State>,
    round: usize,
    story: Option<String>,
    score: BySeat<u32>,
    rng: Seeded,
}

impl<G: Game> Table<G> {
    pub(super) fn new(
        game: G,
        own: &[OwnPlayer<G::State>],
        setup: &Setup,
    ) -> Result<Self, GameError> {
        let mut rng = seeded(setup.seed);
        let from = setup.from.as_deref().map(|position| game.read(position)).transpose()?;
        let Opening { state, story } = opening(&game, from.as_ref(), &mut rng);

        let lineup = Lineup { game: &game, own, time_limit: setup.patience };
        let mut people = BySeat::new(None, None);
        let mut player = |seat: Seat| -> Result<Box<dyn Player<_>>, GameError> {
            if setup.players[seat] != HUMAN {
                return lineup.named(&setup.players[seat], rng.random());
            }
            let (human, sender) = Human::new();
            people[seat] = Some(sender);
            Ok(Box::new(human))
        };
        let players = BySeat::new(player(Seat::First)?, player(Seat::Second)?);

        let driver = Driver::seating(History::new(state), players, rng.random());
        let (adviser, guesser) = (lineup.perfect(rng.random()), lineup.guesser(0));
        let score = BySeat::default();
        Ok(Table { game, driver, people, adviser, guesser, from, round: 1, story, score, rng })
    }

    fn mover(&self) -> Option<Seat> {
        self.driver.board().turn().seat().filter(|_| self.driver.ending().is_none())
    }

    fn awaited(&self) -> Option<Seat> {
        self.mover().filter(|seat| self.people[*seat].is_some())
    }

    fn match_winner(&self) -> Option<Seat> {
        let target = self.game.about().match_to?;
        Seat::ALL.into_iter().find(|seat| self.score[*seat] >= target)
    }

    /// Steps the driver once, and keeps the score.
    fn advance(&mut self) -> Result<Option<Event<String>>, MoveError<String>> {
        let mut heard = None;
        let stepped = self.driver.step(&mut |_: &History<_>, event| heard = Some(event));
        stepped.map_err(refusal)?;
        if let Some(Event::Ended(ending)) = heard {
            self.award(ending);
        }
        Ok(heard.map(|event| event.map(|mv| mv.to_string())))
    }

    /// Ends the round, and gives its winner their points.
    fn end(&mut self, ending: Ending) -> Option<Ending> {
        self.driver.replay(Event::Ended(ending)).ok()?;
        self.award(ending);
        Some(ending)
    }

    fn award(&mut self, ending: Ending) {
        if let Some(winner) = ending.outcome().and_then(|outcome| outcome.winner()) {
            self.score[winner] += self.game.points(self.driver.board().state(), winner);
        }
    }
}

fn refusal(IllegalMove { mv, reason }: IllegalMove<impl ToString>) -> MoveError<String> {
    MoveError::Illegal(IllegalMove { mv: mv.to_string(), reason })
}

fn opening<G: Game>(game: &G, from: Option<&G::State>, rng: &mut Seeded) -> Opening<G::State> {
    from.map_or_else(|| game.opening(rng), |state| state.clone().into())
}

impl<G: Game> Session for Table<G> {
    fn view(&self) -> View {
        let board = self.driver.board();
        View {
            round: self.round,
            story: self.story.clone(),
            drawing: board.draw(),
            position: self.game.write(board.state()),
            moves: board.describe_moves(),
            awaited: self.awaited(),
            ending: self.driver.ending(),
            score: self.score,
            match_winner: self.match_winner(),
        }
    }

    fn scene(&self, viewer: Seat) -> Option<Scene> {
        self.game.scene(self.driver.board().state(), viewer)
    }

    fn start(&self) -> (Seat, String) {
        let start = self.driver.board().start();
        (self.game.mover(start), self.game.write(start))
    }

    fn record(&self) -> Vec<Entry> {
        let entries = self.driver.board().steps().map(|(before, mv, after)| Entry {
            by: before.turn().seat(),
            mv: mv.to_string(),
            position: self.game.write(after),
        });
        entries.collect()
    }

    fn step(&mut self) -> Result<Option<Event<String>>, MoveError<String>> {
        if self.awaited().is_some() { Ok(None) } else { self.advance() }
    }

    fn act(&mut self, action: Action<&str>) -> Result<Option<Event<String>>, MoveError<String>> {
        let Some(person) = self.mover().and_then(|seat| self.people[seat].as_ref()) else {
            return Ok(None);
        };
        let action = match action {
            Action::Move(text) => Action::Move(moves::parse(text).map_err(MoveError::Unreadable)?),
            Action::Resign => Action::Resign,
            Action::Undo => Action::Undo,
            Action::Quit => Action::Quit,
        };
        // The action is waiting by the time that the driver asks, so the human never blocks.
        person.send(action).expect("the driver holds the other end");
        self.advance()
    }

    fn resign(&mut self, seat: Seat) -> Option<Event<String>> {
        let ending = self.driver.ending().is_none().then_some(Ending::Resigned(seat))?;
        self.end(ending).map(Event::Ended)
    }

    fn undo(&mut self, seat: Seat) -> Option<Event<String>> {
        let before = self.driver.ending().is_none().then(|| self.driver.board().played().len())?;
        self.driver.replay(Event::Undid(seat, 0)).ok()?;
        Some(Event::Undid(seat, before - self.driver.board().played().len()))
    }

    fn meant(&self, clicks: &[String]) -> Option<String> {
        self.game.meant(self.driver.board().state(), clicks)
    }

    fn hint(&mut self) -> Option<Hint> {
        let seat = self.mover()?;
        let board = self.driver.board();
        if let Ok(advice) = self.adviser.advise(board.state()) {
            let verdict = Some(Verdict::of(advice.outcome, seat));
            return Some(Hint { mv: advice.mv?.to_string(), verdict, plies: advice.plies });
        }
        match self.guesser.act(board) {
            Action::Move(mv) => Some(Hint { mv: mv.to_string(), verdict: None, plies: None }),
            _ => None,
        }
    }

    fn next_round(&mut self) {
        if self.match_winner().is_some() {
            self.score = BySeat::default();
        }
        let Opening { state, story } = opening(&self.game, self.from.as_ref(), &mut self.rng);
        self.driver.restart(History::new(state));
        self.round += 1;
        self.story = story;
    }

    fn set_up(&mut self, position: &str, mover: Seat) -> Result<(), ParsePositionError> {
        let mut state = self.game.read(position)?;
        if self.game.mover(&state) != mover {
            let reason =
                || ParsePositionError(format!("it is the other seat's move in {position}"));
            state = self.game.with_seats_swapped(&state).ok_or_else(reason)?;
        }
        self.driver.restart(History::new(state));
        self.story = None;
        Ok(())
    }

    fn replay(&mut self, mv: &str) -> Result<Entry, MoveError<String>> {
        let mv: MoveOf<G> = moves::parse(mv).map_err(MoveError::Unreadable)?;
        let (by, text) = (self.mover(), mv.to_string());
        let event = match by {
            Some(seat) => Event::Moved(seat, mv),
            None => Event::Chanced(mv),
        };
        self.driver.replay(event).map_err(refusal)?;
        Ok(Entry { by, mv: text, position: self.game.write(self.driver.board().state()) })
    }

    fn conclude(&mut self, resigns: bool) -> Option<Ending> {
        self.driver.ending().or_else(|| {
            let resignation = self.mover().filter(|_| resigns).map(Ending::Resigned);
            self.end(self.driver.board().outcome().map(Ending::Finished).or(resignation)?)
        })
    }
}
