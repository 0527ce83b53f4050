//! Every method that a student writes can be asked as a line of text, and answers with one.
//!
//! That single mechanism gives the public tests, the hidden checks, `ask` and the students' own
//! test cases. An assignment declares its [`Questions`] once, and the types of each question's
//! [`Arguments`] and [`Answer`] supply the parsing and the drawing. Most assignments need not even do
//! that, as Ludus makes questions of a trait's own [`calls`].
//!
//! ```
//! use ludus_protocol::{Questions, Reply};
//! use std::sync::Arc;
//!
//! trait Parity: Send + Sync {
//!     fn is_even(&self, number: u32) -> bool;
//! }
//!
//! struct Solution;
//!
//! impl Parity for Solution {
//!     fn is_even(&self, number: u32) -> bool {
//!         number % 2 == 0
//!     }
//! }
//!
//! let solution: Arc<dyn Parity> = Arc::new(Solution);
//! let questions = Questions::about(solution)
//!     .with("even NUMBER", "even 4", |parity, number: u32| parity.is_even(number))
//!     .finish();
//!
//! assert_eq!(questions.reply("even 7"), Reply::Answer("no".to_string()));
//! assert!(matches!(questions.reply("even seven"), Reply::Refused(_)));
//! ```

mod answer;
mod arguments;
pub mod calls;
mod extra;
mod panics;
mod question;
mod reply;
mod serve;
mod turn;

pub use answer::{Answer, Fact, List};
pub use arguments::{Arguments, UpTo};
pub use extra::{Action, Extra, Table};
pub use panics::{Panic, catch};
pub use question::{Asked, BadQuestion, Question, Questions, QuestionsAbout, Reading, name_of};
pub use reply::Reply;
pub use serve::serve;
pub use turn::{Moves, TURN, WithSeed, turn_question};
