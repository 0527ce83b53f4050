//! The files that a browser loads. They are in the binary, and need no build step.

use axum::Router;
use axum::http::header::CONTENT_TYPE;
use axum::routing::get;

/// A file's name and its text. A name with no extension is a page's.
pub type Asset = (&'static str, &'static str);

/// The styles of a board.
pub const BOARD_STYLE: Asset = ("board.css", include_str!("assets/board.css"));
/// The JavaScript module that draws a board.
pub const FIGURES_SCRIPT: Asset = ("figures.js", include_str!("assets/figures.js"));
/// The one that builds a page out of elements.
pub const DOM_SCRIPT: Asset = ("dom.js", include_str!("assets/dom.js"));

pub(super) const ASSETS: [Asset; 13] = [
    ("", include_str!("assets/lobby.html")),
    ("play", include_str!("assets/play.html")),
    ("style.css", include_str!("assets/style.css")),
    ("api.js", include_str!("assets/api.js")),
    ("board.js", include_str!("assets/board.js")),
    ("keys.js", include_str!("assets/keys.js")),
    ("lobby.js", include_str!("assets/lobby.js")),
    ("news.js", include_str!("assets/news.js")),
    ("panel.js", include_str!("assets/panel.js")),
    ("play.js", include_str!("assets/play.js")),
    BOARD_STYLE,
    DOM_SCRIPT,
    FIGURES_SCRIPT,
];

/// Serves some files in a `folder`, such as `/`.
pub fn serve_assets(folder: &str, assets: &[Asset]) -> Router {
    assets.iter().fold(Router::new(), |router, &(name, text)| {
        let kind = match name.rsplit_once('.') {
            Some((_, "css")) => "text/css; charset=utf-8",
            Some((_, "js")) => "text/javascript; charset=utf-8",
            _ => "text/html; charset=utf-8",
        };
        router.route(&format!("{folder}{name}"), get(([(CONTENT_TYPE, kind)], text)))
    })
}
