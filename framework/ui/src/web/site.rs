use super::offer::{Offer, OpenRule};
use axum::Router;
use ludus_core::text::Factory;
use std::sync::Arc;
use std::time::Duration;

/// Some games, ready to be served to browsers.
pub struct Site {
    pub(super) title: String,
    pub(super) games: Vec<Offer>,
    /// The title, summary and address of each further page.
    pub(super) pages: Vec<[String; 3]>,
    pub(super) limits: Limits,
    pub(super) seed: Option<u64>,
    pub(super) routes: Router,
}

/// What keeps one visitor from spoiling a [`Site`] for the rest.
#[derive(Clone, Copy, Debug)]
#[non_exhaustive]
pub struct Limits {
    /// How many games may be open at once.
    pub games: usize,
    /// How long a game is kept after anybody last moved in it or opened it.
    pub idle: Duration,
    /// The longest that the computer thinks about a move or a hint.
    pub thinking: Duration,
    /// The pause before each move by the computer or by chance, so that people can follow.
    pub pace: Duration,
}

impl Default for Limits {
    fn default() -> Limits {
        Limits {
            games: 1000,
            idle: Duration::from_secs(2 * 60 * 60),
            thinking: Duration::from_secs(2),
            pace: Duration::from_millis(600),
        }
    }
}

impl Site {
    /// A site with this heading, and nothing on it yet.
    pub fn new(title: &str) -> Site {
        Site {
            title: title.to_string(),
            games: Vec::new(),
            pages: Vec::new(),
            limits: Limits::default(),
            seed: None,
            routes: Router::new(),
        }
    }

    /// Offers a game. One with no [`Scene`](ludus_core::text::Scene) gets a plain page.
    #[must_use]
    pub fn with_game(mut self, name: &str, game: Box<dyn Factory>) -> Site {
        let (name, game) = (name.to_string(), game.into());
        self.games.push(Offer { name, game, rules: Vec::new(), make: None });
        self
    }

    /// Lets visitors change some rules of the game that was added last. `make` is given their changes as
    /// `KEY=VALUE`, and makes the game or says why it can't.
    #[must_use]
    pub fn with_open_rules(
        mut self,
        rules: Vec<OpenRule>,
        make: impl Fn(&[String]) -> Result<Box<dyn Factory>, String> + Send + Sync + 'static,
    ) -> Site {
        if let Some(offer) = self.games.last_mut() {
            offer.rules = rules;
            offer.make = Some(Arc::new(make));
        }
        self
    }

    /// Lists a page of the caller's own beside the games. Its `routes` must serve its `address`.
    #[must_use]
    pub fn with_page(mut self, title: &str, summary: &str, address: &str, routes: Router) -> Site {
        self.pages.push([title, summary, address].map(String::from));
        Site { routes: self.routes.merge(routes), ..self }
    }

    /// Replaces the default limits.
    #[must_use]
    pub fn with_limits(self, limits: Limits) -> Site {
        Site { limits, ..self }
    }

    /// Starts every game from this seed, if there is one, so that a whole class has the same rolls.
    #[must_use]
    pub fn with_seed(self, seed: Option<u64>) -> Site {
        Site { seed, ..self }
    }
}
