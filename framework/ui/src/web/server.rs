//! What all of Ludus's servers share.

use axum::http::HeaderValue;
use axum::response::Response;
use axum::{Router, middleware};
use hyper::server::conn::http1;
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use std::io;
use std::net::TcpListener;
use std::pin::pin;
use std::time::Duration;
use tokio::net::TcpStream;
use tokio::time::{sleep, timeout};

/// A connection is closed if it is this long in sending the head of a request.
const HEAD_TIME: Duration = Duration::from_secs(10);
/// After this it takes no new request, and has [`LAST_REQUEST_TIME`] to finish the one that it has.
const CONNECTION_TIME: Duration = Duration::from_secs(30);
const LAST_REQUEST_TIME: Duration = Duration::from_secs(120);

/// A search goes as deep as a game is long, which takes more stack than a thread usually has.
const STACK_BYTES: usize = 16 << 20;

/// A page may load nothing from another host, and may tell none its address. A route may set its own.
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
    runtime.enable_all().build()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        loop {
            match listener.accept().await {
                Ok((stream, _)) => _ = tokio::spawn(attend(stream, routes.clone())),
                // There may be no file descriptor left, until some connection is closed.
                Err(_) => sleep(Duration::from_millis(100)).await,
            }
        }
    })
}

/// Text that nobody can guess: 128 random bits, in hexadecimal.
pub fn secret() -> io::Result<String> {
    let mut bits = [0; 16];
    getrandom::fill(&mut bits).map_err(|error| io::Error::other(error.to_string()))?;
    Ok(format!("{:032x}", u128::from_le_bytes(bits)))
}

async fn attend(stream: TcpStream, routes: Router) {
    let mut http = http1::Builder::new();
    http.timer(TokioTimer::new()).header_read_timeout(HEAD_TIME);
    let mut connection =
        pin!(http.serve_connection(TokioIo::new(stream), TowerToHyperService::new(routes)));
    if timeout(CONNECTION_TIME, connection.as_mut()).await.is_err() {
        connection.as_mut().graceful_shutdown();
        _ = timeout(LAST_REQUEST_TIME, connection).await;
    }
}

async fn add_headers(mut response: Response) -> Response {
    for (name, value) in HEADERS {
        response.headers_mut().entry(name).or_insert(HeaderValue::from_static(value));
    }
    response
}
