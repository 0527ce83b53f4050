//! Acey-deucey, a relative of backgammon in which every piece starts off the board.
//!
//! A [`Position`] holds the rules, and [`AceyDeucey`] is what a front end needs besides. A
//! [`Move`] plays one die, so a turn is several moves by one seat. Nothing changes a position: a
//! move makes a new one.
//!
//! ```
//! use ludus_games::acey_deucey::{Position, Refusal, Stage};
//!
//! // A 1 and a 2 is acey-deucey: play both...
//! let mut position = Position::START;
//! for mv in ["roll 1 2", "enter on 0", "0 to 2"] {
//!     position = position.play(mv.parse()?)?;
//! }
//! assert_eq!(position.check("pass".parse()?), Err(Refusal::NameIsDue));
//!
//! // ...name a double and play it...
//! for mv in ["double 6", "enter on 5", "enter on 5", "5 to 11", "5 to 11"] {
//!     position = position.play(mv.parse()?)?;
//! }
//!
//! // ...and roll again.
//! assert_eq!(position.stage(), Stage::RollAgain);
//! assert_eq!(position.notation(), "1/w:12,2:1,11:2/w:15/again");
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! The assignment is [`Strategy`]: students write a player, and what a player needs.
//!
//! The variant is that of Katherine Thompson's `acey-deucey-game-engine`, on npm.

mod answers;
mod arguments;
mod dice;
mod die;
mod drawing;
mod evaluation;
mod game;
mod movement;
mod moves;
mod notation;
mod piece;
mod place;
mod position;
mod questions;
mod referee;
mod refusal;
mod roll;
mod rungs;
mod scene;
mod stage;
mod state;
mod strategy;

pub use answers::fact;
pub use dice::Dice;
pub use die::Die;
pub use game::AceyDeucey;
pub use moves::Move;
pub use piece::Piece;
pub use place::{Place, Point};
pub use position::Position;
pub use questions::questions;
pub use refusal::{Refusal, TurnRefusal};
pub use roll::Roll;
pub use rungs::{NEEDED_TO_PLAY, OPEN_RULES, game, with_open_rungs};
pub use stage::Stage;
pub use strategy::{Board, Score, Strategy, score};

/// How many pieces each side has.
pub const PIECES: u8 = 15;

/// How many points the board has. They are numbered from 0.
pub const POINTS: u8 = 24;

/// How many points make a home: the last ones before a side's pieces leave the board.
pub const HOME_POINTS: u8 = 6;
