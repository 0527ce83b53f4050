//! A small framework for two-player games: write the rules, and get players, search and a game
//! loop for nothing.
//!
//! # A whole game
//!
//! A game is a [`State`]: whose turn it is, which moves are open, and what follows from each.
//! Here two players add 1 or 2 to a running total, and whoever reaches 10 wins.
//!
//! ```
//! use ludus_core::players::{Perfect, Random};
//! use ludus_core::search::{self, Budget, Solver, Value};
//! use ludus_core::{Board, Driver, Ending, Event, History, NoPiece, Outcome, Seat, State, Turn};
//! use std::fmt;
//!
//! #[derive(Clone, PartialEq, Eq, Hash)]
//! struct Race {
//!     total: u32,
//!     mover: Seat,
//! }
//!
//! impl State for Race {
//!     type Move = u32;
//!     type Piece = NoPiece;
//!
//!     fn turn(&self) -> Turn<u32> {
//!         match self.total {
//!             10 => Turn::Over(Outcome::Win(self.mover.other())),
//!             _ => Turn::Seat(self.mover),
//!         }
//!     }
//!
//!     fn moves(&self) -> Vec<u32> {
//!         (1..=2).filter(|step| self.total + step <= 10).collect()
//!     }
//!
//!     fn after(&self, step: &u32) -> Race {
//!         Race { total: self.total + step, mover: self.mover.other() }
//!     }
//! }
//!
//! impl fmt::Display for Race {
//!     fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
//!         write!(f, "the total is {}", self.total)
//!     }
//! }
//!
//! let start = Race { total: 0, mover: Seat::First };
//!
//! // One call plays many random games, and reports the first way in which the rules are unsound.
//! ludus_core::check_rules(&start, 100, 7)?;
//!
//! // `History` adds a move stack, which makes any state a `Board` that can be searched...
//! let mut board = History::new(start);
//! let value = search::minimax(&mut board, Seat::First, &mut Budget::unlimited())?;
//! assert_eq!(value, Value::Win(7));
//!
//! // ...played by hand...
//! board.push_text("2")?;
//! assert_eq!(board.draw(), "the total is 2");
//! assert!(board.push_text("3").is_err());
//! board.pop();
//!
//! // ...or handed to a driver. The driver does no I/O: it tells an interface what happened.
//! let mut driver = Driver::new(board, Perfect::new(Solver::new(), 1), Random::new(2), 3);
//! let ending = driver.run(&mut |board: &History<Race>, event: Event<u32>| {
//!     println!("{event:?}: {}", board.draw());
//! })?;
//! assert_eq!(ending, Ending::Finished(Outcome::Win(Seat::First)));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! # The roles
//!
//! They follow Mark Cohen, "The Development of a Game Playing Framework Using Interface-based
//! Programming", ACM Crossroads 10.4.
//!
//! | Cohen | Here | Its job |
//! |---|---|---|
//! | `IBoard` | [`Board`] | The wide trait that the driver, the players and minimax use. |
//! | `AbstractBoard` (added by Cay Horstmann) | [`State`], [`History`] | The narrow trait that a game implements, and the adaptor that widens it. |
//! | `IMove`, `IPiece` | [`Move`], [`Piece`] | Typed, with a text form. |
//! | `IPlayer` | [`Player`], [`players`] | Chooses what to do. A closure will serve. |
//! | `IEvaluator` | [`search::Evaluator`] | Guesses who is ahead, where [`search`] can't see the end. |
//! | `IFactory` | [`text::Factory`] | Makes games and players from names, for a front end. |
//! | the main loop, `IGameInterface` | [`Driver`], [`Interface`] | Runs a game one step at a time, and reports each step. |
//!
//! # Chance
//!
//! When dice are due, the turn is [`Turn::Chance`], which carries exact [`Odds`].
//!
//! ```
//! use ludus_core::{Odds, seeded};
//!
//! let two_coins = Odds::new([("two heads", 1), ("one of each", 2), ("two tails", 1)]);
//! assert_eq!(two_coins.total(), 4);
//! assert_eq!(two_coins.draw(&mut seeded(5)), two_coins.draw(&mut seeded(5)));
//! ```

mod board;
mod checker;
mod driver;
mod history;
mod interface;
mod moves;
mod odds;
mod piece;
mod player;
pub mod players;
mod random;
pub mod search;
mod seat;
mod state;
pub mod text;
mod turn;

pub use board::Board;
pub use checker::{BrokenRule, check_rules};
pub use driver::Driver;
pub use history::History;
pub use interface::{Ending, Event, Interface};
pub use moves::{IllegalMove, Move, MoveError, ParseMoveError};
pub use odds::Odds;
pub use piece::{NoPiece, Piece};
pub use player::{Action, Player};
pub use random::{Seeded, seeded};
pub use seat::{BySeat, Seat};
pub use state::State;
pub use turn::{Outcome, Turn};
