//! The inside of the `ludus` command. It is a library only so that its tests can reach it.

mod candy;
pub mod catalog;
mod commands;
pub mod handout;
mod sources;
mod tool;
mod verify;

pub use commands::{Cli, Misuse};
