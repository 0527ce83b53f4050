//! Ready-made [`Player`](crate::Player)s, from a person to perfect play.

mod human;
mod monte_carlo;
mod perfect;
mod random;
mod scripted;
mod searcher;

pub use human::Human;
pub use monte_carlo::MonteCarlo;
pub use perfect::Perfect;
pub use random::Random;
pub use scripted::Scripted;
pub use searcher::{AlphaBeta, Expectiminimax, Lookahead, Minimax};
