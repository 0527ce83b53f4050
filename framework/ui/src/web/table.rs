//! One game, shared between requests.

use super::open_game::OpenGame;
use super::page;
use super::refusal::Refusal;
use ludus_core::{BySeat, Seat};
use serde_json::Value;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};
use tokio::sync::{Mutex, OwnedSemaphorePermit, watch};
use tokio::{task, time};

/// A request for news is answered after this long in any case, before a proxy gives up on it.
const LONGEST_WAIT: Duration = Duration::from_secs(25);

/// The [`OpenGame`] is locked for as long as the computer thinks, so each change to it is published
/// as a finished page, which can be read at any time.
pub(super) struct Table {
    open_game: Arc<Mutex<OpenGame>>,
    pages: watch::Sender<BySeat<Value>>,
    /// Whether the next thing to happen needs no person. It is published with the pages.
    goes_on: AtomicBool,
    /// Whether that is only the end of the round, which needs no pause.
    is_ending: AtomicBool,
    touched: watch::Sender<Instant>,
    pace: Duration,
    /// Held while the computer and chance play on, so that a person's action meanwhile doesn't double their pace.
    playing: Mutex<()>,
    _room: OwnedSemaphorePermit,
}

impl Table {
    pub(super) async fn start(
        open_game: OpenGame,
        pace: Duration,
        room: OwnedSemaphorePermit,
    ) -> Result<Arc<Table>, Refusal> {
        let table = Arc::new(Table {
            open_game: Arc::new(Mutex::new(open_game)),
            pages: watch::Sender::default(),
            goes_on: AtomicBool::new(false),
            is_ending: AtomicBool::new(false),
            touched: watch::Sender::new(Instant::now()),
            pace,
            playing: Mutex::new(()),
            _room: room,
        });
        table.change(|_| Ok(())).await?;
        Ok(table)
    }

    /// How long it is since anybody showed an interest.
    pub(super) fn idle(&self) -> Duration {
        self.touched.borrow().elapsed()
    }

    /// A seat's page, for somebody who has asked to see it.
    pub(super) fn page(&self, seat: Seat) -> Value {
        self.touched.send_replace(Instant::now());
        self.peek(seat)
    }

    /// The same for a page that is only keeping up. That does not keep the game from expiring.
    pub(super) fn peek(&self, seat: Seat) -> Value {
        self.pages.borrow()[seat].clone()
    }

    /// The same, once there is a later version than the browser has `seen`.
    pub(super) async fn next_page(&self, seat: Seat, seen: u64) -> Value {
        let mut pages = self.pages.subscribe();
        let news = pages.wait_for(|pages| pages[seat]["version"] != seen);
        _ = time::timeout(LONGEST_WAIT, news).await;
        self.peek(seat)
    }

    /// Changes the game, and lets the computer and chance play on. It is carried through even if the
    /// request that asked for it is dropped.
    pub(super) async fn change(
        self: &Arc<Self>,
        change: impl FnOnce(&mut OpenGame) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<(), Refusal> {
        self.touched.send_replace(Instant::now());
        let table = Arc::clone(self);
        let work = task::spawn(async move {
            table.publish(change).await?;
            task::spawn(table.play_on());
            Ok(())
        });
        work.await.map_err(Refusal::fault)?
    }

    async fn play_on(self: Arc<Self>) {
        let _playing = self.playing.lock().await;
        while self.goes_on.load(Ordering::SeqCst) {
            if !self.is_ending.load(Ordering::SeqCst) {
                time::sleep(self.pace).await;
            }
            // A person may have undone their move meanwhile.
            if !self.goes_on.load(Ordering::SeqCst) {
                break;
            }
            // A fault has been published by the time that it gets here.
            if self.publish(OpenGame::step).await.is_err() {
                break;
            }
        }
    }

    /// Makes a change and tells the browsers.
    async fn publish(
        self: &Arc<Self>,
        change: impl FnOnce(&mut OpenGame) -> Result<(), Refusal> + Send + 'static,
    ) -> Result<(), Refusal> {
        let (table, mut open_game) =
            (Arc::clone(self), Arc::clone(&self.open_game).lock_owned().await);
        aside(move || {
            let published = guarded(|| {
                change(&mut open_game)?;
                open_game.version += 1;
                table.pages.send_replace(page::pages(&open_game));
                table.is_ending.store(open_game.session.view().moves.is_empty(), Ordering::SeqCst);
                table.goes_on.store(open_game.goes_on_by_itself(), Ordering::SeqCst);
                Ok(())
            });
            if let Err(Refusal(status, fault)) = &published
                && status.is_server_error()
            {
                open_game.version += 1;
                table.pages.send_modify(|pages| page::stop(pages, open_game.version, fault));
            }
            published
        })
        .await
    }
}

/// Runs a game's code on a thread of its own, where it can take its time.
pub(super) async fn aside<T: Send + 'static>(
    work: impl FnOnce() -> Result<T, Refusal> + Send + 'static,
) -> Result<T, Refusal> {
    task::spawn_blocking(|| guarded(work)).await.map_err(Refusal::fault)?
}

fn guarded<T>(work: impl FnOnce() -> Result<T, Refusal>) -> Result<T, Refusal> {
    ludus_protocol::catch(work).map_err(Refusal::fault)?
}
