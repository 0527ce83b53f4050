//! `serve`, over HTTP and in a real browser.

mod accessibility;
pub mod browser;
mod candy;
mod clicks;
mod friends;
mod http;
mod mishaps;
mod own_game;
mod pictures;
pub mod server;
