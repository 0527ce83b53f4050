//! The games of Ludus.
//!
//! For a game that is set as an assignment, this crate has its types, its notation, its drawing and
//! the trait to implement, but never its rules: those are the student's to write.
//! [`tic_tac_toe`] is complete, and shows how a game fits the framework.
//! `acey_deucey` is complete too, and shows a game with dice. Its assignment is to write a player.
//!
//! Each of the others is behind a feature of its own name, so that a student compiles only one.

#[cfg(feature = "acey_deucey")]
pub mod acey_deucey;
#[cfg(feature = "cache")]
pub mod cache;
#[cfg(feature = "critique")]
pub mod critique;
#[cfg(feature = "flags")]
pub mod flags;
#[cfg(feature = "flip")]
pub mod flip;
#[cfg(feature = "flip_dice")]
pub mod flip_dice;
#[cfg(feature = "flush_and_straight")]
pub mod flush_and_straight;
#[cfg(feature = "hexapawn")]
pub mod hexapawn;
pub mod tic_tac_toe;
