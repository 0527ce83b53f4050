//! The Candy Computer as a page of `ludus serve`.
//!
//! The server remembers nothing. The page keeps its machine as saved text and sends that with each
//! request, so every visitor has a machine of their own, and no rule is written in JavaScript.

mod api;
mod report;

use super::card::Card;
use super::layout::templates;
use anyhow::Result;
use axum::Router;
use axum::response::Html;
use axum::routing::{get, post};
use ludus_hexapawn::candy::Layout;
use ludus_ui::web::{Asset, serve_assets};
use minijinja::context;
use minijinja::value::Serde;

const ASSETS: [Asset; 7] = [
    ("candy.css", include_str!("candy.css")),
    ("candy.js", include_str!("candy.js")),
    ("candy-api.js", include_str!("candy-api.js")),
    ("candy-board.js", include_str!("candy-board.js")),
    ("candy-cups.js", include_str!("candy-cups.js")),
    ("candy-dom.js", include_str!("candy-dom.js")),
    ("candy-score.js", include_str!("candy-score.js")),
];

/// The page, its files and the requests that it makes.
pub(crate) fn routes() -> Result<Router> {
    let templates = templates(&[("candy.html", include_str!("candy.html"))])?;
    let machines = Serde(Layout::ALL.map(Card::all));
    let page = templates.get_template("candy.html")?.render(context! { machines })?;
    Ok(Router::new()
        .route("/candy", get(Html(page)))
        .route("/api/candy/new", post(api::new))
        .route("/api/candy/play", post(api::play))
        .route("/api/candy/train", post(api::train))
        .method_not_allowed_fallback(api::wrong_method)
        .merge(serve_assets("/", &ASSETS)))
}
