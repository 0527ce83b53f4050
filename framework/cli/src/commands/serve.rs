//! `serve`.

use super::options::CourseChoice;
use crate::{Catalog, Game, say};
use anyhow::{Context, Result};
use clap::{Args, value_parser};
use ludus_core::text::{RuleKey, Settings};
use ludus_ui::web::{Limits, OpenRule, Site};
use std::net::TcpListener;
use std::time::Duration;

/// Offer the games in a browser, under the course's rules
#[derive(Args)]
#[command(
    after_help = "Examples:\n  ludus serve\n  ludus serve --host 0.0.0.0 --course spring-2027"
)]
pub(super) struct Serve {
    /// The port; 0 takes any that is free
    #[arg(long, value_name = "N", default_value_t = 8080)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    host: String,
    #[command(flatten)]
    course: CourseChoice,
    /// How many games may be open at once
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..))]
    #[arg(default_value_t = Limits::default().games as u16)]
    games: u16,
    /// How long a game that nobody touches is kept
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "7200")]
    idle: Duration,
    /// The longest that the computer thinks about a move
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "2")]
    think: Duration,
    /// The pause before each move by the computer or the dice
    #[arg(long, value_name = "SECONDS", value_parser = seconds, default_value = "0.6")]
    pace: Duration,
    /// Give every game the same rolls, and the same choices by the computer
    #[arg(long)]
    seed: Option<u64>,
}

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

/// Every rule of a game, with the value that the course gives it.
fn open_rules(game: &Game, rules: &[String]) -> Result<Vec<OpenRule>> {
    let settings = Settings::parse(game.keys, rules)?;
    let open = |key: &RuleKey| OpenRule::new(*key, settings.text(key.name));
    Ok(game.keys.iter().map(open).collect())
}

impl Serve {
    pub(super) fn run(self, catalog: &Catalog) -> Result<()> {
        let course = self.course.open(catalog)?;
        let mut limits = Limits::default();
        (limits.games, limits.idle) = (self.games.into(), self.idle);
        (limits.thinking, limits.pace) = (self.think, self.pace);
        let title = course.name.as_deref().unwrap_or("Choose a game");
        let mut site = Site::new(title).with_limits(limits).with_seed(self.seed);
        for game in catalog.games(&course)?.into_iter().filter(Game::has_moves) {
            let rules = course.policy(game.name).rules;
            site = site.with_game(game.name, game.make(&rules)?);
            site = site.with_open_rules(open_rules(&game, &rules)?, move |changes| {
                game.make(&[&rules, changes].concat()).map_err(|why| why.to_string())
            });
        }
        for page in &catalog.pages {
            site = site.with_page(page.title, page.summary, page.path, (page.routes)()?);
        }

        let Serve { host, port, .. } = &self;
        let listener = TcpListener::bind((host.as_str(), *port))
            .with_context(|| format!("can't listen on {host}, port {port}; try another --port"))?;
        say!("The games are at http://{}/ until you press Ctrl-C.", listener.local_addr()?)?;
        Ok(site.serve(listener)?)
    }
}
