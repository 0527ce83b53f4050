//! The inside of the `ludus` command. It is a library only so that its tests can reach it, and
//! nothing in it is an interface to build on.

mod candy;
pub mod catalog;
mod commands;
pub mod handout;
mod sources;
mod tool;
mod verify;

pub use commands::{Cli, Misuse};
