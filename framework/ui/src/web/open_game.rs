//! What each seat may do in a game, and what comes of it.

use super::refusal::Refusal;
use super::voice::Voice;
use ludus_core::text::{About, Factory, HUMAN, Hint, Session, Setup};
use ludus_core::{Action, BySeat, Event, Seat};

/// A [`Session`], and what only a game in browsers needs besides.
pub(super) struct OpenGame {
    pub(super) session: Box<dyn Session>,
    pub(super) about: About,
    /// What each seat calls the other player.
    opponent: String,
    /// It goes up with every change, so a request that was sent twice is carried out once.
    pub(super) version: u64,
    /// The version at which each seat last did something.
    acted_at: BySeat<u64>,
    pub(super) occupants: BySeat<Occupant>,
    /// What happened last, as each seat is told it.
    pub(super) news: BySeat<String>,
    /// The hint that the awaited person asked for.
    pub(super) hint: Option<Hint>,
    /// What one person has asked for, and the other has yet to agree to.
    pub(super) proposal: Option<(Seat, Proposal)>,
}

/// Who is in a seat.
#[derive(Clone, PartialEq, Eq)]
pub(super) enum Occupant {
    Computer,
    /// Nobody, but there may be an invitation.
    Nobody(Option<String>),
    /// Somebody who has opened the invitation and done nothing more. It may have been the host, by mistake.
    Newcomer,
    Person,
}

/// What touches both people, and so needs the consent of both.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Proposal {
    Undo,
    Again,
}

/// What a browser asks for its seat.
pub(super) struct Order {
    /// That of the page that it was showing.
    pub(super) version: u64,
    pub(super) deed: Deed,
}

/// What a person can do.
pub(super) enum Deed {
    Move(String),
    /// Clicks that make no move, by the names of their figures.
    Click(Vec<String>),
    Hint,
    Resign,
    /// Asking for something, or agreeing to it.
    Propose(Proposal),
    Decline,
}

impl OpenGame {
    pub(super) fn new(
        game: &dyn Factory,
        setup: &Setup,
        host: Seat,
        opponent: String,
    ) -> Result<OpenGame, Refusal> {
        let has_a_friend = setup.players[host.other()] == HUMAN;
        let other = if has_a_friend { Occupant::Nobody(None) } else { Occupant::Computer };
        let mut session = game.session(setup).map_err(Refusal::bad)?;
        if session.conclude(false).is_some() {
            return Err(Refusal::bad(
                "With these rules, the game is over before its first move. Change one of them.",
            ));
        }
        Ok(OpenGame {
            session,
            about: game.describe(),
            opponent,
            version: 0,
            acted_at: BySeat::default(),
            occupants: BySeat::with(host, Occupant::Person, other),
            news: BySeat::default(),
            hint: None,
            proposal: None,
        })
    }

    pub(super) fn voice(&self, seat: Seat) -> Voice<'_> {
        Voice { seat, opponent: &self.opponent }
    }

    /// Whether the next thing to happen needs no person.
    pub(super) fn goes_on_by_itself(&self) -> bool {
        let view = self.session.view();
        view.awaited.is_none() && view.ending.is_none() && !self.has_an_empty_seat()
    }

    pub(super) fn has_an_empty_seat(&self) -> bool {
        Seat::ALL.iter().any(|seat| matches!(self.occupants[*seat], Occupant::Nobody(_)))
    }

    /// Whether somebody can be invited to a seat, without taking it from a person who is playing.
    pub(super) fn is_open(&self, seat: Seat) -> bool {
        matches!(self.occupants[seat], Occupant::Nobody(_) | Occupant::Newcomer)
    }

    pub(super) fn invite(&mut self, seat: Seat, invitation: String) -> Result<(), Refusal> {
        if !self.is_open(seat) {
            return Err(Refusal::untimely("The other seat is taken."));
        }
        (self.occupants[seat], self.proposal) = (Occupant::Nobody(Some(invitation)), None);
        self.news = BySeat::default();
        Ok(())
    }

    /// Seats the person who was invited.
    pub(super) fn welcome(&mut self, seat: Seat) -> Result<(), Refusal> {
        self.occupants[seat] = Occupant::Newcomer;
        self.news = BySeat::from_fn(|_| "Both players are here.".to_string());
        Ok(())
    }

    pub(super) fn leave(&mut self, seat: Seat) -> Result<(), Refusal> {
        (self.occupants[seat], self.proposal) = (Occupant::Nobody(None), None);
        self.announce(seat, ["have left the game", "has left the game"]);
        Ok(())
    }

    /// Lets the computer or chance act. To end the round is a step of its own, so that an undo which has
    /// been waiting for the computer's last move still works.
    pub(super) fn step(&mut self) -> Result<(), Refusal> {
        let is_forced = self.session.view().moves.len() == 1;
        let event = self.session.step().map_err(Refusal::fault)?;
        let note = if is_forced && matches!(event, Some(Event::Moved(..))) {
            " (its only move)"
        } else {
            ""
        };
        self.tell(event);
        Seat::ALL.into_iter().for_each(|seat| self.news[seat] += note);
        Ok(())
    }

    /// Does as a seat asks, provided that it was looking at the latest version.
    pub(super) fn obey(&mut self, seat: Seat, order: &Order) -> Result<(), Refusal> {
        if let Some(objection) = self.objection_to(seat, order) {
            return Err(Refusal::untimely(objection));
        }
        let is_alone = self.occupants[seat.other()] == Occupant::Computer;
        match &order.deed {
            Deed::Move(mv) => self.play(mv)?,
            Deed::Click(clicks) => return Err(self.refuse(seat, clicks)),
            Deed::Hint => {
                self.hint = self.session.hint();
                if !is_alone {
                    self.announce(seat, ["took a hint"; 2]);
                }
            }
            Deed::Resign => {
                let event = self.session.resign(seat);
                self.tell(event);
            }
            Deed::Propose(what) if !is_alone && self.proposal != Some((seat.other(), *what)) => {
                self.proposal = Some((seat, *what));
            }
            Deed::Propose(Proposal::Undo) => {
                let event = self.session.undo(if is_alone { seat } else { seat.other() });
                self.tell(event);
            }
            Deed::Propose(Proposal::Again) => {
                self.session.next_round();
                (self.news, self.proposal) = (BySeat::default(), None);
            }
            Deed::Decline => {
                let is_own = self.proposal.take().is_some_and(|(asker, _)| asker == seat);
                self.announce(
                    seat,
                    if is_own {
                        ["no longer ask", "no longer asks"]
                    } else {
                        ["say no", "says no"]
                    },
                );
            }
        }
        (self.occupants[seat], self.acted_at[seat]) = (Occupant::Person, self.version);
        Ok(())
    }

    /// Why an order can't be carried out just now.
    fn objection_to(&self, seat: Seat, order: &Order) -> Option<&'static str> {
        use Deed::{Click, Decline, Hint, Move, Propose, Resign};
        let view = self.session.view();
        let may_undo = || {
            self.proposal == Some((seat.other(), Proposal::Undo))
                || self.session.record().iter().any(|entry| entry.by == Some(seat))
        };
        // What the computer or the dice have done since makes no difference to an undo.
        let is_lone_undo = matches!(order.deed, Propose(Proposal::Undo))
            && self.occupants[seat.other()] == Occupant::Computer
            && order.version > self.acted_at[seat];
        Some(match order.deed {
            // Whatever has happened since, a player who gives up means it.
            Move(_) | Hint | Propose(_) | Decline
                if order.version != self.version && !is_lone_undo =>
            {
                "The game has moved on since then."
            }
            Propose(Proposal::Again) if view.ending.is_none() => "This round isn't over.",
            Move(_) | Click(_) | Hint | Propose(Proposal::Undo) | Resign
                if view.ending.is_some() =>
            {
                "This round is over."
            }
            Move(_) | Click(_) | Hint | Propose(_) if self.has_an_empty_seat() => {
                "The other player isn't here."
            }
            Move(_) | Click(_) | Hint if view.awaited != Some(seat) => "It isn't your turn.",
            Propose(Proposal::Undo) if !may_undo() => "You have no move to undo.",
            Decline if self.proposal.is_none() => "Nothing has been asked.",
            _ => return None,
        })
    }

    fn play(&mut self, mv: &str) -> Result<(), Refusal> {
        let event = self.session.act(Action::Move(mv)).map_err(Refusal::bad)?;
        self.tell(event);
        self.session.conclude(false);
        Ok(())
    }

    /// Why some clicks make no move: the reason that typing it gives, if it is known which move they meant.
    fn refuse(&mut self, seat: Seat, clicks: &[String]) -> Refusal {
        let legal = self.session.view().moves;
        let meant = self.session.meant(clicks).filter(|mv| !legal.contains(mv));
        let prompt = self.session.scene(seat).map(|scene| scene.prompt).unwrap_or_default();
        let typed = meant.and_then(|mv| self.play(&mv).err());
        typed.unwrap_or_else(|| Refusal::bad(format!("That makes no move. {prompt}")))
    }

    fn announce(&mut self, seat: Seat, deed: [&str; 2]) {
        self.news = BySeat::from_fn(|viewer| self.voice(viewer).says(seat, deed));
    }

    fn tell(&mut self, event: Option<Event<String>>) {
        let Some(event) = event else { return };
        // The dice may be rolled between a question and its answer.
        if !matches!(event, Event::Chanced(_)) {
            self.proposal = None;
        }
        // The end of a round has a line of its own on the page, under the move that brought it.
        if !matches!(event, Event::Ended(_)) {
            self.news = BySeat::from_fn(|viewer| self.voice(viewer).event(&event));
        }
        self.hint = None;
    }
}
