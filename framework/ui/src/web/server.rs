//! What all of Ludus's servers share.

use axum::http::HeaderValue;
use axum::response::Response;
use axum::{Router, middleware};
use std::io;
use std::net::TcpListener;

/// A search goes as deep as a game is long, which takes more stack than a thread usually has.
const STACK_BYTES: usize = 16 << 20;

/// A page may load nothing from another host, and may tell none its address.
const HEADERS: [(&str, &str); 4] = [
    ("content-security-policy", "default-src 'self'; img-src 'self' data:"),
    ("referrer-policy", "no-referrer"),
    ("x-content-type-options", "nosniff"),
    ("cache-control", "no-store"),
];

/// Serves some routes until the process is stopped, with up to so many threads for work that blocks.
pub fn serve(listener: TcpListener, routes: Router, threads: usize) -> io::Result<()> {
    let mut runtime = tokio::runtime::Builder::new_multi_thread();
    runtime.max_blocking_threads(threads).thread_stack_size(STACK_BYTES);
    listener.set_nonblocking(true)?;
    let routes = routes.layer(middleware::map_response(add_headers));
    runtime
        .enable_all()
        .build()?
        .block_on(async { axum::serve(tokio::net::TcpListener::from_std(listener)?, routes).await })
}

async fn add_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().insert(name, HeaderValue::from_static(value));
    }
    response
}
