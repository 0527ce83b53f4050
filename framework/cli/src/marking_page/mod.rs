//! The routes of `ludus mark`. All of them are below a secret, so no other site can name one.

use anyhow::{Result, anyhow};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use ludus_grader::manual::{Change, Editor, Invalid, LISTING_STYLE, REPORT_STYLE, SEARCH_SCRIPT};
use ludus_grader::{Marker, Results};
use serde::Deserialize;
use serde_json::{Value, json};
use std::fs::{self, OpenOptions};
use std::io::Write;
use std::os::unix::fs::OpenOptionsExt;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const SCRIPT: &str = "text/javascript; charset=utf-8";

const ASSETS: [(&str, &str, &str); 14] = [
    ("", "text/html; charset=utf-8", include_str!("assets/mark.html")),
    ("report.css", "text/css", REPORT_STYLE),
    ("listing.css", "text/css", LISTING_STYLE),
    ("mark.css", "text/css", include_str!("assets/mark.css")),
    ("dom.js", SCRIPT, ludus_ui::web::BOARD_SCRIPTS[0]),
    ("api.js", SCRIPT, include_str!("assets/api.js")),
    ("comments.js", SCRIPT, include_str!("assets/comments.js")),
    ("dialogs.js", SCRIPT, include_str!("assets/dialogs.js")),
    ("files.js", SCRIPT, include_str!("assets/files.js")),
    ("mark.js", SCRIPT, include_str!("assets/mark.js")),
    ("overview.js", SCRIPT, include_str!("assets/overview.js")),
    ("rubric.js", SCRIPT, include_str!("assets/rubric.js")),
    ("search.js", SCRIPT, SEARCH_SCRIPT),
    ("session.js", SCRIPT, include_str!("assets/session.js")),
];

struct Server {
    editor: Mutex<Editor<'static>>,
    results: &'static Results,
    /// What runs students' code, or why nothing can.
    marker: Result<Marker<'static>, String>,
}

impl Server {
    fn editor(&self) -> MutexGuard<'_, Editor<'static>> {
        self.editor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn marker(&self) -> Result<&Marker<'static>> {
        self.marker.as_ref().map_err(|why| anyhow!("{why}"))
    }
}

/// Every request has this shape, and fills in what it needs.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Request {
    marker: String,
    student: Option<String>,
    go: String,
    /// The digest of the work whose files the page has already.
    seen: Option<String>,
    hides_names: bool,
    changes: Vec<Change>,
    question: String,
}

/// The secret in the address of some results. It outlasts the server, so that an open page can carry on after a restart.
pub(crate) fn secret(results: &Results) -> Result<String> {
    let path = results.folder().join(".working/address");
    if let Some(secret) = fs::read_to_string(&path)
        .ok()
        .filter(|it| it.len() == 32 && u128::from_str_radix(it, 16).is_ok())
    {
        return Ok(secret);
    }
    let secret = format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?);
    fs::create_dir_all(results.folder().join(".working"))?;
    OpenOptions::new()
        .write(true)
        .create(true)
        .truncate(true)
        .mode(0o600)
        .open(path)?
        .write_all(secret.as_bytes())?;
    Ok(secret)
}

pub(crate) fn router(
    secret: &str,
    editor: Editor<'static>,
    marker: Result<Marker<'static>, String>,
) -> Router {
    let server = Server { results: editor.gradebook().results, editor: Mutex::new(editor), marker };
    let routes = Router::new()
        .route(&format!("/{secret}/api/{{action}}"), post(act))
        .route(&format!("/{secret}/files/{{student}}/{{*path}}"), get(file))
        .with_state(Arc::new(server));
    ASSETS.into_iter().fold(routes, |routes, (name, kind, text)| {
        // The sources name these modules by their places in the tree, for the type checker.
        let text = text.replace("../../../../ui/src/web/assets/", "./");
        let text = text.replace("../../../../grader/src/report/templates/", "./");
        routes.route(&format!("/{secret}/{name}"), get(([(CONTENT_TYPE, kind)], text)))
    })
}

/// A browser lets no other site send JSON here, even one that has learned the address.
async fn act(
    State(server): State<Arc<Server>>,
    Path(action): Path<String>,
    Json(request): Json<Request>,
) -> Response {
    let done = tokio::task::spawn_blocking(move || carry_out(&server, &action, request)).await;
    match done.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(reply) => Json(reply).into_response(),
        Err(error) => {
            let status = if error.is::<Invalid>() {
                StatusCode::BAD_REQUEST
            } else {
                StatusCode::INTERNAL_SERVER_ERROR
            };
            (status, Json(json!({"error": format!("{error:#}")}))).into_response()
        }
    }
}

fn carry_out(server: &Server, action: &str, request: Request) -> Result<Value> {
    let Request { marker, student, go, seen, hides_names, changes, question } = request;
    let id = student.as_deref().unwrap_or_default();
    match action {
        "student" => {
            let mut editor = server.editor();
            let undo =
                if changes.is_empty() { Vec::new() } else { editor.apply(&marker, changes)? };
            let (mut view, files) =
                editor.student(&marker, (student.as_deref(), &go), seen.as_deref(), hides_names)?;
            drop(editor);
            view["files"] = files.map(|files| files.read(server.results)).into();
            Ok(json!({"view": view, "undo": undo}))
        }
        "class" => server.editor().class(),
        "publish" => server.editor().publish().map(|()| Value::Null),
        "lints" => server.results.findings(id, server.marker()?),
        "ask" => Ok(json!(server.marker()?.ask(server.results, id, &question)?.rows)),
        _ => Err(anyhow!("there is no action `{action}`")),
    }
}

/// Only a PDF is shown. Anything else might be a page with a script in it, so it is downloaded.
async fn file(
    State(server): State<Arc<Server>>,
    Path((student, path)): Path<(String, String)>,
) -> Response {
    let read = tokio::task::spawn_blocking(move || server.results.file(&student, &path)).await;
    match read.unwrap_or_else(|panic| Err(panic.into())) {
        Ok(bytes) if bytes.starts_with(b"%PDF") => {
            ([(CONTENT_TYPE, "application/pdf")], bytes).into_response()
        }
        Ok(bytes) => (
            [(CONTENT_TYPE, "application/octet-stream"), (CONTENT_DISPOSITION, "attachment")],
            bytes,
        )
            .into_response(),
        Err(error) => (StatusCode::NOT_FOUND, error.to_string()).into_response(),
    }
}
