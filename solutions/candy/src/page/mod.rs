//! The Candy Computer as a page of `ludus serve`.
//!
//! The server remembers nothing. The page keeps its machine as saved text and sends that with each
//! request, so every visitor has a machine of their own, and no rule is written in JavaScript.

mod api;
mod report;

use super::card::Card;
use super::templates;
use anyhow::Result;
use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::response::Html;
use axum::routing::{get, post};
use ludus_hexapawn::candy::Layout;
use minijinja::context;
use minijinja::value::Serde;

const SCRIPT: &str = "text/javascript; charset=utf-8";

/// Each file's address, its type and its text.
const ASSETS: [(&str, &str, &str); 7] = [
    ("/candy.css", "text/css; charset=utf-8", include_str!("candy.css")),
    ("/candy.js", SCRIPT, include_str!("candy.js")),
    ("/candy-api.js", SCRIPT, include_str!("candy-api.js")),
    ("/candy-board.js", SCRIPT, include_str!("candy-board.js")),
    ("/candy-cups.js", SCRIPT, include_str!("candy-cups.js")),
    ("/candy-dom.js", SCRIPT, include_str!("candy-dom.js")),
    ("/candy-score.js", SCRIPT, include_str!("candy-score.js")),
];

/// The page, its files and the requests that it makes.
pub(crate) fn routes() -> Result<Router> {
    let templates = templates(&[("candy.html", include_str!("candy.html"))])?;
    let machines = Serde(Layout::ALL.map(Card::all));
    let page = templates.get_template("candy.html")?.render(context! { machines })?;
    let mut router = Router::new()
        .route("/candy", get(Html(page)))
        .route("/api/candy/new", post(api::new))
        .route("/api/candy/play", post(api::play))
        .route("/api/candy/train", post(api::train))
        .method_not_allowed_fallback(api::wrong_method);
    for (address, kind, text) in ASSETS {
        // The sources name the site's own modules by their place in the tree, for the type checker.
        let text = text.replace("../../../../framework/ui/src/web/assets/", "./");
        router = router.route(address, get(([(CONTENT_TYPE, kind)], text)));
    }
    Ok(router)
}
