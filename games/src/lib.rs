//! The games of Ludus.
//!
//! For a game that is set as an assignment, this crate has its types, its notation, its drawing and
//! the trait to implement, but never its rules: those are the student's to write.
//! [`tic_tac_toe`] is complete, and shows how a game fits the framework.
//! [`acey_deucey`] is complete too, and shows a game with dice.

pub mod acey_deucey;
pub mod critique;
pub mod flags;
pub mod flip;
pub mod flip_dice;
pub mod flush_and_straight;
pub mod hexapawn;
pub mod tic_tac_toe;
