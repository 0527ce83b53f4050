//! Ready-made [`Player`](crate::Player)s, from a person to perfect play.

mod human;
mod perfect;
mod random;
mod scripted;
mod searcher;

pub use human::Human;
pub use perfect::Perfect;
pub use random::Random;
pub use scripted::Scripted;
pub use searcher::{AlphaBeta, Lookahead, Minimax};
