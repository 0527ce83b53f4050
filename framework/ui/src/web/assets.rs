//! The files that a browser loads. They are in the binary, and need no build step.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

const HTML: &str = "text/html; charset=utf-8";
const SCRIPT: &str = "text/javascript; charset=utf-8";

/// The styles of a board, for a page that is not served.
pub const BOARD_STYLE: &str = include_str!("assets/board.css");

/// The JavaScript modules that draw a board, each after those that it imports.
pub const BOARD_SCRIPTS: [&str; 2] =
    [include_str!("assets/dom.js"), include_str!("assets/figures.js")];

const ASSETS: [(&str, &str, &str); 12] = [
    ("/", HTML, include_str!("assets/lobby.html")),
    ("/play", HTML, include_str!("assets/play.html")),
    ("/style.css", "text/css", include_str!("assets/style.css")),
    ("/board.css", "text/css", BOARD_STYLE),
    ("/api.js", SCRIPT, include_str!("assets/api.js")),
    ("/board.js", SCRIPT, include_str!("assets/board.js")),
    ("/dom.js", SCRIPT, BOARD_SCRIPTS[0]),
    ("/figures.js", SCRIPT, BOARD_SCRIPTS[1]),
    ("/keys.js", SCRIPT, include_str!("assets/keys.js")),
    ("/lobby.js", SCRIPT, include_str!("assets/lobby.js")),
    ("/panel.js", SCRIPT, include_str!("assets/panel.js")),
    ("/play.js", SCRIPT, include_str!("assets/play.js")),
];

pub(super) fn router() -> Router {
    ASSETS.into_iter().fold(Router::new(), |router, (path, kind, text)| {
        router.route(path, get(([(CONTENT_TYPE, kind)], text)))
    })
}
