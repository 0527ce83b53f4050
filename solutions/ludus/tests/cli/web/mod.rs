//! `serve`, over HTTP and in a real browser.

pub mod browser;
mod candy;
mod clicks;
mod http;
mod own_game;
pub mod server;
