//! Ready-made [`Player`](crate::Player)s, from a person to perfect play.
//!
//! To write a player of your own, start from `greedy.rs`. It is whole, and uses nothing private.

mod alpha_beta;
mod choice;
mod deepening;
mod expectiminimax;
mod greedy;
mod human;
mod lookahead;
mod minimax;
mod monte_carlo;
mod perfect;
mod random;
mod scripted;

pub use alpha_beta::AlphaBeta;
pub use deepening::Deepening;
pub use expectiminimax::Expectiminimax;
pub use greedy::Greedy;
pub use human::Human;
pub use lookahead::Lookahead;
pub use minimax::Minimax;
pub use monte_carlo::MonteCarlo;
pub use perfect::Perfect;
pub use random::Random;
pub use scripted::Scripted;
