//! All the open games, and who may sit at each.

use super::Site;
use super::open_game::OpenGame;
use super::refusal::Refusal;
use super::table::{Table, aside};
use axum::http::StatusCode;
use ludus_core::text::{HUMAN, PLAYERS, Setup};
use ludus_core::{BySeat, Seat};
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

/// The players that a visitor may choose: those that need nothing but their name.
pub(super) fn opponents<'a>() -> impl Iterator<Item = &'a (&'static str, &'static str)> {
    PLAYERS.iter().filter(|(name, _)| !name.contains(':'))
}

impl Lobby {
    pub(super) fn new(site: Site) -> Lobby {
        let room = Arc::new(Semaphore::new(site.limits.games));
        Lobby { site, keys: Mutex::default(), room }
    }

    /// Starts a game, and returns the key to `seat`.
    pub(super) async fn open(
        &self,
        game: &str,
        opponent: &str,
        seat: Seat,
    ) -> Result<String, Refusal> {
        let Site { games, limits, seed, .. } = &self.site;
        let Some((_, game)) = games.iter().find(|(name, _)| name == game).cloned() else {
            return Err(Refusal::bad(format!("There is no game `{game}` here.")));
        };
        if !opponents().chain(&game.own_players()).any(|(name, _)| *name == opponent) {
            return Err(Refusal::bad(format!("There is no player `{opponent}` here.")));
        }
        self.keys().retain(|_, pass| pass.table.idle() < limits.idle);
        let permit = Arc::clone(&self.room).try_acquire_owned().map_err(|_| {
            let reason = format!("{} games are open, which is the limit. Try later.", limits.games);
            Refusal(StatusCode::TOO_MANY_REQUESTS, reason)
        })?;

        let mut setup = Setup::new(opponent, opponent, seed.map_or_else(random, Ok)?);
        setup.players[seat] = HUMAN.to_string();
        setup.patience = limits.thinking;
        let (key, invitation) = (secret()?, (opponent == HUMAN).then(secret).transpose()?);
        let mut invitations = BySeat::new(None, None);
        invitations[seat.other()] = invitation.clone();
        let open_game = aside(move || OpenGame::new(game.as_ref(), &setup, invitations)).await?;
        let table = Table::start(open_game, limits.pace, permit).await?;

        let pass = |seat, is_invitation| Pass { table: Arc::clone(&table), seat, is_invitation };
        self.keys().insert(key.clone(), pass(seat, false));
        self.keys().extend(invitation.map(|key| (key, pass(seat.other(), true))));
        Ok(key)
    }

    /// Exchanges an invitation for the key to its seat.
    pub(super) async fn accept(&self, invitation: &str) -> Result<String, Refusal> {
        let key = secret()?;
        let pass = self.find(invitation, true).ok().and_then(|_| self.keys().remove(invitation));
        let pass = pass.ok_or_else(|| missing("This invitation has been used, or has expired."))?;
        self.keys().insert(key.clone(), Pass { is_invitation: false, ..pass.clone() });
        pass.table.change(OpenGame::welcome).await?;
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
    Ok(format!("{:016x}{:016x}", random()?, random()?))
}
