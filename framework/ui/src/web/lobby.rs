//! All the open games, and who may sit at each.

use super::Site;
use super::offer::better_seat;
use super::open_game::OpenGame;
use super::refusal::Refusal;
use super::table::{Table, aside};
use axum::http::StatusCode;
use ludus_core::Seat;
use ludus_core::text::{HUMAN, Setup};
use std::collections::HashMap;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use tokio::sync::Semaphore;

/// A key is the right to one seat at one table. It is a secret of 128 random bits, and there is no
/// other way to name a game.
pub(super) struct Lobby {
    pub(super) site: Site,
    keys: Mutex<HashMap<String, Pass>>,
    /// A permit for each game that could yet be opened.
    room: Arc<Semaphore>,
}

#[derive(Clone)]
pub(super) struct Pass {
    pub(super) table: Arc<Table>,
    pub(super) seat: Seat,
    /// An invitation can only be exchanged, once, for a key that its sender never sees.
    is_invitation: bool,
}

/// What a visitor asks for on the front page.
pub(super) struct Request {
    pub(super) game: String,
    pub(super) opponent: String,
    /// With none, they get the side that can win.
    pub(super) seat: Option<Seat>,
    /// Their changes to the rules, as `KEY=VALUE`.
    pub(super) rules: Vec<String>,
}

impl Lobby {
    pub(super) fn new(site: Site) -> Lobby {
        let room = Arc::new(Semaphore::new(site.limits.games));
        Lobby { site, keys: Mutex::default(), room }
    }

    /// Starts a game, and returns the key to the visitor's seat.
    pub(super) async fn open(&self, request: Request) -> Result<String, Refusal> {
        let (Site { games, limits, seed, .. }, Request { game, opponent, seat, rules }) =
            (&self.site, request);
        let Some(offer) = games.iter().find(|offer| offer.name == game).cloned() else {
            return Err(Refusal::bad(format!("There is no game `{game}` here.")));
        };
        if !offer.has_player(&opponent) {
            return Err(Refusal::bad(format!("There is no player `{opponent}` here.")));
        }
        self.keys().retain(|_, pass| pass.table.idle() < limits.idle);
        let permit = Arc::clone(&self.room).try_acquire_owned().map_err(|_| {
            let reason = format!("{} games are open, which is the limit. Try later.", limits.games);
            Refusal(StatusCode::TOO_MANY_REQUESTS, reason)
        })?;

        let mut setup = Setup::new(&opponent, &opponent, seed.map_or_else(random, Ok)?);
        setup.patience = limits.thinking;
        let has_a_friend = opponent == HUMAN;
        let (open_game, seat) = aside(move || {
            let game = offer.with(&rules)?;
            let seat = seat.or(has_a_friend.then_some(Seat::First));
            let seat = seat.map_or_else(|| better_seat(game.as_ref(), &setup), Ok)?;
            setup.players[seat] = HUMAN.to_string();
            Ok((OpenGame::new(game.as_ref(), &setup, seat, offer.name_of(&opponent))?, seat))
        })
        .await?;
        let table = Table::start(open_game, limits.pace, permit).await?;

        let (key, pass) = (secret()?, Pass { table, seat, is_invitation: false });
        self.keys().insert(key.clone(), pass.clone());
        if has_a_friend {
            self.invite(&pass).await?;
        }
        Ok(key)
    }

    /// Makes a new invitation to the other seat. Any earlier key to that seat stops working.
    pub(super) async fn invite(&self, host: &Pass) -> Result<(), Refusal> {
        let (invitation, seat) = (secret()?, host.seat.other());
        let shown = invitation.clone();
        host.table.change(move |open_game| open_game.invite(seat, shown)).await?;
        let mut keys = self.keys();
        keys.retain(|_, pass| pass.seat != seat || !Arc::ptr_eq(&pass.table, &host.table));
        keys.insert(invitation, Pass { seat, is_invitation: true, ..host.clone() });
        Ok(())
    }

    /// Gives up a seat for good. The game is closed once it has no person left.
    pub(super) async fn leave(&self, key: &str) -> Result<(), Refusal> {
        let Pass { table, seat, .. } = self.seat(key)?;
        self.keys().retain(|other, pass| {
            other != key && !(pass.is_invitation && Arc::ptr_eq(&pass.table, &table))
        });
        table.change(move |open_game| open_game.leave(seat)).await
    }

    /// Exchanges an invitation for the key to its seat.
    pub(super) async fn accept(&self, invitation: &str) -> Result<String, Refusal> {
        let key = secret()?;
        let pass = self.find(invitation, true).ok().and_then(|_| self.keys().remove(invitation));
        let pass = pass.ok_or_else(|| {
            missing("This invitation has been used, or has expired. Ask for a new one.")
        })?;
        self.keys().insert(key.clone(), Pass { is_invitation: false, ..pass.clone() });
        pass.table.change(move |open_game| open_game.welcome(pass.seat)).await?;
        Ok(key)
    }

    /// The seat that a key is for.
    pub(super) fn seat(&self, key: &str) -> Result<Pass, Refusal> {
        self.find(key, false)
    }

    fn find(&self, key: &str, is_invitation: bool) -> Result<Pass, Refusal> {
        let is_good = |pass: &Pass| {
            pass.is_invitation == is_invitation && pass.table.idle() < self.site.limits.idle
        };
        let pass = self.keys().get(key).cloned().filter(is_good);
        pass.ok_or_else(|| missing("There is no such game. One that is left idle expires."))
    }

    fn keys(&self) -> MutexGuard<'_, HashMap<String, Pass>> {
        self.keys.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

fn missing(reason: &str) -> Refusal {
    Refusal(StatusCode::NOT_FOUND, reason.to_string())
}

fn random() -> Result<u64, Refusal> {
    getrandom::u64().map_err(Refusal::fault)
}

fn secret() -> Result<String, Refusal> {
    super::secret().map_err(Refusal::fault)
}
