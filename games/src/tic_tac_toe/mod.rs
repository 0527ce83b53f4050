//! Tic-tac-toe, the worked example. [`Grid`] is the whole of the rules, and [`TicTacToe`] is what
//! a front end needs besides.
//!
//! ```
//! use ludus_core::search::{self, Budget, Value};
//! use ludus_core::{Board, History, Seat};
//! use ludus_games::tic_tac_toe::Grid;
//!
//! // An edge is the wrong answer to the centre.
//! let mut board = History::new(Grid::default());
//! board.push_text("b2")?;
//! board.push_text("b1")?;
//! assert_eq!(search::alpha_beta(&mut board, Seat::First, &mut Budget::unlimited())?, Value::Win(5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

mod game;
mod grid;
mod scene;
mod square;

pub use game::TicTacToe;
pub use grid::{Grid, Mark};
pub use square::Square;
