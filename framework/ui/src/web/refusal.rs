use axum::Json;
use axum::http::StatusCode;
use axum::response::{IntoResponse, Response};
use serde_json::json;

/// Why a request was not carried out, in words for the page to show.
#[derive(Debug)]
pub(super) struct Refusal(pub(super) StatusCode, pub(super) String);

impl Refusal {
    /// The request makes no sense.
    pub(super) fn bad(reason: impl ToString) -> Refusal {
        Refusal(StatusCode::BAD_REQUEST, reason.to_string())
    }

    /// It would make sense at another moment, or from the other seat.
    pub(super) fn untimely(reason: &str) -> Refusal {
        Refusal(StatusCode::CONFLICT, reason.to_string())
    }

    /// The game's own code went wrong.
    pub(super) fn fault(fault: impl ToString) -> Refusal {
        let reason = format!("The game's code stopped it: {}", fault.to_string());
        Refusal(StatusCode::INTERNAL_SERVER_ERROR, reason)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(json!({"error": self.1}))).into_response()
    }
}
