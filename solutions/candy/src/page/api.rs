//! What the page may ask for. Every answer is a [`Report`], or else `{"error": "..."}`.

use super::report::Report;
use axum::Json;
use axum::extract::rejection::JsonRejection;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use ludus_core::{Action, Board, Outcome, Player, Seat, State};
use ludus_games::hexapawn::Move;
use ludus_hexapawn::candy::{CandyComputer, Trainer, new_game};
use serde::Deserialize;
use serde_json::json;
use std::fmt::Display;

/// Few enough that no request keeps the server from its other visitors.
const MOST_GAMES: u32 = 50;

type Body<T> = Result<Json<T>, JsonRejection>;
type Answer = Result<Json<Report>, Refusal>;

#[derive(Deserialize)]
pub(super) struct New {
    cups: u32,
}

/// A machine that has yet to play.
pub(super) async fn new(body: Body<New>) -> Answer {
    let layout = body?.cups.to_string().parse().map_err(Refusal::of)?;
    let machine = CandyComputer::new(layout, 0);
    Ok(Json(Report::new(machine.cups(), &machine, &new_game())))
}

#[derive(Deserialize)]
pub(super) struct Play {
    machine: String,
    seed: u64,
    moves: Vec<String>,
}

/// Plays White's moves from the start of a game. The seed makes the machine repeat its replies.
pub(super) async fn play(body: Body<Play>) -> Answer {
    let Json(request) = body?;
    let mut machine = load(&request.machine, request.seed)?;
    let (before, mut game, mut winner) = (machine.cups().to_vec(), new_game(), None);
    for text in &request.moves {
        let mv: Move = text.parse().map_err(Refusal::of)?;
        if winner.is_some() {
            return Err(Refusal::of(format!("the game was over before `{mv}`")));
        }
        if !machine.layout().white_moves(game.state().position()).contains(&mv) {
            let why = match game.moves().contains(&mv) {
                true => "with 30 cups, you never open on the left".to_string(),
                false => game.state().why_not(&mv),
            };
            return Err(Refusal::of(format!("`{mv}` is not open to White here: {why}")));
        }
        game.push(mv).expect("White's move is legal");
        if game.outcome().is_none() {
            match machine.act(&game) {
                Action::Move(reply) => game.push(reply).expect("a candy is a legal move"),
                _ => winner = Some(Seat::First),
            }
        }
        winner = winner.or(game.outcome().and_then(|outcome| outcome.winner()));
    }
    if let Some(seat) = winner {
        machine.hear(&game, Seat::Second, Outcome::Win(seat));
    }
    Ok(Json(Report::new(&before, &machine, &game)))
}

#[derive(Deserialize)]
pub(super) struct Train {
    machine: String,
    seed: u64,
    opponent: String,
    games: u32,
}

/// Has a trainer play some games, and reports the last of them.
pub(super) async fn train(body: Body<Train>) -> Answer {
    let Json(request) = body?;
    let trainer = match request.opponent.as_str() {
        "sharp" => Trainer::Sharp,
        "random" => Trainer::Random,
        other => return Err(Refusal::of(format!("an opponent is sharp or random, not `{other}`"))),
    };
    if request.games > MOST_GAMES {
        return Err(Refusal::of(format!("ask for at most {MOST_GAMES} games at a time")));
    }
    let mut machine = load(&request.machine, request.seed)?;
    let before = machine.cups().to_vec();
    let game = trainer.train(&mut machine, request.games, request.seed).unwrap_or_else(new_game);
    Ok(Json(Report::new(&before, &machine, &game)))
}

pub(super) async fn wrong_method() -> Refusal {
    Refusal(StatusCode::METHOD_NOT_ALLOWED, "this address does not take that method".into())
}

fn load(text: &str, seed: u64) -> Result<CandyComputer, Refusal> {
    let damaged = |damage| Refusal::of(format!("the saved machine is damaged at {damage}"));
    CandyComputer::load(text, seed).map_err(damaged)
}

/// Why a request can't be met.
pub(super) struct Refusal(StatusCode, String);

impl Refusal {
    fn of(reason: impl Display) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, reason.to_string())
    }
}

impl From<JsonRejection> for Refusal {
    fn from(rejection: JsonRejection) -> Refusal {
        Refusal(rejection.status(), rejection.body_text())
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({ "error": self.1 }))).into_response()
    }
}
