//! The files that a browser loads. They are in the binary, and need no build step.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

const ASSETS: [(&str, &str, &str); 10] = [
    ("/", HTML, include_str!("assets/lobby.html")),
    ("/play", HTML, include_str!("assets/play.html")),
    ("/style.css", "text/css", include_str!("assets/style.css")),
    ("/board.css", "text/css", include_str!("assets/board.css")),
    ("/api.js", SCRIPT, include_str!("assets/api.js")),
    ("/board.js", SCRIPT, include_str!("assets/board.js")),
    ("/dom.js", SCRIPT, include_str!("assets/dom.js")),
    ("/figures.js", SCRIPT, include_str!("assets/figures.js")),
    ("/lobby.js", SCRIPT, include_str!("assets/lobby.js")),
    ("/play.js", SCRIPT, include_str!("assets/play.js")),
];

pub(super) fn router() -> Router {
    ASSETS.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}
