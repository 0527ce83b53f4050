//! The HTTP interface. Addresses in the pages are relative, so a proxy may mount them anywhere.

use super::assets::{ASSETS, serve_assets};
use super::lobby::{Lobby, Pass, Request};
use super::offer::{Offer, opponents};
use super::open_game::{Deed, Order, Proposal};
use super::refusal::Refusal;
use super::{Site, serve};
use axum::body::{Body, Bytes};
use axum::extract::rejection::BytesRejection;
use axum::extract::{DefaultBodyLimit, Path, RawQuery, State};
use axum::http::{self, request::Parts};
use axum::routing::{get, post};
use axum::{Json, Router, middleware};
use ludus_core::Seat;
use serde_json::{Value, json};
use std::io;
use std::net::TcpListener;
use std::sync::Arc;

const LARGEST_REQUEST: usize = 64 << 10;

type Shared = State<Arc<Lobby>>;
type Reply = Result<Json<Value>, Refusal>;

impl Site {
    /// Serves until the process is stopped.
    pub fn serve(self, listener: TcpListener) -> io::Result<()> {
        // Every game can have a thread to think on, so that none waits for another's computer.
        let threads = self.limits.games + 64;
        serve(listener, router(self.routes.clone(), Arc::new(Lobby::new(self))), threads)
    }
}

fn router(other_pages: Router, lobby: Arc<Lobby>) -> Router {
    Router::new()
        .route("/api/games", get(list).post(open))
        .route("/api/invitations/{invitation}", post(accept))
        .route("/api/seats/{key}", get(look).post(act))
        .route("/api/seats/{key}/invite", post(invite))
        .route("/api/seats/{key}/leave", post(leave))
        .with_state(lobby)
        .merge(serve_assets("/", &ASSETS))
        .merge(other_pages)
        .layer(middleware::map_request(wait_for_body))
        .layer(DefaultBodyLimit::max(LARGEST_REQUEST))
}

/// A reply that is sent before the body has arrived closes the connection, and the client's next
/// request on it is lost. So even a route that needs no body waits for it.
async fn wait_for_body(
    head: Parts,
    body: Result<Bytes, BytesRejection>,
) -> Result<http::Request<Body>, Refusal> {
    let body = body.map_err(|rejection| Refusal(rejection.status(), rejection.body_text()))?;
    Ok(http::Request::from_parts(head, body.into()))
}

async fn list(State(lobby): Shared) -> Json<Value> {
    Json(json!({
        "title": lobby.site.title,
        "games": Value::from_iter(lobby.site.games.iter().map(Offer::listing)),
        "opponents": Vec::from_iter(opponents()),
        "pages": lobby.site.pages,
    }))
}

async fn open(State(lobby): Shared, Json(request): Json<Value>) -> Reply {
    let seat = Seat::ALL.into_iter().find(|seat| request["seat"] == *seat as usize);
    if seat.is_none() && !request["seat"].is_null() {
        return Err(Refusal::bad("`seat` must be 0 or 1."));
    }
    let [game, opponent] =
        ["game", "opponent"].map(|field| text(&request, field).map(String::from));
    let request =
        Request { game: game?, opponent: opponent?, seat, rules: texts(&request, "rules") };
    Ok(Json(json!({"key": lobby.open(request).await?})))
}

async fn invite(State(lobby): Shared, Path(key): Path<String>) -> Reply {
    let pass = lobby.seat(&key)?;
    lobby.invite(&pass).await?;
    Ok(Json(pass.table.page(pass.seat)))
}

async fn leave(State(lobby): Shared, Path(key): Path<String>) -> Reply {
    lobby.leave(&key).await.map(|()| Json(json!({})))
}

async fn accept(State(lobby): Shared, Path(invitation): Path<String>) -> Reply {
    Ok(Json(json!({"key": lobby.accept(&invitation).await?})))
}

async fn look(State(lobby): Shared, Path(key): Path<String>, RawQuery(query): RawQuery) -> Reply {
    let Pass { table, seat, .. } = lobby.seat(&key)?;
    Ok(Json(match query.as_deref() {
        None => table.page(seat),
        Some("peek") => table.peek(seat),
        Some(query) => {
            let seen = query.strip_prefix("seen=").and_then(|seen| seen.parse().ok());
            let seen =
                seen.ok_or_else(|| Refusal::bad("The query is `seen=VERSION` or `peek`."))?;
            table.next_page(seat, seen).await
        }
    }))
}

async fn act(State(lobby): Shared, Path(key): Path<String>, Json(request): Json<Value>) -> Reply {
    let pass = lobby.seat(&key)?;
    let version =
        request["version"].as_u64().ok_or_else(|| Refusal::bad("`version` is missing."))?;
    let deed = match text(&request, "action")? {
        "move" => Deed::Move(request["move"].as_str().unwrap_or_default().to_string()),
        "click" => Deed::Click(texts(&request, "clicks")),
        "hint" => Deed::Hint,
        "resign" => Deed::Resign,
        "undo" => Deed::Propose(Proposal::Undo),
        "again" => Deed::Propose(Proposal::Again),
        "decline" => Deed::Decline,
        _ => {
            let actions = "The actions are move, click, undo, hint, resign, again and decline.";
            return Err(Refusal::bad(actions));
        }
    };
    let order = Order { version, deed };
    pass.table.change(move |open_game| open_game.obey(pass.seat, &order)).await?;
    Ok(Json(pass.table.page(pass.seat)))
}

fn text<'a>(request: &'a Value, field: &str) -> Result<&'a str, Refusal> {
    request[field].as_str().ok_or_else(|| Refusal::bad(format!("`{field}` is missing.")))
}

fn texts(request: &Value, field: &str) -> Vec<String> {
    let items = request[field].as_array().into_iter().flatten();
    items.filter_map(Value::as_str).map(String::from).collect()
}
