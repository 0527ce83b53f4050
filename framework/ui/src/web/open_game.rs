//! What each seat may do in a game, and what comes of it.

use super::refusal::Refusal;
use crate::narrator::Narrator;
use ludus_core::text::{Factory, HUMAN, Hint, Session, Setup};
use ludus_core::{Action, BySeat, Event, Seat};

/// A [`Session`], and what only a game in browsers needs besides.
pub(super) struct OpenGame {
    pub(super) session: Box<dyn Session>,
    pub(super) narrator: Narrator,
    /// It goes up with every change, so a request that was sent twice is carried out once.
    pub(super) version: u64,
    /// The invitation to each seat that is still empty.
    pub(super) invitations: BySeat<Option<String>>,
    /// What happened last.
    pub(super) news: String,
    /// The hint that the awaited person asked for.
    pub(super) hint: Option<Hint>,
    /// Whether the awaited person has asked to undo, and the other has yet to agree.
    pub(super) undo_is_asked: bool,
    has_two_people: bool,
}

impl OpenGame {
    pub(super) fn new(
        game: &dyn Factory,
        setup: &Setup,
        invitations: BySeat<Option<String>>,
    ) -> Result<OpenGame, Refusal> {
        Ok(OpenGame {
            session: game.session(setup).map_err(Refusal::bad)?,
            narrator: Narrator::new(game.describe(), &setup.players),
            version: 0,
            invitations,
            news: String::new(),
            hint: None,
            undo_is_asked: false,
            has_two_people: Seat::ALL.iter().all(|seat| setup.players[*seat] == HUMAN),
        })
    }

    /// Whether the next thing to happen needs no person.
    pub(super) fn goes_on_by_itself(&self) -> bool {
        let view = self.session.view();
        view.awaited.is_none() && view.ending.is_none() && !self.has_an_empty_seat()
    }

    pub(super) fn has_an_empty_seat(&self) -> bool {
        self.invitations.first.is_some() || self.invitations.second.is_some()
    }

    /// Seats the person who was invited.
    pub(super) fn welcome(&mut self) -> Result<(), Refusal> {
        self.invitations = BySeat::new(None, None);
        self.news = "Both players are here.".to_string();
        Ok(())
    }

    /// Lets the computer or chance act.
    pub(super) fn step(&mut self) -> Result<(), Refusal> {
        let event = self.session.step().map_err(Refusal::fault)?;
        self.tell(event);
        Ok(())
    }

    /// Does as a seat asks, provided that it was looking at the latest `version`.
    pub(super) fn obey(
        &mut self,
        seat: Seat,
        version: u64,
        action: &str,
        mv: &str,
    ) -> Result<(), Refusal> {
        if version != self.version {
            return Err(Refusal::untimely("The game has moved on since then."));
        }
        let view = self.session.view();
        let is_awaited = view.awaited == Some(seat) && !self.has_an_empty_seat();
        match action {
            "again" if view.ending.is_some() => {
                self.session.next_round();
                self.news.clear();
            }
            "again" => return Err(Refusal::untimely("This round isn't over.")),
            // An undo takes back the other person's move too, so it needs their consent.
            "undo" if self.undo_is_asked && !is_awaited => self.act(Action::Undo)?,
            "move" | "undo" | "hint" | "resign" if !is_awaited => {
                return Err(Refusal::untimely("It isn't your turn."));
            }
            "undo" if self.has_two_people => self.undo_is_asked = true,
            "undo" => self.act(Action::Undo)?,
            "move" => self.act(Action::Move(mv))?,
            "resign" => self.act(Action::Resign)?,
            "hint" => self.hint = self.session.hint(),
            _ => return Err(Refusal::bad("The actions are move, undo, hint, resign and again.")),
        }
        Ok(())
    }

    fn act(&mut self, action: Action<&str>) -> Result<(), Refusal> {
        let event = self.session.act(action).map_err(Refusal::bad)?;
        self.tell(event);
        Ok(())
    }

    fn tell(&mut self, event: Option<Event<String>>) {
        // The end of a round has a line of its own on the page, under the move that brought it.
        if let Some(event) = event.filter(|event| !matches!(event, Event::Ended(_))) {
            self.news = self.narrator.event(&event);
        }
        self.session.conclude(false);
        (self.hint, self.undo_is_asked) = (None, false);
    }
}
