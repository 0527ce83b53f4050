//! The Candy Computer as a page of `ludus serve`.
//!
//! The server remembers nothing. The page keeps its machine as saved text and sends that with each
//! request, so every visitor has a machine of their own, and no rule is written in JavaScript.

mod api;
mod report;

use super::card::Card;
use super::kit;
use super::layout::templates;
use anyhow::Result;
use axum::Router;
use axum::extract::Path;
use axum::http::StatusCode;
use axum::http::header::CONTENT_SECURITY_POLICY;
use axum::response::{Html, IntoResponse};
use axum::routing::{get, post};
use ludus_grader::internal::Files;
use ludus_hexapawn::candy::Layout;
use ludus_ui::web::{Asset, serve_assets};
use minijinja::context;
use minijinja::value::Serde;
use std::sync::LazyLock;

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
        .route("/candy-kit/{name}", get(kit_page))
        .route("/api/candy/new", post(api::new))
        .route("/api/candy/play", post(api::play))
        .route("/api/candy/train", post(api::train))
        .method_not_allowed_fallback(api::wrong_method)
        .merge(serve_assets("/", &ASSETS)))
}

/// One file of the usual kit, for five groups. The kit takes a moment, so it is made when it is first asked for.
async fn kit_page(Path(name): Path<String>) -> Result<impl IntoResponse, StatusCode> {
    static KIT: LazyLock<Option<Files>> = LazyLock::new(|| kit::render(Layout::Classroom, 5).ok());
    let kit = tokio::task::spawn_blocking(|| KIT.as_ref()).await.ok().flatten();
    let page =
        kit.ok_or(StatusCode::INTERNAL_SERVER_ERROR)?.get(&name).ok_or(StatusCode::NOT_FOUND)?;
    Ok((
        [(CONTENT_SECURITY_POLICY, "default-src 'none'; style-src 'unsafe-inline'")],
        Html(page.as_str()),
    ))
}
