//! The routes of `ludus mark`. All of them are below a secret, so no other site can name one.

mod publisher;
mod view;

use crate::layout::{LISTING_STYLE, SEARCH_SCRIPT};
use crate::publish::is_out_of_date;
use anyhow::{Result, anyhow};
use axum::extract::{Path, State};
use axum::http::StatusCode;
use axum::http::header::{CONTENT_DISPOSITION, CONTENT_TYPE};
use axum::response::{IntoResponse, Response};
use axum::routing::{get, post};
use axum::{Json, Router};
use ludus_course::{Change, CommentEdit, Editor, Go, Invalid, Results};
use ludus_grader::internal::{Autograder, ask, make_private_folder, write_whole};
use ludus_ui::web::{Asset, DOM_SCRIPT, serve_assets};
use publisher::Publisher;
use serde::Deserialize;
use serde_json::{Value, json};
use std::fs;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

const ASSETS: [Asset; 16] = [
    ("", include_str!("assets/mark.html")),
    ("mark.css", include_str!("assets/mark.css")),
    ("api.js", include_str!("assets/api.js")),
    ("comments.js", include_str!("assets/comments.js")),
    ("comment-forms.js", include_str!("assets/comment-forms.js")),
    ("dialogs.js", include_str!("assets/dialogs.js")),
    ("files.js", include_str!("assets/files.js")),
    ("mark.js", include_str!("assets/mark.js")),
    ("overview.js", include_str!("assets/overview.js")),
    ("parts.js", include_str!("assets/parts.js")),
    ("rubric.js", include_str!("assets/rubric.js")),
    ("session.js", include_str!("assets/session.js")),
    ("report.css", include_str!("../templates/style.css")),
    LISTING_STYLE,
    SEARCH_SCRIPT,
    DOM_SCRIPT,
];

struct Server {
    editor: Mutex<Editor>,
    results: Results,
    publisher: Arc<Publisher>,
    /// What runs students' code, or why nothing can.
    autograder: Result<Autograder, String>,
}

impl Server {
    fn editor(&self) -> MutexGuard<'_, Editor> {
        self.editor.lock().unwrap_or_else(PoisonError::into_inner)
    }

    fn autograder(&self) -> Result<&Autograder> {
        self.autograder.as_ref().map_err(|why| anyhow!("{why}"))
    }
}

#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Action {
    Student,
    Class,
    Comments,
    Publish,
    Lints,
    Ask,
}

/// Every request has this shape, and fills in what it needs.
#[derive(Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Request {
    marker: String,
    student: Option<String>,
    go: Go,
    /// The digest of the work whose files the page has already.
    seen: Option<String>,
    hides_names: bool,
    changes: Vec<Change>,
    edit: Option<CommentEdit>,
    /// A question for a student's code, or some words to look for among the comments.
    question: String,
}

/// The secret in the address of some results. It outlasts the server, so that an open page can carry on after a restart.
pub fn marking_secret(results: &Results) -> Result<String> {
    let path = results.folder().join(".working/address");
    if let Some(secret) = fs::read_to_string(&path)
        .ok()
        .filter(|it| it.len() == 32 && u128::from_str_radix(it, 16).is_ok())
    {
        return Ok(secret);
    }
    let secret = ludus_ui::web::secret()?;
    make_private_folder(&results.folder().join(".working"))?;
    write_whole(&path, secret.as_bytes())?;
    Ok(secret)
}

pub fn marking_routes(
    secret: &str,
    editor: Editor,
    autograder: Result<Autograder, String>,
) -> Router {
    let results = editor.grades.results.clone();
    let publisher = Publisher::start(results.clone(), editor.grades.course.clone());
    let server = Server { results, publisher, editor: Mutex::new(editor), autograder };
    let routes = Router::new()
        .route(&format!("/{secret}/api/{{action}}"), post(act))
        .route(&format!("/{secret}/files/{{student}}/{{*path}}"), get(file))
        .with_state(Arc::new(server));
    routes.merge(serve_assets(&format!("/{secret}/"), &ASSETS))
}

/// A browser lets no other site send JSON here, even one that has learned the address.
async fn act(
    State(server): State<Arc<Server>>,
    Path(action): Path<Action>,
    Json(request): Json<Request>,
) -> Response {
    let done = tokio::task::spawn_blocking(move || carry_out(&server, action, request)).await;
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

fn carry_out(server: &Server, action: Action, request: Request) -> Result<Value> {
    let Request { marker, student, go, seen, hides_names, mut changes, edit, question } = request;
    let id = student.as_deref().unwrap_or_default();
    match action {
        Action::Student => {
            let mut editor = server.editor();
            if let Some(edit) = edit {
                changes.extend(editor.changes_for(edit)?);
            }
            let mut undo = Vec::new();
            if !changes.is_empty() {
                // Some of the changes may have been made even if the last is refused.
                let applied = editor.apply(&marker, changes);
                server.publisher.note_change()?;
                undo = applied?;
            }
            let (mut view, files) = view::student(
                &mut editor,
                &marker,
                (student.as_deref(), go),
                seen.as_deref(),
                hides_names,
            )?;
            drop(editor);
            view["files"] = files.map(|files| files.read(&server.results)).into();
            view["unwritten"] = server.publisher.problem().into();
            Ok(json!({"view": view, "undo": undo}))
        }
        Action::Class => {
            let mut class = view::class(&mut server.editor())?;
            class["isOutOfDate"] = is_out_of_date(&server.results).into();
            Ok(class)
        }
        Action::Comments => view::comments(&mut server.editor(), &question),
        Action::Publish => server.publisher.publish().map(|()| Value::Null),
        Action::Lints => view::lints(&server.results, id, server.autograder()?),
        Action::Ask => {
            Ok(json!(ask(server.autograder()?, &server.results.work_of(id)?, &question)?.rows))
        }
    }
}

/// Only a PDF is shown. Anything else might be a page with a script in it, so it is downloaded.
async fn file(
    State(server): State<Arc<Server>>,
    Path((student, path)): Path<(String, String)>,
) -> Response {
    let read =
        tokio::task::spawn_blocking(move || view::file(&server.results, &student, &path)).await;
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
