//! The browser front end.
//!
//! ```no_run
//! # fn demonstrate(game: Box<dyn ludus_core::text::Factory>) -> std::io::Result<()> {
//! use ludus_ui::web::Site;
//! use std::net::TcpListener;
//!
//! Site::new("My games").with_game("my-game", game).serve(TcpListener::bind("127.0.0.1:8080")?)
//! # }
//! ```
//!
//! The browser is sent pictures and the names of moves, and never a line of the rules. It joins a
//! game as the terminal does, through a [`Session`](ludus_core::text::Session), so the driver can't
//! tell the two apart.

mod assets;
mod lobby;
mod offer;
mod open_game;
mod page;
mod refusal;
mod routes;
mod server;
mod site;
mod table;
mod voice;

pub use assets::{Asset, BOARD_STYLE, DOM_SCRIPT, FIGURES_SCRIPT, serve_assets};
pub use offer::OpenRule;
pub use page::figure_json;
pub use server::{secret, serve};
pub use site::{Limits, Site};
